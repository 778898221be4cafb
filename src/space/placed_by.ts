import { formatId } from "../base/ids.ts";

/** The record that places something, and the entry in it. */
export interface PlacedBy {
  /** A LandBlockInfo; for `staticObjects` an EnvCell; or for scenery a Scene. */
  id: number;
  /** The field that lists it. */
  list: "objects" | "buildings" | "staticObjects";
  /** Its place in that list. */
  index: number;
}

const LISTS: PlacedBy["list"][] = ["objects", "buildings", "staticObjects"];

/** `0xA9B4FFFE.objects.3`, which needs no quotation marks in a shell. */
export function formatPlacedBy({ id, list, index }: PlacedBy): string {
  return `${formatId(id)}.${list}.${index}`;
}

/** Finds that form anywhere in some text, such as the line that a click prints. */
export function parsePlacedBy(text: string): PlacedBy | undefined {
  const [, id, name, index] = /([0-9a-f]{8})[. ]([a-z]+)[.[](\d+)/i.exec(text) ?? [];
  const list = LISTS.find((list) => list.toLowerCase() === name?.toLowerCase());
  return list && { id: parseInt(id, 16), list, index: Number(index) };
}
