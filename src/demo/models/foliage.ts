// With no shadows to shape it, foliage is lit as one soft mass: its normals point out from the
// middle of the crown, and its pictures run from shade at the bottom to sun at the top.
import { vec3n } from "wgpu-matrix";
import type { Corner } from "../../authoring/geometry/polygon_mesh.ts";
import type { Point } from "../../space/frame.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { saturate, times, TURN } from "../kit/curves.ts";
import type { Material, Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, type Rgb } from "../kit/rgb.ts";
import { onSphere } from "../kit/shapes.ts";

/** How many sprays, from shaded to sunlit, share a square picture along each side. */
const SPRAYS_ACROSS = 2;

export interface Leaves {
  colors: Rgb[];
  /** For the solid core, which keeps a crown full when its cut-outs thin with distance. */
  mass: Material;
  sprays: Material;
}

/** A round part of a crown. */
export interface Clump {
  at: Point;
  radius: number;
}

/** `colors` run from shade to sun. */
export function addLeaves(catalogue: Catalogue, random: Random, colors: Rgb[]): Leaves {
  const leaf = (painter: Painter, u: number, v: number, light: number, length: number): Painter =>
    painter.dab(u, v, along(colors, light + random.spread(0.13)), {
      length,
      width: 0.6 * length,
      angle: random.range(0, TURN),
    });
  const mass = new Painter(128, random, colors[0]).glaze(colors[2], (_, v) => 1 - v);
  mass.scatter(1500, (u, v) => leaf(mass, u, 0.02 + 0.96 * v, 0.85 - 0.9 * v, 0.02));
  const sprays = new Painter(128, random, colors[1], 0), count = SPRAYS_ACROSS ** 2;
  times(count, (spray) => {
    const [u, v] = sprayCorner(spray, 0.5, 0.5);
    times(130, () => {
      const angle = random.range(0, TURN), reach = 0.2 * random.range() ** 0.6;
      const down = reach * Math.sin(angle);
      leaf(
        sprays,
        u + reach * Math.cos(angle),
        v + down,
        (spray + 0.9) / (count + 0.6) - 0.7 * down,
        0.03,
      );
    });
  });
  return {
    colors,
    mass: catalogue.material(mass),
    sprays: catalogue.material(sprays, { finish: "cutOut" }),
  };
}

function sprayCorner(spray: number, u: number, v: number): [number, number] {
  const column = spray % SPRAYS_ACROSS, row = Math.floor(spray / SPRAYS_ACROSS);
  return [(column + u) / SPRAYS_ACROSS, (row + v) / SPRAYS_ACROSS];
}

/** A quad that is lit alike from both sides. A two-sided polygon would be dark from behind. */
export function addCard(mesh: Mesh, material: Material, corners: Corner[]): void {
  const ids = corners.map((corner) => mesh.vertex(corner));
  mesh.polygon(material, ids).polygon(material, ids.toReversed());
}

/** `sides` is the roundness of each clump's core, and `sprays` the number of cut-outs on it. */
export function addCrown(
  mesh: Mesh,
  random: Random,
  leaves: Leaves,
  clumps: Clump[],
  { sides, sprays }: { sides: number; sprays: number },
): void {
  const bottom = Math.min(...clumps.map(({ at, radius }) => at[2] - radius));
  const top = Math.max(...clumps.map(({ at, radius }) => at[2] + radius));
  const heart = [0, 0, bottom + 0.3 * (top - bottom)];
  const normalAt = (point: Point, outward: Point): Point =>
    vec3n.normalize(vec3n.addScaled(vec3n.normalize(vec3n.sub(point, heart)), outward, 0.6));
  const lightAt = (point: Point, outward: Point): number =>
    saturate(0.65 * (point[2] - bottom) / (top - bottom) + 0.25 * outward[2] + 0.14);
  const rows = Math.ceil(sides * 0.6);

  for (const { at: middle, radius } of clumps) {
    mesh.sheet(leaves.mass, sides, rows, (column, row) => {
      const outward = onSphere(column / sides, row / rows);
      const at = vec3n.addScaled(middle, outward, radius * (sprays > 0 ? 0.92 : 1.15));
      return { at, normal: normalAt(at, outward), uv: [column / sides, 1 - lightAt(at, outward)] };
    });
    times(sprays, (index) => {
      // A golden-angle spiral spreads them evenly, down to a little below the equator.
      const outward = onSphere(
        0.382 * index + middle[0],
        Math.acos(1.6 * (index + 0.5) / sprays - 1) / Math.PI,
      );
      const centre = vec3n.addScaled(middle, outward, 0.93 * radius);
      const facing = vec3n.normalize(outward.map((value) => value + random.spread(0.55)));
      const right = vec3n.normalize(vec3n.cross([0, 0, 1], facing)),
        up = vec3n.cross(facing, right);
      const spray = Math.floor(lightAt(centre, outward) * (SPRAYS_ACROSS ** 2 - 0.01));
      const size = radius * random.range(1.3, 1.7);
      addCard(
        mesh,
        leaves.sprays,
        [[0, 1], [1, 1], [1, 0], [0, 0]].map(([u, v]) => {
          const at = vec3n.addScaled(
            vec3n.addScaled(centre, right, (u - 0.5) * size),
            up,
            (0.5 - v) * size,
          );
          return { at, normal: normalAt(at, outward), uv: sprayCorner(spray, u, v) };
        }),
      );
    });
  }
}
