import type { Catalogue, Model } from "../kit/catalogue.ts";
import { Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { box, lathe } from "../kit/shapes.ts";

/** One that grazes and one that looks up. */
export function addSheep(catalogue: Catalogue, random: Random): Model[] {
  const curls = new Painter(32, random, 0xF6EEDA).stipple(50, [0xFFFCF0, 0xE2D6BC], {
    length: 0.07,
  });
  const wool = catalogue.material(curls), hide = catalogue.material(0x4A3C3A);
  return [150, 100].map((tilt) => {
    const mesh = new Mesh();
    const body = [[0, -0.75], [0.36, -0.62], [0.48, -0.25], [0.48, 0.25], [0.38, 0.6], [0, 0.75]];
    mesh.posed({ at: [0, 0, 0.8], tilt: 90 }, () => lathe(mesh, wool, body, 8));
    mesh.posed({ at: [0, -0.62, 1.5 - tilt / 200], tilt }, () => {
      lathe(mesh, hide, [[0, -0.1], [0.19, 0.1], [0.11, 0.5], [0, 0.54]], 6);
      box(mesh, hide, [0, 0.08, 0.08], [0.62, 0.05, 0.1]);
    });
    for (const x of [-0.22, 0.22]) {
      for (const y of [-0.4, 0.4]) box(mesh, hide, [x, y, -0.15], [0.11, 0.11, 0.65]);
    }
    return {
      id: catalogue.gfxObj(mesh),
      radius: 0.9,
      hugsGround: true,
      shade: { width: 1.1, depth: 1.7, height: 1 },
    };
  });
}
