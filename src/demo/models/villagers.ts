// The demo's creature: a Setup with a MotionTable, and a ClothingTable that gives it a hat and dyes.
import { encodeIndexed } from "../../texture/encode_image.ts";
import { ClothingTable, PalSet } from "../../records/appearance.ts";
import { Palette } from "../../records/images.ts";
import type { Frame } from "../../space/frame.ts";
import type { Catalogue, Model } from "../kit/catalogue.ts";
import { times, TURN } from "../kit/curves.ts";
import { type Material, Mesh, toFrame } from "../kit/mesh.ts";
import { addMotionTable, Motion } from "../kit/motions.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, type Rgb, tone } from "../kit/rgb.ts";
import { box, lathe } from "../kit/shapes.ts";

const HEAD = 1, HIP = 0.82;
const DYES = [0xC8453A, 0x3B7FA6, 0xE0A430, 0x4E8F58];

/** Torso, head, arms and legs, which swing by `stride` degrees. Like every creature it faces +y. */
function pose(share: number, stride: number): Frame[] {
  const swing = Math.sin(TURN * share), bob = (0.006 + stride / 1200) * Math.cos(2 * TURN * share);
  const glance = stride ? 0 : 30 * swing ** 3;
  return [
    { at: [0, 0, HIP + bob], turn: 0.15 * glance },
    { at: [0, 0, 1.42 + bob], turn: glance },
    ...[-1, 1].map((side) => ({
      at: [0.24 * side, 0, 1.35 + bob],
      tilt: side * (stride + 3) * swing,
      roll: -9 * side,
    })),
    ...[-1, 1].map((side) => ({ at: [0.1 * side, 0, HIP], tilt: -side * stride * swing })),
  ].map(toFrame);
}

/** For each dye, three shades of the colours that a picture was stored with. */
function addDyes(catalogue: Catalogue, cloth: Painter): ClothingTable["clothingSubPalEffects"] {
  const undyed = encodeIndexed(cloth.image).colors;
  const addShade = (dye: Rgb): number => {
    const colors = undyed.map((color) =>
      0xFF000000 | along([tone(dye, -0.9), dye], (color >> 8 & 255) / 230)
    );
    return catalogue.add(Palette, (id) => ({ id, colors }));
  };
  return new Map(DYES.map((dye, index) => {
    const palettes = [0.25, 0, -0.35].map((amount) => addShade(tone(dye, amount)));
    const paletteSet = catalogue.add(PalSet, (id) => ({ id, palettes }));
    return [index + 1, {
      icon: 0,
      cloSubPalettes: [{ ranges: [{ offset: 0, numColors: undyed.length }], paletteSet }],
    }];
  }));
}

/** The first wears undyed linen and takes the ClothingTable. The others are dressed already. */
export function addVillagers(catalogue: Catalogue, random: Random): Model[] {
  const [skin, hair, leather, straw, dark] = [0xF0BC94, 0x7A4424, 0x5A3D2A, 0xE5C274, 0x30283A]
    .map((color) => catalogue.material(color));
  const make = (draw: (mesh: Mesh) => void): number => {
    const mesh = new Mesh();
    draw(mesh);
    return catalogue.gfxObj(mesh);
  };
  const head = (hasHat: boolean): number =>
    make((mesh) => {
      lathe(
        mesh,
        skin,
        [[0.05, -0.04], [0.06, 0.02], [0.13, 0.08], [0.15, 0.18], [0.12, 0.28]],
        12,
      );
      mesh.posed(
        { at: [0, -0.01, 0.18], tilt: 32 },
        () => lathe(mesh, hair, [[0.14, -0.02], [0.165, 0.02], [0.13, 0.12], [0, 0.175]], 12),
      );
      for (const x of [-0.055, 0.055]) box(mesh, dark, [x, 0.133, 0.16], [0.026, 0.02, 0.04]);
      box(mesh, skin, [0, 0.15, 0.11], [0.035, 0.04, 0.045]);
      const hat = [[0, 0], [0.33, -0.02], [0.15, 0.04], [0.12, 0.15], [0, 0.17]];
      if (hasHat) mesh.posed({ at: [0, 0, 0.27], tilt: 10 }, () => lathe(mesh, straw, hat, 12));
    });
  const [bare, hatted] = [false, true].map(head);
  const leg = make((mesh) => {
    lathe(mesh, dark, [[0.065, -0.55], [0.095, 0]], 8);
    lathe(mesh, leather, [[0.065, -0.8], [0.085, -0.52], [0.06, -0.52]], 8);
    box(mesh, leather, [0, 0.05, -HIP], [0.13, 0.26, 0.09]);
  });

  const [idle, walk, run] = [[60, 0], [24, 26], [24, 48]]
    .map(([length, stride]) => catalogue.animation(length, (share) => pose(share, stride)));
  const motionTable = addMotionTable(catalogue, [[Motion.Ready, idle, 12], [
    Motion.WalkForward,
    walk,
    24,
  ], [Motion.RunForward, run, 36]]);
  const person = (cloth: Material, face: number): Model => {
    const torso = make((mesh) => {
      lathe(mesh, cloth, [[0, -0.2], [0.26, -0.22], [0.19, 0.12], [0.21, 0.45], [0.17, 0.57], [
        0,
        0.62,
      ]], 12);
      lathe(mesh, leather, [[0.21, 0.08], [0.2, 0.16]], 12);
    });
    const arm = make((mesh) => {
      lathe(mesh, cloth, [[0, -0.46], [0.062, -0.46], [0.075, 0], [0, 0.06]], 8);
      lathe(mesh, skin, [[0, -0.6], [0.052, -0.54], [0.04, -0.45]], 8);
    });
    const frames = pose(0, 0),
      parts = [torso, face, arm, arm, leg, leg].map((id, part) => ({ id, frame: frames[part] }));
    return {
      id: catalogue.setup(parts, { motionTable }),
      radius: 0.4,
      shade: { width: 0.7, depth: 0.7, height: 1 },
    };
  };
  const woven = (color: Rgb): Painter =>
    new Painter(64, random, color).wash(tone(color, -0.3), 0.4, 16, 2).block(
      0,
      0.7,
      1,
      0.04,
      tone(color, -0.45),
    );

  const linen = woven(0xE8DCC0),
    plain = person(catalogue.material(linen, { finish: "dyeable" }), bare);
  const hat = { index: HEAD, modelId: hatted, cloTextureEffects: [] };
  catalogue.add(ClothingTable, (id) => ({
    id,
    clothingBaseEffects: new Map([[plain.id, { cloObjectEffects: [hat] }]]),
    clothingSubPalEffects: addDyes(catalogue, linen),
  }));
  return [
    plain,
    ...times(
      DYES.length,
      (dye) => person(catalogue.material(woven(DYES[dye])), dye % 2 ? bare : hatted),
    ),
  ];
}
