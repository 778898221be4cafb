import type { Canvas } from "../../compositor/canvas.ts";
import { BLOCK_SIZE, blockX, blockY } from "../../space/landblocks.ts";
import { type Cell, cellOf, type Interior } from "../../landblock/interior.ts";

/** The side of a tile of the plan, in metres. */
export const PLAN_TILE = 40;

/** Storeys are 6 m apart, and a ramp lies between two. */
const SAME_STOREY = 4;
const UPRIGHT = 1e-3;
/** A tile is painted within a frame, and more of these would show nothing more at its size. */
const MOST_CELLS_IN_TILE = 256;
const MOST_PLANES = 32;

const [NEAR_FILL, NEAR_EDGE] = [0xFFA9B4C4, 0xFF66748A];
const [FAR_FILL, FAR_EDGE] = [0xFF364152, 0xFF2A3342];

/** a, b and d of the half-plane a·x + b·y + d ≥ 0. */
type Side = [number, number, number];

/** What bounds a convex cell from above: its walls, and the lines where a floor meets a ceiling. */
function sidesOf({ planes }: Cell): Side[] {
  const all = Array.from(
    { length: Math.min(MOST_PLANES, planes.length / 4) },
    (_, at) => planes.subarray(4 * at),
  );
  return all.flatMap(([x, y, z, d]): Side[] => {
    if (Math.abs(z) <= UPRIGHT) return [[x, y, d]];
    if (z < 0) return [];
    return all.filter((other) => other[2] < -UPRIGHT)
      .map(([x2, y2, z2, d2]) => [z * x2 - z2 * x, z * y2 - z2 * y, z * d2 - z2 * d]);
  });
}

function cut(corners: number[][], [a, b, d]: Side): number[][] {
  return corners.flatMap(([x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length];
    const [here, next] = [a * x + b * y + d, a * nextX + b * nextY + d];
    const kept = here >= 0 ? [[x, y]] : [];
    const share = here / (here - next);
    return here * next < 0 ? [...kept, [x + share * (nextX - x), y + share * (nextY - y)]] : kept;
  });
}

/** The x and y of each corner of a cell's outline from above, relative to its landblock. */
export function footprintOf(cell: Cell): number[][] {
  const { origin: { x, y }, radius: r } = cell.bounds;
  return sidesOf(cell).reduce(cut, [[x - r, y - r], [x + r, y - r], [x + r, y + r], [
    x - r,
    y + r,
  ]]);
}

/** A dungeon from above. The storey that the eye is on is light, and lies over the others. */
export class DungeonPlan {
  readonly interior: Interior;
  readonly #footprints = new Map<Cell, number[][]>();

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
    const scale = side / PLAN_TILE;
    const inTile = cells.filter(({ bounds: { origin: { x, y }, radius } }) =>
      Math.max(west - x, x - west - PLAN_TILE, y - north, north - PLAN_TILE - y) < radius + 1
    );
    const isNear = ({ bounds }: Cell): boolean =>
      storey === undefined || Math.abs(bounds.origin.z - storey) < SAME_STOREY;
    const paint = (cell: Cell, fill: number, edge: number): void => {
      if (!this.#footprints.has(cell)) this.#footprints.set(cell, footprintOf(cell));
      const points = this.#footprints.get(cell)!
        .flatMap(([x, y]) => [(x - west) * scale, (north - y) * scale]);
      canvas.polygon(points, fill, edge, Math.max(1, 0.7 * scale));
    };
    canvas.reset(side, side);
    for (const cell of inTile.filter((cell) => !isNear(cell)).slice(-MOST_CELLS_IN_TILE)) {
      paint(cell, FAR_FILL, FAR_EDGE);
    }
    for (const cell of inTile.filter(isNear).slice(-MOST_CELLS_IN_TILE)) {
      paint(cell, NEAR_FILL, NEAR_EDGE);
    }
  }
}
