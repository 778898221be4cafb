import { never, when } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { list } from "../binary/lists.ts";
import { bool32, f32, f64, idOf, u32 } from "../binary/numbers.ts";
import { str16 } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { type Color, color, modelId } from "./common.ts";

/** The calendar. */
export interface GameTime {
  /** The seconds that had passed in the first year when the clock started. */
  zeroTimeOfYear: number;
  /** The first year. */
  zeroYear: number;
  /** In seconds. */
  dayLength: number;
  /** The length of a year. */
  daysPerYear: number;
  /** What follows a year's number. */
  yearSpec: string;
  /** The names of the parts of a day, each from a fraction of it. They do not drive the light. */
  timesOfDay: { start: number; isNight: boolean; name: string }[];
  /** The names of the days. */
  daysOfWeek: string[];
  /** The names of the seasons, each from a day of the year. */
  seasons: { start: number; name: string }[];
}

/** A model in the sky: the dome, the sun, a moon, clouds or rain. */
export interface SkyObject {
  /** When it appears, as a fraction of the day. If equal to `endTime`, it is always there. */
  beginTime: number;
  /** When it goes. */
  endTime: number;
  /** Degrees about the north axis when it appears: 0 is east, 90 overhead. */
  beginAngle: number;
  /** The same when it goes. */
  endAngle: number;
  /** How fast its texture scrolls, in u a second. */
  texVelocityX: number;
  /** The same in v. */
  texVelocityY: number;
  /** A GfxObj or, despite the name, a Setup. */
  defaultGfxObjectId: number;
  /** A PhysicsScript, or 0. Files from before August 2012 lack the field. */
  defaultPesObjectId: number;
  /** 0x1: drawn after the land. 0x4: weather. */
  properties: number;
}

/** How one sky object differs at one time of day. */
export interface SkyObjectReplace {
  /** Its index in the day group's `skyObjects`. */
  objectIndex: number;
  /** Another model, or 0. */
  gfxObjId: number;
  /** Its heading, in degrees. */
  rotate: number;
  /** In percent; negative for no change. */
  transparent: number;
  /** In percent; 0 for no change. */
  luminosity: number;
  /** The diffuse factor, in percent. */
  maxBright: number;
}

/** The light and fog at one time of day. */
export interface SkyTimeOfDay {
  /** The fraction of the day; 0 is midnight. */
  begin: number;
  /** The sun's brightness. */
  dirBright: number;
  /** The sun's compass heading, in degrees. */
  dirHeading: number;
  /** The sun's height, in degrees. */
  dirPitch: number;
  /** The sun's colour. */
  dirColor: Color;
  /** The ambient brightness. */
  ambBright: number;
  /** The ambient colour. */
  ambColor: Color;
  /** Where fog begins, in metres. */
  minWorldFog: number;
  /** Where fog hides everything. */
  maxWorldFog: number;
  /** The fog's colour. */
  worldFogColor: Color;
  /** 0 for no fog. */
  worldFog: number;
  /** Changes to the sky objects. */
  skyObjReplace: SkyObjectReplace[];
}

/** One kind of weather, for a whole day. */
export interface DayGroup {
  /** Unused by the client. */
  chanceOfOccur: number;
  /** Such as "Sunny". */
  dayName: string;
  /** In drawing order. */
  skyObjects: SkyObject[];
  /** Keyframes, in order of time. */
  skyTime: SkyTimeOfDay[];
}

/** The sky in every weather. */
export interface SkyDesc {
  /** Seconds between the client's updates of the sky. */
  tickSize: number;
  /** Seconds between its updates of the light. */
  lightTickSize: number;
  /** The kinds of weather. */
  dayGroups: DayGroup[];
}

export const gameTime: Layout<GameTime> = struct<GameTime>({
  zeroTimeOfYear: f64,
  zeroYear: u32,
  dayLength: f32,
  daysPerYear: u32,
  yearSpec: str16,
  timesOfDay: list(struct<GameTime["timesOfDay"][0]>({ start: f32, isNight: bool32, name: str16 })),
  daysOfWeek: list(str16),
  seasons: list(struct<GameTime["seasons"][0]>({ start: u32, name: str16 })),
});

const skyTimeOfDay = struct<SkyTimeOfDay>({
  begin: f32,
  dirBright: f32,
  dirHeading: f32,
  dirPitch: f32,
  dirColor: color,
  ambBright: f32,
  ambColor: color,
  minWorldFog: f32,
  maxWorldFog: f32,
  worldFogColor: color,
  worldFog: u32,
  skyObjReplace: list(struct<SkyObjectReplace>({
    objectIndex: u32,
    gfxObjId: modelId,
    rotate: f32,
    transparent: f32,
    luminosity: f32,
    maxBright: f32,
  })),
});

export function skyDesc(objectsHaveScripts: boolean): Layout<SkyDesc> {
  const scriptId = idOf("PhysicsScript");
  const skyObject = struct<SkyObject>({
    beginTime: f32,
    endTime: f32,
    beginAngle: f32,
    endAngle: f32,
    texVelocityX: f32,
    texVelocityY: f32,
    defaultGfxObjectId: modelId,
    defaultPesObjectId: objectsHaveScripts ? scriptId : when(never, scriptId),
    properties: u32,
  });
  return struct<SkyDesc>({
    tickSize: f64,
    lightTickSize: f64,
    dayGroups: list(struct<DayGroup>({
      chanceOfOccur: f32,
      dayName: str16,
      skyObjects: list(skyObject),
      skyTime: list(skyTimeOfDay),
    })),
  });
}
