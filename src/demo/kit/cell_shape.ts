import { vec3n } from "wgpu-matrix";
import { normalOf, pointsOf } from "../../authoring/geometry/polygon_mesh.ts";
import { cellStructOf } from "../../authoring/geometry/records.ts";
import { lerp } from "../../base/math.ts";
import type { CellStruct } from "../../records/env_cell.ts";
import type { Point } from "../../space/frame.ts";
import { times } from "./curves.ts";
import { type Material, Mesh } from "./mesh.ts";

/** A box between two opposite corners, the lower first. */
export interface Box {
  from: Point;
  to: Point;
}

/** A room, whose floor and ceiling climb by `rise` from its south end to its north. */
export interface Space extends Box {
  rise?: number;
}

export const Side = { South: 0, East: 1, North: 2, West: 3 } as const;

/** A rectangle in one side of a space: a box with no thickness. */
export interface Opening extends Box {
  side: number;
}

/** What a space is made of. With no floor or ceiling it has only walls. */
export interface Lining {
  wall: Material;
  /** Fills the openings. It has to be a plain colour, which cells and buildings do not draw. */
  gap: Material;
  floor?: Material;
  ceiling?: Material;
}

/** For each side, then the floor and the ceiling: the axis across it, and which end it is at. */
const FACES = [[1, "from"], [0, "to"], [1, "to"], [0, "from"], [2, "from"], [2, "to"]] as const;

/** The whole of one side of a space. */
export function wallOf(space: Space, side: number): Opening {
  const [axis, end] = FACES[side], lift = side === Side.North ? space.rise ?? 0 : 0;
  const flatten = ([x, y, z]: Point): Point => [x, y, z + lift].with(axis, space[end][axis]);
  return { side, from: flatten(space.from), to: flatten(space.to) };
}

/** Where the faces are cut along an axis: at each opening's edges, and at least every `step`. */
function cutsAlong(axis: number, boxes: Box[], step: number): number[] {
  const edges = boxes.flatMap(({ from, to }) => [from[axis], to[axis]]).sort((a, b) => a - b);
  return edges.flatMap((edge, index) => {
    const next = edges[index + 1], pieces = Math.ceil((next - edge) / step - 1e-6);
    return next === undefined ? [edge] : times(pieces, (piece) => lerp(edge, next, piece / pieces));
  });
}

/**
 * Adds the faces of a space, with a portal in each opening. They face in, or with `facing` -1, out.
 * All share one grid of cuts, so no edge ends in the middle of another.
 */
export function addSpace(
  mesh: Mesh,
  space: Space,
  openings: Opening[],
  lining: Lining,
  { step = 1e3, facing = 1 } = {},
): void {
  const { from, to, rise = 0 } = space;
  const climb = (y: number): number => rise * (y - from[1]) / (to[1] - from[1]);
  const sloped = ([x, y, z]: Point): Point => [x, y, z + climb(y)];
  const levelled = ([x, y, z]: Point): Point => [x, y, z - climb(y)];
  const holes = openings.map(({ side, from, to }) => ({
    side,
    from: levelled(from),
    to: levelled(to),
  }));
  const cuts = times(3, (axis) => cutsAlong(axis, [space, ...holes], step));

  const cornerFor = (side: number): (a: number, b: number) => Point => {
    const [axis, end] = FACES[side];
    return (a, b) => [a, b].toSpliced(axis, 0, space[end][axis]);
  };
  const axesOf = (side: number): number[] => [0, 1, 2].toSpliced(FACES[side][0], 1);
  // The first axis and then the second run counter-clockwise as seen from +x, -y and +z.
  const wind = <T>(side: number, corners: T[]): T[] =>
    ((FACES[side][0] === 1) === (FACES[side][1] === "to")) === facing > 0
      ? corners
      : corners.toReversed();
  const outline = (side: number, { from, to }: Box): Point[] => {
    const [a, b] = axesOf(side), corner = cornerFor(side);
    const ends = [[from, from], [to, from], [to, to], [from, to]];
    return wind(side, ends.map(([first, second]) => sloped(corner(first[a], second[b]))));
  };

  FACES.forEach((_, side) => {
    const material = side < 4 ? lining.wall : side === 4 ? lining.floor : lining.ceiling;
    if (!material) return;
    const [a, b] = axesOf(side), corner = cornerFor(side), normal = normalOf(outline(side, space));
    const ids = cuts[a].map((first) =>
      cuts[b].map((second) => {
        const at = sloped(corner(first, second));
        return mesh.vertex({
          at,
          normal,
          uv: [at[a] / material.repeat!, -at[b] / material.repeat!],
        });
      })
    );
    for (let i = 1; i < cuts[a].length; i++) {
      for (let j = 1; j < cuts[b].length; j++) {
        const middle = corner((cuts[a][i - 1] + cuts[a][i]) / 2, (cuts[b][j - 1] + cuts[b][j]) / 2);
        const isOpen = holes.some((hole) =>
          hole.side === side &&
          [a, b].every((k) => hole.from[k] < middle[k] && middle[k] < hole.to[k])
        );
        const quad = [ids[i - 1][j - 1], ids[i][j - 1], ids[i][j], ids[i - 1][j]];
        if (!isOpen) mesh.polygon(material, wind(side, quad));
      }
    }
  });
  for (const hole of holes) {
    mesh.portals.push(mesh.polygons.length);
    mesh.face(lining.gap, outline(hole.side, hole));
  }
}

/** The order of an EnvCell's surfaces. */
export const SLOTS = ["floor", "wall", "ceiling", "gap"] as const;
const REPEAT = 3;
const [floor, wall, ceiling, gap] = SLOTS.map((name, id) => ({
  id,
  repeat: name === "gap" ? undefined : REPEAT,
}));

/** The middle of a space's floor, or of the floor's lower end were it level. */
export function originOf({ from, to }: Space): Point {
  return vec3n.midpoint(from, to).with(2, from[2]);
}

/** A room's shape about its {@link originOf}. Light falls on vertices, which are `step` apart. */
export function cellShape(space: Space, openings: Opening[], step: number): CellStruct {
  const pose = { at: vec3n.negate(originOf(space)) }, lining = { floor, wall, ceiling, gap };
  const mesh = new Mesh(), hull = new Mesh();
  mesh.posed(pose, () => addSpace(mesh, space, openings, lining, { step }));
  hull.posed(pose, () => addSpace(hull, space, [], lining));
  const pointsIn = (mesh: Mesh): Point[][] => mesh.polygons.map((_, at) => pointsOf(mesh, at));
  const solid = new Mesh();
  solid.posed(pose, () => addSpace(solid, space, openings, lining));
  const walls = pointsIn(solid).filter((_, at) => !solid.portals.includes(at));
  return cellStructOf(mesh, SLOTS.length, pointsIn(hull), walls);
}
