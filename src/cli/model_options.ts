// The options that dress and animate a model, for every command that shows one.

import { type Command, InvalidArgumentError } from "commander";
import { parseMotion } from "../animation/choice.ts";
import { commandNamed } from "../animation/command_names.ts";
import { DatError, tolerate } from "../base/errors.ts";
import type { Content } from "../content/content.ts";
import type { Look } from "../content/look/look.ts";
import { parseWorn, type Worn } from "../content/look/worn_text.ts";
import type { Dats } from "../dat/dats.ts";
import { type Appearance, type Clothing, readChanges } from "../mesh/appearance.ts";
import { Animation, MotionTable } from "../records/animation.ts";
import { ClothingTable } from "../records/appearance.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { Palette, SurfaceTexture } from "../records/images.ts";
import { PALETTE_SIZE, type Recolor } from "../texture/texture_ref.ts";
import { idOf, numberWithin, several, UsageError, wholeNumber } from "./arguments.ts";
import { describeWeenie, weenieArgument } from "./content_options.ts";
import { print, warn } from "./output.ts";

/** What {@link addModelOptions} adds to a command's options. */
export interface ModelOptions {
  weenie?: string;
  character?: string;
  wear?: Worn[];
  animation?: number;
  stance?: number;
  /** Names that are known, or `all` or `list`. */
  motion?: string[];
  clothing?: Clothing[];
  template?: number;
  shade?: number;
  part?: Appearance["parts"];
  texture?: Appearance["textures"];
  palette?: Recolor[];
  basePalette?: number;
}

/** A model as the options ask for it. Its `animation` has no motion yet: `options.motion` has those. */
export interface ChosenModel extends Partial<Look> {
  sourceId: number;
  name?: string;
}

const partIndex = wholeNumber(0, 255);
const template = wholeNumber(0, 2 ** 32 - 1);
const shade = numberWithin(0, 1);

function stance(text: string): number {
  const command = commandNamed(text);
  if (command !== undefined) return command;
  throw new InvalidArgumentError("It must be like NonCombat or 0x8000003D. Try --motion list.");
}

function motion(text: string): string {
  if (/^\s*(all|list)\s*$/i.test(text)) return text.trim().toLowerCase();
  if (parseMotion(text)) return text;
  throw new InvalidArgumentError(`"${text}" is no motion's name or number. Try --motion list.`);
}

function worn(text: string): Worn {
  const refuse = ({ message }: DatError): never => {
    throw new InvalidArgumentError(message);
  };
  return tolerate(refuse, () => parseWorn(text))!;
}

function fieldsOf(text: string, counts: number[], example: string): string[] {
  const fields = text.split(":");
  if (counts.includes(fields.length)) return fields;
  throw new InvalidArgumentError(`It must be like ${example}.`);
}

function garment(text: string): Clothing {
  const fields = fieldsOf(text, [1, 2, 3], "0x10000001, 0x10000001:14 or 0x10000001:14:0.5");
  return {
    tableId: idOf(ClothingTable)(fields[0]),
    template: fields.length > 1 ? template(fields[1]) : undefined,
    shade: fields.length > 2 ? shade(fields[2]) : undefined,
  };
}

function partChange(text: string): NonNullable<Appearance["parts"]>[0] {
  const [index, id] = fieldsOf(text, [2], "16:0x0100005A");
  return { partIndex: partIndex(index), partId: idOf(GfxObj)(id) };
}

function textureChange(text: string): NonNullable<Appearance["textures"]>[0] {
  const [index, ...ids] = fieldsOf(text, [3], "16:0x05000098:0x050011FD");
  const [oldTexture, newTexture] = ids.map(idOf(SurfaceTexture));
  return { partIndex: partIndex(index), oldTexture, newTexture };
}

function recolor(text: string): Recolor {
  const [id, ...range] = fieldsOf(text, [1, 3], "0x040002B6 or 0x040002B6:192:64");
  const [offset = 0, count = PALETTE_SIZE] = range.map(wholeNumber(0, PALETTE_SIZE));
  return { paletteId: idOf(Palette)(id), offset, count };
}

