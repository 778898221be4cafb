import { tolerate } from "../base/errors.ts";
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
 * From outdoors, rooms show only through the openings of the level of detail that their building's
 * shell is drawn at. Those are the PORT nodes of its drawing tree, and far levels have none.
 */
export class ShellOpenings {
  readonly #source: RecordSource;
  readonly #levels = new Map<number, ShellLevel[]>();
  readonly #portals = new Map<number, Set<number>>();

  constructor(source: RecordSource) {
    this.#source = source;
  }

  /** The distances at which a building shows the opening with this index in its `portals`. */
  rangesOf({ modelId, frame }: BuildingInfo, portalIndex: number): DistanceRange[] {
    if (!this.#levels.has(modelId)) this.#levels.set(modelId, this.#readLevels(modelId));
    return this.#levels.get(modelId)!.filter(({ portals }) => portals.has(portalIndex))
      .map(({ from, near, far }) => ({ from: placePoint(frame, from), near, far }));
  }

  /** A bad model is reported by whoever draws it. */
  #readLevels(modelId: number): ShellLevel[] {
    const parts = tolerate(() => {}, () => readModel(this.#source, modelId))?.parts ?? [];
    return parts.flatMap(({ frame, scale, sortCenter, levels }) =>
      levels.map(({ gfxObjId, near, far }) => ({
        from: placePoint(frame, scaledBy(sortCenter, scale)),
        near: near * Math.abs(scale.z),
        far: far * Math.abs(scale.z),
        portals: this.#portalsOf(gfxObjId),
      }))
    ).filter(({ portals }) => portals.size > 0);
  }

  #portalsOf(id: number): Set<number> {
    if (!this.#portals.has(id)) {
      const gfxObj = tolerate(() => {}, () => this.#source.get(GfxObj, id));
      this.#portals.set(id, new Set(portalsUnder(gfxObj?.drawingBSP?.root)));
    }
    return this.#portals.get(id)!;
  }
}
