// Icons as the client finishes them. A stored one has a white outline and nothing behind it.

import { ignore, tolerate, type Warn, warnOnce } from "../base/errors.ts";
import { blendPixel } from "../compositor/cpu_host.ts";
import { dyedIcon } from "../content/look/clothes.ts";
import { DataId, Int } from "../content/property_numbers.ts";
import type { Weenie } from "../content/weenie.ts";
import { EnumIDMap } from "../records/mappers.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { SpellComponentBase } from "../records/spell_components.ts";
import type { SpellBase } from "../records/spells.ts";
import { readImage } from "../texture/read_image.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { scarabOf } from "./scarabs.ts";

/** Keys of the first EnumIDMap, which names the maps of the images that icons are finished with. */
const ITEM_GROUNDS = 0x10000004, ITEM_OUTLINES = 0x10000005;
const SPELL_GROUNDS = 0x10000006, SPELL_MARKS = 0x10000007;

/** Each of those maps has this key for all that it does not list. */
const DEFAULT = 33;

/** The keys of SPELL_MARKS. The first two are outlines, and the others go on top. */
const Mark = { Reversed: 1, NotReversed: 2, Self: 3, Fellowship: 4 } as const;

/** Bits of a spell's `bitfield`. */
const SELF_TARGETED = 0x8, REVERSED = 0x10, FELLOWSHIP = 0x2000;

/** Items are keyed by the number of their lowest bit, from 1. */
const keyOfBits = (bits = 0): number => bits ? 32 - Math.clz32(bits & -bits) : DEFAULT;

/** Calls `visit` with the offsets of the pixels that two images share, from their top left. */
function overlap(to: RgbaImage, from: RgbaImage, visit: (to: number, from: number) => void): void {
  for (let y = 0; y < Math.min(to.height, from.height); y++) {
    for (let x = 0; x < Math.min(to.width, from.width); x++) {
      visit(4 * (y * to.width + x), 4 * (y * from.width + x));
    }
  }
}

/** A new image of the size of `icon`, with the layers from the bottom up. */
function stacked({ width, height }: RgbaImage, ...layers: (RgbaImage | undefined)[]): RgbaImage {
  const result = { width, height, pixels: new Uint8Array(4 * width * height) };
  for (const layer of layers) {
    if (!layer) continue;
    const { pixels } = layer;
    overlap(result, layer, (to, from) => {
      const rgb = pixels[from] << 16 | pixels[from + 1] << 8 | pixels[from + 2];
      blendPixel(result.pixels, to, rgb, pixels[from + 3]);
    });
  }
  return result;
}

/** Gives each opaque white pixel the colour that `outline` has there, or else black. */
function outlined(image: RgbaImage, outline?: RgbaImage): RgbaImage {
  const { pixels } = image;
  overlap(image, outline ?? image, (to, from) => {
    if ((pixels[to] & pixels[to + 1] & pixels[to + 2] & pixels[to + 3]) !== 255) return;
    pixels.set(outline?.pixels.subarray(from, from + 4) ?? [0, 0, 0], to);
  });
  return image;
}

/**
 * Finishes icons as the client does. Each method throws a `DatError` if the icon itself cannot be
 * read. Any other layer that cannot goes to `warn`, and is left out.
 *
 * ```ts
 * import { openDats, SpellTable } from "@acdat/acdat";
 * import { IconPainter, toPng } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * const spell = dats.get(SpellTable, SpellTable.firstId).spells.get(1)!;
 * await Deno.writeFile("strength.png", toPng(new IconPainter(dats).spell(spell)));
 * ```
 */
export class IconPainter {
  readonly #source: RecordSource;
  readonly #warn: Warn;
  readonly #shared = new Map<string, RgbaImage | undefined>();

  /** It keeps the few images that all icons share. */
  constructor(source: RecordSource, warn: Warn = ignore) {
    this.#source = source;
    this.#warn = warnOnce(warn);
  }

  /** On the ground of its scarab, outlined as helpful or harmful, and marked if it is for oneself. */
  spell(spell: SpellBase): RgbaImage {
    const icon = readImage(this.#source, spell.icon), { bitfield } = spell;
    const ground = this.#sharedImage(SPELL_GROUNDS, scarabOf(spell)?.power ?? DEFAULT);
    const outline = this.#sharedImage(
      SPELL_MARKS,
      bitfield & REVERSED ? Mark.Reversed : Mark.NotReversed,
    );
    const mark = bitfield & FELLOWSHIP ? Mark.Fellowship : bitfield & SELF_TARGETED ? Mark.Self : 0;
    const onTop = mark ? this.#sharedImage(SPELL_MARKS, mark) : undefined;
    return stacked(icon, outlined(stacked(icon, ground, icon), outline), onTop);
  }

  /** With a black outline, and nothing behind it. */
  component(component: SpellComponentBase): RgbaImage {
    const icon = readImage(this.#source, component.icon);
    return outlined(stacked(icon, icon));
  }

  /** In its dye, on the ground of its ItemType, outlined by its UiEffects. `undefined` if it has none. */
  weenie(weenie: Weenie): RgbaImage | undefined {
    const source = this.#source, { ints, dataIds } = weenie;
    const id = dyedIcon(source, { weenie }, dataIds.get(DataId.Setup) ?? 0) ??
      dataIds.get(DataId.Icon);
    if (!id) return undefined;
    const icon = readImage(source, id);
    const [underlay, overlay] = [DataId.IconUnderlay, DataId.IconOverlay]
      .map((property) => this.#image(dataIds.get(property)));
    const ground = this.#sharedImage(ITEM_GROUNDS, keyOfBits(ints.get(Int.ItemType)));
    const outline = this.#sharedImage(ITEM_OUTLINES, keyOfBits(ints.get(Int.UiEffects)));
    return stacked(icon, ground, underlay, outlined(stacked(icon, icon, overlay), outline));
  }

  #image(id: number | undefined): RgbaImage | undefined {
    return id ? tolerate(this.#warn, () => readImage(this.#source, id)) : undefined;
  }

  #sharedImage(map: number, key: number): RgbaImage | undefined {
    const idsIn = (id: number | undefined): Map<number, number> | undefined =>
      id ? tolerate(this.#warn, () => this.#source.get(EnumIDMap, id))?.clientEnumToID : undefined;
    return this.#shared.getOrInsertComputed(`${map} ${key}`, () => {
      const ids = idsIn(idsIn(EnumIDMap.firstId)?.get(map));
      return this.#image(ids?.get(key) || ids?.get(DEFAULT));
    });
  }
}
