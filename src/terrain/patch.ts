/**
 * A patch is all that the terrain shader needs of a landblock, in 32-bit words: the landblock; for
 * each of 81 vertices its height, and its normal's x and y as signed halves whose lowest six bits
 * give way to its terrain type and whether it has a road; then three words for
 * each of 64 cells. The first has four terrain types, a byte each: the base and three overlays. The
 * other two have ten bits for each mask, a layer and a rotation: three for the overlays, then two
 * for the roads, under a top bit that is set if the diagonal runs SW to NE.
 *
 * @module
 */
import { terrainRoad, terrainType } from "../records/land_block.ts";
import { TerrainType, type TexMerge } from "../records/region_terrain.ts";
import { CELLS_PER_SIDE } from "../space/landblocks.ts";
import { type BlendLayer, cellBlend, palCodeOf } from "./blend.ts";
import { type Ground, splitsSwNe, VERTICES_PER_SIDE } from "./ground.ts";
import { NO_LAYER, type TerrainLayers, terrainLayersOf } from "./layers.ts";
import { vertexNormals } from "./normals.ts";

const FIRST_CELL_WORD = 1 + 2 * VERTICES_PER_SIDE ** 2;
const CELL_WORDS = 3;

export const PATCH_WORDS: number = FIRST_CELL_WORD + CELL_WORDS * CELLS_PER_SIDE ** 2;

const HAS_ROAD = 32;

const patch = new Uint32Array(PATCH_WORDS);
const [floats, halves] = [new Float32Array(patch.buffer), new Int16Array(patch.buffer)];

const normals = new Float32Array(3 * VERTICES_PER_SIDE ** 2);

interface PackedCell {
  typeWord: number;
  overlayWord: number;
  roadWord: number;
  /** Whether it is among those used. */
  isUsed: boolean;
  layers: number[];
}

/** The least and the greatest height of the patch that starts at the word `at`. */
export function heightRangeOf(floats: Float32Array, at: number): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let word = at + 1; word < at + FIRST_CELL_WORD; word += 2) {
    if (floats[word] < low) low = floats[word];
    if (floats[word] > high) high = floats[word];
  }
  return [low, high];
}

/** Packs the landblocks of one Region. */
export class PatchPacker {
  readonly layers: TerrainLayers;
  readonly #texMerge: TexMerge;
  readonly #byPalCode = new Map<number, PackedCell>();
  readonly #used: PackedCell[] = [];

  constructor(texMerge: TexMerge) {
    this.#texMerge = texMerge;
    this.layers = terrainLayersOf(texMerge);
  }

  /** The layers that the patches packed since the last call need. */
  takeLayersUsed(): number[] {
    const layers = new Set<number>();
    for (const cell of this.#used.splice(0)) {
      cell.isUsed = false;
      for (const layer of cell.layers) layers.add(layer);
    }
    return [...layers];
  }

  /** The result is overwritten by the next call. */
  pack(ground: Ground, neighbours: readonly Ground[]): Uint32Array<ArrayBuffer> {
    vertexNormals(ground, neighbours, normals);
    patch[0] = ground.landblock;
    for (let vertex = 0; vertex < ground.heights.length; vertex++) {
      const at = 1 + 2 * vertex;
      floats[at] = ground.heights[vertex];
      const word = ground.words[vertex];
      const cover = terrainType(word) | (terrainRoad(word) ? HAS_ROAD : 0);
      halves[2 * at + 2] = Math.round(normals[3 * vertex] * 511) << 6 | cover;
      halves[2 * at + 3] = Math.round(normals[3 * vertex + 1] * 32767);
    }
    for (let x = 0, at = FIRST_CELL_WORD; x < CELLS_PER_SIDE; x++) {
      for (let y = 0; y < CELLS_PER_SIDE; y++, at += CELL_WORDS) {
        const cell = this.#cellOf(palCodeOf(ground.words, x, y));
        patch[at] = cell.typeWord;
        patch[at + 1] = cell.overlayWord;
        patch[at + 2] = cell.roadWord | Number(splitsSwNe(ground.landblock, x, y)) << 31;
        if (!cell.isUsed) this.#used.push(cell);
        cell.isUsed = true;
      }
    }
    return patch;
  }

  #cellOf(palCode: number): PackedCell {
    let cell = this.#byPalCode.get(palCode);
    if (!cell) {
      const { base, overlays, roads } = cellBlend(this.#texMerge, palCode);
      const types = [base, ...overlays.map(({ type }) => type)];
      cell = {
        typeWord: types.reduce((word, type, index) => word | type << 8 * index),
        overlayWord: this.#maskWord(overlays),
        roadWord: this.#maskWord(roads),
        isUsed: false,
        layers: [
          ...[...types, TerrainType.RoadType].map((type) => this.layers.types[type].layer),
          ...[...overlays, ...roads].flatMap(({ maskId }) => this.layers.masks.get(maskId) ?? []),
        ],
      };
      this.#byPalCode.set(palCode, cell);
    }
    return cell;
  }

  #maskWord(layers: BlendLayer[]): number {
    return [0, 1, 2].reduce((word, index) => {
      const { maskId, rotation = 0 } = layers[index] ?? {};
      return word | ((this.layers.masks.get(maskId) ?? NO_LAYER) | rotation << 8) << 10 * index;
    }, 0);
  }
}
