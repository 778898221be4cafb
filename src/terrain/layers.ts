import { tolerate, type Warn } from "../base/errors.ts";
import { RenderSurface, SurfaceTexture } from "../records/images.ts";
import type { RecordSource } from "../records/record_type.ts";
import { TerrainType, type TexMerge } from "../records/region_terrain.ts";
import { readImageSide } from "../texture/image_facts.ts";
import { readImage } from "../texture/read_image.ts";
import { resizeImage } from "../texture/resize.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { resolveImageId } from "../texture/texture_ref.ts";
import { terrainTexOf } from "./blend.ts";

export const TERRAIN_TYPE_COUNT: number = TerrainType.RoadType + 1;

/** A GPU need not allow more than 256 layers, and the last number means "no mask". */
export const NO_LAYER = 255;

/** Twice retail's. One huge image would otherwise be paid for in every layer. */
const LARGEST_SIDE = 1024;

/** Where each ground texture and mask lies in the terrain's one texture array. */
export interface TerrainLayers {
  /** The SurfaceTexture of each layer. */
  sources: { textureId: number; isMask: boolean }[];
  /** For each terrain type, its layer and how often that repeats across a cell. */
  types: { layer: number; tiling: number }[];
  /** The layer of each mask, by its SurfaceTexture. */
  masks: Map<number, number>;
}

export function terrainLayersOf(texMerge: TexMerge): TerrainLayers {
  const textures = Array.from(
    { length: TERRAIN_TYPE_COUNT },
    (_, type) => terrainTexOf(texMerge, type),
  );
  const colorIds = [...new Set(textures.map((texture) => texture?.textureId ?? 0))];
  const maps = [...texMerge.cornerTerrainMaps, ...texMerge.sideTerrainMaps, ...texMerge.roadMaps];
  const maskIds = [...new Set(maps.map((map) => map.textureId))].slice(
    0,
    NO_LAYER - colorIds.length,
  );
  return {
    sources: [
      ...colorIds.map((textureId) => ({ textureId, isMask: false })),
      ...maskIds.map((textureId) => ({ textureId, isMask: true })),
    ],
    types: textures.map((texture) => ({
      layer: colorIds.indexOf(texture?.textureId ?? 0),
      tiling: texture?.texTiling ?? 1,
    })),
    masks: new Map(maskIds.map((id, index) => [id, colorIds.length + index])),
  };
}

function plain(red: number, green: number, blue: number): RgbaImage {
  return { width: 1, height: 1, pixels: Uint8Array.of(red, green, blue, 255) };
}

type LayerSource = TerrainLayers["sources"][number];

/** For a mask the smallest version is plenty, and a larger one would enlarge the whole array. */
function imageIdOf(source: RecordSource, { textureId, isMask }: LayerSource): number {
  const exists = (id: number): boolean => source.has(RenderSurface, id);
  const smallest = isMask && source.get(SurfaceTexture, textureId).textures.findLast(exists);
  return smallest || resolveImageId(source, textureId);
}

/** The side of every layer: that of the largest image. */
export function terrainSide(
  source: RecordSource,
  { sources }: TerrainLayers,
): number {
  // One that cannot be read is reported when its pixels are wanted.
  const sides = sources.map((layer) =>
    tolerate(() => {}, () => readImageSide(source, imageIdOf(source, layer)))
  );
  return Math.min(LARGEST_SIDE, Math.max(...sides.map((side) => side ?? 1)));
}

/**
 * The image of one layer. One that cannot be read goes to `warn` and is magenta, which as a mask
 * shows nothing. A Region with no ground textures gives white.
 */
export function readTerrainLayer(
  source: RecordSource,
  layer: LayerSource,
  side: number,
  warn: Warn,
): RgbaImage {
  const image = layer.textureId === 0
    ? plain(255, 255, 255)
    : tolerate(warn, () => readImage(source, imageIdOf(source, layer))) ?? plain(255, 0, 255);
  if (image.width === side && image.height === side) return image;
  return resizeImage(image, side, side, { wrap: !layer.isMask });
}

/** The shape of the terrain's one texture array, whose layers come as they are needed. */
export interface TerrainArray {
  types: TerrainLayers["types"];
  layerCount: number;
  side: number;
}
