import type { GameTime, SkyDesc, SkyTimeOfDay } from "../../records/region_sky.ts";
import { polyline } from "../kit/curves.ts";
import { toColor } from "../kit/rgb.ts";
import type { SkyLayer } from "./sky.ts";

/** The sun at midday, in degrees. It stands in the south-east, so that slopes and walls differ. */
export const MIDDAY_SUN = { heading: 142, pitch: 46 };

/** Fog is complete by here at any hour, which is just short of where a viewer's land ends. */
const HORIZON = 2200;

/** Time; the sun's brightness, heading, pitch and colour; ambient; the fog's limits and colour. */
const KEYFRAMES = [
  [0.00, 0.34, 180, 45, 0x9DB8F4, 0.34, 0x8496E4, 60, 1400, 0x1E2A52],
  [0.19, 0.26, 130, 30, 0x9DB4F0, 0.34, 0x8C94DC, 60, 1400, 0x2A3260],
  [0.22, 0.20, 126, 10, 0xE0A0B0, 0.42, 0xA8A0E0, 60, 1400, 0x8C6C90],
  [0.25, 0.84, 130, 22, 0xFFB078, 0.52, 0xD0BCE0, 80, 1600, 0xF6C4A0],
  [0.32, 0.74, 132, 27, 0xFFDFAC, 0.48, 0xD4D8F4, 160, 2000, 0xD8E2E8],
  [
    0.50,
    0.74,
    MIDDAY_SUN.heading,
    MIDDAY_SUN.pitch,
    0xFFF0CC,
    0.5,
    0xDEE0F4,
    220,
    HORIZON,
    0xC6E0F0,
  ],
  [0.64, 0.76, 215, 38, 0xFFE9BE, 0.49, 0xD8DCF4, 220, HORIZON, 0xCCE0EC],
  [0.71, 0.86, 226, 30, 0xFFCC88, 0.5, 0xD4C8E8, 200, HORIZON, 0xF2DAB4],
  [0.75, 0.98, 230, 24, 0xFFA45C, 0.54, 0xC4ACE4, 160, HORIZON, 0xF6A878],
  [0.78, 0.46, 232, 16, 0xFF7860, 0.48, 0xAC98DC, 100, 1800, 0xB86C78],
  [0.82, 0.24, 215, 25, 0xA8A8EC, 0.36, 0x8C92E0, 60, 1400, 0x383668],
  [0.88, 0.34, 200, 40, 0x9DB8F4, 0.34, 0x8496E4, 60, 1400, 0x1E2A52],
];

export function calendar(): GameTime {
  const parts = [[0, "Night"], [0.25, "Morning"], [0.5, "Afternoon"], [0.75, "Evening"]] as const;
  return {
    zeroTimeOfYear: 0,
    zeroYear: 1,
    dayLength: 7620,
    daysPerYear: 360,
    yearSpec: "since the Landing",
    timesOfDay: parts.map(([start, name]) => ({ start, isNight: start === 0, name })),
    daysOfWeek: ["Netday", "Millday", "Marketday", "Sailday", "Restday"],
    seasons: ["Spring", "Summer", "Autumn", "Winter"].map((name, i) => ({ start: 90 * i, name })),
  };
}

function keyframe(row: number[], layers: SkyLayer[]): SkyTimeOfDay {
  const [begin, dirBright, dirHeading, dirPitch, sun, ambBright, ambient, ...fog] = row;
  return {
    begin,
    dirBright,
    dirHeading,
    dirPitch,
    dirColor: toColor(sun),
    ambBright,
    ambColor: toColor(ambient),
    minWorldFog: fog[0],
    maxWorldFog: fog[1],
    worldFogColor: toColor(fog[2]),
    worldFog: 1,
    skyObjReplace: layers.map(({ opacity, glow }, objectIndex) => {
      const luminosity = glow ? 100 * polyline(glow, begin) : 0;
      const transparent = 100 * (1 - polyline(opacity, begin));
      return {
        objectIndex,
        gfxObjId: 0,
        rotate: 0,
        transparent,
        luminosity,
        maxBright: 0,
      };
    }),
  };
}

export function daylight(layers: SkyLayer[]): SkyDesc {
  const sunny = {
    chanceOfOccur: 100,
    dayName: "Sunny",
    skyObjects: layers.map(({ object }) => object),
    skyTime: KEYFRAMES.map((row) => keyframe(row, layers)),
  };
  return { tickSize: 0.8, lightTickSize: 15, dayGroups: [sunny] };
}
