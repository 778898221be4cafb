import type { Canvas } from "../../compositor/canvas.ts";
import { type Cell, cellOf, type Interior } from "../../landblock/interior.ts";
import { isFloor, placedTriangle, PlanCanvas, type Triangle } from "../../landblock/plan_canvas.ts";
import { BLOCK_SIZE, blockX, blockY } from "../../space/landblocks.ts";
import { matrixOf } from "../../space/matrix.ts";

/** The side of a tile of the plan, in metres. */
export const PLAN_TILE = 40;

/** Storeys are 6 m apart, and a ramp lies between two. */
const SAME_STOREY = 4;
/** A tile is painted within a frame, and more of these would show nothing more at its size. */
const MOST_TRIANGLES_IN_TILE = 1024;

const [NEAR_FILL, NEAR_EDGE] = [0xFFA9B4C4, 0xFF66748A];
const [FAR_FILL, FAR_EDGE] = [0xFF364152, 0xFF2A3342];

function* floorsOf({ polygons, frame }: Cell): Generator<Triangle> {
  const matrix = matrixOf(frame);
  for (const { corners, isOpening } of polygons) {
    for (let at = 3; !isOpening && at + 3 < corners.length; at += 3) {
      const triangle = placedTriangle(
        [0, at, at + 3].map((from) => corners.slice(from, from + 3)),
        matrix,
      );
      if (triangle && isFloor(triangle)) yield triangle;
    }
  }
}

/** A dungeon from above. The storey that the eye is on is light, and lies over the others. */
export class DungeonPlan {
  readonly interior: Interior;
  readonly #floors = new Map<Cell, Triangle[]>();

  constructor(interior: Interior) {
    this.interior = interior;
  }

  /** The height of the storey that a cell is on, to the metre, if the cell is one of its own. */
  storeyOf(cellId: number | undefined): number | undefined {
    if (cellId === undefined || cellId >>> 16 !== this.interior.landblock) return undefined;
    const cell = cellOf(this.interior, cellId & 0xFFFF);
    return cell && Math.round(cell.bounds.origin.z);
  }

  /** Paints the tile in a column and row of the world. Without a `storey`, all are light. */
  paint(canvas: Canvas, side: number, column: number, row: number, storey?: number): void {
    const { landblock, cells } = this.interior;
    const west = column * PLAN_TILE - blockX(landblock) * BLOCK_SIZE;
    const north = (row + 1) * PLAN_TILE - blockY(landblock) * BLOCK_SIZE;
    const inTile = cells.filter(({ bounds: { origin: { x, y }, radius } }) =>
      Math.max(west - x, x - west - PLAN_TILE, y - north, north - PLAN_TILE - y) < radius + 1
    );
    const isNear = ({ bounds }: Cell): boolean =>
      storey === undefined || Math.abs(bounds.origin.z - storey) < SAME_STOREY;
    // A pixel more on each side, so that an edge which lies on the tile's border is found.
    const metresPerPixel = PLAN_TILE / side, width = side + 2;
    const frame = {
      width,
      height: width,
      west: west - metresPerPixel,
      north: north + metresPerPixel,
      metresPerPixel,
    };
    canvas.reset(side, side);
    for (
      const [near, fill, edge] of [[false, FAR_FILL, FAR_EDGE], [
        true,
        NEAR_FILL,
        NEAR_EDGE,
      ]] as const
    ) {
      const plan = new PlanCanvas(frame);
      const floors = inTile.values().filter((cell) => isNear(cell) === near)
        .flatMap((cell) => this.#floors.getOrInsertComputed(cell, () => [...floorsOf(cell)]));
      for (const floor of floors.take(MOST_TRIANGLES_IN_TILE)) plan.drawFloor(floor, Infinity);
      plan.outlineDrops();
      for (let y = 0; y < side; y++) {
        for (let x = 0, at = (y + 1) * width + 1; x < side; x++, at++) {
          if (plan.ink[at] || plan.floor[at] > -Infinity) {
            canvas.plot(x, y, plan.ink[at] ? edge : fill, 1);
          }
        }
      }
    }
  }
}
