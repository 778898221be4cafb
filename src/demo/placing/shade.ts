// The game draws no shadows, and without any, things seem to hover. These are soft enough to pass
// at any hour, though they lean away from the midday sun.
import { ringDistance } from "../../space/landblocks.ts";
import { MIDDAY_SUN } from "../art/daylight.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { ease } from "../kit/curves.ts";
import type { Material } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { HOME, landblockOver } from "../land/grid.ts";
import type { Drapes } from "./drapes.ts";
import { offset, type Site } from "./site.ts";

/** Beyond these rings only buildings have shade; the dark forest floor stands in for the trees'. */
const SHADED_RINGS = 2;
const LIFT = 0.2, POOL_LIFT = 0.05;

export function castShade(site: Site, drapes: Drapes, catalogue: Catalogue, random: Random): void {
  const blot = (power: number, core: number): Material => {
    const distance = (u: number, v: number): number =>
      (Math.abs(2 * u - 1) ** power + Math.abs(2 * v - 1) ** power) ** (1 / power);
    const picture = new Painter(64, random, 0x14203C, 0)
      .glaze(0x14203C, (u, v) => 0.42 * ease(0.97, core, distance(u, v)));
    return catalogue.material(picture, { finish: "blended" });
  };
  const round = blot(2, 0.45), square = blot(6, 0.65);
  // Nor does a lamp light anything outdoors. Its pool is faint, so as to pass by day.
  const warmth = new Painter(64, random, 0x000000).glaze(
    0x482404,
    (u, v) => ease(0.5, 0, Math.hypot(u - 0.5, v - 0.5)) ** 1.5,
  );
  const pool = catalogue.material(warmth, { finish: "additive", luminosity: 1 });
  for (const { model: { glow }, at } of site.placed) {
    if (glow) drapes.add(pool, { at, heading: 0, width: glow, depth: glow }, POOL_LIFT);
  }
  const things = [...site.placed.map((thing) => ({ ...thing, scale: 1 })), ...site.grown];
  for (const { model: { shade }, at, heading = 0, isBuilding, scale } of things) {
    if (!shade || (!isBuilding && ringDistance(landblockOver(...at), HOME) > SHADED_RINGS)) {
      continue;
    }
    const length = 0.7 * scale * shade.height;
    drapes.add(shade.isSquare ? square : round, {
      at: offset(at, MIDDAY_SUN.heading, -length / 2),
      heading,
      width: 1.15 * scale * shade.width + 0.7 * length,
      depth: 1.15 * scale * shade.depth + 0.7 * length,
    }, LIFT);
  }
}
