// What the tests of DatReaderWriter and Dereth assert of retail's cells, graphics and sounds.

import { BspNodeType } from "../../records/bsp.ts";
import { fields, type Pattern } from "./pattern.ts";

/** Patterns by the id of their record. */
export type RecordFacts = Record<number, Pattern>;

const { BPOL, BPnn, BPnN, BPIn, LEAF } = BspNodeType;

const xyz = fields("x", "y", "z");
const wxyz = fields("w", "x", "y", "z");
const frame = fields("origin", "orientation");
const sphere = fields("origin", "radius");
const color = fields("alpha", "red", "green", "blue");
const terrain = fields("road", "type", "scenery");
const portal = fields("flags", "polygonId", "otherCellId", "otherPortalId");
const polygon = fields("vertexIds", "stippling", "sidesType", "posSurface", "negSurface");
const degrade = fields("id", "degradeMode", "minDist", "idealDist", "maxDist");
const scenery = fields(
  "objectId",
  "frequency",
  "displaceX",
  "displaceY",
  "minScale",
  "maxScale",
  "maxRotation",
  "weenieObj",
);
const sound = fields("id", "priority", "probability", "volume");
const script = fields("mod", "scriptId");

const UNTURNED = wxyz(1, 0, 0, 0);
const FACING_EAST = wxyz(0.707107, 0, 0, -0.707107);
const furniture = (id: number, ...at: number[]): Pattern => ({
  id,
  frame: frame(xyz(...at), FACING_EAST),
});

// deno-fmt-ignore
export const CELL_FACTS: RecordFacts = {
  0x9AB1FFFF: { hasObjects: false,
    terrain: { 0: terrain(0, 13, 9), 1: terrain(0, 9, 13), 80: terrain(0, 13, 11) },
    height: { 0: 120, 1: 139, 40: 93, 79: 93, 80: 110 } },
  0x1455FFFE: { numCells: 5, restrictionTable: { count: 0 },
    buildings: [{ modelId: 0x010011A9, numLeaves: 127,
      frame: frame(xyz(174.003, 17.634, 70), wxyz(0.392739, 0, 0, -0.91965)),
      portals: [{ flags: 3, otherCellId: 260, otherPortalId: 1,
        stabList: [256, 257, 258, 259, 260] }] }] },
  0x5262FFFE: { numCells: 74, buildings: [], objects: [],
    restrictionTable: { count: 1, 0: 0x7526200C } },
  0x00020102: { surfaces: { sorted: [0x34, 0x10C, 0x10C, 0x10D, 0x10E, 0x10F] },
    environmentId: 0x2E6, cellStructure: 2,
    position: frame(xyz(0, -40, -12), wxyz(-0.707107, 0, 0, -0.707107)),
    cellPortals: [portal(2, 3, 0x104, 3), portal(3, 4, 0x101, 1), portal(1, 5, 0x103, 2)],
    visibleCells: { sorted: Array.from({ length: 0x15 }, (_, at) => 0x100 + at).toSpliced(2, 1) } },
  0x7D64010D: { flags: 3, surfaces: { count: 16, first: 0x372, last: 0x71B },
    environmentId: 0x3B2, cellStructure: 13, position: frame(xyz(85.5, 109.5, 12), FACING_EAST),
    cellPortals: [portal(1, 13, 0x105, 1), portal(1, 12, 0x109, 0)],
    visibleCells: { count: 13, 0: 0x100, 1: 0x101, last: 0x10C },
    staticObjects: [furniture(0x0200033F, 77, 118, 12), furniture(0x0200016D, 79.725, 113.1, 12),
      furniture(0x0200036E, 80.5, 118.4, 12), furniture(0x02000372, 80.675, 114.325, 14.375)] },
};

