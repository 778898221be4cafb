// Sorts the floors, walls and marks of a plan into levels. Nothing in the dats names a level.

import { LIMITS } from "../base/limits.ts";
import { Quota } from "../base/quota.ts";
import type { Triangle } from "../landblock/plan_canvas.ts";
import type { Point } from "../space/frame.ts";
import type { MapMark } from "./map_marks.ts";
import { areaOf, KNEE_HEIGHT, type Plan } from "./plan.ts";

export type Line = [from: Point, to: Point];

export interface Level {
  /** The height that most of its floors have. */
  z: number;
  floors: Triangle[];
  /** Floors that lead to another level, which shows them too. */
  ramps: Triangle[];
  /** Where the floors end. A ramp has none where it meets another level. */
  edges: Line[];
  walls: Line[];
  marks: MapMark[];
}

/** In square metres. Less flat floor at one height in a cell is a step, and starts no level. */
const LEAST_LANDING = 6;
/** In metres. Nobody could stand between floors that are closer. */
const LEAST_STOREY = 2.2;
/** In metres. Heights that round alike count as one. */
const HEIGHT_STEP = 0.05;

const heightsOf = ({ corners }: Triangle): number[] => corners.map(([, , z]) => z);
const isFlat = ({ normal }: Triangle): boolean => normal[2] > 0.99;
const stepOf = (z: number): number => Math.round(z / HEIGHT_STEP);

/** The area at each height, in steps, with the largest first. */
function areasByHeight(floors: Triangle[]): [step: number, area: number][] {
  const areas = new Map<number, number>();
  for (const floor of floors) {
    const zs = heightsOf(floor), step = stepOf((Math.min(...zs) + Math.max(...zs)) / 2);
    areas.set(step, (areas.get(step) ?? 0) + areaOf(floor));
  }
  return [...areas].sort((a, b) => b[1] - a[1]);
}

/** The heights with the most flat floor, as long as they are a storey apart. The lowest is first. */
function levelHeights({ cells }: Plan): number[] {
  const votes = new Map<number, number>();
  let lowest = Infinity;
  for (const { floors } of cells()) {
    for (const floor of floors) lowest = Math.min(lowest, ...heightsOf(floor));
    for (const [step, area] of areasByHeight(floors.filter(isFlat))) {
      if (area >= LEAST_LANDING) votes.set(step, (votes.get(step) ?? 0) + area);
    }
  }
  // No two levels can share a slot that is a storey high, so only three slots need looking at.
  const slots = new Map<number, number>();
  for (const [step] of [...votes].sort((a, b) => b[1] - a[1] || a[0] - b[0])) {
    const z = step * HEIGHT_STEP, slot = Math.floor(z / LEAST_STOREY);
    const isTaken = [-1, 0, 1].some((by) => Math.abs(slots.get(slot + by)! - z) < LEAST_STOREY);
    if (!isTaken) slots.set(slot, z);
  }
  return slots.size > 0 ? [...slots.values()].sort((a, b) => a - b) : [lowest];
}

/** The index of the level that is nearest to a height. */
function levelAt(heights: number[], z: number): number {
  let [low, high] = [0, heights.length - 1];
  while (low < high) {
    const middle = low + high >> 1;
    if (z <= (heights[middle] + heights[middle + 1]) / 2) high = middle;
    else low = middle + 1;
  }
  return low;
}

const edgesOf = ({ corners }: Triangle): Line[] =>
  corners.map((from, at) => [from, corners[(at + 1) % 3]]);

function cutAt(wall: Triangle, z: number): Line[] {
  const ends = edgesOf(wall).filter(([from, to]) => from[2] <= z !== to[2] <= z).map(
    ([from, to]) => {
      const share = (z - from[2]) / (to[2] - from[2]);
      return from.map((value, axis) => value + share * (to[axis] - value)) as Point;
    },
  );
  return ends.length === 2 ? [ends as Line] : [];
}

/** The edges that no two of the triangles share. */
function outlineOf(triangles: Triangle[]): Line[] {
  const keyOf = (...ends: Line): string =>
    ends.flat().map((metres) => Math.round(100 * metres)).join();
  const edges = new Map<string, Line>();
  for (const [from, to] of triangles.values().flatMap(edgesOf)) {
    if (!edges.delete(keyOf(to, from))) edges.set(keyOf(from, to), [from, to]);
  }
  return [...edges.values()];
}

/** The lowest and the highest level that some floors reach. */
function reachOf(heights: number[], floors: Triangle[]): [first: number, last: number] {
  const reached = floors.flatMap(heightsOf).map((z) => levelAt(heights, z));
  return [
    reached.reduce((a, b) => Math.min(a, b), Infinity),
    reached.reduce((a, b) => Math.max(a, b), -1),
  ];
}

/** The levels that are not above the plan's cut, from the lowest. */
export function levelsOf(plan: Plan): Level[] {
  const heights = levelHeights(plan),
    shapes = new Quota(LIMITS.planShapes, "the plan has", "triangles");
  const levels = heights.map((z): Level => ({
    z,
    floors: [],
    ramps: [],
    edges: [],
    walls: [],
    marks: [],
  }));
  for (const cell of plan.cells()) {
    const slopes = cell.floors.filter((floor) => !isFlat(floor)),
      [first, last] = reachOf(heights, slopes);
    for (let at = first; first < last && at <= last; at++) {
      shapes.spend(slopes.length);
      for (const slope of slopes) levels[at].ramps.push(slope);
    }
    const rest = first < last ? cell.floors.filter(isFlat) : cell.floors;
    // Each cell's walls are cut above its own floor, which may lie a little off its level.
    for (
      const [at, floors] of Map.groupBy(rest, ({ corners }) => levelAt(heights, corners[0][2]))
    ) {
      const knee = areasByHeight(floors)[0][0] * HEIGHT_STEP + KNEE_HEIGHT;
      shapes.spend(floors.length + cell.walls.length);
      for (const floor of floors) levels[at].floors.push(floor);
      for (const wall of cell.walls) levels[at].walls.push(...cutAt(wall, knee));
    }
  }
  levels.forEach((level, at) => {
    const meetsOther = ([from, to]: Line): boolean =>
      stepOf(from[2] - to[2]) === 0 && levelAt(heights, from[2]) !== at;
    level.edges = outlineOf([...level.floors, ...level.ramps]).filter((edge) => !meetsOther(edge));
  });
  for (const mark of plan.marks) {
    levels[levelAt(heights, mark.position.frame.origin.z)].marks.push(mark);
  }
  return levels.filter(({ z }, at) => at === 0 || z <= plan.below + HEIGHT_STEP);
}
