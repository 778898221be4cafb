import type { Color } from "../records/common.ts";
import type { SkyTimeOfDay } from "../records/region_sky.ts";

/** Red, green and blue, from 0 to 1. */
export type Rgb = [number, number, number];

/** The outdoor light at one moment. */
export interface Daylight {
  /** Toward the sun. Its length is the sun's brightness. */
  sun: [number, number, number];
  /** The sun's colour. */
  sunColor: Rgb;
  /** The ambient light on the ground. */
  groundAmbient: Rgb;
  /** The ambient light on objects, which get a little more. */
  objectAmbient: Rgb;
  /** The colour of the distance. */
  fogColor: Rgb;
  /** Where fog begins and where it hides everything, in metres; `null` for no fog. */
  fog: { near: number; far: number } | null;
}

export const MIDDAY = 0.5;

const LEAST_AMBIENT = 0.2;
const SUN_SHARE_OF_OBJECT_AMBIENT = 0.2;
const WHITE: Rgb = [1, 1, 1];
const PALE_SKY: Rgb = [0.6, 0.71, 0.86];

function lit(
  sun: Daylight["sun"],
  sunColor: Rgb,
  ambient: number,
  color: Rgb,
): Omit<Daylight, "fog" | "fogColor"> {
  const times = (brightness: number): Rgb => color.map((channel) => channel * brightness) as Rgb;
  const extra = SUN_SHARE_OF_OBJECT_AMBIENT * Math.hypot(...sun);
  return { sun, sunColor, groundAmbient: times(ambient), objectAmbient: times(ambient + extra) };
}

/** The keyframes before and after a time, if there are any, and how far it lies between them. */
export function keyframesAround(
  keyframes: readonly SkyTimeOfDay[],
  time: number,
): { from: SkyTimeOfDay; to: SkyTimeOfDay; share: number } | undefined {
  if (keyframes.length === 0) return undefined;
  const index = Math.max(0, keyframes.findLastIndex(({ begin }) => begin <= time));
  const from = keyframes[index];
  const span = (keyframes[index + 1]?.begin ?? 1) - from.begin;
  const share = span > 0 ? Math.max(0, (time - from.begin) / span) : 0;
  return { from, to: keyframes[index + 1] ?? keyframes[0], share };
}

/** The light between a day group's keyframes. `time` is a fraction of the day, and 0 is midnight. */
export function daylightAt(keyframes: readonly SkyTimeOfDay[], time: number): Daylight {
  const around = keyframesAround(keyframes, time);
  if (!around) return { ...lit([0.5, 0, 0.8], WHITE, 0.3, WHITE), fogColor: PALE_SKY, fog: null };
  const { from, to, share } = around;
  const mix = (a: number, b: number): number => a + (b - a) * share;
  const mixColor = (a: Color, b: Color): Rgb =>
    (["red", "green", "blue"] as const).map((channel) =>
      Math.trunc(mix(a[channel], b[channel])) / 255
    ) as Rgb;

  // As in the client, angles mix as plain numbers and not by the shorter arc.
  const heading = mix(from.dirHeading, to.dirHeading) * Math.PI / 180;
  const pitch = mix(from.dirPitch, to.dirPitch) * Math.PI / 180;
  const brightness = mix(from.dirBright, to.dirBright);
  const level = brightness * Math.cos(pitch);
  return {
    ...lit(
      [level * Math.sin(heading), level * Math.cos(heading), brightness * Math.sin(pitch)],
      mixColor(from.dirColor, to.dirColor),
      Math.max(LEAST_AMBIENT, mix(from.ambBright, to.ambBright)),
      mixColor(from.ambColor, to.ambColor),
    ),
    fogColor: mixColor(from.worldFogColor, to.worldFogColor),
    fog: from.worldFog && to.worldFog
      ? { near: mix(from.minWorldFog, to.minWorldFog), far: mix(from.maxWorldFog, to.maxWorldFog) }
      : null,
  };
}
