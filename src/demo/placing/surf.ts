import { CELL_SIZE } from "../../space/landblocks.ts";
import { fromCorner, type Outline } from "../art/masks.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { ease, times } from "../kit/curves.ts";
import type { Material } from "../kit/mesh.ts";
import { noiseField } from "../kit/noise.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { REACH } from "../land/grid.ts";
import type { Land } from "../land/land.ts";
import type { Drapes } from "./drapes.ts";

const SIZE = 256, LIFT = 0.05;

/** A cell's corners, clockwise from the north-west. */
const CORNERS = [[0, 1], [1, 1], [1, 0], [0, 0]];

/** Wet sand, a wave and its foam. `seaward` is 0 at the waterline, in cells. */
function paintSurf(random: Random, seaward: Outline): Painter {
  const wander = noiseField(random, 0.22, 2), lace = noiseField(random, 0.022, 1);
  const depths = new Float32Array(SIZE * SIZE).map((_, at) => {
    const u = (at % SIZE + 0.5) / SIZE, v = (Math.floor(at / SIZE) + 0.5) / SIZE;
    return seaward(u, v) + 0.05 * wander(u, v) * ease(0, 0.2, Math.min(u, 1 - u, v, 1 - v));
  });
  const depthAt = (u: number, v: number): number => depths[(v * SIZE | 0) * SIZE + (u * SIZE | 0)];
  const band = (from: number, to: number) => (u: number, v: number): number =>
    ease(to, from, depthAt(u, v)) * ease(from - 0.004, from + 0.004, depthAt(u, v));
  const foam = (from: number, to: number, strength: number) => {
    const within = band(from, to);
    return (u: number, v: number): number => {
      const cover = within(u, v);
      return cover &&
        strength * ease(0.1, 0.8, cover + 0.9 * lace(u, v) * (1 - cover) * ease(0, 0.2, cover));
    };
  };
  return new Painter(SIZE, random, 0xDCC490, 0)
    .glaze(0xDCC490, (u, v) => ease(-0.22, -0.06, depthAt(u, v)) * ease(0.02, 0, depthAt(u, v)))
    .glaze(0x9CD6C0, band(0, 0.36))
    .glaze(0xFFFFFF, foam(0, 0.075, 0.9))
    .glaze(0xF0FFF8, foam(0.15, 0.19, 0.5));
}

/** Gives the sea an edge, which the soft masks that all kinds of ground share cannot. */
export function laySurf(land: Land, drapes: Drapes, catalogue: Catalogue, random: Random): void {
  const add = (seaward: Outline): Material =>
    catalogue.material(paintSurf(random, seaward), { finish: "blended" });
  const inlet = add((u, v) => 0.5 - fromCorner(u, v));
  const point = add((u, v) => fromCorner(u, v) - 0.5);
  const strand = add((_, v) => 0.5 - v);
  for (let i = -REACH; i < REACH; i++) {
    for (let j = -REACH; j < REACH; j++) {
      const isWet = CORNERS.map(([di, dj]) => land.heights.get(i + di, j + dj) === 0);
      if (isWet.every((wet) => wet === isWet[0])) continue;
      times(4, (turns) => {
        const [corner, next, opposite, last] = times(4, (step) => isWet[(turns + step) % 4]);
        const material = corner && !next && !last
          ? inlet
          : corner && next && !opposite && !last
          ? strand
          : !corner && next && opposite && last
          ? point
          : undefined;
        const at = [(i + 0.5) * CELL_SIZE, (j + 0.5) * CELL_SIZE] as const;
        // A hair less than the cell, so that rounding leaves no slivers in its neighbours.
        const side = CELL_SIZE - 1e-6;
        if (material) {
          drapes.add(material, { at, heading: 90 * turns, width: side, depth: side }, LIFT);
        }
      });
    }
  }
}
