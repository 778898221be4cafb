import { type Cell, cellAt, cellOf, type Interior, OUTDOORS } from "../landblock/interior.ts";
import type { EntityPlacement } from "../landblock/placement.ts";
import type { Vec3 } from "../space/frame.ts";
import { BLOCK_SIZE, blockX, blockY } from "../space/landblocks.ts";
import { PortalWalk } from "./portal_walk.ts";

/** The key of everything that is not in a cell. */
export const OUTDOORS_KEY = -1;

/** A cell's full id as a signed number, which V8 can use as a Map key without allocating. */
export function cellKey(landblock: number, cell: number): number {
  return landblock << 16 | cell;
}

/** A cell's statics that reach outdoors are culled together, as if in a cell with this id. */
const JUTTING = 1;

export function cellKeyOf({ landblock, cell, outdoorShare }: EntityPlacement): number {
  return cell === undefined ? OUTDOORS_KEY : cellKey(landblock, outdoorShare ? JUTTING : cell);
}

/** What can be seen from one place. */
export interface VisibleSet {
  /** Whether the land, the sky and what stands under it can. */
  readonly outdoors: boolean;
  /** The {@link cellKey} of each cell that can, up to `cellCount`. */
  readonly cells: ArrayLike<number>;
  readonly cellCount: number;
}

/** A point of view, as `Frustum` has it. */
export interface Viewpoint {
  /** In world metres. */
  readonly eye: Float64Array;
  /** Takes points relative to the eye into clip space. */
  readonly viewProjection: Float32Array;
  /** If not, everything is at its nearest level of detail. */
  readonly usesLevels: boolean;
}

/** A class of its own, or V8 shares its layout with other points and boxes each number put in it. */
class LocalEye implements Vec3 {
  x = NaN;
  y = NaN;
  z = NaN;
}

interface LoadedInterior {
  interior: Interior;
  walk: PortalWalk;
  /** By a cell's id, the last call of `look` that listed it. */
  listedAt: Uint32Array;
  /** The eye is sought among its cells only within this distance of the landblock's middle. */
  reach: number;
  hasJuttingStatics: boolean;
}

/** Finds the cell that the eye is in, and looks from there through the loaded portals. */
export class Visibility implements VisibleSet {
  outdoors = true;
  cells: Int32Array = new Int32Array(0);
  cellCount = 0;
  /** Where the eye was at the last look, if it was in a cell. */
  eyeInterior: Interior | undefined;
  eyeCell: Cell | undefined;
  readonly #loaded: LoadedInterior[] = [];
  readonly #eye = new LocalEye();
  readonly #matrix = new Float64Array(16);
  #looks = 0;
  /** The {@link cellKey} of the cell that the eye was last in, or was put in. */
  #lastCell = OUTDOORS_KEY;
  #isAwaited = false;

  add(interior: Interior): void {
    const { cells } = interior;
    const reach = cells.reduce((most, { bounds: { origin: { x, y }, radius } }) => {
      return Math.max(most, Math.hypot(x - BLOCK_SIZE / 2, y - BLOCK_SIZE / 2) + radius);
    }, BLOCK_SIZE);
    const listedAt = new Uint32Array(cells.at(-1)!.id + 1);
    const hasJuttingStatics = cells.some(({ statics }) => statics.some((s) => s.outdoorShare));
    const walk = new PortalWalk(interior);
    this.#loaded.push({ interior, walk, listedAt, reach, hasJuttingStatics });
    const total = this.#loaded.reduce((sum, { interior }) => sum + interior.cells.length + 1, 0);
    if (total > this.cells.length) this.cells = new Int32Array(2 * total);
  }

  remove(interior: Interior): void {
    this.#loaded.splice(this.#loaded.findIndex((loaded) => loaded.interior === interior), 1);
    if (this.eyeInterior === interior) this.eyeInterior = this.eyeCell = undefined;
  }

  /** Says which cell the eye has been put in, by its full id. That need not have loaded. */
  enter(cellId: number | undefined): void {
    this.#lastCell = cellId === undefined ? OUTDOORS_KEY : cellId | 0;
    this.#isAwaited = cellId !== undefined;
  }

