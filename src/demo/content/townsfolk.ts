// The townsfolk: one heritage for CharGen, with its faces, and the clothes that fit its body.
import { ClothingTable, type ObjDesc } from "../../records/appearance.ts";
import type { HeritageGroupCG, SexCG } from "../../records/char_gen.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { TURN } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { type Rgb, tone } from "../kit/rgb.ts";
import { box, lathe } from "../kit/shapes.ts";
import { addBody, addPart, type PartName, PARTS } from "./body.ts";
import type { Cloth, Dyes, Range, Texel } from "./dyes.ts";

/** The dyes of every garment, by the numbers of the game's palette templates. */
export const Dye = { Blue: 2, Brown: 4, Green: 8, Grey: 9, Red: 14, Yellow: 17 } as const;

const DYE_COLORS: Record<keyof typeof Dye, Rgb> = {
  Blue: 0x3B6FA6,
  Brown: 0x7A5236,
  Green: 0x4E8F58,
  Grey: 0x8C8C94,
  Red: 0xB8413A,
  Yellow: 0xE0B050,
};

const HAIR_STYLES = ["short", "bearded", "bald", "long", "bun"] as const;
type HairStyle = (typeof HAIR_STYLES)[number];

/** The radius and height of the head's edges, between which lie the mouth, the nose and the eyes. */
const FACE = [[0.085, 0.04], [0.115, 0.1], [0.125, 0.145], [0.122, 0.215]];

/** How far around the head the face goes, as a share of a turn. */
const FACE_WIDTH = 0.3;

const SKIN: Texel = ["skin", 0.5];

function eyesAt(browTilt: number): (u: number, v: number) => Texel {
  return (u, v) => {
    const aside = Math.abs(u - 0.5) - 0.19, down = v - 0.62;
    if (Math.abs(aside) < 0.11 && Math.abs(v - 0.2 - browTilt * aside) < 0.07) {
      return ["hair", 0.35];
    }
    if (Math.hypot(aside / 0.095, down / 0.2) > 1) return SKIN;
    const fromMiddle = Math.hypot(aside / 0.055, down / 0.2);
    return fromMiddle > 1 ? ["grey", 1] : ["eyes", fromMiddle < 0.5 ? 0 : 0.45];
  };
}

function noseAt(blush: number): (u: number, v: number) => Texel {
  return (
    u,
    v,
  ) => [
    "skin",
    0.5 - blush * Math.max(0, 1 - Math.hypot(9 * (Math.abs(u - 0.5) - 0.27), 2 * v - 1)),
  ];
}

function mouthAt(smile: number): (u: number, v: number) => Texel {
  return (u, v) =>
    Math.abs(u - 0.5) < 0.14 && Math.abs(v - 0.42 + smile * (u - 0.5) ** 2) < 0.07
      ? ["lips", 0.4]
      : SKIN;
}

interface HeadCloths {
  skin: Cloth;
  hair: Cloth;
  /** Mouth, nose and eyes. */
  strips: Cloth[];
}

function drawHead(mesh: Mesh, { skin, hair, strips }: HeadCloths, style: HairStyle): void {
  const band = (material: Material, level: number, start: number, width: number): unknown =>
    mesh.sheet(material, 6, 1, (column, row) => {
      const angle = TURN * (start + width * column / 6), [radius, z] = FACE[level + row];
      const normal = [Math.cos(angle), Math.sin(angle), 0];
      return { at: [radius * normal[0], radius * normal[1], z], normal, uv: [column / 6, 1 - row] };
    });
  strips.forEach((strip, level) => {
    band(strip, level, 0.25 - FACE_WIDTH / 2, FACE_WIDTH);
    band(skin, level, 0.25 + FACE_WIDTH / 2, 1 - FACE_WIDTH);
  });
  lathe(mesh, skin, [[0.05, -0.05], [0.05, 0.01], [0.087, 0.042]], 12);
  lathe(mesh, skin, [[0.123, 0.212], [0.09, 0.275], [0, 0.3]], 12);
  box(mesh, skin, [0, 0.125, 0.11], [0.026, 0.03, 0.045]);
  if (style !== "bald") {
    const cap = [[0.12, -0.02], [0.14, 0.02], [0.11, 0.1], [0, 0.14]];
    mesh.posed({ at: [0, -0.01, 0.185], tilt: 30 }, () => lathe(mesh, hair, cap, 12));
  }
  const tuft = (at: number[], outline: number[][]): unknown =>
    mesh.posed({ at }, () => lathe(mesh, hair, outline, 10));
  if (style === "long") tuft([0, -0.11, 0], [[0, -0.12], [0.07, -0.08], [0.1, 0.1], [0.06, 0.25]]);
  if (style === "bun") tuft([0, -0.14, 0.24], [[0, -0.06], [0.06, -0.02], [0.06, 0.02], [0, 0.06]]);
  if (style === "bearded" || style === "bald") {
    tuft([0, 0.04, 0], [[0, -0.07], [0.05, -0.02], [0.078, 0.04], [0.06, 0.062]]);
  }
}

/** The ids that content needs. The garments are ClothingTables. */
export interface Townsfolk {
  setup: number;
  motionTable: number;
  heritage: HeritageGroupCG;
  garments: Record<"tunic" | "dress" | "trousers" | "boots" | "hat", number>;
}

export function addDyeEffects(
  dyes: Dyes,
): (range: Range) => ClothingTable["clothingSubPalEffects"] {
  const sets = Object.entries(DYE_COLORS).map(([name, color]) => ({
    template: Dye[name as keyof typeof Dye],
    paletteSet: dyes.shades([tone(color, 0.25), color, tone(color, -0.35)]),
  }));
  return (range) =>
    new Map(sets.map(({ template, paletteSet }) => [
      template,
      { icon: 0, cloSubPalettes: [{ ranges: [dyes.rangeOf(range)], paletteSet }] },
    ]));
}

