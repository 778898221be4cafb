import type { DayGroup, SkyObjectReplace } from "../records/region_sky.ts";
import { type Quat, rotateAfter, turnTo } from "../space/frame.ts";
import { keyframesAround } from "./daylight.ts";

/** One model of the sky at one moment. It follows the eye, and has no fog and no depth. */
export interface ShownSkyObject {
  /** Its index in the day group's `skyObjects`. */
  index: number;
  /** A GfxObj or a Setup. */
  modelId: number;
  /** How it is turned. */
  orientation: Quat;
  /** From 0 to 1, for invisible. `null` leaves its Surfaces' own. */
  translucency: number | null;
  /** From 0 to 1, for fully bright. It counts only for Surfaces that have none of their own. */
  luminosity: number | null;
  /** The share of the sun's light that it takes. `null` is all of it. */
  diffuse: number | null;
  /** To add to its UVs, each from 0 up to 1. */
  uvOffset: [number, number];
  /** Whether it is drawn after the landscape, and not before. */
  isAfterLandscape: boolean;
  /** The height of its origin in the world, or `null` for the eye's. */
  fixedHeight: number | null;
}

const AFTER_LANDSCAPE = 0x1;
const WEATHER = 0x4;
const FOLLOWS_HEIGHT = 0x8;
const WEATHER_HEIGHT = -120;

const fraction = (value: number): number => value - Math.floor(value) || 0;

/**
 * What the sky shows, in drawing order. `time` is a fraction of the day, and `seconds` is any
 * steady clock, which scrolls the clouds.
 */
export function skyObjectsAt(
  { skyObjects, skyTime }: DayGroup,
  time: number,
  seconds: number,
): ShownSkyObject[] {
  const { from, to, share = 0 } = keyframesAround(skyTime, time) ?? {};
  return skyObjects.flatMap((object, index) => {
    const isOwn = ({ objectIndex }: SkyObjectReplace): boolean => objectIndex === index;
    const [now, next] = [from?.skyObjReplace.find(isOwn), to?.skyObjReplace.find(isOwn)];
    const { beginTime, endTime, beginAngle, endAngle, properties } = object;
    const isAlwaysUp = beginTime === endTime;
    const isUp = isAlwaysUp || beginTime < time && time < endTime;
    const modelId = now?.gfxObjId || (isUp ? object.defaultGfxObjectId : 0);
    if (!modelId) return [];

    const progress = isAlwaysUp ? 0 : (time - beginTime) / (endTime - beginTime);
    const half = (beginAngle + (endAngle - beginAngle) * progress) * Math.PI / 360;
    const heading = now?.rotate ?? 0;
    if (!Number.isFinite(half + heading)) return [];
    const aboutNorth = { w: Math.cos(half), x: 0, y: -Math.sin(half), z: 0 };
    const percent = (
      field: "transparent" | "luminosity" | "maxBright",
      isSet: (value: number) => boolean,
    ): number | null =>
      now && next && isSet(now[field]) && isSet(next[field])
        ? Math.min(1, (now[field] + (next[field] - now[field]) * share) / 100)
        : null;
    return {
      index,
      modelId,
      orientation: rotateAfter(aboutNorth, turnTo(heading)),
      translucency: percent("transparent", (value) => value >= 0),
      luminosity: percent("luminosity", (value) => value > 0),
      diffuse: percent("maxBright", (value) => value > 0),
      uvOffset: [fraction(seconds * object.texVelocityX), fraction(seconds * object.texVelocityY)],
      isAfterLandscape: (properties & AFTER_LANDSCAPE) !== 0,
      fixedHeight: properties & WEATHER ? properties & FOLLOWS_HEIGHT ? null : WEATHER_HEIGHT : 0,
    };
  });
}

/** Every model that a day group can show, once each. */
export function skyModelIds({ skyObjects, skyTime }: DayGroup): number[] {
  const replacements = skyTime.flatMap(({ skyObjReplace }) => skyObjReplace);
  const ids = new Set([
    ...skyObjects.map(({ defaultGfxObjectId }) => defaultGfxObjectId),
    ...replacements.map(({ gfxObjId }) => gfxObjId),
  ]);
  ids.delete(0);
  return [...ids];
}
