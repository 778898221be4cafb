// The Setups that only content puts in the world: doors, portals, rats and what people hold.
import { ClothingTable } from "../../records/appearance.ts";
import { ParticleType } from "../../records/effects.ts";
import { DegradeMode } from "../../records/gfx_obj.ts";
import type { Frame } from "../../space/frame.ts";
import type { Behaviour, Catalogue } from "../kit/catalogue.ts";
import { ease, saturate, times, TURN } from "../kit/curves.ts";
import { addEmitter, addScript, lightAt } from "../kit/effects.ts";
import { toVec3 } from "../../authoring/geometry/polygon_mesh.ts";
import { Mesh, toFrame } from "../kit/mesh.ts";
import { addMotionTable, Motion } from "../kit/motions.ts";
import { Painter } from "../kit/painter.ts";
import { beam, between, box, lathe, panel } from "../kit/shapes.ts";
import type { Workshop } from "../models/workshop.ts";
import type { Dyes } from "./dyes.ts";

/** It fits the inn's doorway. */
export const DOOR = { width: 1.8, height: 2.6 } as const;

/** A Setup, with the other records that its weenie names. */
export interface Thing {
  setup: number;
  motionTable?: number;
  clothingBase?: number;
}

export type Things = Record<
  | "door"
  | "portal"
  | "lifestone"
  | "lamp"
  | "rat"
  | "marker"
  | "staff"
  | "tankard"
  | "spear"
  | "shield"
  | "bundle",
  Thing
>;

function gfxObjOf(catalogue: Catalogue, draw: (mesh: Mesh) => void): number {
  const mesh = new Mesh();
  draw(mesh);
  return catalogue.gfxObj(mesh);
}

function addDoor({ catalogue, materials: { planks, iron } }: Workshop): Thing {
  const { width, height } = DOOR;
  const leaf = gfxObjOf(catalogue, (mesh) => {
    box(mesh, planks, [width / 2, 0, 0], [width, 0.1, height]);
    for (const z of [0.45, height - 0.6]) box(mesh, iron, [0.7, 0, z], [1.4, 0.14, 0.1]);
    box(mesh, iron, [width - 0.2, 0, 1.1], [0.07, 0.24, 0.2]);
  });
  const pose = (turn: number): Frame[] => [toFrame({ at: [-width / 2, 0, 0], turn })];
  const swing = catalogue.animation(21, (share) => pose(105 * share));
  const [shut, open] = [0, 100].map((turn) => catalogue.animation(1, () => pose(turn)));
  return {
    setup: catalogue.setup([{ id: leaf, frame: pose(0)[0] }]),
    motionTable: addMotionTable(
      catalogue,
      [[Motion.Off, shut, 0], [Motion.On, open, 0]],
      Motion.Off,
      [[Motion.Off, Motion.On, swing, 30], [Motion.On, Motion.Off, swing, -30]],
    ),
  };
}

function addPortal({ catalogue, random }: Workshop): Thing {
  const card = (radius: number, opacityAt: (out: number, angle: number) => number): Mesh => {
    const polar = (u: number, v: number): number =>
      opacityAt(2 * Math.hypot(u - 0.5, v - 0.5), Math.atan2(v - 0.5, u - 0.5));
    const picture = new Painter(64, random, 0x7A30E8, 0).glaze(0x7A30E8, polar)
      .glaze(0xE8C8FF, (u, v) => ease(0.75, 1.2, polar(u, v)));
    const mesh = new Mesh();
    const material = catalogue.material(picture, {
      finish: "blended",
      luminosity: 1,
      twoSided: true,
    });
    panel(mesh, material, [0, 0, -radius], 2 * radius, 2 * radius);
    return mesh;
  };
  const swirl = catalogue.gfxObj(
    card(
      1.4,
      (out, angle) =>
        ease(1, 0.6, out) * (1.1 - 0.5 * out + 0.3 * out * Math.sin(3 * angle + 9 * out)),
    ),
  );
  const mote = catalogue.degrading([
    { mesh: card(0.09, (out) => 1.3 * saturate(1 - out)), reach: 100, mode: DegradeMode.FaceEye },
  ]);
  const motes = addEmitter(catalogue, mote, {
    particleType: ParticleType.Swarm,
    birthrate: 0.06,
    lifespan: 3,
    maxOffset: 0.3,
    a: toVec3([0, 0, 1]),
    b: toVec3([3, 3, 0]),
    c: toVec3([1.3, 1.3, 0]),
  });
  const pose = (share: number): Frame[] =>
    [0, 90].map((turn) => toFrame({ at: [0, 0, 1.5], turn, roll: 360 * share }));
  return {
    setup: catalogue.setup(pose(0).map((frame) => ({ id: swirl, frame })), {
      animation: catalogue.animation(120, pose),
      script: addScript(catalogue, [[motes, [0, 0, 0.1]]]),
      light: lightAt([0, 0, 1.5], 0x9A50FF, 6, 5),
    }),
  };
}

