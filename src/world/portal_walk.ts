import type { Vec3 } from "../space/frame.ts";
import {
  type Cell,
  type Interior,
  type Opening,
  OUTDOORS,
  type Portal,
} from "../landblock/interior.ts";

/** Within this many metres of a portal, the near plane may cut it, so it narrows nothing. */
const IN_DOORWAY = 0.5;
/** How far behind a portal's plane the eye may be and still look through it. */
const ON_PLANE = 0.0002;
/** Outlines are cut off this far in front of the eye. */
const LEAST_W = 1e-4;
/** A cell whose view has widened this often gets the whole screen, which ends any loop. */
const MOST_WIDENINGS = 16;

/** No cell has an id this low, so the outdoors can keep its state among theirs. */
const OUTDOOR_SLOT = 0;

function isInDoorway({ corners }: Portal, eye: Vec3): boolean {
  let below = 0;
  let above = 0;
  for (let at = 0; at < corners.length; at += 3) {
    if (corners[at] <= eye.x + IN_DOORWAY) below |= 1;
    if (corners[at] >= eye.x - IN_DOORWAY) above |= 1;
    if (corners[at + 1] <= eye.y + IN_DOORWAY) below |= 2;
    if (corners[at + 1] >= eye.y - IN_DOORWAY) above |= 2;
    if (corners[at + 2] <= eye.z + IN_DOORWAY) below |= 4;
    if (corners[at + 2] >= eye.z - IN_DOORWAY) above |= 4;
  }
  return (below & above) === 7;
}

/** Whether the building's shell is drawn with this opening. */
function isOpen({ ranges }: Opening, eye: Vec3, usesLevels: boolean): boolean {
  for (let index = 0; index < ranges.length; index++) {
    const { from, near, far } = ranges[index];
    const squared = (from.x - eye.x) ** 2 + (from.y - eye.y) ** 2 + (from.z - eye.z) ** 2;
    if (usesLevels ? squared >= near * near && squared < far * far : near === 0) return true;
  }
  return false;
}

/**
 * Finds the cells of one landblock that can be seen, by looking through portal after portal and
 * narrowing the view to the rectangle around each. It may find too many, but never too few. A walk
 * allocates nothing.
 */
export class PortalWalk {
  /** The ids that the last walk found, up to `count`, roughly nearest first. */
  readonly cells: Uint16Array;
  /** How many it found. */
  count = 0;
  /** How many of them, the first ones, it reached without going outdoors. */
  indoorCount = 0;
  /** Whether the land and sky can be seen. */
  seesOutdoors = false;

  readonly #interior: Interior;
  /** All of these are indexed by a cell's id. A mark counts if it equals the present `#pass`. */
  readonly #byId: (Cell | undefined)[];
  readonly #allowed: Uint32Array;
  readonly #reached: Uint32Array;
  readonly #widenings: Uint8Array;
  readonly #isQueued: Uint8Array;
  readonly #isFound: Uint8Array;
  /** Left, bottom, right and top of the view into each, from -1 to 1. */
  readonly #views: Float64Array;
  /** The same for the view through the portal at hand. */
  readonly #view = new Float64Array(4);
  readonly #queue: Uint16Array;
  #head = 0;
  #tail = 0;
  #pass = 0;

  constructor(interior: Interior) {
    const { cells } = this.#interior = interior;
    const size = cells[cells.length - 1].id + 1;
    this.cells = new Uint16Array(cells.length);
    this.#byId = new Array(size).fill(undefined);
    for (const cell of cells) this.#byId[cell.id] = cell;
    this.#allowed = new Uint32Array(size);
    this.#reached = new Uint32Array(size);
    this.#widenings = new Uint8Array(size);
    this.#isQueued = new Uint8Array(size);
    this.#isFound = new Uint8Array(size);
    this.#views = new Float64Array(4 * size);
    this.#queue = new Uint16Array(cells.length + 1);
  }

  /** Whether the last walk found the cell with this id. */
  sees(id: number): boolean {
    return this.#isFound[id] === 1;
  }

  /**
   * PartSurfaces from `eye`, which is in the cell with the id `eyeCell` or else outdoors. The eye and the
   * matrix, which is column-major, are relative to the landblock. A dungeon has no outdoors: from
   * beyond its walls, all of it is seen. Unless it `usesLevels`, buildings are at their nearest.
   */
  walk(eye: Vec3, viewProjection: ArrayLike<number>, eyeCell?: number, usesLevels = true): void {
    for (let index = 0; index < this.count; index++) this.#isFound[this.cells[index]] = 0;
    this.count = 0;
    const { cells, openings, isDungeon } = this.#interior;
    const start = eyeCell === undefined ? undefined : this.#byId[eyeCell];
    this.#pass++;
    this.#viewAll();
    if (start) {
      this.#allow(start.visibleCells);
      // A camera that has just crossed a portal must see its neighbour, whatever the list says.
      const { portals } = start;
      for (let index = 0; index < portals.length; index++) {
        if (portals[index].to !== OUTDOORS) this.#allowed[portals[index].to] = this.#pass;
      }
      this.#allowed[OUTDOOR_SLOT] = this.#pass;
      this.#enter(start.id);
      this.#spread(eye, viewProjection);
    } else if (isDungeon) {
      for (let index = 0; index < cells.length; index++) this.#find(cells[index].id);
    } else this.#widen(OUTDOOR_SLOT);
    this.indoorCount = this.count;
    this.seesOutdoors = this.#reached[OUTDOOR_SLOT] === this.#pass;
    if (!this.seesOutdoors) return;

    this.#pass++;
    for (let index = 0; index < openings.length; index++) {
      const opening = openings[index];
      if (!isOpen(opening, eye, usesLevels)) continue;
      if (!this.#lookThrough(opening, OUTDOOR_SLOT, eye, viewProjection)) continue;
      this.#allow(opening.visibleCells);
      this.#enter(opening.to);
    }
    this.#spread(eye, viewProjection);
  }

  #allow(ids: number[]): void {
    for (let index = 0; index < ids.length; index++) this.#allowed[ids[index]] = this.#pass;
  }

