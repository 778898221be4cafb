import { quatn } from "wgpu-matrix";
import type { Stab } from "../../records/common.ts";
import type { LandBlockInfo } from "../../records/land_block.ts";
import { type Frame, frameAt } from "../../space/frame.ts";
import { CELL_SIZE, landBlockInfoId } from "../../space/landblocks.ts";
import { ROAD_REACH } from "../art/masks.ts";
import type { Model } from "../kit/catalogue.ts";
import { DEGREE } from "../kit/curves.ts";
import { cornerOf, landblockOver, type Spot } from "../land/grid.ts";
import type { Land } from "../land/land.ts";
import { distanceToRoad } from "../land/roads.ts";

/** The side of the squares into which claimed ground is sorted. */
const PLOT = 16;
const UP = [0, 0, 1];

export interface Stance {
  /** The compass heading of the model's +y, which is its back. */
  heading?: number;
  isBuilding?: boolean;
}

export interface Placed extends Stance {
  model: Model;
  at: Spot;
  /** Metres above the ground. */
  lift?: number;
}

/** The place `ahead` along a compass heading, and `aside` to the right of that. */
export function offset([x, y]: Spot, heading: number, ahead: number, aside = 0): Spot {
  const sin = Math.sin(heading * DEGREE), cos = Math.cos(heading * DEGREE);
  return [x + ahead * sin + aside * cos, y + ahead * cos - aside * sin];
}

export function headingTo([x0, y0]: Spot, [x1, y1]: Spot): number {
  return Math.atan2(x1 - x0, y1 - y0) / DEGREE;
}

function plotsUnder([x, y]: Spot, radius: number): number[] {
  const plots: number[] = [];
  for (let i = Math.floor((x - radius) / PLOT); i * PLOT <= x + radius; i++) {
    for (let j = Math.floor((y - radius) / PLOT); j * PLOT <= y + radius; j++) {
      plots.push(1024 * i + j);
    }
  }
  return plots;
}

/** What stands where on the land, and which ground is still free. */
export class Site {
  readonly land: Land;
  readonly placed: Placed[] = [];
  /** The scenery, which no record lists. */
  readonly grown: (Placed & { scale: number })[] = [];
  readonly #claims = new Map<number, { at: Spot; radius: number }[]>();

  constructor(land: Land) {
    this.land = land;
  }

  /** Keeps a circle of ground clear. */
  claim(at: Spot, radius: number): void {
    for (const plot of plotsUnder(at, radius)) {
      if (!this.#claims.get(plot)?.push({ at, radius })) this.#claims.set(plot, [{ at, radius }]);
    }
  }

  isClaimed(at: Spot, radius: number): boolean {
    const [x, y] = at;
    const overlaps = (claim: { at: Spot; radius: number }): boolean =>
      (claim.at[0] - x) ** 2 + (claim.at[1] - y) ** 2 < (claim.radius + radius) ** 2;
    return plotsUnder(at, radius).some((plot) => this.#claims.get(plot)?.some(overlaps));
  }

  /** Whether a circle is dry, off the roads and unclaimed. */
  isFree(at: Spot, radius: number): boolean {
    return this.land.isDry(...at) &&
      distanceToRoad(this.land.roads, ...at) > ROAD_REACH * CELL_SIZE + 0.75 * radius &&
      !this.isClaimed(at, radius);
  }

  /** A level frame `lift` above the ground, relative to the landblock there. */
  frameAt(at: Spot, heading: number, lift = 0): Frame {
    const [west, south] = cornerOf(landblockOver(...at));
    return frameAt(at[0] - west, at[1] - south, this.land.groundAt(...at).z + lift, heading);
  }

  /** Stands a model on the ground, whatever is there. */
  put(model: Model, at: Spot, stance: Stance = {}): void {
    this.claim(at, model.radius);
    this.placed.push({ model, at, ...stance });
    const { heading = 0 } = stance;
    for (const { id, at: [x, y, z] } of model.fittings ?? []) {
      const spot = offset(at, heading, y, x),
        lift = z + this.land.groundAt(...at).z - this.land.groundAt(...spot).z;
      this.placed.push({ model: { id, radius: 0 }, at: spot, heading, lift });
    }
  }

  /** Stands a model on the ground if there is room, and says whether there was. */
  fit(model: Model, at: Spot, stance?: Stance): boolean {
    const fits = this.isFree(at, model.radius);
    if (fits) this.put(model, at, stance);
    return fits;
  }

  /** The record of each landblock on which something stands. */
  records(): Map<number, LandBlockInfo> {
    const groups = Map.groupBy(this.placed, ({ at }) => landblockOver(...at));
    return new Map([...groups].map(([landblock, things]) => [landblock, {
      id: landBlockInfoId(landblock),
      numCells: 0,
      objects: things.filter((thing) => !thing.isBuilding).map((thing) => this.#stab(thing)),
      buildings: things.filter((thing) => thing.isBuilding).map((thing) => {
        const { id, frame } = this.#stab(thing);
        return { modelId: id, frame, numLeaves: 0, portals: [] };
      }),
      restrictionTable: new Map(),
    }]));
  }

  #stab({ model, at, heading = 0, lift = 0 }: Placed): Stab {
    const { normal } = this.land.groundAt(...at), { origin } = this.frameAt(at, heading, lift);
    const lean = quatn.rotationTo(UP, model.hugsGround ? [normal.x, normal.y, normal.z] : UP);
    const [x, y, z, w] = quatn.rotateZ(lean, -heading * DEGREE);
    return { id: model.id, frame: { origin, orientation: { w, x, y, z } } };
  }
}
