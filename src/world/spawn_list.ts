/**
 * Reads a file that lists what to spawn.
 *
 * @module
 */
import { choiceReader } from "../animation/choice.ts";
import { DatError, locate } from "../base/errors.ts";
import { formatId, parseId } from "../base/ids.ts";
import { jsonDocuments } from "../base/json_documents.ts";
import {
  listOf,
  numberThat,
  objectOf,
  optional,
  type Read,
  refuse,
  wholeUpTo,
} from "../base/json_fields.ts";
import { optionalFlag, readScale } from "../base/option_fields.ts";
import type { Appearance, Clothing } from "../mesh/appearance.ts";
import { COLOR_RANGE } from "../mesh/appearance_checks.ts";
import { Animation, MotionTable } from "../records/animation.ts";
import { ClothingTable } from "../records/appearance.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { Palette, SurfaceTexture } from "../records/images.ts";
import type { RecordType } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import { parsePlace, type Place } from "../space/places.ts";
import type { Recolor } from "../texture/texture_ref.ts";
import type { SpawnOptions } from "./entities.ts";
import { readTranslucency } from "./spawn_checks.ts";

const MAX_ID = 0xFFFFFFFF;

/** Servers' databases print ids in decimal. No digits give the same type in both bases. */
function idOf(...types: RecordType[]): Read<number> {
  const kinds = types.map(({ name, firstId }) => `${name}, such as "${formatId(firstId + 1)}"`);
  const wanted = `an id of type ${kinds.join(", or ")}`;
  return (json, path) => {
    const text = typeof json === "string" || typeof json === "number" ? String(json).trim() : "";
    const readings = [parseId(text), /^\d{1,10}$/.test(text) ? Number(text) : undefined];
    return readings.find((id) => id && types.some((type) => type.owns(id))) ??
      refuse(json, path, wanted);
  };
}

type FindPlace = (text: string) => Place | undefined;

const placeBy = (find: FindPlace): Read<Place> => (json, path) =>
  (typeof json === "string" || typeof json === "number" && json > 0xFFFF
    ? find(String(json))
    : undefined) ??
    refuse(json, path, 'a place on the map in numbers, such as "0xA9B40019 [84 7.1 94] 1 0 0 0"');

const animationId = idOf(Animation, MotionTable);
const motion = choiceReader(animationId);

const animation: Read<SpawnOptions["animation"]> = (json, path) => {
  if (json === undefined || json === null) return json;
  if (typeof json !== "object") return { id: animationId(json, path) };
  const choice = motion(json, path);
  if (MotionTable.owns(choice.id) || (choice.stance ?? choice.motion) === undefined) return choice;
  return refuse(formatId(choice.id), `${path}.id`, "a MotionTable, to have a stance or a motion");
};

const partIndex = wholeUpTo(255);

const appearance = objectOf<Appearance>({
  clothing: optional(listOf(objectOf<Clothing>({
    tableId: idOf(ClothingTable),
    template: optional(wholeUpTo(MAX_ID)),
    shade: optional(numberThat((shade) => shade >= 0 && shade <= 1, "a number from 0 to 1")),
  }))),
  parts: optional(listOf(objectOf({ partIndex, partId: idOf(GfxObj) }))),
  textures: optional(listOf(objectOf({
    partIndex,
    oldTexture: idOf(SurfaceTexture),
    newTexture: idOf(SurfaceTexture),
  }))),
  recolors: optional(listOf(objectOf<Recolor>({
    paletteId: idOf(Palette),
    ...COLOR_RANGE,
  }))),
  paletteId: optional(idOf(Palette)),
});

type Item = Omit<SpawnOptions, "sourceId" | "at" | "held"> & {
  setup: number;
  loc: Place;
  note?: undefined;
};

const itemBy = (find: FindPlace): Read<Item> =>
  objectOf<Item>({
    setup: idOf(Setup, GfxObj),
    loc: placeBy(find),
    scale: readScale,
    animation,
    appearance: optional(appearance),
    translucency: readTranslucency,
    lightsOn: optionalFlag,
    // JSON has no comments.
    note: () => undefined,
  }, { sourceId: "setup", at: "loc" });

/**
 * Reads a JSON list of what to spawn, or one item on each line. An item has `setup` and `loc`, and
 * may have the other fields of {@link SpawnOptions}. A `DatError` names the file and the item.
 * `findPlace` can read more than `parsePlace` does, as `placeIn` reads names.
 */
export function parseSpawnList(
  content: string | Uint8Array,
  fileName: string,
  findPlace: (text: string) => Place | undefined = parsePlace,
): SpawnOptions[] {
  const item = itemBy(findPlace);
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  try {
    return [...jsonDocuments([bytes])].flatMap(({ json }) => json).map((json, index) => {
      try {
        const { setup, loc, ...rest } = item(json, "");
        return { sourceId: setup, at: loc, ...rest };
      } catch (error) {
        if (!(error instanceof DatError)) throw error;
        throw new DatError(error.code, `item ${index + 1}: ${error.reason}`);
      }
    });
  } catch (error) {
    throw locate(error, { file: fileName });
  }
}
