import { DatError, type DatErrorLocation, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { LIMITS } from "../base/limits.ts";
import { Quota } from "../base/quota.ts";
import { isModelId } from "../mesh/model.ts";
import { LandBlock, LandBlockInfo } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { isFiniteFrame } from "../space/frame.ts";
import { formatLandblock, landBlockId, landBlockInfoId } from "../space/landblocks.ts";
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

/** Leaves out what cannot be shown, and blames the record that placed it. */
export function validPlacements(
  placements: EntityPlacement[],
  record: DatErrorLocation,
  warn: Warn,
): EntityPlacement[] {
  return placements.filter(({ kind, sourceId, frame }) => {
    if (isModelId(sourceId) && isFiniteFrame(frame)) return true;
    const what = kind === "building" ? kind : "static";
    const fault = isModelId(sourceId)
      ? "has a frame that is not a number"
      : "is neither a GfxObj nor a Setup";
    warn(new DatError("corrupt", `its ${what} ${formatId(sourceId)} ${fault}`, record));
    return false;
  });
}
