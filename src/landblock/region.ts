import { DatError, type Warn } from "../base/errors.ts";
import { isFiniteThroughout } from "../base/math.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Region, REGION_ID } from "../records/region.ts";

/**
 * The Region, without the values that are not numbers, which would blacken or lose the whole world.
 * Such a height is that of the byte below, a keyframe is left out, and a sky object shows nothing.
 */
export function readRegion(source: RecordSource, warn: Warn): Region {
  const region = source.get(Region, REGION_ID), { id, landDefs, skyInfo } = region;
  const isValid = (value: unknown, what: string): boolean => {
    if (isFiniteThroughout(value)) return true;
    warn(new DatError("corrupt", `${what} is not a number`, { type: Region.name, id }));
    return false;
  };
  let height = 0;
  const landHeightTable = landDefs.landHeightTable
    .map((next) => height = isValid(next, "a height in its table") ? next : height);
  const dayGroups = (skyInfo?.dayGroups ?? []).map((group) => ({
    ...group,
    skyTime: group.skyTime.filter((keyframe) => isValid(keyframe, "a value of a time of day")),
    skyObjects: group.skyObjects.map((object) =>
      isValid(object, "a value of a sky object") ? object : { ...object, defaultGfxObjectId: 0 }
    ),
  }));
  return {
    ...region,
    landDefs: { ...landDefs, landHeightTable },
    skyInfo: skyInfo && { ...skyInfo, dayGroups },
  };
}