  /**
   * Sets `eyeInterior` and `eyeCell` for a point in world metres. Cells can overlap, also those of
   * two landblocks, so the eye keeps to where it last was.
   */
  locate(eye: Float64Array): void {
    const loaded = this.#loaded, last = this.#lastCell;
    this.eyeInterior = this.eyeCell = undefined;
    let home = loaded.length - 1;
    while (home >= 0 && loaded[home].interior.landblock !== last >>> 16) home--;
    if (home >= 0) this.#seek(loaded[home], eye, last & 0xFFFF);
    for (let index = 0; index < loaded.length && !this.eyeCell; index++) {
      if (index !== home) this.#seek(loaded[index], eye);
    }
    // A cell that is still loading is remembered, though a neighbour's may be there first.
    if (home >= 0) this.#isAwaited = false;
    if (!this.#isAwaited) this.#remember();
  }

  /** An eye that `isBuried`, and in no cell, has flown through a wall. It sees all the cells near it. */
  look(viewpoint: Viewpoint, isBuried = false): void {
    this.locate(viewpoint.eye);
    this.#looks++;
    this.cellCount = 0;
    this.outdoors = true;
    const loaded = this.#loaded;
    for (let index = 0; index < loaded.length; index++) {
      const { interior } = loaded[index];
      if (interior !== this.eyeInterior && !interior.isDungeon) continue;
      this.outdoors = this.#walk(loaded[index], viewpoint, this.eyeCell?.id);
    }
    for (let index = 0; this.outdoors && index < loaded.length; index++) {
      const { interior } = loaded[index];
      if (isBuried && !this.eyeCell && this.#isWithinReach(loaded[index], viewpoint.eye)) {
        for (let at = 0; at < interior.cells.length; at++) {
          this.#list(loaded[index], interior.cells[at].id);
        }
      } else if (interior !== this.eyeInterior) this.#walk(loaded[index], viewpoint);
    }
    for (let index = 0; index < loaded.length; index++) {
      const { interior, hasJuttingStatics } = loaded[index];
      if (!hasJuttingStatics || !this.outdoors && interior !== this.eyeInterior) continue;
      this.#list(loaded[index], JUTTING);
    }
  }

  #remember(): void {
    const { eyeInterior, eyeCell } = this;
    this.#lastCell = eyeCell ? cellKey(eyeInterior!.landblock, eyeCell.id) : OUTDOORS_KEY;
  }

  #seek(loaded: LoadedInterior, eye: Float64Array, hint?: number): void {
    if (!this.#isWithinReach(loaded, eye)) return;
    const { interior } = loaded;
    this.eyeCell = cellAt(interior, this.#localEye(eye, interior.landblock), hint);
    if (this.eyeCell) this.eyeInterior = interior;
  }

  #isWithinReach({ interior, reach }: LoadedInterior, eye: Float64Array): boolean {
    const { x, y } = this.#localEye(eye, interior.landblock);
    return (x - BLOCK_SIZE / 2) ** 2 + (y - BLOCK_SIZE / 2) ** 2 <= reach ** 2;
  }

  #localEye(eye: Float64Array, landblock: number): Vec3 {
    this.#eye.x = eye[0] - BLOCK_SIZE * blockX(landblock);
    this.#eye.y = eye[1] - BLOCK_SIZE * blockY(landblock);
    this.#eye.z = eye[2];
    return this.#eye;
  }

  /** Returns whether it reached the outdoors. */
  #walk(loaded: LoadedInterior, viewpoint: Viewpoint, eyeCell?: number): boolean {
    const { eye, viewProjection, usesLevels } = viewpoint;
    const { interior, walk } = loaded;
    const local = this.#localEye(eye, interior.landblock), matrix = this.#matrix;
    for (let at = 0; at < 16; at++) matrix[at] = viewProjection[at];
    for (let row = 0; row < 4; row++) {
      matrix[12 + row] -= matrix[row] * local.x + matrix[4 + row] * local.y +
        matrix[8 + row] * local.z;
    }
    walk.walk(local, matrix, eyeCell, usesLevels);
    for (let index = 0; index < walk.count; index++) {
      this.#list(loaded, walk.cells[index]);
      // Furniture belongs to one cell, but may reach into the next.
      const { portals } = cellOf(interior, walk.cells[index])!;
      for (let portal = 0; portal < portals.length; portal++) {
        if (portals[portal].to !== OUTDOORS) this.#list(loaded, portals[portal].to);
      }
    }
    return walk.seesOutdoors && !interior.isDungeon;
  }

  #list({ interior, listedAt }: LoadedInterior, cell: number): void {
    if (listedAt[cell] === this.#looks) return;
    listedAt[cell] = this.#looks;
    this.cells[this.cellCount++] = cellKey(interior.landblock, cell);
  }
}
