// Which points are inside a set of polygons.

import type { Point } from "../../space/frame.ts";
import { areaVector, boxAround, weldedPoints } from "./polygon_mesh.ts";

/** Whether each polygon is in a shell that has no border: every edge is matched by its reverse. */
function closedness(polygons: Point[][]): boolean[] {
  const welded = weldedPoints(),
    loops = polygons.map((points) => points.map((at) => welded.of(at)));
  const shells = welded.values.map((_, id) => id), count = shells.length;
  const shellOf = (id: number): number => {
    while (shells[id] !== id) id = shells[id] = shells[shells[id]];
    return id;
  };
  const balances = new Map<number, number>();
  for (const loop of loops) {
    loop.forEach((from, at) => {
      const to = loop[(at + 1) % loop.length],
        edge = Math.min(from, to) * count + Math.max(from, to);
      balances.set(edge, (balances.get(edge) ?? 0) + Math.sign(to - from));
      shells[shellOf(from)] = shellOf(to);
    });
  }
  const open = new Set<number>();
  for (const [edge, balance] of balances) if (balance !== 0) open.add(shellOf(edge % count));
  return loops.map(([first]) => !open.has(shellOf(first)));
}

/** Which side of an edge a point is on, seen from above. Both its polygons get the same answer. */
function isLeftOf(a: Point, b: Point, [x, y]: Point): boolean {
  if (a[0] > b[0] || a[0] === b[0] && a[1] > b[1]) return !isLeftOf(b, a, [x, y]);
  return (b[0] - a[0]) * (y - a[1]) >= (b[1] - a[1]) * (x - a[0]);
}

/** The space that the closed shells among some convex polygons enclose. Shells may overlap. */
export class Solid {
  /** For each polygon, whether it bounds that space. */
  readonly isClosed: boolean[];
  /** The polygons over each square of a grid, by which a ray upward meets few of them. */
  readonly #columns = new Map<number, Point[][]>();
  readonly #squareOf: (point: Point, axis: number) => number;
  readonly #side: number;

  constructor(polygons: Point[][]) {
    const isClosed = closedness(polygons);
    const volume = polygons.filter((_, at) => isClosed[at]).reduce((sum, points) => {
      return sum + areaVector(points).reduce((sum, part, axis) => sum + part * points[0][axis], 0);
    }, 0);
    // A room that is seen from within encloses nothing.
    this.isClosed = isClosed.map((closed) => closed && volume > 0);
    const { low, high } = boxAround(polygons.flat());
    const side = this.#side = Math.ceil(Math.sqrt(polygons.length) / 2);
    this.#squareOf = (point, axis) =>
      Math.floor((side - 1) * (point[axis] - low[axis]) / (high[axis] - low[axis] || 1));
    for (const points of polygons.filter((_, at) => this.isClosed[at])) {
      const box = boxAround(points);
      for (let x = this.#squareOf(box.low, 0); x <= this.#squareOf(box.high, 0); x++) {
        for (let y = this.#squareOf(box.low, 1); y <= this.#squareOf(box.high, 1); y++) {
          if (!this.#columns.has(x * side + y)) this.#columns.set(x * side + y, []);
          this.#columns.get(x * side + y)!.push(points);
        }
      }
    }
  }

  /** A ray upward leaves more shells than it enters. */
  holds(point: Point): boolean {
    const square = this.#squareOf(point, 0) * this.#side + this.#squareOf(point, 1);
    let exits = 0;
    for (const points of this.#columns.get(square) ?? []) {
      const area = areaVector(points), facesUp = area[2] > 0;
      const isMet = area[2] !== 0 &&
        points.every((a, at) => isLeftOf(a, points[(at + 1) % points.length], point) === facesUp);
      const depth = area.reduce(
        (sum, part, axis) => sum + part * (points[0][axis] - point[axis]),
        0,
      );
      if (isMet && depth > 0 === facesUp) exits += facesUp ? 1 : -1;
    }
    return exits > 0;
  }
}
