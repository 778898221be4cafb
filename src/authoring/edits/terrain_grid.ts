import { DatError, tolerate } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { isDungeon } from "../../landblock/info.ts";
import { LandBlock, LandBlockInfo } from "../../records/land_block.ts";
import { Region, REGION_ID } from "../../records/region.ts";
import type { Frame } from "../../space/frame.ts";
import {
  BLOCK_SIZE,
  BLOCKS_PER_SIDE,
  CELLS_PER_SIDE,
  landblockAt,
  landBlockId,
} from "../../space/landblocks.ts";
import { clamp } from "../../base/math.ts";
import { groundAt, groundOf, VERTICES_PER_SIDE } from "../../terrain/ground.ts";
import { infoOf } from "./blocks.ts";
import { shiftBuilding } from "./buildings.ts";

/** East and north, in cells from the map's south-west corner. */
export type GridVertex = [x: number, y: number];

/** The land as one grid. A vertex on an edge is stored in two landblocks, and a corner in four. */
export class TerrainGrid {
  readonly #dats: Dats;
  readonly #region: Region;
  readonly #blocks = new Map<number, LandBlock | undefined>();

  constructor(dats: Dats) {
    this.#dats = dats;
    this.#region = dats.get(Region, REGION_ID);
  }

  get heightTable(): Float32Array {
    return this.#region.landDefs.landHeightTable;
  }

  /** The index of the Region's height that is nearest to some metres. */
  levelFor(metres: number): number {
    const table = this.heightTable;
    return table.reduce(
      (best, height, at) => Math.abs(height - metres) < Math.abs(table[best] - metres) ? at : best,
      0,
    );
  }

  /** Its index into the Region's heights, if there is land. */
  levelAt(vertex: GridVertex): number | undefined {
    return this.#copiesOf(vertex).map(([block, index]) => block.height[index])[0];
  }

  setLevel(vertex: GridVertex, level: number): void {
    for (const [block, index] of this.#copiesOf(vertex)) block.height[index] = level;
  }

  /** Sets the `bits` of its terrain word to those of `word`. */
  setWord(vertex: GridVertex, bits: number, word: number): void {
    for (const [{ terrain }, index] of this.#copiesOf(vertex)) {
      terrain[index] = terrain[index] & ~bits | word;
    }
  }

  /** Puts the landblocks that changed, moves what stands on them, and gives them. */
  commit(): number[] {
    return [...this.#blocks].flatMap(([landblock, block]) => {
      const before = block && this.#dats.get(LandBlock, block.id);
      const differs = (field: "height" | "terrain"): boolean =>
        block![field].some((value, at) => value !== before![field][at]);
      if (!before || !differs("height") && !differs("terrain")) return [];
      const wasDungeon = differs("height") && isDungeon(this.#dats, landblock);
      this.#dats.put(LandBlock, block.id, block);
      if (wasDungeon) {
        const reason =
          "it holds a dungeon, which a server takes for one only while all its heights are 0";
        throw new DatError("invalid", reason, { type: LandBlock.name, id: block.id });
      }
      this.#followGround(landblock, before, block);
      return landblock;
    });
  }

  #followGround(landblock: number, ...lands: LandBlock[]): void {
    const [before, after] = lands.map((land) => groundOf(landblock, land, this.#region));
    const follow = (frame: Frame): Frame => {
      const [x, y] = [frame.origin.x, frame.origin.y].map((metres) => clamp(metres, 0, BLOCK_SIZE));
      const rise = tolerate(() => {}, () => groundAt(after, x, y).z - groundAt(before, x, y).z);
      return rise ? { ...frame, origin: { ...frame.origin, z: frame.origin.z + rise } } : frame;
    };
    const info = infoOf(this.#dats, landblock);
    const objects = info.objects.map(({ id, frame }) => ({ id, frame: follow(frame) }));
    if (objects.some(({ frame }, at) => frame !== info.objects[at].frame)) {
      this.#dats.put(LandBlockInfo, info.id, { ...info, objects });
    }
    info.buildings.forEach(({ frame }, index) => {
      const moved = follow(frame);
      if (moved !== frame) shiftBuilding(this.#dats, { landblock, index }, moved);
    });
  }

  #copiesOf(vertex: GridVertex): [LandBlock, index: number][] {
    const [columns, rows] = vertex.map((at) =>
      [...new Set([Math.floor(at / CELLS_PER_SIDE), Math.ceil(at / CELLS_PER_SIDE) - 1])]
        .filter((block) => block >= 0 && block < BLOCKS_PER_SIDE)
    );
    return columns.flatMap((column) =>
      rows.flatMap((row): [LandBlock, number][] => {
        const block = this.#block(landblockAt(column, row));
        const [x, y] = [vertex[0] - CELLS_PER_SIDE * column, vertex[1] - CELLS_PER_SIDE * row];
        return block ? [[block, VERTICES_PER_SIDE * x + y]] : [];
      })
    );
  }

  #block(landblock: number): LandBlock | undefined {
    if (!this.#blocks.has(landblock)) {
      const id = landBlockId(landblock);
      this.#blocks.set(
        landblock,
        this.#dats.has(LandBlock, id) ? this.#dats.get(LandBlock, id) : undefined,
      );
    }
    return this.#blocks.get(landblock);
  }
}
