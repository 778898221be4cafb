import { vec3n } from "wgpu-matrix";
import type { Point } from "../../space/frame.ts";
import { DEGREE, TURN } from "./curves.ts";
import type { Material, Mesh } from "./mesh.ts";

/** An upright rectangle that faces -y, with the middle of its bottom edge at the point. */
export function panel(
  mesh: Mesh,
  material: Material,
  [x, y, z]: Point,
  width: number,
  height: number,
): void {
  const left = x - width / 2, right = x + width / 2, top = z + height;
  mesh.face(material, [[left, y, z], [right, y, z], [right, y, top], [left, y, top]]);
}

/** Calls `draw` for each side of a rectangle, posed so that the side lies along x and faces -y. */
export function eachSide(
  mesh: Mesh,
  width: number,
  depth: number,
  draw: (length: number, side: number) => void,
): void {
  const middles = [[0, -depth / 2, 0], [width / 2, 0, 0], [0, depth / 2, 0], [-width / 2, 0, 0]];
  middles.forEach((at, side) =>
    mesh.posed({ at, turn: 90 * side }, () => draw(side % 2 ? depth : width, side))
  );
}

/** A box with the middle of its base at `at`. */
export function box(
  mesh: Mesh,
  material: Material,
  at: Point,
  [width, depth, height]: Point,
): void {
  const x = width / 2, y = depth / 2;
  mesh.posed({ at }, () => {
    eachSide(mesh, width, depth, (length) => panel(mesh, material, [0, 0, 0], length, height));
    mesh.face(material, [[-x, -y, height], [x, -y, height], [x, y, height], [-x, y, height]]);
    mesh.face(material, [[-x, y, 0], [x, y, 0], [x, -y, 0], [-x, -y, 0]]);
  });
}

/** Calls `draw` posed at `from`, with its z axis toward `to`. */
export function between(mesh: Mesh, from: Point, to: Point, draw: (length: number) => void): void {
  const [x, y, z] = vec3n.sub(to, from);
  const turn = Math.atan2(x, -y) / DEGREE, tilt = Math.atan2(Math.hypot(x, y), z) / DEGREE;
  mesh.posed({ at: from, turn, tilt }, () => draw(Math.hypot(x, y, z)));
}

/** A square timber. */
export function beam(mesh: Mesh, material: Material, from: Point, to: Point, side: number): void {
  between(mesh, from, to, (length) => box(mesh, material, [0, 0, 0], [side, side, length]));
}

/** Turns an outline of (radius, z) pairs, listed from the bottom up, about the z axis. */
export function lathe(mesh: Mesh, material: Material, outline: number[][], sides = 10): void {
  const distances = [0];
  for (let i = 1; i < outline.length; i++) {
    const [[r0, z0], [r1, z1]] = [outline[i - 1], outline[i]];
    distances.push(distances[i - 1] + Math.hypot(r1 - r0, z1 - z0));
  }
  const girth = TURN * Math.max(...outline.map(([radius]) => radius));
  const laps = material.repeat ? Math.ceil(girth / material.repeat) : 1;
  const span = material.repeat ?? distances.at(-1)!;
  mesh.sheet(material, sides, outline.length - 1, (column, row) => {
    const cos = Math.cos(TURN * column / sides), sin = Math.sin(TURN * column / sides);
    const [radius, z] = outline[row];
    const [r0, z0] = outline[row - 1] ?? outline[row], [r1, z1] = outline[row + 1] ?? outline[row];
    return {
      at: [radius * cos, radius * sin, z],
      normal: vec3n.normalize([(z1 - z0) * cos, (z1 - z0) * sin, r0 - r1]),
      uv: [laps * column / sides, 1 - distances[row] / span],
    };
  });
}

/** The point of a unit sphere a share of the way `around` it and `up` from its lower pole. */
export function onSphere(around: number, up: number): Point {
  const radius = Math.sin(Math.PI * up);
  return [
    radius * Math.cos(TURN * around),
    radius * Math.sin(TURN * around),
    -Math.cos(Math.PI * up),
  ];
}
