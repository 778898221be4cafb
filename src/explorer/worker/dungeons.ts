import type { Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { listRecords } from "../../dat/stored_records.ts";
import { drawFloorPlan } from "../../export/floor_plan.ts";
import type { MapImage } from "../../export/land_map.ts";
import { floorOf } from "../../landblock/cell_floor.ts";
import { isDungeon, readInfo } from "../../landblock/info.ts";
import { readInterior } from "../../landblock/read_interior.ts";
import { LandBlockInfo } from "../../records/land_block.ts";
import type { Vec3 } from "../../space/frame.ts";
import { BLOCK_SIZE, blockX, blockY, cellId } from "../../space/landblocks.ts";
import { Reporter } from "./reporter.ts";

export interface Dungeon {
  landblock: number;
  cellCount: number;
}

/** A floor plan in world metres, with the middle of the floor of each cell that it may show. */
export interface DungeonPlan extends MapImage {
  floors: (Vec3 & { cellId: number })[];
}

const PLAN_SIDE = 1600;

export function dungeonsIn(dats: Dats, channel: string, warn: Warn): Dungeon[] {
  using reporter = new Reporter(channel);
  return listRecords(dats, { dat: "cell", types: [LandBlockInfo] }, warn).flatMap((record) => {
    reporter.reach(record);
    const landblock = record.id >>> 16, info = readInfo(dats, landblock, warn);
    const counts = info && isDungeon(dats, landblock, info);
    return counts ? [{ landblock, cellCount: info.numCells }] : [];
  }).toArray();
}

/** Floors above the eye are left out, since they would hide the one that it is on. */
export function dungeonPlan(
  dats: Dats,
  landblock: number,
  eyeHeight: number,
  warn: Warn,
): DungeonPlan {
  const [west, south] = [blockX(landblock), blockY(landblock)].map((block) => BLOCK_SIZE * block);
  const all = (readInterior(dats, landblock, warn)?.cells ?? []).map((cell) => {
    const { x, y, z } = floorOf(cell);
    return { cellId: cellId(landblock, cell.id), x: west + x, y: south + y, z };
  });
  const below = all.some(({ z }) => z <= eyeHeight) ? eyeHeight : Infinity;
  const plan = drawFloorPlan(dats, landblock, { size: PLAN_SIDE, below, warn });
  const floors = all.filter(({ z }) => z <= below);
  return { ...plan, west: west + plan.west, north: south + plan.north, floors };
}
