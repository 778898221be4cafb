/**
 * Checks what programs pass to the spawner, and copies it. Plugins need not be TypeScript, and a
 * mistake must fail their own call, not the worker that reads the model later.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";
import { listOf, numberThat, objectOf, optional, wholeUpTo } from "../base/json_fields.ts";
import type { Appearance, Clothing } from "../mesh/appearance.ts";
import { isModelId } from "../mesh/model.ts";
import { Animation, MotionTable } from "../records/animation.ts";
import type { Recolor } from "../texture/texture_ref.ts";
import type { AnimationChoice } from "./entities.ts";

const whole = wholeUpTo(0xFFFFFFFF);

const appearance = optional(objectOf<Appearance>({
  clothing: optional(listOf(objectOf<Clothing>({
    tableId: whole,
    template: optional(whole),
    shade: optional(numberThat(Number.isFinite, "a number")),
  }))),
  parts: optional(listOf(objectOf({ partIndex: whole, partId: whole }))),
  textures: optional(listOf(objectOf({ partIndex: whole, oldTexture: whole, newTexture: whole }))),
  recolors: optional(listOf(objectOf<Recolor>({ paletteId: whole, offset: whole, count: whole }))),
  paletteId: optional(whole),
}));

const animation = objectOf<AnimationChoice>({
  id: whole,
  stance: optional(whole),
  motion: optional(whole),
});

export function checkedAppearance(given: unknown): Appearance | undefined {
  return appearance(given, "appearance");
}

export function checkedAnimation(given: unknown): AnimationChoice | null | undefined {
  if (given === undefined || given === null) return given;
  const choice = animation(given, "animation"), { id } = choice;
  if (Animation.owns(id) || MotionTable.owns(id)) return choice;
  throw new DatError("invalid", "it is neither an Animation nor a MotionTable", { id });
}

export function checkedSourceId(given: unknown): number {
  const id = whole(given, "sourceId");
  if (isModelId(id)) return id;
  throw new DatError("invalid", "it is neither a GfxObj nor a Setup", { id });
}

export function checkedScale(given: unknown = 1): number {
  return numberThat((scale) => scale > 0 && scale < Infinity, "a number above 0")(given, "scale");
}
