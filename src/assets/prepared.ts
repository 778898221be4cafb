/**
 * The assets that the preparer makes, as plain data that can go from a worker to the frame thread.
 *
 * @module
 */
import type { Behaviour } from "../animation/behaviour.ts";
import type { PointLight } from "../landblock/interior.ts";
import type { LandblockContents } from "../landblock/landblock.ts";
import type { EntityPlacement } from "../landblock/placement.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { Model, ModelPart } from "../mesh/model.ts";
import type { Ground } from "../terrain/ground.ts";
import type { TextureRef } from "../texture/texture_ref.ts";
import type { MeshStyle, PrefabRequest } from "./requests.ts";

export type PreparedPart = ModelPart & MeshStyle;

export interface PreparedModel extends Model {
  parts: PreparedPart[];
}

/** All that the entities of one look have in common. A model that cannot be read is `null`. */
export interface Prefab {
  model: PreparedModel | null;
  behaviour: Behaviour | null;
  /** In the order of `behaviour.particleGfxObjIds`. */
  particles: (PreparedModel | null)[];
  /** In the model's own space. */
  lights: PointLight[];
}

/** A texture, and how large it will be. That is known before the work of preparing it. */
export interface SizedTexture {
  ref: TextureRef;
  pixels: number;
}

export interface SizedMesh extends Mesh {
  /** One for each batch that has a texture, in order. */
  textures: SizedTexture[];
}

/** What a landblock adds to its terrain while it is near. */
export interface PreparedLandblock extends LandblockContents {
  landblock: number;
  ground: Ground | undefined;
  /** Where its cells cut the terrain. */
  holes: Float32Array<ArrayBuffer> | null;
}

/** An entity that is yet to be brought to life. */
export interface PreparedEntity {
  placement: EntityPlacement;
  request: PrefabRequest;
}

/** A landblock as the frame thread gets it. Its `entities` are without the scenery. */
export interface PopulatedLandblock extends PreparedLandblock {
  scenery: Float64Array<ArrayBuffer>;
  weenies: PreparedEntity[];
}

/** The terrain of some landblocks. */
export interface Patches {
  /** End to end. */
  patches: Uint32Array<ArrayBuffer>;
  /** The layers of the texture array that they show. */
  layers: number[];
}