// deno-fmt-ignore
export const GRAPHICS_FACTS: RecordFacts = {
  0x010005E8: { flags: 2, surfaces: [0x080001B8], sortCenter: xyz(0.024821, 0, 0.0127083),
    vertexArray: { vertexType: 1, vertices: { count: 4,
      first: { origin: xyz(0.05, 0, -0.0759375), normal: xyz(0, -1, 0), uvs: [{ u: 1, v: 1 }] },
      last: { origin: xyz(-0.05, 0, -0.0759375), normal: xyz(0, -1, 0), uvs: [{ u: 0, v: 1 }] } } },
    polygons: { count: 1 },
    drawingBSP: { root: { type: BPOL, posNode: null, negNode: null, polygons: [0],
      boundingSphere: { radius: 0.126001 } } } },
  0x02000108: { flags: 8, parts: [0x010008AB],
    placementFrames: { count: 1, 0: { frames: [frame(xyz(0, 0, 0), UNTURNED)], hooks: [] } },
    cylSpheres: [], spheres: [sphere(xyz(0, -0.1475, 0.439), 0.439)],
    height: 0.878, radius: 0.5269661, stepUpHeight: 0.3612, stepDownHeight: 0.3612,
    sortingSphere: sphere(xyz(0.000971317, -0.0658602, 0.439), 0.520641),
    selectionSphere: sphere(xyz(0, 0, 0.439), 0.5269661) },
  0x02000172: { flags: 5, parts: [0x01000657], parentIndex: [0xFFFFFFFF] },
  0x02000229: { flags: 5, parts: [0x010009BF], lights: { count: 1, 0: {
    viewSpaceLocation: frame(xyz(-0.0325001, 0.0525, 0.4975),
      wxyz(0.88112, -0.277816, 0.115075, -0.364972)),
    color: color(0xFF, 0xFA, 0xC8, 0), intensity: 100, falloff: 5, coneAngle: -431602080 } } },
  0x02000240: { flags: 7, parts: { count: 5, 0: 0x01003769, 4: 0x0100376D },
    defaultScale: { 0: xyz(0.532, 0.532, 0.532), 4: xyz(0.795999, 0.795999, 0.795999) } },
  0x0200185A: { flags: 5, holdingLocations: { count: 9,
    0: { partId: 9, frame: frame(xyz(0, 0.1, 0.1825), UNTURNED) },
    8: { partId: 12, frame: frame(xyz(-0.045, 0, -0.076), wxyz(0.707107, 0.707107, 0, 0)) } } },
  0x03000514: { numParts: 17,
    partFrames: { count: 44, 0: { hooks: [{ hookType: 2, direction: 1, soundType: 0x0F }] } } },
  0x0500330D: { dataCategory: 0, type: 2, textures: [0x060074CD] },
  0x050023BF: { dataCategory: 0, type: 2, textures: [0x06005731, 0x06005731] },
  0x060074CD: { width: 256, height: 256, format: 20 },
  0x06000164: { dataCategory: 6, width: 20, height: 20, format: 20, sourceData: { count: 1200 } },
  0x06007364: { dataCategory: 4, width: 512, height: 512, format: 101,
    sourceData: { count: 524288 }, defaultPaletteId: 0x0400007E },
  0x080001B8: { type: 2, origTextureId: 0x05000FA0 },
  0x08000DCB: { type: 2, origTextureId: 0x05001A9A, origPaletteId: 0,
    translucency: 0, luminosity: 0, diffuse: 0.800781 },
  0x08000219: { type: 1, colorValue: color(0xFF, 0x6F, 0x39, 0x16),
    translucency: 0, luminosity: 0, diffuse: 1 },
  0x09000202: { defaultStyle: 0x8000003D, styleDefaults: { count: 1, 0x8000003D: 0x4000000C } },
  0x0A000002: { header: { count: 18 }, data: { count: 7046 } },
  0x0D00062E: { cells: { count: 1, 0: {
    vertexArray: { vertexType: 1, vertices: { count: 8, 0: { origin: xyz(4, -0.6, 1.8) } } },
    polygons: { count: 6,
      first: polygon([0, 1, 2, 3], 4, 0, 0, -1), last: polygon([7, 6, 5, 4], 4, 0, 0, -1) },
    physicsPolygons: { count: 6,
      first: polygon([3, 2, 1, 0], 4, 0, -1, -1), last: polygon([3, 0, 5, 4], 4, 0, -1, -1) },
    cellBSP: { root: { type: BPnn, splittingPlane: { d: -1.8 } } },
    physicsBSP: { root: { type: BPnN, splittingPlane: { d: 1.8 },
      posNode: { type: LEAF, leafIndex: 0 }, negNode: { type: BPnN } } },
    drawingBSP: { root: { type: BPIn, splittingPlane: { d: -1.8 }, posNode: { type: BPIn } } } } } },
  0x0F000001: { palettes: [0x040005F3, 0x040005F4, 0x040005F5, 0x040005F2] },
  0x10000064: { clothingBaseEffects: { count: 1, 0x02000039: {} }, clothingSubPalEffects: {
    62: { icon: 0, cloSubPalettes: { 0: { ranges: { 0: { numColors: 2048 } } } } } } },
  0x11000000: { degrades: { count: 4,
    0: degrade(0x01003769, 1, 10, 25, 50), 1: degrade(0x0100376E, 1, 25, 50, 100) } },
  0x12000074: { objects: { count: 3, 0: scenery(0x02000247, 0.352, 7.38, 7.02, 0.7, 1.5, 360),
    2: scenery(0, 1, -0.66, 1.38, 1, 1, 360, 1) } },
  0x13000000: { regionNumber: 1, regionName: "Dereth",
    landDefs: { landHeightTable: {
      ...Object.fromEntries(Array.from({ length: 201 }, (_, at) => [at, 2 * at])), last: 700 } },
    gameTime: { zeroTimeOfYear: 3600, zeroYear: 10, dayLength: 7620, daysPerYear: 360 },
    terrainInfo: { landSurfaces: { type: 0 } },
    regionMisc: { version: 1, gameMapID: 0x0600127D, autotestMapId: 0x06000261,
      autotestMapSize: 4, clearCellId: 0x01000FDE, clearMonsterId: 0x01001612 } },
  0x15000000: { dataCategory: 0, textureType: 2, sourceLevels: [0x06004B91] },
  0x15000001: { dataCategory: 0, textureType: 2, sourceLevels: [0x06004B92] },
  0x20000001: { root: { key: 0, entries: [sound(0, 0, 1, 1)], children: { count: 52, byKey: {
    0x58: { entries: [sound(0x0A000262, 0.7, 1, 1)] },
    0x5B: { entries: [sound(0x0A000274, 0.7, 1, 0.8)] } } } } },
  0x200000A8: { root: { key: 0, entries: { count: 1 }, children: { count: 32,
    byKey: { 0x1F: { entries: [sound(0x0A000519), sound(0x0A00051E)] } } } } },
  0x320009C4: { emitterType: 1, particleType: 6, birthrate: 0.2, finalTrans: 1,
    isParentLocal: false },
  0x33000007: { scriptData: { 0: { hook: { hookType: 13 } } } },
  0x34000004: { scriptTable: { count: 139,
    0xA5: { scripts: { 0: { scriptId: 0x3300125E } } }, 0xA1: { scripts: { 0: { mod: 1 } } },
    0x4B: { scripts: [script(0, 0x3300018F), script(0.5, 0x33000190), script(1, 0x33000191)] } } },
  0x40000000: { maxCharHeight: 16, maxCharWidth: 16, baselineOffset: 12,
    numHorizontalBorderPixels: 4, numVerticalBorderPixels: 4,
    foregroundSurfaceDataId: 0x06005EE5, backgroundSurfaceDataId: 0x06005EE6,
    charDescs: { count: 1050, 0: { unicode: 0x20, offsetX: 4, offsetY: 4, width: 3, height: 16,
      horizontalOffsetBefore: 0, horizontalOffsetAfter: 1, verticalOffsetBefore: 0 } } },
};

/** These come from constants and comments, not from tests. */
// deno-fmt-ignore
export const SOFT_GRAPHICS_FACTS: RecordFacts = {
  0x0A000393: { header: { count: 30 } },
  0x13000000: { gameTime: { yearSpec: "P.Y." },
    landDefs: { squareLength: 24, lBlockLength: 8, vertexPerCell: 1, roadWidth: 5 } },
};
