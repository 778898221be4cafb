/** What acdat refuses to go past. Each is far above anything in the retail files. */
export const LIMITS: {
  /** The most bytes that a compressed record may inflate to. */
  readonly inflatedSize: number;
  /** The most bytes in a record that is no image or sound. Its objects can take 40 times as much. */
  readonly structuredSize: number;
  /** The most values in a record that are stored in an unusual way, such as NaNs. */
  readonly unusualValues: number;
  /** The most pixels along either side of an image. */
  readonly imageSide: number;
  /** The deepest that structures may nest in a record: BSP nodes, properties, interface elements. */
  readonly nesting: number;
  /** The most levels in a dat's directory. */
  readonly directoryDepth: number;
  /** The most commands in a compositor's script. */
  readonly scriptCommands: number;
  /** The most bytes in the file of such a script. */
  readonly scriptSize: number;
  /** The most pixels that one composition may decode, and the most that it may paint. */
  readonly composedPixels: number;
  /** The most parts in a model that is drawn or exported. */
  readonly modelParts: number;
  /** The most levels of detail of one part. */
  readonly modelLevels: number;
  /** The most statics, buildings, scenery and furniture in one landblock. */
  readonly landblockObjects: number;
  /** The most cells in one landblock. */
  readonly landblockCells: number;
  /** The most triangles, sides, portals, visible cells and lights, over all of those cells. */
  readonly landblockCellItems: number;
  /** The most triangles in the mesh of one GfxObj or cell. */
  readonly meshTriangles: number;
  /** The most pieces drawn in one landblock. A piece is up to 256 triangles of one material. */
  readonly landblockPieces: number;
  /** The most pieces drawn in one view. */
  readonly viewPieces: number;
  /** The most bytes in all the distinct meshes of one view, or of one glTF file. */
  readonly meshBytes: number;
  /** The most pixels in all the objects' textures of one view, or of one glTF file. */
  readonly texturePixels: number;
  /** The most pixels that one floor plan may paint, counting every floor over another. */
  readonly planPixels: number;
  /** The most triangles in one floor plan as SVG, each counted on every level that shows it. */
  readonly planShapes: number;
  /** The most nodes and animation channels in one glTF file. */
  readonly exportNodes: number;
  /** The most poses of parts in all its animations. */
  readonly exportPoses: number;
  /** The most rings of landblocks in one glTF file. */
  readonly exportRadius: number;
  /** The most pixels along the texture of a ground cell in a glTF file. */
  readonly exportGroundSize: number;
  /** The most pixels in all the ground textures of a glTF file. */
  readonly exportGroundPixels: number;
  /** The deepest that cell geometry may nest in a prepared mesh. */
  readonly meshNesting: number;
  /** The most polygons that a collision tree is built from. */
  readonly collisionPolygons: number;
  /** The most triangles in a model that is imported, each instance counted. */
  readonly importTriangles: number;
  /** The most pixels in all the textures of such a model. */
  readonly importPixels: number;
  /** The most poses of parts in all its animations. */
  readonly importPoses: number;
  /** The most bytes in all the files of a zipped mod, once inflated. */
  readonly modSize: number;
  /** The most bytes in one of them. */
  readonly zippedFileSize: number;
  /** The most bytes in one blob of a pak, once inflated. */
  readonly blobSize: number;
} = {
  inflatedSize: 64 * 2 ** 20,
  structuredSize: 16 * 2 ** 20,
  unusualValues: 2 ** 16,
  imageSide: 4096,
  nesting: 512,
  directoryDepth: 16,
  scriptCommands: 2 ** 16,
  scriptSize: 16 * 2 ** 20,
  composedPixels: 2 ** 28,
  modelParts: 1024,
  modelLevels: 16,
  landblockObjects: 2 ** 16,
  landblockCells: 2 ** 14,
  landblockCellItems: 2 ** 22,
  meshTriangles: 2 ** 18,
  landblockPieces: 2 ** 18,
  viewPieces: 2 ** 22,
  meshBytes: 96 * 2 ** 20,
  texturePixels: 2 ** 28,
  planPixels: 2 ** 30,
  planShapes: 2 ** 20,
  exportNodes: 2 ** 19,
  exportPoses: 2 ** 23,
  exportRadius: 8,
  exportGroundSize: 1024,
  exportGroundPixels: 2 ** 28,
  meshNesting: 4,
  collisionPolygons: 10_000,
  importTriangles: 500_000,
  importPixels: 2 ** 28,
  importPoses: 500_000,
  modSize: 2 ** 30,
  zippedFileSize: 128 * 2 ** 20,
  blobSize: 128 * 2 ** 20,
};
