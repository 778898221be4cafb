import { vec3n } from "wgpu-matrix";
import { OUTDOORS } from "../../landblock/interior.ts";
import { type EnvCell, EnvCellFlags, Environment, PortalFlags } from "../../records/env_cell.ts";
import type { BuildingPortal } from "../../records/land_block.ts";
import type { Frame, Point } from "../../space/frame.ts";
import { cellId } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL, type Position } from "../../space/places.ts";
import type { Catalogue, Fitting } from "./catalogue.ts";
import {
  cellShape,
  type Lining,
  type Opening,
  originOf,
  Side,
  SLOTS,
  type Space,
  wallOf,
} from "./cell_shape.ts";
import { within } from "./mesh.ts";

/** Every portal polygon here is its owner's own, and faces it. */
export const OWN_PORTAL: number = PortalFlags.ExactMatch | PortalFlags.PortalSide;

/** Metres between vertices, which is how fine the light on a wall can be. */
const STEP = 0.9;

export interface Room extends Space {
  lining: Required<Lining>;
  /** A side that is wholly open to the outdoors, as a doorway's is. */
  outward?: number;
  /** Whether it is too deep in a building to see out of, and so has no daylight. */
  isBuried?: boolean;
  furniture?: Fitting[];
}

/** An opening, and the index of the room behind it. */
interface Passage extends Opening {
  other: number;
}

function passagesOf(room: Room, rooms: Room[]): Passage[] {
  return Object.values(Side).flatMap((side): Passage[] => {
    const wall = wallOf(room, side);
    if (side === room.outward) return [{ ...wall, other: OUTDOORS }];
    return rooms.flatMap((neighbour, other) => {
      const facing = wallOf(neighbour, side ^ 2);
      const from = vec3n.max(wall.from, facing.from), to = vec3n.min(wall.to, facing.to);
      const spans = vec3n.sub(to, from),
        isShared = Math.min(...spans) === 0 && spans.filter(Boolean).length === 2;
      return isShared ? [{ side, from, to, other }] : [];
    });
  });
}

/** Rooms that open into each other wherever their walls touch. They are a landblock's only cells. */
export class FloorPlan {
  readonly #rooms: Room[];
  readonly #passages: Passage[][];
  readonly #environment: number;
  /** For each room, the polygon of each of its passages. */
  readonly #polygons: number[][];

  constructor(catalogue: Catalogue, rooms: Room[]) {
    this.#rooms = rooms;
    this.#passages = rooms.map((room) => passagesOf(room, rooms));
    const shapes = rooms.map((room, index) => cellShape(room, this.#passages[index], STEP));
    this.#polygons = shapes.map(({ portals }) => portals);
    this.#environment = catalogue.add(
      Environment,
      (id) => ({ id, cells: new Map(shapes.entries()) }),
    );
  }

  get size(): number {
    return this.#rooms.length;
  }

  /** The ways in from outside, in the order of their rooms. */
  get entrances(): BuildingPortal[] {
    const stabList = this.#rooms.map((_, index) => FIRST_INDOOR_CELL + index);
    return stabList.flatMap((otherCellId, index) => {
      const otherPortalId = this.#passages[index].findIndex(({ other }) => other === OUTDOORS);
      return otherPortalId < 0 ? [] : [{ flags: OWN_PORTAL, otherCellId, otherPortalId, stabList }];
    });
  }

  /** The cells, with the plan set down at a frame of a landblock. */
  cells(landblock: number, frame: Frame): EnvCell[] {
    const seenOutside = this.entrances.length > 0 ? EnvCellFlags.SeenOutside : 0;
    const numbers = this.#rooms.map((_, index) => FIRST_INDOOR_CELL + index);
    return this.#rooms.map((room, index) => ({
      id: cellId(landblock, numbers[index]),
      flags: (room.isBuried ? 0 : seenOutside) | (room.furniture ? EnvCellFlags.HasStaticObjs : 0),
      surfaces: SLOTS.map((slot) => room.lining[slot].id & 0xFFFF),
      environmentId: this.#environment & 0xFFFF,
      cellStructure: index,
      position: within(frame, originOf(room)),
      cellPortals: this.#passages[index].map(({ other }, portal) => ({
        flags: OWN_PORTAL | (other === OUTDOORS ? PortalFlags.Outdoors : 0),
        polygonId: this.#polygons[index][portal],
        otherCellId: numbers[other] ?? OUTDOORS,
        otherPortalId: this.#passages[other]?.findIndex((back) => back.other === index) ?? OUTDOORS,
      })),
      visibleCells: numbers.toSpliced(index, 1),
      staticObjects: (room.furniture ?? []).map(({ id, at, heading }) => ({
        id,
        frame: within(frame, at, heading),
      })),
      restrictionObj: 0,
    }));
  }

  /** The position of someone who stands at a point of a level room. */
  position(landblock: number, frame: Frame, at: Point, heading: number): Position {
    const room = this.#rooms.findIndex(({ from, to }) =>
      at.every((value, k) => from[k] <= value && value < to[k])
    );
    return {
      cellId: cellId(landblock, FIRST_INDOOR_CELL + room),
      frame: within(frame, at, heading),
    };
  }
}
