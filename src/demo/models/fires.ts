import { toVec3 } from "../../authoring/geometry/polygon_mesh.ts";
import { ParticleType } from "../../records/effects.ts";
import { DegradeMode } from "../../records/gfx_obj.ts";
import { frameAt, type Point } from "../../space/frame.ts";
import type { Catalogue, MaterialOptions, Part } from "../kit/catalogue.ts";
import { ease, saturate } from "../kit/curves.ts";
import { addEmitter, addScript } from "../kit/effects.ts";
import { Mesh } from "../kit/mesh.ts";
import { noiseField } from "../kit/noise.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { panel } from "../kit/shapes.ts";

/** Glows, and the emitters of flames and smoke. */
export interface Fires {
  /** A part for a Setup: the glow around a light. */
  halo(at: Point, radius: number): Part;
  /** A Setup that shows nothing but smoke, for the top of a chimney. */
  chimney: number;
  /** ParticleEmitters. */
  emitters: Record<"blaze" | "torch" | "sparks" | "smoke" | "wisps", number>;
}

/** From 1 in the middle of a picture to 0 at its edge. */
const inward = (u: number, v: number): number => saturate(1 - 2 * Math.hypot(u - 0.5, v - 0.5));

/** The same within the outline of a flame, which narrows toward the top. */
const inFlame = (u: number, v: number): number =>
  inward(0.5 + (u - 0.5) / (0.15 + 0.85 * v), v * v);

export function addFires(catalogue: Catalogue, random: Random): Fires {
  // Its degrade table turns a card to face the eye.
  const card = (
    picture: Painter,
    finish: MaterialOptions["finish"],
    radius: number,
    reach = 400,
  ): number => {
    const mesh = new Mesh(), material = catalogue.material(picture, { finish, luminosity: 1 });
    panel(mesh, material, [0, 0, -radius], 2 * radius, 2 * radius);
    return catalogue.degrading([{ mesh, reach, mode: DegradeMode.FaceEye }]);
  };
  const spot = (color: number): Painter =>
    new Painter(32, random, color, 0).glaze(color, (u, v) => inward(u, v) ** 1.6);
  const glow = card(
    new Painter(64, random, 0x000000).glaze(0xB87430, (u, v) => inward(u, v) ** 2.6),
    "additive",
    1,
  );
  const flame = card(
    new Painter(64, random, 0xF05A14, 0).glaze(0xF05A14, (u, v) => ease(0, 0.45, inFlame(u, v)))
      .glaze(0xFFB840, (u, v) => ease(0.3, 0.9, inFlame(u, v))),
    "glowing",
    0.3,
  );

  // Smoke takes the light of the hour, as the ground does.
  const billow = noiseField(random, 0.25, 2), puff = new Mesh();
  const haze = new Painter(64, random, 0xF4F0EA, 0)
    .glaze(0xF4F0EA, (u, v) => ease(0, 0.8, inward(u, v)) * (0.5 + 0.16 * billow(u, v)));
  puff.sheet(catalogue.material(haze, { finish: "blended" }), 1, 1, (column, row) => (
    { at: [2 * column - 1, 0, 2 * row - 1], normal: [0, 0, 1], uv: [column, 1 - row] }
  ));
  const smoke = addEmitter(
    catalogue,
    catalogue.degrading([{ mesh: puff, reach: 400, mode: DegradeMode.FaceEye }]),
    {
      birthrate: 0.55,
      lifespan: 7,
      a: toVec3([0.1, 0, 1.15]),
      b: toVec3([0.2, 0.05, -0.08]),
      startScale: 0.5,
      finalScale: 2.6,
      scaleRand: 0.15,
    },
  );
  const burning = (size: number, birthrate: number): number =>
    addEmitter(catalogue, flame, {
      birthrate,
      lifespan: 0.7,
      maxOffset: 0.16 * size - 0.08,
      a: toVec3([0, 0, 0.35 * size]),
      b: toVec3([0, 0, 0.5 * size]),
      startScale: size,
      finalScale: 0.4 * size,
      scaleRand: 0.1 * size,
      startTrans: 0.1,
    });

  // A degrade table with no reach hides it, as it does the game's own markers.
  const marker = catalogue.degrading([{ mesh: puff, reach: 0 }]);
  return {
    halo: ([x, y, z], radius) => ({ id: glow, frame: frameAt(x, y, z), scale: radius }),
    chimney: catalogue.setup([{ id: marker }], {
      script: addScript(catalogue, [[smoke, [0, 0, 0.2]]]),
    }),
    emitters: {
      smoke,
      blaze: burning(2, 0.06),
      torch: burning(0.8, 0.11),
      sparks: addEmitter(catalogue, card(spot(0xFFC060), "glowing", 0.05, 60), {
        particleType: ParticleType.Swarm,
        birthrate: 0.2,
        lifespan: 2,
        maxOffset: 0.3,
        a: toVec3([0, 0, 1.2]),
        b: toVec3([3, 2, 0]),
        c: toVec3([0.15, 0.15, 0]),
      }),
      wisps: addEmitter(catalogue, card(spot(0x80E8FF), "glowing", 0.14), {
        particleType: ParticleType.Swarm,
        birthrate: 0.12,
        lifespan: 5,
        maxOffset: 0.4,
        a: toVec3([0, 0, 0.75]),
        b: toVec3([1.6, 1.6, 0]),
        c: toVec3([1.5, 1.5, 0]),
        finalScale: 0.5,
      }),
    },
  };
}