function objDesc(changes: Partial<ObjDesc> = {}): ObjDesc {
  const none = { subPalettes: [], textureChanges: [], animPartChanges: [] };
  return { unknownByte: 0x11, paletteId: 0, ...none, ...changes };
}

export function addTownsfolk(
  catalogue: Catalogue,
  dyes: Dyes,
  dyeEffects: ReturnType<typeof addDyeEffects>,
): Townsfolk {
  const looks = [[0, 9, -5].map(mouthAt), [0, 0.12].map(noseAt), [0, 1, -1].map(eyesAt)];
  const cloths = {
    skin: dyes.cloth(() => SKIN),
    hair: dyes.streaked("hair", 0.07),
    strips: looks.map(([first]) => dyes.cloth(first)),
  };
  const [shirt, legs, felt] = (["shirt", "legs", "hat"] as const).map((range) =>
    dyes.streaked(range, 0.03)
  );
  const head = (style: HairStyle, hasHat = false): number => {
    const mesh = new Mesh(), hat = [[0, 0], [0.27, -0.02], [0.135, 0.03], [0.11, 0.13], [0, 0.15]];
    drawHead(mesh, cloths, style);
    if (hasHat) mesh.posed({ at: [0, 0, 0.245], tilt: 10 }, () => lathe(mesh, felt, hat, 12));
    return catalogue.gfxObj(mesh);
  };
  const heads = new Map(HAIR_STYLES.map((style) => [style, head(style)]));
  const { setup, motionTable } = addBody(catalogue, cloths.skin, shirt, heads.get("short")!);

  const [mouthStrips, noseStrips, eyes] = looks.map((strip, level) =>
    strip.map((texelAt) => {
      const swap = { oldTexture: cloths.strips[level].texture, newTexture: dyes.texture(texelAt) };
      return { iconId: 0, objDesc: objDesc({ textureChanges: [{ partIndex: 16, ...swap }] }) };
    })
  );
  const colors = {
    skinPalSet: dyes.shades([0xF4C6A2, 0xE2A87C, 0xBE8458, 0x8A5A3C]),
    hairColors: [0x3A2A24, 0x7A4424, 0xB85A28, 0xD8B060, 0xB8B4B0]
      .map((color) => dyes.shades([color, tone(color, -0.25)])),
    eyeColors: [0x3C78B4, 0x4C8C50, 0x6A4226].map((color) => dyes.palette(color)),
  };
  const sex = (name: string, scale: number, styles: HairStyle[]): SexCG => ({
    ...{ name, scale, setupId: setup, motionTable, basePalette: dyes.basePalette, ...colors },
    ...{ soundTable: 0, iconId: 0, physicsTable: 0, combatTable: 0, baseObjDesc: objDesc() },
    hairStyles: styles.map((style) => ({
      ...{ iconId: 0, bald: style === "bald", alternateSetup: 0 },
      objDesc: objDesc({ animPartChanges: [{ partIndex: 16, partId: heads.get(style)! }] }),
    })),
    eyeStrips: eyes.map((strip) => ({ ...strip, baldIconId: 0, baldObjDesc: strip.objDesc })),
    ...{ noseStrips, mouthStrips, headgears: [], shirts: [], pants: [], footwear: [] },
    clothingColors: Object.values(Dye),
  });

  const garment = (range: Range | undefined, parts: Partial<Record<PartName, number>>): number => {
    const cloObjectEffects = Object.entries(parts).flatMap(([name, modelId]) =>
      PARTS[name as PartName].map((index) => ({ index, modelId, cloTextureEffects: [] }))
    );
    return catalogue.add(ClothingTable, (id) => ({
      id,
      clothingBaseEffects: new Map([[setup, { cloObjectEffects }]]),
      clothingSubPalEffects: range ? dyeEffects(range) : new Map(),
    }));
  };
  const sleeves = {
    chest: addPart(catalogue, "chest", shirt, 0.012),
    upperArm: addPart(catalogue, "upperArm", shirt, 0.014),
  };
  const skirt = (hem: number, flare: number): number =>
    addPart(catalogue, "hips", shirt, 0, [[0, hem + 0.02], [flare, hem], [0.2, -0.02], [
      0.155,
      0.13,
    ]]);
  const leather = catalogue.material(0x4E3526);
  return {
    setup,
    motionTable,
    garments: {
      tunic: garment("shirt", {
        ...sleeves,
        forearm: addPart(catalogue, "forearm", shirt, 0.014),
        hips: skirt(-0.24, 0.235),
      }),
      dress: garment("shirt", { ...sleeves, hips: skirt(-0.74, 0.34) }),
      trousers: garment("legs", {
        thigh: addPart(catalogue, "thigh", legs, 0.012),
        shin: addPart(catalogue, "shin", legs, 0.016),
      }),
      boots: garment(undefined, {
        foot: addPart(catalogue, "foot", leather, 0.01),
        toes: addPart(catalogue, "toes", leather, 0.01),
      }),
      hat: garment("hat", { head: head("short", true) }),
    },
    heritage: {
      ...{ name: "Islander", iconId: 0, setupId: setup, environmentSetupId: 0 },
      ...{ attributeCredits: 0, skillCredits: 0, skills: [], templates: [] },
      ...{ primaryStartAreas: [0], secondaryStartAreas: [] },
      genders: new Map([
        [1, sex("Male", 100, ["short", "bearded", "bald"])],
        [2, sex("Female", 95, ["long", "bun"])],
      ]),
    },
  };
}
