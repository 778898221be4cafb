import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { ClothingTable, type ObjDesc, PalSet } from "../records/appearance.ts";
import { Palette } from "../records/images.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Recolor } from "../texture/texture_ref.ts";

/** One SurfaceTexture in place of another. */
export interface TextureSwap {
  /** The one that a Surface names. Swaps do not chain. */
  oldTexture: number;
  /** The one to show. */
  newTexture: number;
}

/** A garment, as a server's database describes it. */
export interface Clothing {
  /** The ClothingTable. */
  tableId: number;
  /** The dye. One that the table lacks gives its first, and none leaves the colours alone. */
  template?: number;
  /** From 0, the default, to 1. Any other shade leaves the colours alone. */
  shade?: number;
}

/** Changes to the look of a model. Clothing goes on first, and later changes cover earlier ones. */
export interface Appearance {
  /** Garments, innermost first. */
  clothing?: Clothing[];
  /** GfxObjs that replace parts, and keep their pose and scale. */
  parts?: { partIndex: number; partId: number }[];
  /** Textures to swap, each on one part. */
  textures?: (TextureSwap & { partIndex: number })[];
  /** Colours to copy into the palette. */
  recolors?: Recolor[];
  /**
   * The base Palette. If given, as in the client, only parts whose first paletted texture has it by
   * default are recoloured. Otherwise every paletted texture is, in its own default palette.
   */
  paletteId?: number;
}

/** What an {@link Appearance} does to the surfaces of one part. */
export interface Skin {
  /** At most one for each old texture. */
  textures: TextureSwap[];
  /** Applied in order. */
  recolors: Recolor[];
  /** As {@link Appearance.paletteId}, or 0. */
  paletteId: number;
}

/** An {@link Appearance} with its clothing looked up. */
export type Changes = Required<Omit<Appearance, "clothing">>;

const COLORS_PER_STEP = 8;
const ALL_STEPS = 256;

/** Text that is equal for equal skins, and empty for none. */
export function skinKey(skin: Skin | undefined): string {
  if (!skin) return "";
  return [
    ...skin.textures.map((swap) => `${formatId(swap.oldTexture)}>${formatId(swap.newTexture)}`),
    ...skin.paletteId ? [formatId(skin.paletteId)] : [],
    ...skin.recolors.map((range) => `${formatId(range.paletteId)}@${range.offset}+${range.count}`),
  ].join(" ");
}

/** The appearance that an ObjDesc, such as one of CharGen's, stands for. */
export function appearanceOf(
  { animPartChanges, textureChanges, subPalettes, paletteId }: Omit<ObjDesc, "unknownByte">,
): Appearance {
  return {
    parts: animPartChanges,
    textures: textureChanges,
    recolors: subPalettes.map(({ subId, offset, numColors }) => ({
      paletteId: subId,
      offset: COLORS_PER_STEP * offset,
      count: COLORS_PER_STEP * (numColors || ALL_STEPS),
    })),
    paletteId,
  };
}

/** The Palette that a shade picks from a PalSet. There is none for a shade outside 0 to 1. */
export function paletteOfShade({ palettes }: PalSet, shade: number): number | undefined {
  if (!(shade >= 0 && shade <= 1)) return undefined;
  return palettes[Math.floor((palettes.length - 0.000001) * shade)];
}

function dyeOf(
  source: RecordSource,
  { id, clothingSubPalEffects: dyes }: ClothingTable,
  { template, shade = 0 }: Clothing,
  warn: Warn,
): Recolor[] {
  if (template === undefined) return [];
  if (!dyes.has(template)) {
    const known = [...dyes.keys()].join(", ");
    const reason = `it has no template ${template}` +
      (known && `, so the first of these is used: ${known}`);
    warn(new DatError("missing", reason, { type: ClothingTable.name, id }));
  }
  const dye = dyes.get(template) ?? dyes.values().next().value;
  return dye?.cloSubPalettes.flatMap(({ paletteSet, ranges }) => {
    const paletteId = tolerate(warn, () => paletteOfShade(source.get(PalSet, paletteSet), shade));
    if (!paletteId) return [];
    return ranges.map(({ offset, numColors }) => ({ paletteId, offset, count: numColors }));
  }) ?? [];
}

