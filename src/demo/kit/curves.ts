import { lerp } from "../../base/math.ts";

export const TURN = 2 * Math.PI;
export const DEGREE = Math.PI / 180;

export function saturate(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/** Eases from 0 at `from` to 1 at `to`, which may be the smaller. */
export function ease(from: number, to: number, value: number): number {
  const t = saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/** The height at `x` of a line through points that are in order of x. It is level past its ends. */
export function polyline(points: readonly (readonly [number, number])[], x: number): number {
  const next = points.findIndex(([at]) => at > x);
  if (next <= 0) return points.at(next)![1];
  const [[x0, y0], [x1, y1]] = [points[next - 1], points[next]];
  return lerp(y0, y1, (x - x0) / (x1 - x0));
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  const made: T[] = [];
  for (let index = 0; index < count; index++) made.push(make(index));
  return made;
}
