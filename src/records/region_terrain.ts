import type { Layout } from "../binary/layout.ts";
import { list } from "../binary/lists.ts";
import { idOf, oneOf, u32 } from "../binary/numbers.ts";
import { str16 } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { type Color, color } from "./common.ts";

/** The kinds of ground. Water is ordinary ground; `RoadType` occurs only in the Region. */
export const TerrainType = {
  BarrenRock: 0,
  Grassland: 1,
  Ice: 2,
  LushGrass: 3,
  MarshSparseSwamp: 4,
  MudRichDirt: 5,
  ObsidianPlain: 6,
  PackedDirt: 7,
  PatchyDirt: 8,
  PatchyGrassland: 9,
  SandYellow: 10,
  SandGrey: 11,
  SandRockStrewn: 12,
  SedimentaryRock: 13,
  SemiBarrenRock: 14,
  Snow: 15,
  WaterRunning: 16,
  WaterStandingFresh: 17,
  WaterShallowSea: 18,
  WaterShallowStillSea: 19,
  WaterDeepSea: 20,
  ForestFloor: 21,
  FauxWaterRunning: 22,
  SeaSlime: 23,
  Argila: 24,
  Volcano1: 25,
  Volcano2: 26,
  BlueIce: 27,
  Moss: 28,
  DarkMoss: 29,
  Olthoi: 30,
  DesolateLands: 31,
  RoadType: 32,
} as const;

/** One kind of ground. */
export interface TerrainTypeInfo {
  /** Its name. */
  terrainName: string;
  /** A colour that stands for it. */
  terrainColor: Color;
  /** For each scenery value, an index into the Region's `sceneInfo`; 0xFFFFFFFF is none. */
  sceneTypes: number[];
}

/** The texture of one kind of ground. The final client ignores the `Vert` fields. */
export interface TerrainTex {
  /** A SurfaceTexture. */
  textureId: number;
  /** How often it repeats across a cell. */
  texTiling: number;
  /** The most brightness of a vertex. */
  maxVertBright: number;
  /** The least. */
  minVertBright: number;
  /** The most saturation of a vertex. */
  maxVertSaturate: number;
  /** The least. */
  minVertSaturate: number;
  /** The highest hue of a vertex. */
  maxVertHue: number;
  /** The lowest. */
  minVertHue: number;
  /** How often the detail texture repeats. */
  detailTexTiling: number;
  /** A SurfaceTexture of fine grain. */
  detailTextureId: number;
}

/**
 * The ground textures and the masks that blend them. A mask's code has a bit for each corner at
 * which it shows the new layer: SW 1, SE 2, NE 4, NW 8.
 */
export interface TexMerge {
  /** The size at which the client blends a cell. */
  baseTexSize: number;
  /** Masks for one corner. */
  cornerTerrainMaps: { tCode: number; textureId: number }[];
  /** Masks for one side. */
  sideTerrainMaps: { tCode: number; textureId: number }[];
  /** Masks for roads. */
  roadMaps: { rCode: number; textureId: number }[];
  /** The texture of each {@link TerrainType}. */
  terrainDesc: { terrainType: number; terrainTex: TerrainTex }[];
}

/** Everything about the look of the ground. */
export interface TerrainDesc {
  /** By {@link TerrainType}. */
  terrainTypes: TerrainTypeInfo[];
  /** `type` is 0 in every file since June 2005. */
  landSurfaces: { type: number; texMerge: TexMerge };
}

const textureId = idOf("SurfaceTexture");
const terrainMaps = list(struct<TexMerge["sideTerrainMaps"][0]>({ tCode: u32, textureId }));

const texMerge = struct<TexMerge>({
  baseTexSize: u32,
  cornerTerrainMaps: terrainMaps,
  sideTerrainMaps: terrainMaps,
  roadMaps: list(struct<TexMerge["roadMaps"][0]>({ rCode: u32, textureId })),
  terrainDesc: list(struct<TexMerge["terrainDesc"][0]>({
    terrainType: u32,
    terrainTex: struct<TerrainTex>({
      textureId,
      texTiling: u32,
      maxVertBright: u32,
      minVertBright: u32,
      maxVertSaturate: u32,
      minVertSaturate: u32,
      maxVertHue: u32,
      minVertHue: u32,
      detailTexTiling: u32,
      detailTextureId: textureId,
    }),
  })),
});

export const terrainDesc: Layout<TerrainDesc> = struct<TerrainDesc>({
  terrainTypes: list(
    struct<TerrainTypeInfo>({ terrainName: str16, terrainColor: color, sceneTypes: list(u32) }),
  ),
  landSurfaces: struct<TerrainDesc["landSurfaces"]>({ type: oneOf(u32, 0), texMerge }),
});
