import type { LandblockContents } from "../landblock/landblock.ts";
import type { TerrainArray } from "../terrain/layers.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import type { TextureRef } from "../texture/texture_ref.ts";
import { Preparer } from "./preparer.ts";
import type { LandblockRequest } from "./requests.ts";

/** A roof that is 10 m long has fewer pixels than this on the deepest level of a map. */
const LARGEST_SIDE = 128;

/** A cell has as many there. */
const LARGEST_GROUND_SIDE = 256;

/** Prepares only what a map shows from high above, which is a small part of a town's memory. */
export class AerialPreparer extends Preparer {
  /** Without cells, which lie under roofs. */
  override contents(request: LandblockRequest): LandblockContents {
    const { entities } = super.contents(request);
    return {
      entities: entities.filter(({ kind }) => kind !== "cell" && kind !== "cellStatic"),
      interior: null,
    };
  }

  override terrainArray(): TerrainArray {
    const array = super.terrainArray();
    return { ...array, side: Math.min(array.side, LARGEST_GROUND_SIDE) };
  }

  /** Without its largest mipmaps. BCn needs sides that are multiples of 4. */
  override texture(ref: TextureRef): PreparedTexture {
    let texture = super.texture(ref);
    for (
      let { width, height } = texture;
      Math.max(width, height) > LARGEST_SIDE && (width | height) % 8 === 0;
    ) {
      texture = {
        ...texture,
        width: width /= 2,
        height: height /= 2,
        levels: texture.levels.slice(1),
      };
    }
    return texture;
  }
}
