import { type Region, REGION_ID, RegionParts } from "../../records/region.ts";
import { type TerrainTex, TerrainType } from "../../records/region_terrain.ts";
import { BLOCKS_PER_SIDE, CELL_SIZE, CELLS_PER_SIDE } from "../../space/landblocks.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { toColor } from "../kit/rgb.ts";
import { HEIGHT_TABLE } from "../land/relief.ts";
import { calendar, daylight } from "./daylight.ts";
import { addSky } from "./sky.ts";
import type { GroundKind } from "./ground.ts";
import { addMasks, ROAD_REACH } from "./masks.ts";

const SCENERY_SLOTS = 32, NONE = 0xFFFFFFFF;

/** What grows on the land. */
export interface Scenery {
  /** Lists of Scenes, from which a vertex picks one. */
  sceneLists: number[][];
  /** The index of the list for a terrain type and a scenery value, if anything grows there. */
  listFor(type: number, scenery: number): number | undefined;
}

function groundTexture(
  catalogue: Catalogue,
  random: Random,
  kind: GroundKind,
  size: number,
): TerrainTex {
  const painter = new Painter(size, random, kind.color);
  kind.paint(painter, kind.color);
  const textureId = catalogue.texture(painter, "A8R8G8B8");
  return {
    textureId,
    texTiling: kind.tiling,
    maxVertBright: 100,
    minVertBright: 100,
    maxVertSaturate: 100,
    minVertSaturate: 100,
    maxVertHue: 100,
    minVertHue: 100,
    detailTexTiling: 1,
    detailTextureId: 0,
  };
}

/** The bare Region, with its masks, sky and ground textures of a `size` added to the catalogue. */
export function makeRegion(
  catalogue: Catalogue,
  random: Random,
  kinds: GroundKind[],
  size: number,
): Region {
  const terrainDesc = kinds.map((kind) => ({
    terrainType: kind.type,
    terrainTex: groundTexture(catalogue, random, kind, size),
  }));
  const terrainTypes = Object.entries(TerrainType)
    .filter(([, type]) => type !== TerrainType.RoadType)
    .map(([terrainName, type]) => ({
      terrainName,
      terrainColor: toColor((kinds.find((kind) => kind.type === type) ?? kinds[0]).color),
      sceneTypes: [],
    }));
  const texMerge = { baseTexSize: 512, ...addMasks(catalogue, random), terrainDesc };
  return {
    id: REGION_ID,
    regionNumber: 1,
    version: 3,
    regionName: "Demo Isle",
    landDefs: {
      numBlockLength: BLOCKS_PER_SIDE,
      numBlockWidth: BLOCKS_PER_SIDE,
      squareLength: CELL_SIZE,
      lBlockLength: CELLS_PER_SIDE,
      vertexPerCell: 1,
      maxObjHeight: 200,
      skyHeight: 1000,
      roadWidth: ROAD_REACH * CELL_SIZE,
      landHeightTable: HEIGHT_TABLE,
    },
    gameTime: calendar(),
    partsMask: RegionParts.Sky,
    skyInfo: daylight(addSky(catalogue, random.fork("sky"))),
    soundInfo: null,
    sceneInfo: null,
    terrainInfo: { terrainTypes, landSurfaces: { type: 0, texMerge } },
    regionMisc: null,
  };
}

export function withScenery(region: Region, { sceneLists, listFor }: Scenery): Region {
  const terrainTypes = region.terrainInfo.terrainTypes.map((info, type) => ({
    ...info,
    sceneTypes: times(SCENERY_SLOTS, (scenery) => listFor(type, scenery) ?? NONE),
  }));
  return {
    ...region,
    partsMask: region.partsMask | RegionParts.Scene,
    sceneInfo: { sceneTypes: sceneLists.map((scenes) => ({ stbIndex: NONE, scenes })) },
    terrainInfo: { ...region.terrainInfo, terrainTypes },
  };
}
