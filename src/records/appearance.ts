import { when, where } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { array, list } from "../binary/lists.ts";
import { idOf, u32, u8 } from "../binary/numbers.ts";
import { packedId } from "../binary/packed_id.ts";
import { align, countOf, struct } from "../binary/struct.ts";
import { phash } from "../binary/tables.ts";
import { imageId } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The shades of one colour. */
export interface PalSet {
  /** The record's id. */
  id: number;
  /** Palettes. A shade from 0 to 1 picks item `floor((length - 0.000001) * shade)`. */
  palettes: number[];
}

/** Palette sets, 0x0F000000 to 0x0F00FFFF. */
export const PalSet: RecordType<PalSet> = recordType(
  "PalSet",
  inPortal(0x0F000000, 0x0F00FFFF),
  struct<PalSet>({ id: u32, palettes: list(idOf("Palette")) }),
);

/** What a garment does to one part of its wearer. */
export interface CloObjectEffect {
  /** The index of the part. */
  index: number;
  /** The GfxObj that takes its place. */
  modelId: number;
  /** SurfaceTextures to swap on that GfxObj. */
  cloTextureEffects: { oldTexture: number; newTexture: number }[];
}

/** Colours that a dye copies to the same indices of the wearer's palette. */
export interface CloSubPalette {
  /** In single colours, unlike a {@link SubPalette}. */
  ranges: { offset: number; numColors: number }[];
  /** The PalSet, from which the shade picks a Palette. */
  paletteSet: number;
}

/** One dye of a garment. */
export interface CloSubPalEffect {
  /** The garment's icon in this dye, a RenderSurface. */
  icon: number;
  /** The colours. */
  cloSubPalettes: CloSubPalette[];
}

/** How a garment changes each body that can wear it, and the dyes that it takes. */
export interface ClothingTable {
  /** The record's id. */
  id: number;
  /** By the wearer's Setup. */
  clothingBaseEffects: Map<number, { cloObjectEffects: CloObjectEffect[] }>;
  /** By palette template, which is the number of a dye. */
  clothingSubPalEffects: Map<number, CloSubPalEffect>;
}

const textureId = idOf("SurfaceTexture");

const cloObjectEffect = struct<CloObjectEffect>({
  index: u32,
  modelId: idOf("GfxObj"),
  cloTextureEffects: list(struct({ oldTexture: textureId, newTexture: textureId })),
});

const cloSubPalEffect = struct<CloSubPalEffect>({
  icon: imageId,
  cloSubPalettes: list(struct<CloSubPalette>({
    ranges: list(struct({ offset: u32, numColors: u32 })),
    paletteSet: idOf("PalSet"),
  })),
});

/** Garments, 0x10000000 to 0x1000FFFF. */
export const ClothingTable: RecordType<ClothingTable> = recordType(
  "ClothingTable",
  inPortal(0x10000000, 0x1000FFFF),
  struct<ClothingTable>({
    id: u32,
    clothingBaseEffects: phash(idOf("Setup"), struct({ cloObjectEffects: list(cloObjectEffect) })),
    clothingSubPalEffects: phash(u32, cloSubPalEffect),
  }),
);

/** Colours that an {@link ObjDesc} copies to the same indices of its palette. */
export interface SubPalette {
  /** The Palette that they come from. */
  subId: number;
  /** The first, in eights of colours. */
  offset: number;
  /** How many, in eights of colours; 0 means all 2,048. */
  numColors: number;
}

/** Changes to the look of a Setup: colours, textures and parts. */
export interface ObjDesc {
  /** A version; the client accepts only 0x11. */
  unknownByte: number;
  /** The Palette that `subPalettes` change, or 0 if there are none. */
  paletteId: number;
  /** Later ones cover earlier ones. */
  subPalettes: SubPalette[];
  /** SurfaceTextures to swap, each on one part. */
  textureChanges: { partIndex: number; oldTexture: number; newTexture: number }[];
  /** Parts to replace with other GfxObjs. */
  animPartChanges: { partIndex: number; partId: number }[];
}

const packedPalette = packedId("Palette", 0x04000000);
const packedTexture = packedId("SurfaceTexture", 0x05000000);

export const objDesc: Layout<ObjDesc> = struct<ObjDesc>({
  _paddingBefore: align,
  unknownByte: u8,
  _numSubPalettes: countOf(u8, "subPalettes"),
  _numTextureChanges: countOf(u8, "textureChanges"),
  _numAnimPartChanges: countOf(u8, "animPartChanges"),
  paletteId: when(where("_numSubPalettes"), packedPalette),
  subPalettes: array(
    struct<SubPalette>({ subId: packedPalette, offset: u8, numColors: u8 }),
    "_numSubPalettes",
  ),
  textureChanges: array(
    struct({ partIndex: u8, oldTexture: packedTexture, newTexture: packedTexture }),
    "_numTextureChanges",
  ),
  animPartChanges: array(
    struct({ partIndex: u8, partId: packedId("GfxObj", 0x01000000) }),
    "_numAnimPartChanges",
  ),
  _paddingAfter: align,
});