export function addModelOptions(command: Command): Command {
  return command.optionsGroup("Options for a model (those with a colon can be repeated):")
    .option("--weenie <weenie>", "the model of a wcid, class name or name in --content, dressed")
    .option("--character <text>", 'a player, such as "Aluvian female hairStyle=3"; or list')
    .option(
      "--wear <weenie[:template[:shade]]>",
      "what the character wears or holds",
      several(worn),
    )
    .option("--animation <id>", "an Animation or MotionTable to play", idOf(Animation, MotionTable))
    .option("--stance <name>", "of the MotionTable, such as NonCombat", stance)
    .option(
      "--motion <name>",
      "of the MotionTable, such as WalkForward; or list; to export, also a,b or all",
      several((text) => text.split(",").map(motion)),
    )
    .option("--clothing <id[:template[:shade]]>", "wear a ClothingTable", several(garment))
    .option("--template <n>", "the dye of clothing that names none", template)
    .option("--shade <0..1>", "the shade of clothing that names none", shade)
    .option("--part <index:id>", "replace a part with a GfxObj", several(partChange))
    .option("--texture <index:old:new>", "swap a part's SurfaceTexture", several(textureChange))
    .option("--palette <id[:first:count]>", "take colours from a Palette", several(recolor))
    .option("--base-palette <id>", "recolour only the parts that have this Palette", idOf(Palette))
    .optionsGroup("Options:");
}

/** The option that names a model from outside the dats' own, if one was given. */
export function figureOption({ weenie, character }: ModelOptions): string | undefined {
  if (weenie !== undefined && character !== undefined) {
    throw new UsageError("Give either --weenie or --character.");
  }
  return weenie !== undefined ? "--weenie" : character !== undefined ? "--character" : undefined;
}

/** Whether any option dresses or animates a model. */
export function changesModel(options: ModelOptions): boolean {
  return (appearanceOf(options) ?? options.animation ?? options.stance ?? options.motion) !==
    undefined;
}

/** Throws a `UsageError` for an option that would do nothing without another. */
export function appearanceOf(options: ModelOptions): Appearance | undefined {
  const { animation, stance, motion, part, texture, palette, basePalette } = options;
  const clothing = options.clothing?.map((garment) => ({
    tableId: garment.tableId,
    template: garment.template ?? options.template,
    shade: garment.shade ?? options.shade,
  }));
  if ((stance ?? motion) !== undefined && animation && !MotionTable.owns(animation)) {
    throw new UsageError("--stance and --motion need a MotionTable in --animation.");
  }
  if (options.wear && options.character === undefined) {
    throw new UsageError("--wear needs --character.");
  }
  if ((options.template ?? options.shade) !== undefined && !clothing) {
    throw new UsageError("--template and --shade need --clothing.");
  }
  const dyed = clothing?.filter(({ template }) => template !== undefined) ?? [];
  if (options.shade !== undefined && dyed.length === 0) {
    throw new UsageError("--shade needs a dye: add --template.");
  }
  if (basePalette && !palette && dyed.length === 0) {
    throw new UsageError("--base-palette needs colours: add --palette, or clothing with a dye.");
  }
  return (clothing ?? part ?? texture ?? palette) &&
    { clothing, parts: part, textures: texture, recolors: palette, paletteId: basePalette };
}

async function weenieModel(
  dats: Dats,
  content: Content | undefined,
  text: string,
): Promise<ChosenModel> {
  const wcid = await weenieArgument(content, text), summary = content!.summary(wcid)!;
  const { weenieLook } = await import("../content/look/look.ts");
  const look = weenieLook(dats, content!, wcid, { warn });
  if (look.sourceId) return { ...look, name: summary.name };
  throw new DatError("missing", `weenie ${describeWeenie(summary)} has no model`);
}

