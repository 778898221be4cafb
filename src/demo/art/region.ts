import { type Region, REGION_ID, RegionParts } from "../../records/region.ts";
import { type TerrainTex, TerrainType } from "../../records/region_terrain.ts";
import { BLOCKS_PER_SIDE, CELL_SIZE, CELLS_PER_SIDE } from "../../space/landblocks.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { toColor } from "../kit/rgb.ts";
import { HEIGHT_TABLE } from "../land/relief.ts";
import { calendar, daylight } from "./daylight.ts";
import { GROUND, type GroundKind } from "./ground.ts";
import { addMasks, ROAD_REACH } from "./masks.ts";

const GROUND_SIZE = 256;
const SCENERY_SLOTS = 32, NO_SCENE = 0xFFFFFFFF;

function groundTexture(catalogue: Catalogue, random: Random, kind: GroundKind): TerrainTex {
  const painter = new Painter(GROUND_SIZE, random, kind.color);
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

/** The Region, with its ground textures and masks added to the catalogue. */
export function makeRegion(catalogue: Catalogue, random: Random): Region {
  const kinds = Object.values(GROUND);
  const terrainDesc = kinds.map((kind) => ({
    terrainType: kind.type,
    terrainTex: groundTexture(catalogue, random, kind),
  }));
  const terrainTypes = Object.entries(TerrainType)
    .filter(([, type]) => type !== TerrainType.RoadType)
    .map(([terrainName, type]) => ({
      terrainName,
      terrainColor: toColor((kinds.find((kind) => kind.type === type) ?? kinds[0]).color),
      sceneTypes: new Array(SCENERY_SLOTS).fill(NO_SCENE),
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
    skyInfo: daylight(),
    soundInfo: null,
    sceneInfo: null,
    terrainInfo: { terrainTypes, landSurfaces: { type: 0, texMerge } },
    regionMisc: null,
  };
}
