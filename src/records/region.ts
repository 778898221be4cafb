import { bits, optional } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { list, typedArray } from "../binary/lists.ts";
import { f32, i32, idOf, u32 } from "../binary/numbers.ts";
import { str16 } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { imageId, modelId } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";
import { type GameTime, gameTime, type SkyDesc, skyDesc } from "./region_sky.ts";
import { type TerrainDesc, terrainDesc } from "./region_terrain.ts";

/** The id of Dereth, the only Region. */
export const REGION_ID = 0x13000000;

/** The bits of {@link Region.partsMask}. */
export const RegionParts = {
  /** It has `soundInfo`. */
  Sound: 0x1,
  /** It has `sceneInfo`. */
  Scene: 0x2,
  /** It has `skyInfo`. */
  Sky: 0x10,
  /** It has `regionMisc`. */
  Misc: 0x200,
} as const;

/** The measures of the land. The client uses only the height table, and has the rest built in. */
export interface LandDefs {
  /** Landblocks along one side of the map. */
  numBlockLength: number;
  /** Landblocks along the other. */
  numBlockWidth: number;
  /** The side of a cell, in metres. */
  squareLength: number;
  /** Cells along the side of a landblock. */
  lBlockLength: number;
  /** Vertices for each cell. */
  vertexPerCell: number;
  /** The height of the tallest object. */
  maxObjHeight: number;
  /** The height of the sky. */
  skyHeight: number;
  /** Half the width of a road, in metres. */
  roadWidth: number;
  /** The metres that each of the 256 height bytes stands for. */
  landHeightTable: Float32Array;
}

/** A sound of the surroundings. */
export interface AmbientSound {
  /** Its key in the SoundTable. */
  sType: number;
  /** From 0 to 1. */
  volume: number;
  /** The chance that it plays. */
  baseChance: number;
  /** The least seconds between plays. */
  minRate: number;
  /** The most. */
  maxRate: number;
}

/** The sounds of one kind of surroundings. */
export interface AmbientSoundSet {
  /** A SoundTable. */
  stbId: number;
  /** What to play from it. */
  ambientSounds: AmbientSound[];
}

/** The scenery of one kind of surroundings. */
export interface SceneType {
  /** An index into `soundInfo.stbDesc`; 0xFFFFFFFF is none. */
  stbIndex: number;
  /** Scenes, of which each vertex picks one. */
  scenes: number[];
}

/** Ids that the client needs to know. */
export interface RegionMisc {
  /** 1 in retail. */
  version: number;
  /** The painted map, a RenderSurface. */
  gameMapID: number;
  /** A map for testing. */
  autotestMapId: number;
  /** Its size. */
  autotestMapSize: number;
  /** An editor's marker, which is never drawn. */
  clearCellId: number;
  /** Another such marker. */
  clearMonsterId: number;
}

/** What the whole world shares: heights, ground textures, scenery, sky and calendar. */
export interface Region {
  /** The record's id. */
  id: number;
  /** 1 in retail. */
  regionNumber: number;
  /** 3 in retail. */
  version: number;
  /** "Dereth" in retail. */
  regionName: string;
  /** The measures of the land. */
  landDefs: LandDefs;
  /** The calendar. */
  gameTime: GameTime;
  /** {@link RegionParts} bits. */
  partsMask: number;
  /** The sky. */
  skyInfo: SkyDesc | null;
  /** Sounds of the surroundings. */
  soundInfo: { stbDesc: AmbientSoundSet[] } | null;
  /** Scenery. */
  sceneInfo: { sceneTypes: SceneType[] } | null;
  /** The look of the ground. */
  terrainInfo: TerrainDesc;
  /** Other ids. */
  regionMisc: RegionMisc | null;
  /** 1 if it has the layout from before August 2012. */
  era?: number;
}

const landDefs = struct<LandDefs>({
  numBlockLength: i32,
  numBlockWidth: i32,
  squareLength: f32,
  lBlockLength: i32,
  vertexPerCell: i32,
  maxObjHeight: f32,
  skyHeight: f32,
  roadWidth: f32,
  landHeightTable: typedArray<Float32Array>(Float32Array, 256, f32),
});

const soundInfo = struct<NonNullable<Region["soundInfo"]>>({
  stbDesc: list(struct<AmbientSoundSet>({
    stbId: idOf("SoundTable"),
    ambientSounds: list(
      struct<AmbientSound>({
        sType: u32,
        volume: f32,
        baseChance: f32,
        minRate: f32,
        maxRate: f32,
      }),
    ),
  })),
});

const sceneInfo = struct<NonNullable<Region["sceneInfo"]>>({
  sceneTypes: list(struct<SceneType>({ stbIndex: u32, scenes: list(idOf("Scene")) })),
});

const regionMisc = struct<RegionMisc>({
  version: u32,
  gameMapID: imageId,
  autotestMapId: imageId,
  autotestMapSize: u32,
  clearCellId: modelId,
  clearMonsterId: modelId,
});

function region(sky: Layout<SkyDesc>): Layout<Region> {
  return struct<Region>({
    id: u32,
    regionNumber: u32,
    version: u32,
    regionName: str16,
    landDefs,
    gameTime,
    partsMask: u32,
    skyInfo: optional(bits("partsMask", RegionParts.Sky), sky),
    soundInfo: optional(bits("partsMask", RegionParts.Sound), soundInfo),
    sceneInfo: optional(bits("partsMask", RegionParts.Scene), sceneInfo),
    terrainInfo: terrainDesc,
    regionMisc: optional(bits("partsMask", RegionParts.Misc), regionMisc),
  });
}

/** The world's settings, at {@link REGION_ID}. The layout from before August 2012 is read too. */
export const Region: RecordType<Region> = recordType(
  "Region",
  inPortal(REGION_ID, 0x1300FFFF),
  region(skyDesc(true)),
  region(skyDesc(false)),
);
