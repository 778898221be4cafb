// Dungeons and the insides of buildings are mazes of square rooms. A room's shape depends only on
// its style and on which sides have doors, so that many cells share each Environment.
import {
  type CellPortal,
  type EnvCell,
  EnvCellFlags,
  Environment,
  PortalFlags,
} from "../../records/env_cell.ts";
import type { Frame } from "../../space/frame.ts";
import { cellId } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL } from "../../space/places.ts";
import { OUTDOORS } from "../../landblock/interior.ts";
import { cellShape, type Opening, Side, type Space, wallOf } from "../kit/cell_shape.ts";
import { times } from "../kit/curves.ts";
import { OWN_PORTAL } from "../kit/floor_plan.ts";
import { within } from "../kit/mesh.ts";
import type { Census } from "./census.ts";
import type { Images } from "./images.ts";

/** The side of a room in a building, and in a dungeon. */
export const HOUSE_ROOM = 4, DUNGEON_ROOM = 10;

const DOOR = { width: 2, height: 2.5 };
const DOOR_SETS = 15;
/** With the styles, these give about retail's 17,134 distinct cell meshes. */
const LININGS_PER_STYLE = 23;
const STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** A room of a size, about the middle of its floor. */
export function squareRoom(size: number): Space {
  return { from: [-size / 2, -size / 2, 0], to: [size / 2, size / 2, 1 + size / 2] };
}

export function doorIn(room: Space, side: number): Opening {
  const { from, to } = wallOf(room, side), along = side % 2;
  return {
    side,
    from: from.with(along, -DOOR.width / 2),
    to: to.with(along, DOOR.width / 2).with(2, DOOR.height),
  };
}

/** The sides that have doors, for each set of them as bits. */
const SIDES: number[][] = times(
  DOOR_SETS + 1,
  (doors) => Object.values(Side).filter((side) => doors >> side & 1),
);

export interface MazePlan {
  landblock: number;
  /** How many cells the landblock already has. */
  cellsBefore: number;
  /** Of the first room, which is the south-western one. */
  frame: Frame;
  rooms: number;
  columns: number;
  /** A house has small rooms, and a door to the outdoors in the south side of the first. */
  isHouse: boolean;
  furniture: number[];
}

export class Mazes {
  readonly #census: Census;
  readonly #images: Images;
  /** For each style and set of doors, an Environment and its portal polygons. Houses have style 0. */
  readonly #shapes: { id: number; portals: number[] }[] = [];

  constructor(census: Census, images: Images) {
    this.#census = census;
    this.#images = images;
    times(Math.max(2 * DOOR_SETS, census.due(Environment)), (index) => {
      const room = squareRoom(index < DOOR_SETS ? HOUSE_ROOM : DUNGEON_ROOM);
      const doors = SIDES[1 + index % DOOR_SETS].map((side) => doorIn(room, side));
      const shape = cellShape(room, doors, DUNGEON_ROOM);
      const id = census.catalogue.add(Environment, (id) => ({ id, cells: new Map([[0, shape]]) }));
      this.#shapes.push({ id, portals: shape.portals });
    });
  }

  /** The cells of one maze. */
  *cells(plan: MazePlan): Generator<EnvCell> {
    const { landblock, frame, rooms, columns, isHouse, furniture } = plan;
    const { random } = this.#census, { walls, gap } = this.#images;
    const first = FIRST_INDOOR_CELL + plan.cellsBefore, size = isHouse ? HOUSE_ROOM : DUNGEON_ROOM;
    const style = isHouse
      ? 0
      : Math.floor(random.range(1, Math.floor(this.#shapes.length / DOOR_SETS)));
    const lining = 3 * (style * LININGS_PER_STYLE + Math.floor(random.range(0, LININGS_PER_STYLE)));
    const surfaces = [...times(3, (slot) => walls[(lining + slot) % walls.length]), gap].map((id) =>
      id & 0xFFFF
    );
    const doors = this.#carve(plan);

    for (let room = 0; room < rooms; room++) {
      const { id, portals } = this.#shapes[style * DOOR_SETS + doors[room] - 1];
      const position = within(frame, [
        size * (room % columns),
        size * Math.floor(room / columns),
        0,
      ]);
      const cellPortals = SIDES[doors[room]].map((side, index): CellPortal => {
        const other = room + STEPS[side][0] + columns * STEPS[side][1], isOut = other < 0;
        return {
          flags: OWN_PORTAL |
            (isOut ? PortalFlags.Outdoors : 0),
          polygonId: portals[index],
          otherCellId: isOut ? OUTDOORS : first + other,
          otherPortalId: isOut ? OUTDOORS : SIDES[doors[other]].indexOf(side ^ 2),
        };
      });
      const staticObjects = times(random.pick([0, 0, 1, 2, 3, 4]), () => ({
        id: random.pick(furniture),
        frame: within(position, [random.spread(0.3 * size), random.spread(0.3 * size), 0]),
      }));
      yield {
        id: cellId(landblock, first + room),
        flags: (isHouse ? EnvCellFlags.SeenOutside : 0) |
          (staticObjects.length && EnvCellFlags.HasStaticObjs),
        surfaces,
        environmentId: id & 0xFFFF,
        cellStructure: 0,
        position,
        cellPortals,
        visibleCells: around(plan, room).map((other) => first + other),
        staticObjects,
        restrictionObj: 0,
      };
    }
  }

  /** Each room's doors. Every room but the first has one to the south or the west. */
  #carve({ rooms, columns, isHouse }: MazePlan): Uint8Array {
    const doors = new Uint8Array(rooms);
    if (isHouse) doors[0] = 1 << Side.South;
    for (let room = 1; room < rooms; room++) {
      const goesWest = room < columns || (room % columns > 0 && this.#census.random.chance(0.5));
      const side = goesWest ? Side.West : Side.South;
      doors[room] |= 1 << side;
      doors[room - (goesWest ? 1 : columns)] |= 1 << (side ^ 2);
    }
    return doors;
  }
}

/** How many rooms away one can see. It gives cells their retail size. */
const SIGHT = 4;

function around({ rooms, columns }: MazePlan, room: number): number[] {
  const found: number[] = [], column = room % columns;
  for (
    let start = room - column - SIGHT * columns;
    start <= room + SIGHT * columns;
    start += columns
  ) {
    for (let at = Math.max(0, column - SIGHT); at <= column + SIGHT && at < columns; at++) {
      if (start >= 0 && start + at < rooms && start + at !== room) found.push(start + at);
    }
  }
  return found;
}
