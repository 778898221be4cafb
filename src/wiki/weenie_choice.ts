// Which weenies a table or a set of pictures is of, and what their pictures are called.

import { DatError } from "../base/errors.ts";
import { listOf, optional, type Read, wholeUpTo } from "../base/json_fields.ts";
import type { Content } from "../content/content.ts";
import { optionalContent } from "../content/option.ts";
import { pictureNames } from "./file_names.ts";

/** Which weenies to take. */
export interface WeenieChoice {
  /** A server's weenies, and the names of its dungeons. */
  content?: Content | undefined;
  /** Only these wcids. By default, all. */
  weenies?: readonly number[] | undefined;
}

export const WEENIE_CHOICE_FIELDS: { [Key in keyof WeenieChoice]-?: Read<WeenieChoice[Key]> } = {
  content: optionalContent,
  weenies: optional(listOf(wholeUpTo(0xFFFFFFFF))),
};

/** In order, each once. One that the content lacks is a `DatError`. */
export function chosenWcids({ content, weenies }: WeenieChoice): number[] {
  if (!weenies) return content?.weenies().map(({ wcid }) => wcid) ?? [];
  if (!content) throw new DatError("invalid", "weenies need the content that they are in");
  const missing = weenies.find((wcid) => !content.summary(wcid));
  if (missing !== undefined) throw new DatError("missing", `the content has no weenie ${missing}`);
  return [...new Set(weenies)].sort((a, b) => a - b);
}

/** Made for all of them, so that a name does not depend on which are chosen. */
export function weeniePictureNames(content: Content): Map<number, string> {
  return pictureNames(content.weenies().map((weenie) => [weenie.wcid, weenie]));
}
