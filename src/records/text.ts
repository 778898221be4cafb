import { when, where } from "../binary/conditions.ts";
import { list } from "../binary/lists.ts";
import { bool8, i8, idOf, u16, u32, u8 } from "../binary/numbers.ts";
import { pstr, wstr } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { ihash } from "../binary/tables.ts";
import { imageId } from "./common.ts";
import { inLocal, inPortal, type RecordType, recordType } from "./record_type.ts";

/** One piece of text, such as a page of help. */
export interface LanguageString {
  /** The record's id. */
  id: number;
  /** The text. */
  value: string;
}

/** Single texts, 0x31000000 to 0x3100FFFF. */
export const LanguageString: RecordType<LanguageString> = recordType(
  "LanguageString",
  inPortal(0x31000000, 0x3100FFFF),
  struct<LanguageString>({ id: u32, value: pstr }),
);

/** One message: pieces of text with variables between them. */
export interface StringTableString {
  /** Another StringTable; 0 in retail. */
  dataId: number;
  /** The pieces. */
  strings: string[];
  /** The hashes of the variables' names. */
  variables: number[];
  /** Whether it has `varNames`; false in retail. */
  isVarNameTableWorthPacking: boolean;
  /** The variables' names. */
  varNames: string[];
}

/** Messages of the interface. */
export interface StringTable {
  /** The record's id. */
  id: number;
  /** 1 in retail. It may be a version: the dat's header says which language it holds. */
  language: number;
  /** By the hash of the message's name. */
  strings: Map<number, StringTableString>;
}

/** Messages, in the language dat from 0x23000000 to 0x24FFFFFF. */
export const StringTable: RecordType<StringTable> = recordType(
  "StringTable",
  inLocal(0x23000000, 0x24FFFFFF),
  struct<StringTable>({
    id: u32,
    language: u32,
    strings: ihash(
      u32,
      struct<StringTableString>({
        dataId: idOf("StringTable"),
        strings: list(wstr),
        variables: list(u32),
        isVarNameTableWorthPacking: bool8,
        varNames: when(where("isVarNameTableWorthPacking"), list(wstr)),
      }),
    ),
  }),
);

/** Where one character is in a font's images, and how it is spaced. All is in pixels. */
export interface FontCharDesc {
  /** The character, as a UTF-16 unit. */
  unicode: number;
  /** Its left edge in the images. */
  offsetX: number;
  /** Its top edge. */
  offsetY: number;
  /** Its width. */
  width: number;
  /** Its height. */
  height: number;
  /** The space before it, which may be negative. */
  horizontalOffsetBefore: number;
  /** The space after it. */
  horizontalOffsetAfter: number;
  /** The space above it. */
  verticalOffsetBefore: number;
}

/** A bitmap font. */
export interface Font {
  /** The record's id. */
  id: number;
  /** The height of the tallest character. */
  maxCharHeight: number;
  /** The width of the widest. */
  maxCharWidth: number;
  /** Its characters. */
  charDescs: FontCharDesc[];
  /** The width of the outline at each side. */
  numHorizontalBorderPixels: number;
  /** Its height above and below. */
  numVerticalBorderPixels: number;
  /** From the top of a line to its baseline. */
  baselineOffset: number;
  /** The characters, a RenderSurface, or 0. */
  foregroundSurfaceDataId: number;
  /** Their outlines, a RenderSurface, or 0. */
  backgroundSurfaceDataId: number;
}

/** Fonts, 0x40000000 to 0x40000FFF. */
export const Font: RecordType<Font> = recordType(
  "Font",
  inPortal(0x40000000, 0x40000FFF),
  struct<Font>({
    id: u32,
    maxCharHeight: u32,
    maxCharWidth: u32,
    charDescs: list(struct<FontCharDesc>({
      unicode: u16,
      offsetX: u16,
      offsetY: u16,
      width: u8,
      height: u8,
      horizontalOffsetBefore: i8,
      horizontalOffsetAfter: i8,
      verticalOffsetBefore: i8,
    })),
    numHorizontalBorderPixels: u32,
    numVerticalBorderPixels: u32,
    baselineOffset: u32,
    foregroundSurfaceDataId: imageId,
    backgroundSurfaceDataId: imageId,
  }),
);
