import type { PointLight } from "../landblock/interior.ts";
import type { EdgeLines } from "../mesh/edge_lines.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { ShownSkyObject } from "../sky/sky_objects.ts";
import type { DetailTexture } from "../terrain/detail_textures.ts";
import type { TerrainArray } from "../terrain/layers.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import type { Drawable } from "./drawable.ts";

/** A sky object with its model, and how fast its texture scrolls in u and v. */
export type SkyLayer = ShownSkyObject & Pick<Drawable, "model" | "motion" | "particles"> & {
  velocity: [number, number];
};

/**
 * Takes all that is to be drawn. Meshes and textures go by ids that are never used again, so a
 * reloaded one can lie beside the one that it replaces. Each arrives before what names it, and
 * leaves after. A texture is uploaded in steps, as the result is iterated, and the sink may detach its
 * buffers.
 */
export interface RenderSink {
  /** Its layers are blank until they are set. */
  setTerrainArray(array: TerrainArray): void;
  setTerrainLayer(layer: number, texture: PreparedTexture): IterableIterator<void>;
  setDetailTextures(textures: readonly (DetailTexture | undefined)[]): void;
  /** Takes any number of patches, end to end. */
  addTerrain(patches: Uint32Array<ArrayBuffer>): void;
  removeTerrain(landblock: number): void;
  /** Where a landblock's cells cut its terrain. */
  setHoles(landblock: number, holes: Float32Array<ArrayBuffer> | null): void;
  setCellLights(landblock: number, cell: number, lights: readonly PointLight[]): void;
  /** It replaces any entity with its id. */
  addEntity(entity: Drawable): void;
  /** Does now the work on added entities that the next frame would, so that it counts as loading. */
  flush(): void;
  removeEntity(id: number): void;
  /** Removes a landblock's entities, lights and holes, but not its terrain. */
  removeLandblock(landblock: number): void;
  setSky(layers: readonly SkyLayer[]): void;
  addTexture(id: number, texture: PreparedTexture): IterableIterator<void>;
  removeTexture(id: number): void;
  /** `null` could not be read. There is a texture for each batch that has one. */
  addMesh(id: number, mesh: Mesh | null, textureIds: readonly number[]): void;
  removeMesh(id: number): void;
  /** Only while a wireframe is shown. `null` removes them. */
  setEdgeLines(meshId: number, lines: EdgeLines | null): void;
}
