// What the terrain shader does for each pixel on screen, done once into a picture of a cell.

import type { Warn } from "../base/errors.ts";
import { release } from "../platform/memory.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { TexMerge } from "../records/region_terrain.ts";
import type { BlendLayer, CellBlend } from "../terrain/blend.ts";
import {
  readTerrainLayer,
  type TerrainLayers,
  terrainLayersOf,
  terrainSide,
} from "../terrain/layers.ts";
import { mipChain } from "../texture/mipmaps.ts";
import { resizeImage } from "../texture/resize.ts";
import { pixelWords, type RgbaImage } from "../texture/rgba_image.ts";

/** Bilinear filtering alone would skip pixels when it shrinks by more than half. */
export function rescale(image: RgbaImage, width: number, height: number, wrap = false): RgbaImage {
  const level = mipChain(image).findLast((mip) => mip.width >= width && mip.height >= height);
  return resizeImage(level ?? image, width, height, { wrap });
}

/** Paints the cells of one Region, north up. */
export class GroundPainter {
  /** Pixels along a cell. */
  readonly side: number;
  readonly #layers: TerrainLayers;
  /** Reads a layer at a size. Most land shows few of them, and only the scaled copies are kept. */
  readonly #scaled: (layer: number, side: number) => RgbaImage;
  readonly #tiled = new Map<number, Uint8Array>();
  readonly #masks = new Map<number, Uint8Array>();

  /** The pictures are smaller than `largestSide` if the textures have no more detail to give. */
  constructor(source: RecordSource, texMerge: TexMerge, largestSide: number, warn: Warn) {
    this.#layers = terrainLayersOf(texMerge);
    const imageSide = terrainSide(source, this.#layers);
    this.#scaled = (layer, side) => {
      const texture = this.#layers.sources[layer];
      const image = readTerrainLayer(source, texture, imageSide, warn);
      const scaled = rescale(image, side, side, !texture.isMask);
      release(image.pixels);
      return scaled;
    };
    const tiling = Math.max(1, ...this.#layers.types.map(({ tiling }) => tiling));
    this.side = Math.min(largestSide, tiling * imageSide);
  }

  paint({ base, overlays, roads }: CellBlend): RgbaImage {
    const pixels = this.#groundOf(base).slice();
    for (const layer of [...overlays, ...roads]) this.#cover(pixels, layer);
    return { width: this.side, height: this.side, pixels };
  }

  #cover(pixels: Uint8Array, { type, maskId, rotation }: BlendLayer): void {
    const mask = this.#maskOf(maskId);
    if (!mask) return;
    const ground = this.#groundOf(type), { side } = this, last = side - 1;
    // Where the turned mask starts, and how it is walked along a row and down a column.
    const [start, across, down] = [
      [0, 1, side],
      [last, side, -1],
      [last * side + last, -1, -side],
      [last * side, -side, 1],
    ][rotation];
    for (let y = 0, at = 0; y < side; y++) {
      for (let x = 0, from = start + y * down; x < side; x++, from += across, at += 4) {
        const kept = mask[4 * from];
        if (kept === 255) continue;
        for (let channel = at; channel < at + 3; channel++) {
          pixels[channel] = (kept * pixels[channel] + (255 - kept) * ground[channel]) / 255 + 0.5;
        }
      }
    }
  }

  #groundOf(type: number): Uint8Array {
    return this.#tiled.getOrInsertComputed(type, () => {
      const { layer, tiling } = this.#layers.types[type], { side } = this;
      const size = Math.ceil(side / Math.max(1, tiling));
      const tile = pixelWords(this.#scaled(layer, size));
      const within = (at: number): number => Math.floor((at + 0.5) * tiling / side % 1 * size);
      // The textures' own alpha is unused.
      const words = new Int32Array(side * side)
        .map((_, at) =>
          tile[within(Math.floor(at / side)) * size + within(at % side)] | 0xFF000000
        );
      return new Uint8Array(words.buffer);
    });
  }

  #maskOf(maskId: number): Uint8Array | undefined {
    const layer = this.#layers.masks.get(maskId);
    if (layer === undefined) return undefined;
    return this.#masks.getOrInsertComputed(
      layer,
      () => this.#scaled(layer, this.side).pixels,
    );
  }
}
