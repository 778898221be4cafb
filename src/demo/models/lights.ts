import { DegradeMode } from "../../records/gfx_obj.ts";
import { frameAt } from "../../space/frame.ts";
import type { Model, Part } from "../kit/catalogue.ts";
import { saturate } from "../kit/curves.ts";
import { Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import { box, lathe, panel } from "../kit/shapes.ts";
import type { Workshop } from "./workshop.ts";

/** Gives the part that glows around a light at a height. */
export type Halo = (z: number, radius: number) => Part;

/** An additive card that its degrade table turns to face the eye. */
export function addHalo({ catalogue, random }: Workshop): Halo {
  const picture = new Painter(64, random, 0x000000)
    .glaze(0xD89440, (u, v) => saturate(1 - 2 * Math.hypot(u - 0.5, v - 0.5)) ** 2.2);
  const mesh = new Mesh();
  panel(mesh, catalogue.material(picture, { finish: "additive", luminosity: 1 }), [0, 0, -1], 2, 2);
  const id = catalogue.degrading([{ mesh, reach: 500, mode: DegradeMode.FaceEye }]);
  return (z, radius) => ({ id, frame: frameAt(0, 0, z), scale: radius });
}

export function addLamp(
  { catalogue, materials: { iron, flame, stone } }: Workshop,
  halo: Halo,
): Model {
  const mesh = new Mesh();
  box(mesh, stone, [0, 0, -0.5], [0.5, 0.5, 0.9]);
  lathe(mesh, iron, [[0.12, 0.4], [0.07, 1], [0.06, 3], [0.22, 3.15]], 6);
  lathe(mesh, flame, [[0.18, 3.15], [0.28, 3.65]], 4);
  lathe(mesh, iron, [[0, 3.65], [0.4, 3.65], [0.08, 3.95], [0, 4.15]], 4);
  return { id: catalogue.setup([{ id: catalogue.gfxObj(mesh) }, halo(3.4, 1.5)]), radius: 0.4 };
}
