// The one building with an inside: a taproom, and stairs down to a cellar under the ground.
import type { Point } from "../../space/frame.ts";
import type { Fitting, Model } from "../kit/catalogue.ts";
import { addSpace, Side, wallOf } from "../kit/cell_shape.ts";
import { times } from "../kit/curves.ts";
import { FloorPlan, type Room } from "../kit/floor_plan.ts";
import { Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import { beam, box, panel } from "../kit/shapes.ts";
import type { Furnishings } from "./furnishings.ts";
import { TABLE_HEIGHT } from "./furniture.ts";
import { addUpperFloor, BAY, FOOTING } from "./houses.ts";
import type { Workshop } from "./workshop.ts";

const BAYS = { long: 6, deep: 4 };
/** The outer faces of the walls, and their inner ones. */
const EAST = BAYS.long * BAY / 2, NORTH = BAYS.deep * BAY / 2, INNER_EAST = 6.5, INNER_NORTH = 4.2;
/** The taproom ends here, and the stairs run down beside it. */
const PARTITION = 4.3;
export const FLOOR = 0.75, CELLAR = -2.5;
const CEILING = 4.25, HEADROOM = 2.5, STAIR_END = 2.6;
const DOOR_X = 1.2, WINDOW_XS = [-4.4, -1.7, 3.3];

/** Where a door would stand. */
export const DOORWAY: Point = [DOOR_X, -(NORTH + INNER_NORTH) / 2, FLOOR];

/** Where to stand in the plan, and which way to face, for a good look. */
export const INN_VIEWS: Record<string, [Point, number]> = {
  Inn: [[3, -2.2, FLOOR], 296],
  Cellar: [[3.7, -3.4, CELLAR], 305],
};

function planRooms(
  workshop: Workshop,
  { furniture, lights, props, villagers }: Furnishings,
): Room[] {
  const { catalogue, materials: { floorboards, timber, stone, pillar, plaster, flagstones, gap } } =
    workshop;
  const homely = { floor: floorboards, wall: plaster, ceiling: floorboards, gap };
  const stony = { floor: flagstones, wall: pillar, ceiling: pillar, gap };
  const put = (id: number, x: number, y: number, z: number, heading = 0): Fitting => ({
    id,
    at: [x, y, z],
    heading,
  });

  const frame = new Mesh(), steps = new Mesh(), stepCount = 14, run = 2 * STAIR_END / stepCount;
  for (const x of [-6.4, -3, -0.4, 2.3, 4.2]) {
    box(frame, timber, [x, 0, CEILING - 0.3], [0.26, 2 * INNER_NORTH, 0.3]);
    for (const side of [-1, 1]) {
      box(frame, timber, [x, side * (INNER_NORTH - 0.08), FLOOR], [0.24, 0.16, CEILING - FLOOR]);
      beam(frame, timber, [x, side * INNER_NORTH, CEILING - 1.1], [
        x,
        side * (INNER_NORTH - 0.9),
        CEILING - 0.2,
      ], 0.16);
    }
  }
  times(stepCount, (step) => {
    const rise = (FLOOR - CELLAR) / stepCount;
    box(steps, flagstones, [0, (step + 0.5) * run - STAIR_END, step * rise], [1.8, run, rise]);
  });

  const taproom = [
    put(catalogue.gfxObj(frame), 0, 0, 0),
    put(furniture.fireplace, -INNER_EAST, 0, FLOOR, 270),
    put(lights.logFire, 0.65 - INNER_EAST, 0, FLOOR + 0.1),
    put(furniture.rug, -3.4, 0, FLOOR, 90),
    put(furniture.counter, 0.8, 2.5, FLOOR),
    put(furniture.shelves, 0.95, INNER_NORTH, FLOOR),
    put(furniture.banner, -1.7, INNER_NORTH, CEILING - 0.5),
    put(lights.chandelier, -0.4, 0, CEILING - 0.3),
    put(lights.candle, 1, 2.5, FLOOR + 1.08),
    put(props.clutter[0].id, 3.3, 3.6, FLOOR),
    put(villagers[2].id, 0.3, 3.3, FLOOR, 165),
    put(villagers[3].id, -4.3, 1, FLOOR, 130),
    ...[[-4.4, -2.8], [-1.2, -2.6], [-3.6, 2.9]].flatMap(([x, y]) => [
      put(furniture.table, x, y, FLOOR),
      put(lights.candle, x, y, FLOOR + TABLE_HEIGHT),
    ]),
  ];
  const cellar = [
    put(furniture.casks, -4, -0.8, CELLAR, 270),
    put(furniture.casks, -0.6, 2.4, CELLAR),
    put(props.clutter[1].id, 3, 1.4, CELLAR),
    put(props.clutter[2].id, -1.5, -3.5, CELLAR),
    put(lights.torch, 1.9, 2.4, CELLAR + 1.7),
    put(lights.torch, -4, -3.2, CELLAR + 1.7, 270),
  ];
  const reveal = (x: number, width: number, [bottom, top]: number[], side: number): Room => {
    const [south, north] = side === Side.South ? [-NORTH, -INNER_NORTH] : [INNER_NORTH, NORTH];
    return {
      from: [x - width / 2, south, FLOOR + bottom],
      to: [x + width / 2, north, FLOOR + top],
      lining: { floor: stone, wall: stone, ceiling: stone, gap },
      outward: side,
    };
  };
  const landing = (south: number, north: number, z: number): Room => ({
    from: [PARTITION, south, z],
    to: [INNER_EAST, north, z + HEADROOM],
    lining: stony,
    furniture: [put(lights.torch, INNER_EAST, (south + north) / 2, z + 1.6, 90)],
  });
  return [
    {
      from: [-INNER_EAST, -INNER_NORTH, FLOOR],
      to: [PARTITION, INNER_NORTH, CEILING],
      lining: homely,
      furniture: taproom,
    },
    reveal(DOOR_X, 1.8, [0, 2.6], Side.South),
    ...WINDOW_XS.map((x) => reveal(x, 1.3, [1, 2.4], Side.South)),
    reveal(-4.6, 1.3, [1, 2.4], Side.North),
    landing(STAIR_END, INNER_NORTH, FLOOR),
    {
      from: [INNER_EAST - 1.8, -STAIR_END, CELLAR],
      to: [INNER_EAST, STAIR_END, CELLAR + HEADROOM],
      rise: FLOOR - CELLAR,
      lining: stony,
      furniture: [put(catalogue.gfxObj(steps), INNER_EAST - 0.9, 0, CELLAR)],
    },
    landing(-INNER_NORTH, -STAIR_END, CELLAR),
    {
      from: [-4, -INNER_NORTH, CELLAR],
      to: [PARTITION, 2.4, 0.25],
      lining: { ...stony, ceiling: floorboards },
      isBuried: true,
      furniture: cellar,
    },
  ];
}

/** Steps, a hood and a sign at the door, and shutters at the windows. */
function addFront(mesh: Mesh, { catalogue, random, materials }: Workshop): void {
  const { stone, timber, iron, roofs, shutters } = materials;
  times(
    4,
    (step) =>
      box(mesh, stone, [DOOR_X, -0.3 - 0.4 * step, -FOOTING], [
        2.6,
        0.6,
        FOOTING + FLOOR - 0.25 * step,
      ]),
  );
  mesh.posed(
    { at: [DOOR_X, -0.55, FLOOR + 2.85], tilt: 24 },
    () => box(mesh, roofs.tile, [0, 0, 0], [2.8, 1.4, 0.12]),
  );
  for (const x of WINDOW_XS) {
    box(mesh, timber, [x, -0.12, FLOOR + 0.88], [1.6, 0.24, 0.12]);
    for (const side of [-0.9, 0.9]) {
      panel(mesh, shutters[0], [x + side, -0.04, FLOOR + 1], 0.5, 1.4);
    }
  }
  const tankard = new Painter(64, random, 0xE0B050).block(0.05, 0.05, 0.9, 0.9, 0x28506C)
    .block(0.55, 0.42, 0.24, 0.28, 0xE0B050, 0.08).block(0.58, 0.48, 0.14, 0.16, 0x28506C, 0.04)
    .block(0.27, 0.32, 0.34, 0.48, 0xE0B050, 0.03).dab(0.44, 0.3, 0xFFF8E8, {
      length: 0.21,
      width: 0.09,
    });
  beam(mesh, iron, [5.6, 0, 3.9], [5.6, -1.7, 3.9], 0.07);
  mesh.posed(
    { at: [5.6, -1, 2.75], turn: 90 },
    () => panel(mesh, catalogue.material(tankard, { twoSided: true }), [0, 0, 0], 1.1, 1.1),
  );
}

export interface Inn extends Model {
  plan: FloorPlan;
}

export function addInn(workshop: Workshop, furnishings: Furnishings): Inn {
  const { catalogue, materials: { stone, gap }, fires } = workshop;
  const rooms = planRooms(workshop, furnishings), mesh = new Mesh(), top = CEILING + 0.2;
  const openings = rooms.flatMap((room) =>
    room.outward === undefined ? [] : [wallOf(room, room.outward)]
  );
  const walls = { from: [-EAST, -NORTH, -FOOTING], to: [EAST, NORTH, top] };
  addSpace(mesh, walls, openings, { wall: stone, gap }, { facing: -1 });
  mesh.posed({ at: [0, -NORTH, 0] }, () => addFront(mesh, workshop));
  const flue = addUpperFloor(mesh, workshop, BAYS, top);
  return {
    id: catalogue.gfxObj(mesh),
    radius: 8.5,
    shade: { width: 2 * EAST, depth: 2 * NORTH, height: 9, isSquare: true },
    fittings: [{ id: fires.chimney, at: flue }],
    plan: new FloorPlan(catalogue, rooms),
  };
}
