// Faces, from the choices that CharGen offers.

import { DatError, tolerate, type Warn } from "../../base/errors.ts";
import { type Appearance, paletteOfShade } from "../../mesh/appearance.ts";
import { type ObjDesc, PalSet } from "../../records/appearance.ts";
import { CharGen, type SexCG } from "../../records/char_gen.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { DataId, Int, Text } from "../property_numbers.ts";
import type { Weenie } from "../weenie.ts";
import type { Dice } from "./dice.ts";

/** What a new character chooses. A choice from one of CharGen's lists is an index, by default 0. */
export interface Character {
  /** A key of CharGen's `heritageGroups`: 1 is Aluvian. */
  heritage: number;
  /** 1 is male and 2 female. */
  sex: number;
  /** Of `hairStyles`. */
  hairStyle?: number;
  /** Of `hairColors`. */
  hairColor?: number;
  /** From 0, the default, to 1. */
  hairShade?: number;
  /** Of `eyeStrips`. */
  eyes?: number;
  /** Of `eyeColors`. */
  eyeColor?: number;
  /** Of `noseStrips`. */
  nose?: number;
  /** Of `mouthStrips`. */
  mouth?: number;
  /** From 0, the default, to 1. */
  skinShade?: number;
}

/** A face as a server keeps it: data ids, by the numbers of their properties. */
export type Face = Map<number, number>;

export const HEAD = 16;
const GEARKNIGHT = 6;

/** Retail gave its people only the first of the hair styles. */
const COMMON_HAIR_STYLES = 9;

const HERITAGES = ("aluvian gharundim sho viamontian shadowbound gearknight tumerok lugian " +
  "empyrean penumbraen undead olthoi olthoiacid").split(" ");
const SEXES = ["male", "female"];

/** The property, and the first colour and the count of those that it gives. */
const PALETTES = [
  [DataId.HairPalette, 192, 64],
  [DataId.SkinPalette, 0, 192],
  [DataId.EyesPalette, 256, 64],
];

/** The properties of a new texture and of the one that it replaces. */
const EYES = [DataId.EyesTexture, DataId.DefaultEyesTexture];
const NOSE = [DataId.NoseTexture, DataId.DefaultNoseTexture];
const MOUTH = [DataId.MouthTexture, DataId.DefaultMouthTexture];

export function bodyIn(charGen: CharGen, { heritage, sex }: Character): SexCG | undefined {
  return charGen.heritageGroups.get(heritage)?.genders.get(sex);
}

/** The choices of a character that are made from a list. */
export type FaceChoice = "hairStyle" | "hairColor" | "eyes" | "eyeColor" | "nose" | "mouth";

export const SHADES = ["hairShade", "skinShade"] as const;

export function listsOf(body: SexCG): Record<FaceChoice, unknown[]> {
  const { hairStyles, hairColors, eyeStrips, eyeColors, noseStrips, mouthStrips } = body;
  return {
    ...{ hairStyle: hairStyles, hairColor: hairColors, eyes: eyeStrips, eyeColor: eyeColors },
    ...{ nose: noseStrips, mouth: mouthStrips },
  };
}

/** Throws unless CharGen offers every one of the choices. */
export function checkedBody(charGen: CharGen, character: Character): SexCG {
  const body = bodyIn(charGen, character);
  const refuse = (reason: string): never => {
    throw new DatError("invalid", reason, { type: CharGen.name, id: charGen.id });
  };
  if (!body) return refuse(`it has no sex ${character.sex} of heritage ${character.heritage}`);
  for (const [name, list] of Object.entries(listsOf(body))) {
    const index = character[name as FaceChoice];
    if (index && !list[index]) refuse(`${name} must be from 0 to ${list.length - 1}, not ${index}`);
  }
  for (const name of SHADES) {
    const shade = character[name] ?? 0;
    if (!(shade >= 0 && shade <= 1)) refuse(`${name} must be from 0 to 1, not ${shade}`);
  }
  return body;
}

