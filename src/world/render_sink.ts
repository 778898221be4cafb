import type { AssetKey, ShownModel } from "../assets/requests.ts";
import type { Interior } from "../landblock/interior.ts";
import type { EdgeLines } from "../mesh/edge_lines.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { ShownSkyObject } from "../sky/sky_objects.ts";
import type { DetailTexture } from "../terrain/detail_textures.ts";
import type { TerrainArray } from "../terrain/layers.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import type { Entity, Motion } from "./entity.ts";

/** A sky object, with how fast its texture scrolls in u and v, and its particles if it has any. */
export type SkyLayer = ShownSkyObject & { velocity: [number, number]; motion?: Motion };

/**
 * Whatever shows a world. An asset arrives after those that it names, and leaves before them. A
 * `null` asset is one that could not be read. It may detach a texture's buffers.
 */
export interface RenderSink {
  setTerrainArray(array: TerrainArray): void;
  setTerrainLayer(layer: number, texture: PreparedTexture): void;
  setDetailTextures(textures: readonly (DetailTexture | undefined)[]): void;
  /** Takes any number of patches, end to end. */
  addTerrain(patches: Uint32Array<ArrayBuffer>): void;
  removeTerrain(landblock: number): void;
  /** It comes before the entities in it. `holes` is where it cuts the terrain. */
  addInterior(interior: Interior, holes: Float32Array<ArrayBuffer> | null): void;
  /** Each replaces any entity with its id. */
  addEntities(entities: readonly Entity[]): void;
  removeEntity(id: number): void;
  /** Removes a landblock's interior and all its entities, but not its terrain. */
  demote(landblock: number): void;
  /** Their models are there already. */
  setSky(layers: readonly SkyLayer[]): void;
  addTexture(texture: PreparedTexture): void;
  removeTexture(key: string): void;
  addMesh(key: AssetKey, mesh: Mesh | null): void;
  removeMesh(key: AssetKey): void;
  /** Only while a wireframe is shown. They may outlast their mesh for a moment. */
  addEdgeLines(key: AssetKey, lines: EdgeLines): void;
  removeEdgeLines(key: AssetKey): void;
  addModel(key: AssetKey, model: ShownModel | null): void;
  removeModel(key: AssetKey): void;
}
