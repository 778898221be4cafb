import {
  listOf,
  numberThat,
  objectOf,
  optional,
  type Read,
  wholeUpTo,
} from "../base/json_fields.ts";
import { PALETTE_SIZE, type Recolor } from "../texture/texture_ref.ts";
import type { Appearance, Clothing } from "./appearance.ts";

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

/** A copy of the appearance that a program gives. A mistake in it is a `DatError`. */
export function checkedAppearance(given: unknown): Appearance | undefined {
  return appearance(given, "appearance");
}
