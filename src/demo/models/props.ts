import type { Model } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import { type Rgb, tone } from "../kit/rgb.ts";
import { beam, box, lathe } from "../kit/shapes.ts";
import { addRoof } from "./houses.ts";
import type { Workshop } from "./workshop.ts";

/** A fence runs this far along y from its origin. */
export const FENCE_LENGTH = 3;

export interface Props {
  well: Model;
  lamp: Model;
  stalls: Model[];
  /** Barrels, crates and a cart. */
  clutter: Model[];
  fence: Model;
  haystack: Model;
}

function addWell(
  mesh: Mesh,
  { catalogue, materials: { stone, timber, iron, roofs } }: Workshop,
): void {
  lathe(mesh, stone, [[2.3, -0.6], [2.3, 0.2], [1.4, 0.2]], 12);
  lathe(mesh, stone, [[1.4, 0.2], [1.4, 1.1], [1.35, 1.2], [1, 1.2], [1, 0.5]], 12);
  lathe(mesh, catalogue.material(0x3F8CA0), [[1, 0.6], [0, 0.6]], 12);
  for (const x of [-1.2, 1.2]) box(mesh, timber, [x, 0, 1], [0.2, 0.2, 2.4]);
  beam(mesh, timber, [-1.5, 0, 2.2], [1.5, 0, 2.2], 0.18);
  beam(mesh, iron, [0, 0, 0.6], [0, 0, 2.2], 0.04);
  mesh.posed({ at: [0, 0, 2.9] }, () => addRoof(mesh, roofs.tile, timber, [2, 1.6, 1]));
}

function addLamp({ catalogue, fires, materials: { stone } }: Workshop): Model {
  const iron = catalogue.material(0x34404A),
    flame = catalogue.material(0xFFE6A8, { luminosity: 1 });
  const mesh = new Mesh();
  box(mesh, stone, [0, 0, -0.5], [0.5, 0.5, 0.9]);
  lathe(mesh, iron, [[0.12, 0.4], [0.07, 1], [0.06, 3], [0.22, 3.15]], 6);
  lathe(mesh, flame, [[0.18, 3.15], [0.28, 3.65]], 4);
  lathe(mesh, iron, [[0, 3.65], [0.4, 3.65], [0.08, 3.95], [0, 4.15]], 4);
  const parts = [{ id: catalogue.gfxObj(mesh) }, fires.halo([0, 0, 3.4], 1.5)];
  return { id: catalogue.setup(parts), radius: 0.4, glow: 10 };
}

function addStall(mesh: Mesh, { catalogue, random, materials }: Workshop, color: Rgb): void {
  const stripes = new Painter(32, random, 0xFBF0D8).block(0, 0, 0.5, 1, color);
  const awning = catalogue.material(stripes, { repeat: 1, twoSided: true });
  for (const turn of [0, 180]) {
    mesh.posed({ turn }, () => {
      mesh.face(awning, [[-2, -1.6, 2.3], [2, -1.6, 2.3], [2, 0, 3.1], [-2, 0, 3.1]])
        .face(awning, [[-2, -1.6, 2], [2, -1.6, 2], [2, -1.6, 2.3], [-2, -1.6, 2.3]]);
      for (const x of [-1.8, 1.8]) box(mesh, materials.timber, [x, -1.3, -0.4], [0.13, 0.13, 2.8]);
    });
  }
  box(mesh, materials.planks, [0, -0.9, -0.4], [3.5, 1, 1.3]);
  [0xD8482F, 0xEDB93C, 0x7FAE45].forEach((fruit, i) => {
    const heap = new Painter(32, random, tone(fruit, -0.4))
      .stipple(60, [fruit, tone(fruit, 0.25)], { length: 0.09 });
    box(mesh, catalogue.material(heap), [1.1 * (i - 1), -0.9, 0.9], [0.9, 0.75, 0.2]);
  });
}

function addBarrel(mesh: Mesh, staves: Material, x: number, y: number): void {
  const outline = [[0.36, -0.2], [0.48, 0.3], [0.48, 0.7], [0.38, 1.1], [0, 1.08]];
  mesh.posed({ at: [x, y, 0] }, () => lathe(mesh, staves, outline, 8));
}

function addCart(mesh: Mesh, { materials: { planks, timber, roofs } }: Workshop): void {
  mesh.posed({ at: [0, 0, 0.7], tilt: 12 }, () => {
    box(mesh, planks, [0, 0, 0], [1.5, 2.4, 0.6]);
    box(mesh, roofs.thatch, [0, 0, 0.6], [1.3, 2.1, 0.35]);
    for (const x of [-0.6, 0.6]) beam(mesh, timber, [x, -1, 0], [x, -3, 0], 0.1);
  });
  for (const x of [-0.95, 0.8]) {
    const wheel = [[0, 0], [0.65, 0], [0.65, 0.15], [0, 0.15]];
    mesh.posed({ at: [x, 0, 0.62], roll: 90 }, () => lathe(mesh, timber, wheel));
  }
}

export function addProps(workshop: Workshop): Props {
  const { catalogue, random, materials: { planks, timber, roofs } } = workshop;
  const model = (radius: number, height: number, draw: (mesh: Mesh) => void): Model => {
    const mesh = new Mesh();
    draw(mesh);
    const shade = height > 0 ? { width: 1.7 * radius, depth: 1.7 * radius, height } : undefined;
    return { id: catalogue.gfxObj(mesh), radius, shade, hugsGround: true };
  };
  const hooped = new Painter(64, random, 0xA8763F).wash(0x6E4A2A, 0.7, 20, 1);
  const staves = catalogue.material(
    hooped.block(0, 0.34, 1, 0.05, 0x403840).block(0, 0.72, 1, 0.05, 0x403840),
  );
  return {
    lamp: addLamp(workshop),
    well: model(2.4, 2, (mesh) => addWell(mesh, workshop)),
    stalls: [0xC8453A, 0x3B7FA6, 0xE0A430, 0x4E8F58].map((color) =>
      model(2.2, 2, (mesh) => addStall(mesh, workshop, color))
    ),
    clutter: [
      model(0.6, 1, (mesh) => addBarrel(mesh, staves, 0, 0)),
      model(
        1.1,
        1,
        (mesh) => times(3, (i) => addBarrel(mesh, staves, (i - 1) / 2, i % 2 * 0.85 - 0.3)),
      ),
      model(1.2, 1, (mesh) => {
        for (const x of [-0.55, 0.55]) box(mesh, planks, [x, 0, -0.2], [1, 1, 1.1]);
        mesh.posed({ turn: 25 }, () => box(mesh, planks, [0, 0, 0.9], [0.8, 0.8, 0.8]));
      }),
      model(1.8, 1, (mesh) => addCart(mesh, workshop)),
    ],
    fence: model(0.3, 0, (mesh) => {
      box(mesh, timber, [0, 0, -0.4], [0.2, 0.2, 1.65]);
      for (const z of [0.5, 1]) beam(mesh, planks, [0, 0, z], [0, FENCE_LENGTH, z], 0.13);
    }),
    haystack: model(2, 2.5, (mesh) => {
      lathe(mesh, roofs.thatch, [[1.6, -0.5], [1.9, 0.9], [1.5, 2.1], [0.6, 3], [0, 3.3]]);
      box(mesh, timber, [0, 0, 3], [0.12, 0.12, 1]);
    }),
  };
}
