import type { LandBlock } from "../../records/land_block.ts";
import { CELL_SIZE, landBlockId, neighbourhood } from "../../space/landblocks.ts";
import { groundAt, type GroundPoint, VERTICES_PER_SIDE } from "../../terrain/ground.ts";
import { times } from "../kit/curves.ts";
import type { Random } from "../kit/random.ts";
import { coverLand } from "./cover.ts";
import { cornerOf, Grid, HOME, landblockOver, NEIGHBOURS, RINGS } from "./grid.ts";
import { HEIGHT_TABLE, shapeIsland } from "./relief.ts";
import { layRoads, type Roads } from "./roads.ts";

/** Water is ground too, so a beach that stood higher would tilt the sea up to meet it. */
const BEACH_HEIGHT = 0.35;

/** From anywhere on the island, the sea runs on until fog hides it. */
const SEA_RINGS = 12;

/** The index of the highest entry of the height table that is not above `metres`. */
function stepOf(metres: number): number {
  let step = 0;
  for (let bit = 128; bit > 0; bit >>= 1) if (HEIGHT_TABLE[step + bit] <= metres) step += bit;
  return step;
}

/** The values of a grid at a landblock's vertices, in file order. */
function cut(grid: Grid, landblock: number): number[] {
  const [i, j] = cornerOf(landblock).map((metres) => metres / CELL_SIZE);
  return times(
    VERTICES_PER_SIDE ** 2,
    (at) => grid.get(i + Math.floor(at / VERTICES_PER_SIDE), j + at % VERTICES_PER_SIDE),
  );
}

/** The island's ground. Every landblock is cut from one grid, so their edges agree. */
export class Land {
  readonly landblocks: number[] = neighbourhood(HOME, RINGS + SEA_RINGS);
  /** The metres of each vertex above the sea. */
  readonly heights: Grid;
  /** The terrain type of each vertex. */
  readonly cover: Grid;
  /** The scenery value of each vertex. */
  readonly scenery: Grid = new Grid();
  readonly roads: Roads;
  readonly #blockHeights: Map<number, Float32Array>;

  constructor(random: Random) {
    const relief = shapeIsland(random.fork("relief"));
    const isDry = new Grid((i, j) => Number(relief.inland(i * CELL_SIZE, j * CELL_SIZE) > 0));
    const heights = new Grid((i, j) => {
      if (!isDry.get(i, j)) return 0;
      const isBeach = NEIGHBOURS.some(([di, dj]) => !isDry.get(i + di, j + dj));
      return HEIGHT_TABLE[
        stepOf(isBeach ? BEACH_HEIGHT : relief.height(i * CELL_SIZE, j * CELL_SIZE))
      ];
    });
    this.heights = heights;
    this.cover = coverLand(relief, heights, random.fork("cover"));
    this.roads = layRoads(heights, random.fork("roads"));
    this.#blockHeights = new Map(
      neighbourhood(HOME, RINGS + 1).map((block) => [block, new Float32Array(cut(heights, block))]),
    );
  }

  groundAt(x: number, y: number): GroundPoint {
    const landblock = landblockOver(x, y), [west, south] = cornerOf(landblock);
    return groundAt(
      { landblock, heights: this.#blockHeights.get(landblock)! },
      x - west,
      y - south,
    );
  }

  /** Whether a place is clear of the water, which fades into the sand halfway up a beach. */
  isDry(x: number, y: number): boolean {
    return this.groundAt(x, y).z > 0.7 * BEACH_HEIGHT;
  }

  record(landblock: number, hasObjects: boolean): LandBlock {
    const [roads, cover, scenery, heights] = [
      this.roads.paved,
      this.cover,
      this.scenery,
      this.heights,
    ].map((grid) => cut(grid, landblock));
    return {
      id: landBlockId(landblock),
      hasObjects,
      terrain: new Uint16Array(cover.map((type, at) => scenery[at] << 11 | type << 2 | roads[at])),
      height: new Uint8Array(heights.map(stepOf)),
    };
  }
}
