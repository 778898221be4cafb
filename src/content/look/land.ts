import { tolerate, type Warn } from "../../base/errors.ts";
import { LandBlockInfo } from "../../records/land_block.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { Region, REGION_ID } from "../../records/region.ts";
import { frameAt, type Vec3 } from "../../space/frame.ts";
import { landBlockInfoId } from "../../space/landblocks.ts";
import { outdoorPosition } from "../../space/places.ts";
import { type Ground, groundAt, readGround } from "../../terrain/ground.ts";
import { encounterPoint, inBlock } from "../positions.ts";
import type { Encounter } from "../weenie.ts";
import type { Dice } from "./dice.ts";

/** The upward part of the normal of the steepest ground that can be walked on. */
const WALKABLE = 0.66417414;

const SCATTER_TRIES = 20;

/** Where in a landblock's open land a server puts things. */
export class OpenLand {
  readonly #ground: Ground | undefined;
  readonly #builtCells: Set<number>;

  constructor(source: RecordSource, landblock: number, warn: Warn) {
    const infoId = landBlockInfoId(landblock);
    this.#ground = tolerate(
      warn,
      () => readGround(source, source.get(Region, REGION_ID), landblock),
    );
    const buildings = tolerate(
      warn,
      () => source.has(LandBlockInfo, infoId) ? source.get(LandBlockInfo, infoId).buildings : [],
    );
    this.#builtCells = new Set(buildings?.map(({ frame }) => cellUnder(frame.origin)));
  }

  /** Gives `undefined` if the dats have no land here. */
  heightAt(x: number, y: number): number | undefined {
    return this.#ground && groundAt(this.#ground, x, y).z;
  }

  /** An encounter stands on the ground, but not in a cell that has a building. */
  encounter(encounter: Encounter): Vec3 | undefined {
    const point = encounterPoint(encounter), z = this.heightAt(point.x, point.y);
    return z === undefined || this.#builtCells.has(cellUnder(point)) ? undefined : { ...point, z };
  }

  /** Level ground within a square around a point, clear of buildings; if none is found, `undefined`. */
  scatter(middle: Vec3, reach: number, dice: Dice): Vec3 | undefined {
    for (let tries = 0; this.#ground && tries < SCATTER_TRIES; tries++) {
      const [x, y] = [middle.x, middle.y].map((at) => inBlock(at + reach * (2 * dice.roll() - 1)));
      const { z, normal } = groundAt(this.#ground, x, y);
      if (normal.z >= WALKABLE && !this.#builtCells.has(cellUnder({ x, y }))) return { x, y, z };
    }
  }
}

function cellUnder({ x, y }: { x: number; y: number }): number {
  return outdoorPosition(0, frameAt(x, y, 0)).cellId;
}