function addLifestone({ catalogue, materials: { pillar } }: Workshop): Thing {
  const facets = [0x2858D0, 0x4C90F0, 0x90C8FF].map((color) =>
    catalogue.material(color, { luminosity: 0.7 })
  );
  const base = gfxObjOf(catalogue, (mesh) => {
    lathe(mesh, pillar, [[0.95, -0.3], [0.85, 0.2], [0, 0.25]], 6);
    times(3, (claw) =>
      mesh.posed({ turn: 120 * claw }, () => {
        beam(mesh, pillar, [0.5, 0, 0.1], [0.8, 0, 0.9], 0.24);
        beam(mesh, pillar, [0.8, 0, 0.8], [0.65, 0, 1.45], 0.16);
      }));
  });
  const gem = gfxObjOf(catalogue, (mesh) =>
    times(6, (side) => {
      const [a, b] = [side, side + 1].map((
        at,
      ) => [Math.cos(TURN * at / 6) * 0.42, Math.sin(TURN * at / 6) * 0.42, 0]);
      mesh.face(facets[side % 3], [a, b, [0, 0, 1]]).face(facets[(side + 1) % 3], [b, a, [
        0,
        0,
        -0.9,
      ]]);
    }));
  const pose = (share: number): Frame[] =>
    [{}, { at: [0, 0, 1.5 + 0.06 * Math.sin(2 * TURN * share)], turn: 360 * share }].map(toFrame);
  return {
    setup: catalogue.setup(pose(0).map((frame, part) => ({ id: part ? gem : base, frame }))),
    motionTable: addMotionTable(catalogue, [[Motion.Ready, catalogue.animation(120, pose), 15]]),
  };
}

function addRat(
  catalogue: Catalogue,
  dyes: Dyes,
  furDyes: ClothingTable["clothingSubPalEffects"],
): Thing {
  const fur = dyes.streaked("fur", 0.05),
    [pink, dark] = [0xD89890, 0x201820].map((color) => catalogue.material(color));
  const along = (mesh: Mesh, draw: () => void): unknown => mesh.posed({ tilt: -90 }, draw);
  const body = gfxObjOf(catalogue, (mesh) => {
    along(
      mesh,
      () => lathe(mesh, fur, [[0, -0.3], [0.13, -0.22], [0.15, -0.05], [0.09, 0.2], [0, 0.24]]),
    );
    for (const x of [-0.08, 0.08]) {
      for (const y of [-0.14, 0.13]) box(mesh, pink, [x, y, -0.17], [0.035, 0.07, 0.12]);
    }
  });
  const head = gfxObjOf(catalogue, (mesh) => {
    along(mesh, () => lathe(mesh, fur, [[0, -0.05], [0.085, 0.02], [0.02, 0.2], [0, 0.2]]));
    box(mesh, pink, [0, 0.2, -0.015], [0.03, 0.03, 0.03]);
    for (const side of [-1, 1]) {
      box(mesh, pink, [0.06 * side, 0.01, 0.05], [0.055, 0.015, 0.07]);
      box(mesh, dark, [0.045 * side, 0.1, 0.02], [0.02, 0.02, 0.02]);
    }
  });
  const tail = gfxObjOf(
    catalogue,
    (mesh) =>
      between(
        mesh,
        [0, 0, 0],
        [0, -0.5, -0.12],
        (length) => lathe(mesh, pink, [[0.022, 0], [0, length]], 5),
      ),
  );
  const pose = (share: number): Frame[] =>
    [
      { at: [0, 0, 0.17] },
      {
        at: [0, 0.19, 0.19],
        turn: 20 * Math.sin(TURN * share),
        tilt: 8 * Math.sin(3 * TURN * share),
      },
      { at: [0, -0.27, 0.16], turn: 25 * Math.cos(TURN * share) },
    ].map(toFrame);
  const setup = catalogue.setup(
    pose(0).map((frame, part) => ({ id: [body, head, tail][part], frame })),
  );
  return {
    setup,
    motionTable: addMotionTable(catalogue, [[Motion.Ready, catalogue.animation(36, pose), 15]]),
    clothingBase: catalogue.add(ClothingTable, (id) => ({
      id,
      clothingBaseEffects: new Map([[setup, { cloObjectEffects: [] }]]),
      clothingSubPalEffects: furDyes,
    })),
  };
}

