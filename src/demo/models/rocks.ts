import { vec3n } from "wgpu-matrix";
import type { Point } from "../../space/frame.ts";
import type { Catalogue, Model } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import { Random } from "../kit/random.ts";
import { onSphere } from "../kit/shapes.ts";

export interface Rocks {
  boulders: Model[];
  /** Outcrops the size of houses, which give the mountains an edge that their 24 m cells cannot. */
  crags: Model[];
}

/** A faceted lump with the given radii, sunk to its middle. */
function addLump(mesh: Mesh, random: Random, stone: Material, middle: Point, radii: Point): void {
  const sides = 6;
  const rings = [0.1, 0.42, 0.72, 0.88].map((up, ring) =>
    times(sides, (side) => {
      const outward = onSphere(
        (side + ring / 2 + random.spread(0.2)) / sides,
        up + random.spread(0.03),
      );
      return vec3n.addScaled(middle, vec3n.mul(outward, radii), random.range(0.88, 1.1));
    })
  );
  const peak = vec3n.addScaled(middle, [0, 0, radii[2]], 1.05);
  rings.forEach((ring, index) =>
    times(sides, (side) => {
      const next = (side + 1) % sides, above = rings[index + 1];
      mesh.face(stone, [ring[side], ring[next], above?.[side] ?? peak]);
      if (above) mesh.face(stone, [ring[next], above[next], above[side]]);
    })
  );
}

export function addRocks(catalogue: Catalogue, random: Random): Rocks {
  const picture = new Painter(128, random, 0xB0A698).wash(0x8C8A98, 0.5, 3, 8).wash(
    0xCDBD9E,
    0.5,
    4,
    9,
  )
    .stipple(300, [0x7D7678, 0xBDB3A2, 0x9AA070], { length: 0.03, width: 0.012, opacity: 0.35 });
  const stone = catalogue.material(picture, { repeat: 3 });
  const cluster = (height: number, reach: number, scales: number[]): Model[] => {
    const mesh = new Mesh(), far = new Mesh(), seed = random.range(0, 2 ** 31) | 0;
    // From afar there is only the same big lump.
    for (const level of [mesh, far]) {
      addLump(level, new Random(seed), stone, [0, 0, 0], [1.2, 0.95, height]);
    }
    addLump(mesh, random, stone, [1, random.spread(0.6), -0.1], [0.7, 0.8, 0.6 * height]);
    addLump(mesh, random, stone, [-0.8, random.spread(0.8), -0.1], [0.6, 0.55, 0.45 * height]);
    return catalogue.sizes({
      id: catalogue.degrading([{ mesh, reach: 20 }, { mesh: far, reach }]),
      radius: 1.3,
      hugsGround: true,
    }, scales);
  };
  return {
    boulders: times(2, () => cluster(0.9, 250, [0.6, 1.1, 1.9])).flat(),
    crags: times(2, () => cluster(0.7, 3000, [3.2, 5, 7.5])).flat(),
  };
}
