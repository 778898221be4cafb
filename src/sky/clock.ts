import { refuse } from "../base/json_fields.ts";
import { clamp } from "../base/math.ts";
import { finite } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import type { DayGroup, GameTime } from "../records/region_sky.ts";
import { MIDDAY } from "./daylight.ts";

/** A moment in Dereth's calendar. */
export interface GameDate {
  /** The year. */
  year: number;
  /** The day of the year, from 0. */
  day: number;
  /** The fraction of the day, from 0 up to 1; 0 is midnight. */
  time: number;
}

/** The date when a server's clock, which runs at real speed, shows `seconds`. */
export function gameDateAt(
  { zeroTimeOfYear, zeroYear, dayLength, daysPerYear }: GameTime,
  seconds: number,
): GameDate {
  const elapsed = (finite(seconds, "seconds") + zeroTimeOfYear) /
    finite(dayLength, "gameTime.dayLength");
  const days = Math.floor(elapsed);
  const years = Math.floor(days / daysPerYear);
  return { year: zeroYear + years, day: days - years * daysPerYear, time: elapsed - days };
}

/** Which of `count` day groups gives a date its weather. Their `chanceOfOccur` plays no part. */
export function dayGroupIndex(
  { daysPerYear }: GameTime,
  { year, day }: GameDate,
  count: number,
): number {
  const days = finite(day, "date.day") +
    finite(daysPerYear, "gameTime.daysPerYear") * finite(year, "date.year");
  const hash = Math.imul(1782775218, days) - 1967253934 >>> 0;
  return Math.floor(checkWhole("count", count, 0, 2 ** 32) * hash / 2 ** 32);
}

/** Dereth's days are long: its sun is up from about 0.24 to 0.86. */
const NAMED_TIMES: ReadonlyMap<string, number> = new Map([
  ["midnight", 0],
  ["dawn", 0.25],
  ["sunrise", 0.25],
  ["morning", 0.375],
  ["noon", MIDDAY],
  ["midday", MIDDAY],
  ["day", MIDDAY],
  ["afternoon", 0.625],
  ["evening", 0.75],
  ["sunset", 0.84],
  ["dusk", 0.84],
  ["night", 0],
]);

/** The sun's angle from the east, in degrees, for the names that depend on it. */
const SUN_ANGLES = new Map([["dawn", 4], ["sunrise", 4], ["sunset", 176], ["dusk", 176]]);

/** When the sun stands at an angle. It is the object that is up at midday and passes there. */
function timeOfSun({ skyObjects }: DayGroup, angle: number): number | undefined {
  const sun = skyObjects.find(({ beginTime, endTime, beginAngle, endAngle }) =>
    beginTime < MIDDAY && MIDDAY < endTime && beginAngle < angle && angle < endAngle
  );
  if (!sun) return undefined;
  const progress = (angle - sun.beginAngle) / (sun.endAngle - sun.beginAngle);
  return clamp(sun.beginTime + (sun.endTime - sun.beginTime) * progress, 0, 1);
}

function parseName(name: string, dayGroup?: DayGroup): number | undefined {
  const angle = SUN_ANGLES.get(name);
  return (dayGroup && angle ? timeOfSun(dayGroup, angle) : undefined) ?? NAMED_TIMES.get(name);
}

const CLOCK = /^(\d{1,2})(?::([0-5]\d)(?::([0-5]\d))?)?\s*(?:([ap])\.?m\.?)?$/;

function parseClock(text: string): number | undefined {
  const [, hours, minutes, seconds, half] = CLOCK.exec(text) ?? [];
  if (!minutes && !half) return undefined;
  if (half && (Number(hours) < 1 || Number(hours) > 12)) return undefined;
  const hour = half ? Number(hours) % 12 + (half === "p" ? 12 : 0) : Number(hours);
  return (3600 * hour + 60 * Number(minutes ?? 0) + Number(seconds ?? 0)) / 86400;
}

/**
 * Reads a time of day as a fraction from 0 up to 1: a fraction (`0.75`), a clock time (`18:30`,
 * `6pm`) or a name (`dusk`). Other text gives `undefined`; so does `18`, which is none of these.
 * Given a day group, dawn and dusk follow its sun.
 */
export function parseTimeOfDay(text: string, dayGroup?: DayGroup): number | undefined {
  if (typeof text !== "string") refuse(text, "a time to parse", "text");
  const clean = text.trim().toLowerCase();
  const time = /^(\d+(\.\d*)?|\.\d+)$/.test(clean)
    ? Number(clean)
    : parseName(clean, dayGroup) ?? parseClock(clean);
  return time !== undefined && time <= 1 ? time % 1 : undefined;
}

export const MINUTES_PER_DAY = 24 * 60;

/** A fraction of the day as the nearest minute. */
export function minuteOf(timeOfDay: number): number {
  return Math.round(timeOfDay * MINUTES_PER_DAY) % MINUTES_PER_DAY;
}

/** A minute of the day as `18:30`. */
export function formatClock(minute: number): string {
  return [Math.floor(minute / 60), minute % 60].map((part) => `${part}`.padStart(2, "0")).join(":");
}
