// The levels that need no GPU: the ground's blended textures, lit as a relief map is.

import type { Warn } from "../../base/errors.ts";
import { GroundPainter, rescale } from "../../export/ground_painter.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { CELLS_PER_SIDE } from "../../space/landblocks.ts";
import { cellBlend, palCodeOf } from "../../terrain/blend.ts";
import { cornersOf, VERTICES_PER_SIDE } from "../../terrain/ground.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { areaOfTile, blocksPerTile, LAST_CPU_ZOOM, type Tile, TILE_SIDE } from "./tile_grid.ts";
import type { WorldLand } from "./world_land.ts";

const pixelsPerCell = (z: number): number => TILE_SIDE / blocksPerTile(z) / CELLS_PER_SIDE;

/** Land can have a million different cells, though real land has few. */
const MOST_KEPT_CELLS = 1 << 15;

export class ReliefTiles {
  readonly #land: WorldLand;
  readonly #painter: GroundPainter;
  /** The pictures of cells, by their side and their code. */
  readonly #cells = new Map<number, Uint8Array>();
  /** For each pixel, the sums of the red, green and blue that fall in it, and their number. */
  readonly #sums = new Float32Array(4 * TILE_SIDE ** 2);
  readonly #gains = new Float32Array(VERTICES_PER_SIDE ** 2);

  constructor(source: RecordSource, land: WorldLand, warn: Warn) {
    const { texMerge } = land.region.terrainInfo.landSurfaces;
    this.#land = land;
    this.#painter = new GroundPainter(source, texMerge, pixelsPerCell(LAST_CPU_ZOOM), warn);
  }

  draw(tile: Tile): RgbaImage {
    const { west, south, east, north } = areaOfTile(tile), sums = this.#sums.fill(0);
    const scale = pixelsPerCell(tile.z), blockSide = CELLS_PER_SIDE * scale;
    for (let x = west; x <= east; x++) {
      for (let y = south; y <= north; y++) {
        if (this.#land.has(x, y)) {
          this.#addBlock(x, y, (x - west) * blockSide, (north - y) * blockSide, scale);
        }
      }
    }
    const pixels = new Uint8Array(sums.length);
    for (let at = 0; at < sums.length; at += 4) {
      const count = sums[at + 3];
      if (count === 0) continue;
      for (let channel = at; channel < at + 3; channel++) {
        pixels[channel] = sums[channel] / count + 0.5;
      }
      pixels[at + 3] = 255;
    }
    return { width: TILE_SIDE, height: TILE_SIDE, pixels };
  }

  /** `scale` is in pixels for each cell. Below 1, several cells fall in one pixel. */
  #addBlock(x: number, y: number, left: number, top: number, scale: number): void {
    const land = this.#land, words = land.wordsOf(x, y), gains = this.#gains, sums = this.#sums;
    const side = Math.max(1, scale);
    for (let i = 0, vertex = 0; i < VERTICES_PER_SIDE; i++) {
      for (let j = 0; j < VERTICES_PER_SIDE; j++) {
        gains[vertex++] = land.gainAt(CELLS_PER_SIDE * x + i, CELLS_PER_SIDE * y + j);
      }
    }
    for (let cell = 0; cell < CELLS_PER_SIDE ** 2; cell++) {
      const i = cell >> 3, j = cell & 7, [sw, se, ne, nw] = cornersOf(i, j);
      const colors = this.#pictureOf(palCodeOf(words, i, j), side);
      const corner = Math.floor(top + (CELLS_PER_SIDE - 1 - j) * scale) * TILE_SIDE +
        Math.floor(left + i * scale);
      for (let row = 0, from = 0; row < side; row++) {
        const down = (row + 0.5) / side;
        const westGain = gains[nw] + (gains[sw] - gains[nw]) * down;
        const eastGain = gains[ne] + (gains[se] - gains[ne]) * down;
        for (
          let column = 0, to = 4 * (corner + row * TILE_SIDE);
          column < side;
          column++, from += 4, to += 4
        ) {
          const gain = westGain + (eastGain - westGain) * (column + 0.5) / side;
          for (let channel = 0; channel < 3; channel++) {
            sums[to + channel] += Math.min(255, colors[from + channel] * gain);
          }
          sums[to + 3]++;
        }
      }
    }
  }

  #pictureOf(palCode: number, side: number): Uint8Array {
    // A code has 28 bits that vary.
    const key = palCode & 0x0FFFFFFF | Math.log2(side) << 28, kept = this.#cells.get(key);
    if (kept) return kept;
    const blend = cellBlend(this.#land.region.terrainInfo.landSurfaces.texMerge, palCode);
    const { pixels } = rescale(this.#painter.paint(blend), side, side);
    if (this.#cells.size === MOST_KEPT_CELLS) this.#cells.clear();
    this.#cells.set(key, pixels);
    return pixels;
  }
}