async function characterModel(
  dats: Dats,
  content: Content | undefined,
  { character: text, wear = [] }: ModelOptions,
): Promise<ChosenModel> {
  const { characterLook } = await import("../content/look/look.ts");
  const { checkGear, listCharacters, parseCharacter } = await import(
    "../content/look/character.ts"
  );
  const character = parseCharacter(dats, text!), gear = [];
  for (const { name, ...dye } of wear) {
    const wcid = await weenieArgument(content, name);
    gear.push({ weenie: content!.weenie(wcid)!, ...dye });
  }
  checkGear(dats, gear);
  const { name } = listCharacters(dats)
    .find(({ heritage, sex }) => heritage === character.heritage && sex === character.sex)!;
  return { ...characterLook(dats, character, { gear, warn }), name };
}

/** Clothing goes on under all other changes, so `more` is looked up to go over what is worn. */
function covered(
  dats: Dats,
  { sourceId, appearance: own }: ChosenModel,
  more?: Appearance,
): Appearance | undefined {
  if (!more || !own) return more ?? own;
  const changes = readChanges(dats, { id: sourceId, partCount: Infinity }, more, warn);
  return {
    parts: [...own.parts ?? [], ...changes.parts],
    textures: [...own.textures ?? [], ...changes.textures],
    recolors: [...own.recolors ?? [], ...changes.recolors],
    paletteId: changes.paletteId || own.paletteId,
  };
}

/** The model `id`, or else that of --weenie or --character, as the other options change it. */
export async function chosenModel(
  dats: Dats,
  content: Content | undefined,
  id: number | undefined,
  options: ModelOptions,
): Promise<ChosenModel> {
  const { weenie, stance, motion } = options, more = appearanceOf(options);
  const model = id !== undefined
    ? { sourceId: id }
    : await (weenie === undefined
      ? characterModel(dats, content, options)
      : weenieModel(dats, content, weenie));
  let table = options.animation;
  if ((stance ?? motion) !== undefined) {
    const { ownMotionTable } = await import("../animation/motions.ts");
    table ??= model.animation?.id ?? ownMotionTable(dats, model.sourceId);
  }
  const animation = table ? { id: table, stance } : model.animation;
  return { ...model, appearance: covered(dats, model, more), animation };
}

/** The model playing the one --motion. Throws an error in words if its table lacks that. */
export async function withMotion(
  dats: Dats,
  model: ChosenModel,
  { motion }: ModelOptions,
): Promise<ChosenModel> {
  if (!motion) return model;
  const animation = { ...model.animation!, ...parseMotion(motion[0]) };
  (await import("../animation/motions.ts")).chosenMotion(
    dats.get(MotionTable, animation.id),
    animation,
  );
  return { ...model, animation };
}

/** Whether the options ask for a list, in place of a model. */
export function asksForList({ character, motion }: ModelOptions): boolean {
  return /^\s*list\s*$/i.test(character ?? "") || motion?.includes("list") === true;
}

/** Prints what --character or --motion can be. `model` is asked for only if it is needed. */
export async function printList(
  dats: Dats,
  options: ModelOptions,
  model: () => Promise<ChosenModel>,
): Promise<void> {
  if (asksForList({ character: options.character })) {
    const { listCharacters } = await import("../content/look/character.ts");
    for (const { name, choices } of listCharacters(dats)) {
      const ranges = Object.entries(choices).filter(([, count]) => count > 0)
        .map(([choice, count]) => `${choice}=0..${count - 1}`);
      print(`${name.padEnd(20)} ${ranges.join(" ")} hairShade=0..1 skinShade=0..1`);
    }
    return;
  }
  const { listMotions } = await import("../animation/motions.ts");
  const table = options.animation ?? (await model()).animation!.id;
  for (const { name, loops, seconds } of listMotions(dats, table, options.stance)) {
    const length = seconds === undefined ? "unreadable" : `${seconds.toFixed(2)} s`;
    print(`${name.padEnd(50)} ${loops ? "cycle" : "link "} ${length.padStart(8)}`);
  }
}