/** The client's list of the bodies that wear the clothes of a plainer one. The dats lack it. */
const VARIANT_BODIES: [plain: number, variants: number[]][] = [
  [0x02001A0E, [0x02001A0F, 0x02001A96, 0x02001A9C, 0x02001A9D, 0x02001A9E]], // Undead, male
  [0x02001A0C, [0x02001A0D, 0x02001A9F, 0x02001AA0, 0x02001AA1, 0x02001AA2]], // Undead, female
  [0x0200196F, [0x02001972, 0x02001A5F, 0x02001A6F]], // Umbraen, male
  [0x02001970, [0x02001A5E, 0x02001A6E]], // Umbraen, female
  [0x0200196E, [0x02001971, 0x02001A5D, 0x02001A70]], // Penumbraen, male
  [0x0200196D, [0x02001A5C, 0x02001A71]], // Penumbraen, female
  [0x02000001, [0x02001AA3]], // Anakshay, male
  [0x0200004E, [0x02001AA4]], // Anakshay, female
];

/** The Setups whose entry in a ClothingTable dresses a model. The first that the table has counts. */
export function wearersFor(modelId: number): number[] {
  const plain = VARIANT_BODIES.find(([, variants]) => variants.includes(modelId))?.[0];
  return plain ? [modelId, plain] : [modelId];
}

function wear(source: RecordSource, modelId: number, clothing: Clothing, warn: Warn): Appearance {
  const table = source.get(ClothingTable, clothing.tableId);
  const effects = wearersFor(modelId).map((id) => table.clothingBaseEffects.get(id))
    .find(Boolean)?.cloObjectEffects;
  if (!effects) {
    const reason = `it changes nothing, since it has no entry for ${formatId(modelId)}`;
    warn(new DatError("missing", reason, { type: ClothingTable.name, id: table.id }));
    return {};
  }
  return {
    parts: effects.map(({ index, modelId }) => ({ partIndex: index, partId: modelId })),
    textures: effects.flatMap(({ index, cloTextureEffects }) =>
      cloTextureEffects.map((swap) => ({ ...swap, partIndex: index }))
    ),
    recolors: dyeOf(source, table, clothing, warn),
  };
}

/** Throws if a ClothingTable is missing. A change that cannot be made goes to `warn`. */
export function readChanges(
  source: RecordSource,
  model: { id: number; partCount: number },
  appearance: Appearance,
  warn: Warn,
): Changes {
  const garments = appearance.clothing?.map((garment) => wear(source, model.id, garment, warn));
  const layers = [...garments ?? [], appearance];
  const parts = layers.flatMap(({ parts = [] }) => parts);
  const textures = layers.flatMap(({ textures = [] }) => textures);
  for (const index of new Set([...parts, ...textures].map(({ partIndex }) => partIndex))) {
    if (index < model.partCount) continue;
    const reason = `it has no part ${index} to change: they go from 0 to ${model.partCount - 1}`;
    warn(new DatError("invalid", reason, { id: model.id }));
  }
  const recolors = layers.flatMap(({ recolors = [] }) => recolors)
    .filter(({ paletteId }) => tolerate(warn, () => source.get(Palette, paletteId)));
  return { parts, textures, recolors, paletteId: appearance.paletteId ?? 0 };
}

/** The skin of one part, or `undefined` if its surfaces stay as they are. */
export function skinOfPart(changes: Changes, index: number): Skin | undefined {
  const { recolors, paletteId } = changes;
  const swaps = new Map(
    changes.textures.filter(({ partIndex }) => partIndex === index)
      .map(({ oldTexture, newTexture }) => [oldTexture, { oldTexture, newTexture }]),
  );
  if (swaps.size === 0 && recolors.length === 0) return undefined;
  const textures = [...swaps.values()].sort((a, b) => a.oldTexture - b.oldTexture);
  return { textures, recolors, paletteId: recolors.length > 0 ? paletteId : 0 };
}
