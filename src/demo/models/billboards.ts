import { DegradeMode } from "../../records/gfx_obj.ts";
import { frameAt, type Vec3 } from "../../space/frame.ts";
import type { Catalogue, MaterialOptions, Part } from "../kit/catalogue.ts";
import { ease, saturate, times } from "../kit/curves.ts";
import { Mesh } from "../kit/mesh.ts";
import { noiseField } from "../kit/noise.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { panel } from "../kit/shapes.ts";

/** Parts for Setups: cards that their degrade tables turn to face the eye. */
export interface Billboards {
  /** The additive glow around a light at a height. */
  halo(z: number, radius: number): Part;
  /** Puffs that rise and drift from a place. */
  smoke(from: Vec3): Part[];
}

export function addBillboards(catalogue: Catalogue, random: Random): Billboards {
  const card = (picture: Painter, finish: MaterialOptions["finish"]): number => {
    const mesh = new Mesh();
    panel(mesh, catalogue.material(picture, { finish, luminosity: 1 }), [0, 0, -1], 2, 2);
    return catalogue.degrading([{ mesh, reach: 400, mode: DegradeMode.FaceEye }]);
  };
  const inward = (u: number, v: number): number => saturate(1 - 2 * Math.hypot(u - 0.5, v - 0.5));
  const billow = noiseField(random, 0.25, 2);
  const glow = card(
    new Painter(64, random, 0x000000).glaze(0xD89440, (u, v) => inward(u, v) ** 2.2),
    "additive",
  );
  const puff = card(
    new Painter(64, random, 0xF4F0EA, 0).glaze(
      0xF4F0EA,
      (u, v) => ease(0, 0.8, inward(u, v)) * (0.3 + 0.1 * billow(u, v)),
    ),
    "blended",
  );
  return {
    halo: (z, radius) => ({ id: glow, frame: frameAt(0, 0, z), scale: radius }),
    smoke: ({ x, y, z }) =>
      times(5, (age) => ({
        id: puff,
        frame: frameAt(
          x + 0.16 * age * age,
          y + random.spread(0.12 * age),
          z + 0.4 + age * (0.8 + 0.1 * age),
        ),
        scale: 0.7 + 0.3 * age,
      })),
  };
}
