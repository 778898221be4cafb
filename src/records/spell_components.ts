import { expectList } from "../binary/json.ts";
import { type Layout, lookUp } from "../binary/layout.ts";
import { LayoutError } from "../binary/layout_error.ts";
import { array } from "../binary/lists.ts";
import { checkInteger, f32, u32 } from "../binary/numbers.ts";
import type { Reader } from "../binary/reader.ts";
import { hashText, ostr } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { phash } from "../binary/tables.ts";
import { imageId } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The values of {@link SpellComponentBase.type}. */
export const ComponentType = {
  /** Sets the spell's level. */
  Scarab: 1,
  /** A herb. */
  Herb: 2,
  /** A powdered gem. */
  Powder: 3,
  /** An alchemical substance. */
  Potion: 4,
  /** Gives the final gesture. */
  Talisman: 5,
  /** A coloured candle. */
  Taper: 6,
  /** Many of another component, pressed into one. */
  Pea: 7,
} as const;

/** Something that casting a spell uses. */
export interface SpellComponentBase {
  /** Its name. */
  name: string;
  /** Its group in the interface. */
  category: number;
  /** A RenderSurface. */
  icon: number;
  /** A {@link ComponentType}. */
  type: number;
  /** The motion that it adds to a cast. */
  gesture: number;
  /** The time that it adds. */
  time: number;
  /** Its part of the spoken words. */
  text: string;
  /** Scales the chance that a cast uses it up. */
  cdm: number;
}

/** Every spell component. */
export interface SpellComponentTable {
  /** The record's id. */
  id: number;
  /** By the numbers in a spell's `components`. */
  components: Map<number, SpellComponentBase>;
}

/** The spell components, at 0x0E00000F. */
export const SpellComponentTable: RecordType<SpellComponentTable> = recordType(
  "SpellComponentTable",
  inPortal(0x0E00000F),
  struct<SpellComponentTable>({
    id: u32,
    components: phash(
      u32,
      struct<SpellComponentBase>({
        name: ostr,
        category: u32,
        icon: imageId,
        type: u32,
        gesture: u32,
        time: f32,
        text: ostr,
        cdm: f32,
      }),
    ),
  }),
);

const SLOTS = 8;
const slots = array(u32, SLOTS);

function cipherKey(name: string, description: string): number {
  return hashText(name) % 0x12107680 + hashText(description) % 0xBEADCF45;
}

function decipher(reader: Reader, stored: number[], name: string, description: string): number[] {
  const key = cipherKey(name, description);
  const filled = stored.filter((word) => word !== 0);
  const hasGap = stored.includes(0) && stored.indexOf(0) < filled.length;
  if (hasGap) reader.remember("formula", filled.join(), reader.at - 4 * SLOTS, reader.at);
  return filled.map((word) => word - key >>> 0);
}

/** A spell's components: eight slots, in which 0 is empty, enciphered by its name and description. */
export const formula: Layout<number[]> = {
  ...slots,
  emit: (code) =>
    code.call(decipher, slots.emit(code), code.lookUp("name"), code.lookUp("description")),
  write(out, components, scope): void {
    const key = cipherKey(lookUp(scope, "name") as string, lookUp(scope, "description") as string);
    const filled = expectList(components)
      .map((component) => checkInteger(component, 0, 0xFFFFFFFF) + key >>> 0);
    if (filled.length > SLOTS) {
      throw new LayoutError("invalid", `expected at most ${SLOTS}, but found ${filled.length}`);
    }
    if (filled.includes(0)) throw new LayoutError("invalid", "one would encipher as an empty slot");
    if (out.respell("formula", filled.join())) return;
    slots.write(out, Array.from({ length: SLOTS }, (_, slot) => filled[slot] ?? 0), scope);
  },
};
