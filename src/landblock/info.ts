import { DatError, ignore, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { LIMITS } from "../base/limits.ts";
import { Quota } from "../base/quota.ts";
import { isModelId } from "../mesh/model.ts";
import { EnvCell } from "../records/env_cell.ts";
import { LandBlock, LandBlockInfo } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { type Frame, isFiniteFrame } from "../space/frame.ts";
import {
  blockX,
  blockY,
  cellId,
  formatLandblock,
  landBlockId,
  landBlockInfoId,
} from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL } from "../space/places.ts";
import type { EntityPlacement } from "./placement.ts";

/** Counts the objects of one landblock, outdoors and in. */
export function objectQuota(landblock: number): Quota {
  const subject = `landblock ${formatLandblock(landblock)} has`;
  return new Quota(LIMITS.landblockObjects, subject, "objects");
}

/**
 * A landblock's LandBlockInfo. Most have none, and a bad one goes to `warn`. As in the client, one
 * does not count if its LandBlock says that there is none.
 */
export function readInfo(
  source: RecordSource,
  landblock: number,
  warn: Warn,
): LandBlockInfo | undefined {
  const id = landBlockInfoId(landblock);
  return tolerate(warn, () => {
    if (!source.has(LandBlockInfo, id)) return undefined;
    // Bad land is reported by whoever wants the land.
    const land = tolerate(() => {}, () => source.get(LandBlock, landBlockId(landblock)));
    return land?.hasObjects === false ? undefined : source.get(LandBlockInfo, id);
  });
}

/**
 * No flag marks a dungeon. Servers take for one a landblock that has cells, no buildings and no
 * land above 0 m, except on one flat island.
 */
export function isDungeon(
  source: RecordSource,
  landblock: number,
  info: LandBlockInfo | undefined = readInfo(source, landblock, ignore),
): boolean {
  const isOnFlatIsland = blockX(landblock) < 8 && blockY(landblock) > 247;
  if (!info || info.buildings.length > 0 || isOnFlatIsland) return false;
  // Bad records are reported by whoever reads the cells or the land.
  const first = cellId(landblock, FIRST_INDOOR_CELL);
  if (info.numCells === 0 && !tolerate(ignore, () => source.has(EnvCell, first))) return false;
  const land = tolerate(ignore, () => source.get(LandBlock, landBlockId(landblock)));
  return !land?.height.some((height) => height > 0);
}

/** The list that places each kind of entity. */
export const LIST_OF_KIND = {
  static: "objects",
  building: "buildings",
  cellStatic: "staticObjects",
} as const;

/** The placements that one list of the record `id` gives. A bad entry goes to `warn`. */
export function placementsOf(
  kind: keyof typeof LIST_OF_KIND,
  id: number,
  entries: readonly { id: number; frame: Frame }[],
  warn: Warn,
): EntityPlacement[] {
  const landblock = id >>> 16, inCell = kind === "cellStatic" && { cell: id & 0xFFFF };
  return entries.flatMap(({ id: sourceId, frame }, index) => {
    if (isModelId(sourceId) && isFiniteFrame(frame)) {
      const placedBy = { id, list: LIST_OF_KIND[kind], index };
      return { kind, sourceId, landblock, ...inCell, frame, scale: 1, placedBy };
    }
    const what = kind === "building" ? kind : "static";
    const fault = isModelId(sourceId)
      ? "has a frame that is not a number"
      : "is neither a GfxObj nor a Setup";
    const type = (inCell ? EnvCell : LandBlockInfo).name;
    warn(new DatError("corrupt", `its ${what} ${formatId(sourceId)} ${fault}`, { type, id }));
    return [];
  });
}
