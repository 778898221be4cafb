import { ignore, tolerate } from "../base/errors.ts";
import { memoized } from "../dat/tracked_source.ts";
import { readModel } from "../mesh/model.ts";
import type { DrawingNode } from "../records/bsp.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { BuildingInfo } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { placePoint, scaledBy } from "../space/frame.ts";
import type { DistanceRange } from "./interior.ts";

/** A level of detail of a shell, in the model's own space. */
interface ShellLevel extends DistanceRange {
  /** The indices, in a building's `portals`, of the openings that this level has. */
  portals: Set<number>;
}

function portalsUnder(node: DrawingNode | null | undefined): number[] {
  if (!node) return [];
  const own = node.portals.map(({ portalIndex }) => portalIndex);
  return own.concat(portalsUnder(node.posNode), portalsUnder(node.negNode));
}

/**
 * From outdoors, cells show only through the openings of the level of detail that their building's
 * shell is drawn at. Those are the PORT nodes of its drawing tree, and far levels have none.
 */
export class ShellOpenings {
  readonly #levelsOf: (modelId: number) => ShellLevel[];

  /** A bad model is reported by whoever draws it. */
  constructor(source: RecordSource) {
    const portalsOf = memoized(
      source,
      (id: number) =>
        new Set(portalsUnder(tolerate(ignore, () => source.get(GfxObj, id))?.drawingBSP?.root)),
    );
    this.#levelsOf = memoized(source, (id: number) => {
      const parts = tolerate(ignore, () => readModel(source, id))?.parts ?? [];
      return parts.flatMap(({ frame, scale, sortCenter, levels }) =>
        levels.map(({ gfxObjId, near, far }) => ({
          from: placePoint(frame, scaledBy(sortCenter, scale)),
          near: near * Math.abs(scale.z),
          far: far * Math.abs(scale.z),
          portals: portalsOf(gfxObjId),
        }))
      ).filter(({ portals }) => portals.size > 0);
    });
  }

  /** The distances at which a building shows the opening with this index in its `portals`. */
  rangesOf({ modelId, frame }: BuildingInfo, portalIndex: number): DistanceRange[] {
    return this.#levelsOf(modelId).filter(({ portals }) => portals.has(portalIndex))
      .map(({ from, near, far }) => ({ from: placePoint(frame, from), near, far }));
  }
}
