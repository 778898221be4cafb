/**
 * Which textures and masks paint a cell. That depends only on its four terrain words, so cells that
 * agree in them look the same everywhere. A code has a bit for each corner: SW 1, SE 2, NE 4, NW 8.
 *
 * @module
 */
import { terrainRoad, terrainType } from "../records/land_block.ts";
import { type TerrainTex, TerrainType, type TexMerge } from "../records/region_terrain.ts";
import { cornersOf } from "./ground.ts";

/** A texture that is painted over part of a cell. */
export interface BlendLayer {
  /** Its terrain type. */
  type: number;
  /** The corners that it covers: SW 1, SE 2, NE 4, NW 8. */
  code: number;
  /** The mask, a SurfaceTexture. Black shows this layer, and white what is underneath. */
  maskId: number;
  /** Quarter turns of the mask, counter-clockwise on the map. */
  rotation: number;
}

/** How a cell is painted: the base, then the overlays, then the roads. */
export interface CellBlend {
  /** The terrain type underneath. */
  base: number;
  /** Up to three. */
  overlays: BlendLayer[];
  /** Up to two. */
  roads: BlendLayer[];
}

const CORNERS = [0, 1, 2, 3];
const ALL_CORNERS = 15;

/** A road at three corners is two straight ones. */
const ROAD_BENDS: Record<number, number[]> = { 7: [3, 6], 11: [9, 3], 13: [9, 12], 14: [6, 12] };

/** The roads and terrain types at the corners of cell (x, y), packed as the client packs them. */
export function palCodeOf(words: Uint16Array, x: number, y: number): number {
  const corners = cornersOf(x, y);
  let code = 1 << 28;
  for (let corner = 0; corner < 4; corner++) {
    const word = words[corners[corner]];
    code |= terrainRoad(word) << 26 - 2 * corner | terrainType(word) << 15 - 5 * corner;
  }
  return code;
}

/** The texture of a terrain type; the first one if the Region has none for that type. */
export function terrainTexOf({ terrainDesc }: TexMerge, type: number): TerrainTex | undefined {
  return (terrainDesc.find((entry) => entry.terrainType === type) ?? terrainDesc[0])?.terrainTex;
}

function pick(palCode: number, count: number): number {
  return Math.floor(count * ((Math.imul(1379576222, palCode) - 1372186442) >>> 0) / 2 ** 32);
}

function turnedMask(type: number, code: number, maskCode: number, maskId: number): BlendLayer[] {
  for (let rotation = 0, turned = maskCode; rotation < 4; rotation++) {
    if (turned === code) return [{ type, code, maskId, rotation }];
    turned = turned >= 8 ? 2 * turned - ALL_CORNERS : 2 * turned;
  }
  return [];
}

function overlaysOf(
  texMerge: TexMerge,
  palCode: number,
  types: number[],
  base: number,
): BlendLayer[] {
  const others = CORNERS.filter((corner) => types[corner] !== base);
  const [first, second] = others;
  const isSide = second === first + 1 && types[first] === types[second];
  return (isSide ? [first] : others).flatMap((corner) => {
    const maps = isSide ? texMerge.sideTerrainMaps : texMerge.cornerTerrainMaps;
    const map = maps[pick(palCode, maps.length)];
    return map
      ? turnedMask(types[corner], (isSide ? 3 : 1) << corner, map.tCode, map.textureId)
      : [];
  });
}

function roadsOf({ roadMaps }: TexMerge, palCode: number, corners: number): BlendLayer[] {
  if (corners === 0) return [];
  const start = pick(palCode, roadMaps.length);
  const maps = [...roadMaps.slice(start), ...roadMaps.slice(0, start)];
  return (ROAD_BENDS[corners] ?? [corners]).flatMap((code) =>
    maps.flatMap((map) => turnedMask(TerrainType.RoadType, code, map.rCode, map.textureId)).slice(
      0,
      1,
    )
  );
}

/** The layers of a cell, from its {@link palCodeOf}. A layer that no mask fits is left out. */
export function cellBlend(texMerge: TexMerge, palCode: number): CellBlend {
  const roadCorners = CORNERS.reduce(
    (code, corner) => palCode >> 26 - 2 * corner & 3 ? code | 1 << corner : code,
    0,
  );
  if (roadCorners === ALL_CORNERS) return { base: TerrainType.RoadType, overlays: [], roads: [] };
  const types = CORNERS.map((corner) => palCode >> 15 - 5 * corner & 0x1F);
  const base = types.find((type, corner) => types.lastIndexOf(type) > corner) ?? types[0];
  return {
    base,
    overlays: overlaysOf(texMerge, palCode, types, base),
    roads: roadsOf(texMerge, palCode, roadCorners),
  };
}
