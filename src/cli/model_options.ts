// The options that dress and animate a model, for every command that shows one.

import { type Command, InvalidArgumentError } from "commander";
import type { AnimationChoice } from "../animation/choice.ts";
import { DatError } from "../base/errors.ts";
import { idReadings } from "../base/ids.ts";
import type { Content } from "../content/content.ts";
import type { Dats } from "../dat/dats.ts";
import { type Appearance, type Clothing, readChanges } from "../mesh/appearance.ts";
import { Animation, MotionTable } from "../records/animation.ts";
import { ClothingTable } from "../records/appearance.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { Palette, SurfaceTexture } from "../records/images.ts";
import { PALETTE_SIZE, type Recolor } from "../texture/texture_ref.ts";
import { idOf, idText, numberWithin, several, UsageError, wholeNumber } from "./arguments.ts";
import { describeWeenie, weenieArgument } from "./content_options.ts";
import { warn } from "./output.ts";

/** What {@link addModelOptions} adds to a command's options. */
export interface ModelOptions {
  weenie?: string;
  animation?: number;
  stance?: number;
  motion?: number;
  clothing?: Clothing[];
  template?: number;
  shade?: number;
  part?: Appearance["parts"];
  texture?: Appearance["textures"];
  palette?: Recolor[];
  basePalette?: number;
}

/** Each is `undefined` if no option asks for it. */
export interface ModelChoice {
  appearance?: Appearance;
  animation?: AnimationChoice;
}

const partIndex = wholeNumber(0, 255);
const template = wholeNumber(0, 2 ** 32 - 1);
const shade = numberWithin(0, 1);

/** Stances and motions have ten digits in decimal, so only one reading fits. */
const commandId = (text: string): number => idReadings(idText(text))[0];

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
    .option("--animation <id>", "an Animation or MotionTable to play", idOf(Animation, MotionTable))
    .option("--stance <id>", "of that MotionTable, such as 0x8000003D", commandId)
    .option("--motion <id>", "of that MotionTable, such as 0x45000005", commandId)
    .option("--clothing <id[:template[:shade]]>", "wear a ClothingTable", several(garment))
    .option("--template <n>", "the dye of clothing that names none", template)
    .option("--shade <0..1>", "the shade of clothing that names none", shade)
    .option("--part <index:id>", "replace a part with a GfxObj", several(partChange))
    .option("--texture <index:old:new>", "swap a part's SurfaceTexture", several(textureChange))
    .option("--palette <id[:first:count]>", "take colours from a Palette", several(recolor))
    .option("--base-palette <id>", "recolour only the parts that have this Palette", idOf(Palette))
    .optionsGroup("Options:");
}

/** Throws a `UsageError` for an option that would do nothing without another. */
export function modelChoiceOf(options: ModelOptions): ModelChoice {
  const { animation, stance, motion, part, texture, palette, basePalette } = options;
  const clothing = options.clothing?.map((garment) => ({
    tableId: garment.tableId,
    template: garment.template ?? options.template,
    shade: garment.shade ?? options.shade,
  }));
  if ((stance ?? motion) !== undefined && !MotionTable.owns(animation ?? 0)) {
    throw new UsageError("--stance and --motion need a MotionTable in --animation.");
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
  return {
    appearance: (clothing ?? part ?? texture ?? palette) &&
      { clothing, parts: part, textures: texture, recolors: palette, paletteId: basePalette },
    animation: animation ? { id: animation, stance, motion } : undefined,
  };
}

/** The model of --weenie. The other options change it further, and may use its MotionTable. */
export async function weenieModel(
  dats: Dats,
  content: Content | undefined,
  options: ModelOptions,
): Promise<ModelChoice & { sourceId: number; scale: number }> {
  const wcid = await weenieArgument(content, options.weenie!);
  const { weenieLook } = await import("../content/look/look.ts");
  const { sourceId, scale, appearance: own, animation: idle } = weenieLook(dats, content!, wcid, {
    warn,
  });
  if (!sourceId) {
    throw new DatError("missing", `weenie ${describeWeenie(content!.summary(wcid)!)} has no model`);
  }
  const choosesCycle = (options.stance ?? options.motion) !== undefined;
  const { animation = idle, appearance } = modelChoiceOf({
    ...options,
    animation: options.animation ?? (choosesCycle ? idle?.id : undefined),
  });
  if (!appearance || !own) return { sourceId, scale, animation, appearance: appearance ?? own };
  // Clothing goes on under all other changes, so it is looked up to go over the weenie's.
  const more = readChanges(dats, { id: sourceId, partCount: Infinity }, appearance, warn);
  return {
    ...{ sourceId, scale, animation },
    appearance: {
      parts: [...own.parts ?? [], ...more.parts],
      textures: [...own.textures ?? [], ...more.textures],
      recolors: [...own.recolors ?? [], ...more.recolors],
      paletteId: more.paletteId || own.paletteId,
    },
  };
}
