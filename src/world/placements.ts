import { DatError, type DatErrorLocation, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { isModelId } from "../mesh/model.ts";
import { LandBlockInfo } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { isFiniteFrame } from "../space/frame.ts";
import { landBlockInfoId } from "../space/landblocks.ts";
import type { EntityPlacement } from "./entity.ts";

/** A landblock's LandBlockInfo. Most have none, and a bad one goes to `warn`. */
export function readInfo(
  source: RecordSource,
  landblock: number,
  warn: Warn,
): LandBlockInfo | undefined {
  const id = landBlockInfoId(landblock);
  return tolerate(
    warn,
    () => source.has(LandBlockInfo, id) ? source.get(LandBlockInfo, id) : undefined,
  );
}

/** Leaves out what cannot be shown, and blames the record that placed it. */
export function soundPlacements(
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
