/**
 * Checks what programs pass to the spawner, and copies it. Plugins need not be TypeScript, and a
 * mistake must fail their own call, not the worker that reads the model later.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";
import {
  listOf,
  numberThat,
  objectOf,
  optional,
  type Read,
  wholeUpTo,
} from "../base/json_fields.ts";
import type { Appearance, Clothing } from "../mesh/appearance.ts";
import { isModelId } from "../mesh/model.ts";
import { Animation, MotionTable } from "../records/animation.ts";
import { PALETTE_SIZE, type Recolor } from "../texture/texture_ref.ts";
import type { AnimationChoice, SpawnOptions } from "./entities.ts";

const whole = wholeUpTo(0xFFFFFFFF);

const colors = optional(wholeUpTo(PALETTE_SIZE));

/** The fields of a recolouring's range, which by default is the whole palette. */
export const COLOR_RANGE: Record<"offset" | "count", Read<number>> = {
  offset: (json, path) => colors(json, path) ?? 0,
  count: (json, path) => colors(json, path) ?? PALETTE_SIZE,
};

const appearance = optional(objectOf<Appearance>({
  clothing: optional(listOf(objectOf<Clothing>({
    tableId: whole,
    template: optional(whole),
    shade: optional(numberThat(Number.isFinite, "a number")),
  }))),
  parts: optional(listOf(objectOf({ partIndex: whole, partId: whole }))),
  textures: optional(listOf(objectOf({ partIndex: whole, oldTexture: whole, newTexture: whole }))),
  recolors: optional(listOf(objectOf<Recolor>({ paletteId: whole, ...COLOR_RANGE }))),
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

function checkedSourceId(given: unknown): number {
  const id = whole(given, "sourceId");
  if (isModelId(id)) return id;
  throw new DatError("invalid", "it is neither a GfxObj nor a Setup", { id });
}

export const readScale: Read<number | undefined> = optional(
  numberThat((scale) => scale > 0 && scale < Infinity, "a number above 0"),
);

const spawnOptions = objectOf<SpawnOptions>({
  sourceId: checkedSourceId,
  at: (given) => given as SpawnOptions["at"],
  scale: readScale,
  appearance,
  animation: checkedAnimation,
});

/** All but the place, which the spawner checks by standing there. */
export function checkedSpawn(given: unknown): SpawnOptions {
  return spawnOptions(given, "");
}