export function addThings(
  workshop: Workshop,
  dyes: Dyes,
  furDyes: ClothingTable["clothingSubPalEffects"],
): Things {
  const { catalogue, materials: { timber, iron, red, flame }, fires } = workshop;
  const [steel, linen] = [0xB8C0C8, 0xDDD2B8].map((color) => catalogue.material(color));
  const plain = (draw: (mesh: Mesh) => void, behaviour?: Behaviour): Thing => (
    { setup: catalogue.setup([{ id: gfxObjOf(catalogue, draw) }], behaviour) }
  );
  const shaft = (mesh: Mesh, top: number): void =>
    lathe(mesh, timber, [[0, -1], [0.018, -1], [0.02, top]], 6);
  const lamp = gfxObjOf(catalogue, (mesh) => {
    lathe(mesh, iron, [[0.24, 0], [0.04, 0.1], [0.03, 1.4], [0.15, 1.5], [0, 1.5]], 6);
    lathe(mesh, flame, [[0.09, 1.5], [0.13, 1.8]], 6);
    lathe(mesh, iron, [[0, 1.8], [0.2, 1.8], [0, 1.98]], 6);
  });
  return {
    door: addDoor(workshop),
    portal: addPortal(workshop),
    lifestone: addLifestone(workshop),
    rat: addRat(catalogue, dyes, furDyes),
    lamp: {
      setup: catalogue.setup([{ id: lamp }, fires.halo([0, 0, 1.65], 0.6)], {
        light: lightAt([0, 0, 1.9], 0xFFC880, 5, 5),
      }),
    },
    marker: plain((mesh) => lathe(mesh, red, [[0, 0], [0.25, 0.5], [0, 0.7]], 4)),
    // What is held has its grip at the origin, and stands upright.
    staff: plain((mesh) => {
      shaft(mesh, 0.6);
      lathe(mesh, steel, [[0.02, 0.58], [0.05, 0.64], [0, 0.72]], 6);
    }),
    spear: plain((mesh) => {
      shaft(mesh, 0.9);
      lathe(mesh, steel, [[0.02, 0.88], [0.05, 0.98], [0, 1.25]], 4);
    }),
    tankard: plain((mesh) =>
      mesh.posed({ at: [-0.05, 0.05, -0.07] }, () => {
        lathe(mesh, steel, [[0, 0], [0.06, 0], [0.052, 0.15]], 8);
        lathe(mesh, linen, [[0.055, 0.15], [0.04, 0.18], [0, 0.185]], 8);
      })
    ),
    shield: plain((mesh) =>
      mesh.posed({ tilt: -90 }, () => {
        lathe(mesh, timber, [[0, 0], [0.3, 0], [0.3, 0.02]], 12);
        lathe(mesh, red, [[0.3, 0.02], [0.08, 0.06]], 12);
        lathe(mesh, steel, [[0.08, 0.06], [0, 0.11]], 12);
      })
    ),
    bundle: plain((mesh) => lathe(mesh, linen, [[0, 0], [0.2, 0.02], [0.17, 0.12], [0, 0.16]], 7)),
  };
}
