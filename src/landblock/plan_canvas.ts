import { vec3 } from "wgpu-matrix";
import { clamp } from "../base/math.ts";
import type { Point } from "../space/frame.ts";
import type { Matrix } from "../space/matrix.ts";
import { WALKABLE } from "../space/polygon.ts";

export interface Triangle {
  /** Counter-clockwise from the side that shows. */
  corners: Point[];
  /** A unit vector. */
  normal: Point;
}

/** A plan's size in pixels, and the x and y of its top left corner in metres. */
export type PlanFrame = Record<"width" | "height" | "west" | "north" | "metresPerPixel", number>;

export const isFloor = ({ normal }: Triangle): boolean => normal[2] >= WALKABLE;

/** A triangle of a cell, from the cell's own space into the landblock's, unless it is not a number. */
export function placedTriangle(
  local: readonly ArrayLike<number>[],
  matrix: Matrix,
): Triangle | undefined {
  const corners = local.map((point) => vec3.transformMat4(point as Point, matrix, [0, 0, 0]));
  if (!corners.every(([x, y, z]) => Number.isFinite(x + y + z))) return undefined;
  const [ab, ac] = [1, 2].map((at) => vec3.subtract(corners[at], corners[0], [0, 0, 0]));
  return { corners, normal: vec3.normalize(vec3.cross(ab, ac, ab), ab) };
}

/** Neighbouring pixels that differ by this many metres more than a slope explains are a drop. */
const LEAST_DROP = 0.75;
/** The rise of the steepest walkable floor for each metre. */
const STEEPEST_SLOPE = 1.2;
/** In pixels. Without it, rounding could leave a pixel on a shared edge to neither triangle. */
const SLACK = 0.05;
/** In metres, so that a floor exactly at the cut is kept. */
const CUT_SLACK = 0.001;

/** Rasterizes floors and walls from above, for exported plans and for the minimap. */
export class PlanCanvas {
  readonly frame: PlanFrame;
  /** For each pixel, the height of its highest floor, or `-Infinity`. */
  readonly floor: Float32Array;
  /** For each pixel, 1 if a line covers it. */
  readonly ink: Uint8Array;

  constructor(frame: PlanFrame) {
    this.frame = frame;
    this.floor = new Float32Array(frame.width * frame.height).fill(-Infinity);
    this.ink = new Uint8Array(this.floor.length);
  }

  /** Draws the part of a floor that is not above `ceiling`. */
  drawFloor({ corners, normal }: Triangle, ceiling: number): void {
    const { width, height, metresPerPixel } = this.frame;
    const points = corners.map((point) => this.#inPixels(point)).sort((a, b) => a[1] - b[1]);
    const [x0, y0, z0] = points[0];
    const [perColumn, perRow] = [-normal[0], normal[1]].map((n) => n * metresPerPixel / normal[2]);
    const lastRow = Math.min(height - 1, points[2][1] + SLACK);
    for (let row = Math.max(0, Math.ceil(y0 - SLACK)); row <= lastRow; row++) {
      const ends = [...spanAt(points, 1, row - SLACK, 0), ...spanAt(points, 1, row + SLACK, 0)];
      const [left, right] = [Math.min(...ends), Math.max(...ends)];
      const lastColumn = Math.min(width - 1, right + SLACK);
      for (let column = Math.max(0, Math.ceil(left - SLACK)); column <= lastColumn; column++) {
        const z = z0 + perColumn * (column - x0) + perRow * (row - y0), at = row * width + column;
        if (z <= ceiling + CUT_SLACK && z > this.floor[at]) this.floor[at] = z;
      }
    }
  }

  /** Inks the edges of floors: where they end, and where they hide a lower one. */
  outlineDrops(): void {
    const { floor, ink, frame: { width, metresPerPixel } } = this;
    const drop = LEAST_DROP + STEEPEST_SLOPE * metresPerPixel;
    for (const step of [1, width]) {
      for (let at = step; at < floor.length; at++) {
        if (floor[at] - floor[at - step] > drop) ink[at - step] = 1;
        else if (floor[at - step] - floor[at] > drop) ink[at] = 1;
      }
    }
  }

  /** Inks a wall where it stands `above` metres over the floor that shows in front of it. */
  drawWall({ corners, normal }: Triangle, above: number): void {
    const along = Math.abs(normal[0]) > Math.abs(normal[1]) ? 1 : 0, across = 1 - along;
    const sizes = [this.frame.width, this.frame.height], strides = [1, this.frame.width];
    const inward = Math.sign(along ? normal[0] : -normal[1]);
    const points = corners.map((point) => this.#inPixels(point)).sort((a, b) =>
      a[along] - b[along]
    );
    const last = Math.min(sizes[along] - 1, points[2][along] + SLACK);
    for (let step = Math.max(0, Math.ceil(points[0][along] - SLACK)); step <= last; step++) {
      const edge = spanAt(points, along, step, across)[inward > 0 ? 1 : 0];
      const beside = Math.round(edge + inward * (0.5 - SLACK));
      if (!(beside >= 0 && beside < sizes[across])) continue;
      const at = step * strides[along] + beside * strides[across];
      const [bottom, top] = spanAt(points, along, step, 2), z = this.floor[at] + above;
      if (z >= bottom && z <= top) this.ink[at] = 1;
    }
  }

  /** Column, row and height, with whole numbers at the middles of pixels. */
  #inPixels([x, y, z]: Point): Point {
    const { west, north, metresPerPixel } = this.frame;
    return [(x - west) / metresPerPixel - 0.5, (north - y) / metresPerPixel - 0.5, z];
  }
}

/** A triangle's extent on the axis `measured`, where the axis `cut` is `at`. It is sorted by `cut`. */
function spanAt([a, b, c]: Point[], cut: number, at: number, measured: number): [number, number] {
  const crossing = (from: Point, to: Point): number => {
    const share = (at - from[cut]) / (to[cut] - from[cut]) || 0;
    return from[measured] + (to[measured] - from[measured]) * clamp(share, 0, 1);
  };
  const long = crossing(a, c), short = at < b[cut] ? crossing(b, a) : crossing(b, c);
  return long < short ? [long, short] : [short, long];
}
