import { CELL_SIZE } from "../../space/landblocks.ts";
import { times } from "../kit/curves.ts";
import { noiseField } from "../kit/noise.ts";
import type { Random } from "../kit/random.ts";
import { Grid, NEIGHBOURS, REACH, type Spot } from "./grid.ts";

/** The village's streets, from vertex to vertex. */
export const STREETS: readonly (readonly Spot[])[] = [
  [[-3, 1], [-2, 0], [-1, 0], [0, 0], [1, 0], [2, 0], [3, 0]],
  [[0, -1], [0, 0], [0, 1], [0, 2]],
  [[-2, 3], [-1, 2], [0, 2], [1, 2], [2, 3]],
];

/** Lanes that wind out of it, along the coast and up into the hills. */
const LANES: readonly (readonly Spot[])[] = [
  [[-3, 1], [-4, 1], [-5, 2], [-6, 2], [-7, 3]],
  [[3, 0], [4, 0], [5, 1], [6, 1], [7, 0], [8, 0]],
  [
    [-2, 3],
    [-2, 4],
    [-3, 5],
    [-4, 5],
    [-5, 6],
    [-6, 6],
    [-7, 7],
    [-8, 7],
    [-9, 8],
    [-10, 8],
    [-11, 7],
    [-12, 7],
    [-13, 8],
  ],
  [[2, 3], [3, 3], [4, 4], [4, 5], [5, 6], [6, 6], [7, 5], [8, 5], [9, 4], [10, 4], [11, 4], [
    12,
    5,
  ], [13, 5]],
];

/** Where the roads to the rest of the island begin. */
const GATES: readonly Spot[] = LANES.map((lane) => lane.at(-1)!);
/** Within this many vertices of the square there are only the streets and lanes. */
const VILLAGE_REACH = 7;
const HAMLETS_PER_GATE = 2;
/** The fewest vertices from a hamlet to any other settlement. */
const HAMLET_SPACING = 13;

export interface Roads {
  /** 1 at each vertex of a road. */
  paved: Grid;
  /** The vertices of each road, from a hamlet to the village. */
  routes: Spot[][];
}

/** The effort of walking from the village to each vertex, and the vertex before it on the way. */
function survey(heights: Grid, random: Random): { effort: Grid; cameBy: Grid } {
  const thickets = noiseField(random, 2.5, 1);
  const toll = new Grid((i, j) => 1.3 + 1.2 * thickets(i, j) + (heights.get(i, j) < 1.2 ? 4 : 0));
  const effort = new Grid(() => Infinity), cameBy = new Grid(() => -1), queue = [...GATES];
  for (const gate of GATES) effort.set(...gate, 1.5 * Math.hypot(...gate));
  for (const [i, j] of queue) {
    NEIGHBOURS.forEach(([di, dj], way) => {
      const toI = i + di, toJ = j + dj, height = heights.get(toI, toJ);
      if (height === 0 || Math.max(Math.abs(toI), Math.abs(toJ)) < VILLAGE_REACH) return;
      const run = di && dj ? Math.SQRT2 : 1,
        grade = (height - heights.get(i, j)) / (run * CELL_SIZE);
      const total = Math.fround(effort.get(i, j) + run * (toll.get(toI, toJ) + 70 * grade * grade));
      if (total >= effort.get(toI, toJ)) return;
      effort.set(toI, toJ, total);
      cameBy.set(toI, toJ, way);
      queue.push([toI, toJ]);
    });
  }
  return { effort, cameBy };
}

/** Roads take the easiest way to hamlets on level ground all round the island. */
export function layRoads(heights: Grid, random: Random): Roads {
  const { effort, cameBy } = survey(heights, random);
  const suits = ([i, j]: Spot): boolean =>
    effort.get(i, j) < Infinity && NEIGHBOURS.every(([di, dj]) => {
      const beside = heights.get(i + di, j + dj);
      return beside > 1.5 && Math.abs(beside - heights.get(i, j)) < 4;
    });
  const routes: Spot[][] = [];
  const within = (cells: number, [i0, j0]: Spot, [i1, j1]: Spot): boolean =>
    Math.hypot(i1 - i0, j1 - j0) < cells;
  times(2000, () => {
    const site: Spot = [Math.round(random.spread(REACH)), Math.round(random.spread(REACH))];
    const settled = [[0, 0] as const, ...routes.map(([hamlet]) => hamlet)];
    if (!suits(site) || settled.some((other) => within(HAMLET_SPACING, site, other))) return;
    const route = [site];
    for (let [i, j] = site; cameBy.get(i, j) >= 0; route.push([i, j])) {
      const [di, dj] = NEIGHBOURS[cameBy.get(i, j)];
      i -= di, j -= dj;
    }
    const sharingGate = routes.filter((other) => within(1, other.at(-1)!, route.at(-1)!));
    if (sharingGate.length < HAMLETS_PER_GATE) routes.push(route);
  });
  const paved = new Grid();
  for (const vertex of [...STREETS, ...LANES, ...routes].flat()) paved.set(...vertex, 1);
  return { paved, routes };
}

/** Metres to the middle of the nearest road in a place's cell, as the road masks draw it. */
export function distanceToRoad({ paved }: Roads, x: number, y: number): number {
  const i = Math.floor(x / CELL_SIZE), j = Math.floor(y / CELL_SIZE);
  const s = x / CELL_SIZE - i, t = y / CELL_SIZE - j;
  const sw = paved.get(i, j), se = paved.get(i + 1, j);
  const ne = paved.get(i + 1, j + 1), nw = paved.get(i, j + 1);
  if (sw && se && ne && nw) return 0;
  const toCorner = (across: number, along: number): number => Math.sqrt(across ** 2 + along ** 2);
  return CELL_SIZE * Math.min(
    sw ? toCorner(se ? 0 : s, nw ? 0 : t) : Infinity,
    se ? toCorner(1 - s, ne ? 0 : t) : Infinity,
    ne ? toCorner(nw ? 0 : 1 - s, 1 - t) : Infinity,
    nw ? toCorner(s, 1 - t) : Infinity,
    sw && ne && !se && !nw ? Math.abs(s - t) / Math.SQRT2 : Infinity,
    se && nw && !sw && !ne ? Math.abs(s + t - 1) / Math.SQRT2 : Infinity,
  );
}
