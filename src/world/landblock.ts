import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { isModelId } from "../mesh/model.ts";
import { LandBlock, LandBlockInfo } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { type Frame, isFiniteFrame } from "../space/frame.ts";
import { CELLS_PER_SIDE, landBlockId, landBlockInfoId, landblockOf } from "../space/landblocks.ts";
import { type Ground, groundOf, splitsSwNe } from "../terrain/ground.ts";
import type { EntityKind, EntityPlacement } from "./entity.ts";

/** The ground of a landblock and what stands on it. */
export interface Landblock extends Ground {
  /** For cell (x, y), at `8 * x + y`: whether its diagonal runs from SW to NE. */
  splits: boolean[];
  /** The statics, then the buildings, in file order. */
  entities: EntityPlacement[];
}

/** What a landblock's LandBlockInfo places. A bad record or placement goes to `warn`. */
export function readPlacements(
  source: RecordSource,
  landblock: number,
  warn: Warn,
): EntityPlacement[] {
  const id = landBlockInfoId(landblock);
  const info = tolerate(
    warn,
    () => source.has(LandBlockInfo, id) ? source.get(LandBlockInfo, id) : undefined,
  );
  if (!info) return [];
  const place = (kind: EntityKind, sourceId: number, frame: Frame): EntityPlacement[] => {
    if (isModelId(sourceId) && isFiniteFrame(frame)) {
      return [{ kind, sourceId, landblock, frame, scale: 1 }];
    }
    const fault = isModelId(sourceId)
      ? "has a frame that is not a number"
      : "is neither a GfxObj nor a Setup";
    warn(
      new DatError("corrupt", `its ${kind} ${formatId(sourceId)} ${fault}`, {
        type: LandBlockInfo.name,
        id,
      }),
    );
    return [];
  };
  return [
    ...info.objects.flatMap(({ id, frame }) => place("static", id, frame)),
    ...info.buildings.flatMap(({ modelId, frame }) => place("building", modelId, frame)),
  ];
}

/**
 * Reads a landblock, named as `0xA9B4` or by a full id. It throws if its LandBlock or the Region is
 * missing or bad. A problem with what stands on it goes to `warn`.
 */
export function readLandblock(source: RecordSource, id: number, warn: Warn = () => {}): Landblock {
  const landblock = landblockOf(id);
  const block = source.get(LandBlock, landBlockId(landblock));
  return {
    ...groundOf(landblock, block, source.get(Region, REGION_ID)),
    splits: Array.from(
      { length: CELLS_PER_SIDE ** 2 },
      (_, cell) => splitsSwNe(landblock, cell >> 3, cell & 7),
    ),
    entities: readPlacements(source, landblock, warn),
  };
}