  #find(id: number): void {
    if (this.#isFound[id]) return;
    this.#isFound[id] = 1;
    this.cells[this.count++] = id;
  }

  #enter(id: number): void {
    this.#find(id);
    if (!this.#widen(id) || this.#isQueued[id]) return;
    this.#isQueued[id] = 1;
    this.#queue[this.#tail] = id;
    this.#tail = (this.#tail + 1) % this.#queue.length;
  }

  #spread(eye: Vec3, matrix: ArrayLike<number>): void {
    while (this.#head !== this.#tail) {
      const id = this.#queue[this.#head];
      this.#head = (this.#head + 1) % this.#queue.length;
      this.#isQueued[id] = 0;
      const { portals } = this.#byId[id]!;
      for (let index = 0; index < portals.length; index++) {
        const portal = portals[index];
        const slot = portal.to === OUTDOORS ? OUTDOOR_SLOT : portal.to;
        if (this.#allowed[slot] !== this.#pass) continue;
        if (!this.#lookThrough(portal, id, eye, matrix)) continue;
        if (slot === OUTDOOR_SLOT) this.#widen(slot);
        else this.#enter(slot);
      }
    }
  }

  #viewAll(): void {
    const view = this.#view;
    view[0] = view[1] = -1;
    view[2] = view[3] = 1;
  }

  /** Adds the view at hand to a slot's, and says whether that grew. */
  #widen(slot: number): boolean {
    const views = this.#views;
    const view = this.#view;
    const at = 4 * slot;
    if (this.#reached[slot] !== this.#pass) {
      this.#reached[slot] = this.#pass;
      this.#widenings[slot] = 0;
      for (let side = 0; side < 4; side++) views[at + side] = view[side];
      return true;
    }
    if (
      view[0] >= views[at] && view[1] >= views[at + 1] &&
      view[2] <= views[at + 2] && view[3] <= views[at + 3]
    ) return false;
    if (++this.#widenings[slot] === MOST_WIDENINGS) this.#viewAll();
    for (let axis = 0; axis < 2; axis++) {
      views[at + axis] = Math.min(views[at + axis], view[axis]);
      views[at + axis + 2] = Math.max(views[at + axis + 2], view[axis + 2]);
    }
    return true;
  }

  /** Makes the view at hand what a slot's view shows of a portal, and says whether that is any. */
  #lookThrough(portal: Portal, slot: number, eye: Vec3, matrix: ArrayLike<number>): boolean {
    const { normal, d } = portal.plane;
    const distance = normal.x * eye.x + normal.y * eye.y + normal.z * eye.z + d;
    if (Math.abs(distance) < IN_DOORWAY && isInDoorway(portal, eye)) this.#viewAll();
    else if (distance >= -ON_PLANE) this.#project(portal.corners, matrix);
    else return false;
    const view = this.#view;
    for (let axis = 0; axis < 2; axis++) {
      view[axis] = Math.max(view[axis], this.#views[4 * slot + axis]);
      view[axis + 2] = Math.min(view[axis + 2], this.#views[4 * slot + axis + 2]);
    }
    return view[0] < view[2] && view[1] < view[3];
  }

  /** Makes the view at hand the rectangle around the part of a polygon that is ahead of the eye. */
  #project(corners: number[], m: ArrayLike<number>): void {
    let left = Infinity, bottom = Infinity, right = -Infinity, top = -Infinity;
    let lastX = 0, lastY = 0, lastW = 0;
    // The first corner comes again at the end, to close the outline.
    for (let step = 0; step <= corners.length; step += 3) {
      const at = step === corners.length ? 0 : step;
      const east = corners[at], north = corners[at + 1], up = corners[at + 2];
      const x = m[0] * east + m[4] * north + m[8] * up + m[12];
      const y = m[1] * east + m[5] * north + m[9] * up + m[13];
      const w = m[3] * east + m[7] * north + m[11] * up + m[15];
      if (step > 0 && w > LEAST_W !== lastW > LEAST_W) {
        const share = (LEAST_W - lastW) / (w - lastW);
        const cutX = (lastX + (x - lastX) * share) / LEAST_W;
        const cutY = (lastY + (y - lastY) * share) / LEAST_W;
        left = Math.min(left, cutX);
        right = Math.max(right, cutX);
        bottom = Math.min(bottom, cutY);
        top = Math.max(top, cutY);
      }
      if (w > LEAST_W) {
        left = Math.min(left, x / w);
        right = Math.max(right, x / w);
        bottom = Math.min(bottom, y / w);
        top = Math.max(top, y / w);
      }
      lastX = x;
      lastY = y;
      lastW = w;
    }
    const view = this.#view;
    view[0] = left;
    view[1] = bottom;
    view[2] = right;
    view[3] = top;
  }
}