export function faceOf(source: RecordSource, body: SexCG, choice: Character, warn: Warn): Face {
  const { hairStyle = 0, hairColor = 0, eyes = 0, eyeColor = 0, nose = 0, mouth = 0 } = choice;
  const hair = body.hairStyles[hairStyle], heads = hair?.objDesc.animPartChanges;
  const shaded = (id: number | undefined, shade = 0): number | undefined =>
    id && tolerate(warn, () => paletteOfShade(source.get(PalSet, id), shade));
  const strip = ([now, before]: number[], look: ObjDesc | undefined): [number, number?][] => [
    [now, look?.textureChanges[0]?.newTexture],
    [before, look?.textureChanges[0]?.oldTexture],
  ];
  const ids: [number, number?][] = [
    [DataId.HeadObject, heads?.length === 1 ? heads[0].partId : undefined],
    ...strip(EYES, body.eyeStrips[eyes]?.[hair?.bald ? "baldObjDesc" : "objDesc"]),
    ...strip(NOSE, body.noseStrips[nose]?.objDesc),
    ...strip(MOUTH, body.mouthStrips[mouth]?.objDesc),
    [DataId.SkinPalette, shaded(body.skinPalSet, choice.skinShade)],
    [DataId.HairPalette, shaded(body.hairColors[hairColor], choice.hairShade)],
    [DataId.EyesPalette, body.eyeColors[eyeColor]],
    [DataId.PaletteBase, body.basePalette],
  ];
  return new Map(ids.filter((entry): entry is [number, number] => Boolean(entry[1])));
}

/** `head` gives the parts and the hair's own textures. */
export function faceAppearance(face: ReadonlyMap<number, number>, head: Appearance): Appearance {
  const textures = [EYES, NOSE, MOUTH].flatMap(([now, before]) => {
    const [newTexture, oldTexture] = [face.get(now), face.get(before)];
    return newTexture && oldTexture ? [{ partIndex: HEAD, oldTexture, newTexture }] : [];
  });
  return {
    parts: head.parts,
    textures: [...head.textures ?? [], ...textures],
    recolors: PALETTES.filter(([property]) => face.get(property))
      .map(([property, offset, count]) => ({ paletteId: face.get(property)!, offset, count })),
    paletteId: face.get(DataId.PaletteBase),
  };
}

export function hairOf(body: SexCG | undefined, hairStyle: number): Appearance {
  const look = body?.hairStyles[hairStyle]?.objDesc;
  return { parts: look?.animPartChanges, textures: look?.textureChanges };
}

function numberNamed(names: string[], text = ""): number | undefined {
  return names.indexOf(text.replaceAll("'", "").trim().toLowerCase()) + 1 || undefined;
}

/**
 * The face of a weenie. A creature of a heritage gets, by `dice`, whatever of a face it lacks. For
 * anything else, leave the dice out.
 */
export function weenieFace(
  source: RecordSource,
  readCharGen: () => CharGen | undefined,
  { ints, strings, dataIds }: Weenie,
  dice: Dice | undefined,
  warn: Warn,
): Appearance {
  const named = (names: string[], text: number): number | undefined =>
    dice && numberNamed(names, strings.get(text));
  const heritage = ints.get(Int.HeritageGroup) ?? named(HERITAGES, Text.HeritageGroup);
  const sex = ints.get(Int.Gender) ?? named(SEXES, Text.Sex), style = ints.get(Int.Hairstyle);
  const charGen = heritage && sex && (dice || style !== undefined) ? readCharGen() : undefined;
  const body = charGen && bodyIn(charGen, { heritage: heritage!, sex: sex! });
  let face = dataIds;
  if (body && dice) {
    const rolled = faceOf(source, body, {
      heritage: heritage!,
      sex: sex!,
      hairStyle: dice.below(Math.min(body.hairStyles.length, COMMON_HAIR_STYLES)),
      hairColor: dice.below(body.hairColors.length),
      hairShade: dice.roll(),
      eyes: dice.below(body.eyeStrips.length),
      eyeColor: dice.below(body.eyeColors.length),
      nose: dice.below(body.noseStrips.length),
      mouth: dice.below(body.mouthStrips.length),
      skinShade: dice.roll(),
    }, warn);
    face = new Map([...rolled, ...dataIds]).set(DataId.PaletteBase, body.basePalette);
  }
  if (style !== undefined) return faceAppearance(face, hairOf(body, style));
  const partId = heritage !== undefined && heritage !== GEARKNIGHT && face.get(DataId.HeadObject);
  return faceAppearance(face, partId ? { parts: [{ partIndex: HEAD, partId }] } : {});
}
