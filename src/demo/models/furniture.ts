import { times } from "../kit/curves.ts";
import { Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Rgb } from "../kit/rgb.ts";
import { box, lathe, panel } from "../kit/shapes.ts";
import type { Workshop } from "./workshop.ts";

export const TABLE_HEIGHT = 0.8;

/** GfxObjs for rooms. Those that stand against a wall have it behind their origin. */
export type Furniture = Record<
  "table" | "counter" | "shelves" | "fireplace" | "rug" | "banner" | "casks",
  number
>;

function weave({ random }: Workshop, ground: Rgb, thread: Rgb): Painter {
  const painter = new Painter(128, random, ground).block(0.05, 0.05, 0.9, 0.9, thread).block(
    0.08,
    0.08,
    0.84,
    0.84,
    ground,
  );
  const diamond = (u: number, v: number): number => Math.abs(u - 0.5) + Math.abs(v - 0.5);
  return painter.glaze(
    thread,
    (u, v) => Number(diamond(u, v) < 0.36 && diamond(u, v) % 0.14 < 0.06),
  )
    .wash(0x301820, 0.25, 24);
}

export function addFurniture(workshop: Workshop): Furniture {
  const { catalogue, random, materials: { planks, timber, stone, iron } } = workshop;
  const glazes = [0x4E8F58, 0x9C3F34, 0xD8C8A0, 0x3F6F96].map((color) => catalogue.material(color));
  const make = (draw: (mesh: Mesh) => void): number => {
    const mesh = new Mesh();
    draw(mesh);
    return catalogue.gfxObj(mesh);
  };
  const crockery = (mesh: Mesh, x: number, y: number, z: number): Mesh =>
    mesh.posed({ at: [x, y, z] }, () =>
      lathe(
        mesh,
        random.pick(glazes),
        random.pick([
          [[0.07, 0], [0.07, 0.18], [0.025, 0.25], [0.025, 0.34], [0, 0.34]],
          [[0.06, 0], [0.07, 0.15], [0, 0.12]],
          [[0.07, 0], [0.12, 0.12], [0.06, 0.24], [0.08, 0.28], [0, 0.25]],
        ]),
        7,
      ));
  const trestle = (mesh: Mesh, y: number, depth: number, height: number): void => {
    box(mesh, planks, [0, y, height - 0.08], [2.2, depth, 0.08]);
    for (const x of [-0.8, 0.8]) box(mesh, timber, [x, y, 0], [0.1, 0.7 * depth, height - 0.08]);
  };
  return {
    table: make((mesh) => {
      trestle(mesh, 0, 0.95, TABLE_HEIGHT);
      for (const y of [-0.85, 0.85]) trestle(mesh, y, 0.36, 0.46);
      for (const x of [-0.8, -0.45, 0.5, 0.8]) crockery(mesh, x, random.spread(0.3), TABLE_HEIGHT);
    }),
    counter: make((mesh) => {
      box(mesh, planks, [0, 0, 0], [3.6, 0.55, 1]);
      box(mesh, timber, [0, 0, 1], [3.8, 0.75, 0.08]);
      for (const x of [-1.4, -1.1, 0.9]) crockery(mesh, x, random.spread(0.2), 1.08);
    }),
    shelves: make((mesh) => {
      for (const x of [-1.5, 1.5]) box(mesh, timber, [x, -0.18, 0], [0.08, 0.36, 2.5]);
      for (const z of [0.9, 1.45, 2]) {
        box(mesh, planks, [0, -0.18, z - 0.06], [3, 0.34, 0.06]);
        times(8, (at) => crockery(mesh, 0.35 * (at - 3.5) + random.spread(0.06), -0.18, z));
      }
    }),
    fireplace: make((mesh) => {
      box(mesh, stone, [0, -0.75, 0], [3, 1.5, 0.1]);
      for (const x of [-1.1, 1.1]) box(mesh, stone, [x, -0.45, 0], [0.45, 0.9, 1.6]);
      panel(mesh, iron, [0, -0.03, 0], 1.8, 1.6);
      box(mesh, timber, [0, -0.52, 1.6], [2.9, 1.04, 0.2]);
      box(mesh, stone, [0, -0.38, 1.8], [2.1, 0.76, 1.6]);
      for (const x of [-1.2, -0.5, 0.8]) crockery(mesh, x, -0.9, 1.8);
    }),
    rug: make((mesh) =>
      mesh.face(catalogue.material(weave(workshop, 0x8C2F34, 0xD8A850)), [
        [-1.6, -1.1, 0.02],
        [1.6, -1.1, 0.02],
        [1.6, 1.1, 0.02],
        [-1.6, 1.1, 0.02],
      ])
    ),
    banner: make((mesh) => {
      panel(
        mesh,
        catalogue.material(weave(workshop, 0x2F5490, 0xE0C070)),
        [0, -0.06, -2.2],
        1.2,
        2.2,
      );
      box(mesh, timber, [0, -0.06, 0], [1.5, 0.08, 0.08]);
    }),
    casks: make((mesh) => {
      for (const [x, z] of [[-1.2, 0.62], [0, 0.62], [1.2, 0.62], [-0.6, 1.62], [0.6, 1.62]]) {
        mesh.posed({ at: [x, 0, z], tilt: 90 }, () => {
          lathe(mesh, planks, [[0.48, 0], [0.59, 0.45], [0.59, 0.85], [0.48, 1.3]], 12);
          lathe(mesh, iron, [[0.54, 1.14], [0.5, 1.31], [0.44, 1.31]], 12);
          lathe(mesh, timber, [[0.44, 1.28], [0, 1.28]], 12);
          box(mesh, iron, [0, -0.25, 1.28], [0.06, 0.06, 0.16]);
        });
      }
    }),
  };
}
