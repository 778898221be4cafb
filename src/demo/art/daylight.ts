import type { GameTime, SkyDesc } from "../../records/region_sky.ts";
import { toColor } from "../kit/rgb.ts";

/** The sun at midday, in degrees. It stands in the south-east, so that slopes and walls differ. */
export const MIDDAY_SUN = { heading: 142, pitch: 46 };

/** Time; the sun's brightness, heading, pitch and colour; ambient; the fog's limits and colour. */
const KEYFRAMES = [
  [0.00, 0.22, 200, 40, 0x9DB4F0, 0.26, 0x8494DC, 40, 900, 0x141C38],
  [0.20, 0.12, 70, 12, 0x9DB4F0, 0.28, 0x8C94D8, 40, 900, 0x262C52],
  [0.26, 0.62, 76, 9, 0xFFA868, 0.40, 0xC4B0DC, 80, 1300, 0xEDB9A0],
  [0.34, 0.72, 98, 27, 0xFFDFAC, 0.46, 0xCCD2F4, 160, 2000, 0xCFDDE8],
  [0.50, 0.74, MIDDAY_SUN.heading, MIDDAY_SUN.pitch, 0xFFF0CC, 0.5, 0xDEE0F4, 200, 2400, 0xBCD9EE],
  [0.62, 0.74, 215, 44, 0xFFE9BE, 0.48, 0xD2D8F4, 200, 2400, 0xC2DAEA],
  [0.74, 0.78, 256, 22, 0xFFC884, 0.45, 0xCCC4E8, 160, 2000, 0xEBD5B4],
  [0.81, 0.62, 280, 7, 0xFF8A50, 0.38, 0xBCA0D8, 80, 1400, 0xE49A80],
  [0.87, 0.14, 290, 10, 0xA8A0E8, 0.29, 0x8C90D8, 40, 1000, 0x38345E],
  [0.93, 0.22, 200, 40, 0x9DB4F0, 0.26, 0x8494DC, 40, 900, 0x141C38],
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

export function daylight(): SkyDesc {
  const skyTime = KEYFRAMES.map((
    [
      begin,
      dirBright,
      dirHeading,
      dirPitch,
      sun,
      ambBright,
      ambient,
      minWorldFog,
      maxWorldFog,
      fog,
    ],
  ) => ({
    begin,
    dirBright,
    dirHeading,
    dirPitch,
    dirColor: toColor(sun),
    ambBright,
    ambColor: toColor(ambient),
    minWorldFog,
    maxWorldFog,
    worldFogColor: toColor(fog),
    worldFog: 1,
    skyObjReplace: [],
  }));
  const sunny = { chanceOfOccur: 100, dayName: "Sunny", skyObjects: [], skyTime };
  return { tickSize: 0.8, lightTickSize: 15, dayGroups: [sunny] };
}
