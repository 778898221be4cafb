import { bitFields } from "../binary/bit_fields.ts";
import { Codec } from "../binary/codec.ts";
import { bits, optional, when, where } from "../binary/conditions.ts";
import { bytes, list, typedArray } from "../binary/lists.ts";
import { f32, i32, idOf, u32, u8 } from "../binary/numbers.ts";
import { struct } from "../binary/struct.ts";
import { type Color, color, imageId } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The values of {@link RenderSurface.format} that the retail files use. */
export const PixelFormat = {
  /** Bytes B, G, R. */
  R8G8B8: 20,
  /** Bytes B, G, R, A. */
  A8R8G8B8: 21,
  /** A 16-bit word with red at the top. */
  R5G6B5: 23,
  /** A 16-bit word with alpha at the top. */
  A4R4G4B4: 26,
  /** One byte of coverage. */
  A8: 28,
  /** An 8-bit palette index. */
  P8: 41,
  /** A 16-bit palette index. */
  INDEX16: 101,
  /** Bytes R, G, B. */
  CUSTOM_LSCAPE_R8G8B8: 243,
  /** One byte of a terrain blend mask. */
  CUSTOM_LSCAPE_ALPHA: 244,
  /** A whole JPEG file. The record's width and height are 0. */
  CUSTOM_RAW_JPEG: 500,
  /** BC1, with one-bit alpha. */
  DXT1: 0x31545844,
  /** BC2. */
  DXT3: 0x33545844,
  /** BC3. */
  DXT5: 0x35545844,
} as const;

/** The bits of {@link Surface.type}. */
export const SurfaceType = {
  /** A plain colour. */
  Base1Solid: 0x1,
  /** A texture. */
  Base1Image: 0x2,
  /** A texture with parts cut out. */
  Base1ClipMap: 0x4,
  /** `translucency` applies. */
  Translucent: 0x10,
  /** No effect on drawing. */
  Diffuse: 0x20,
  /** No effect on drawing: `luminosity` applies without it. */
  Luminous: 0x40,
  /** Blended by the texture's alpha. */
  Alpha: 0x100,
  /** Blended by one minus the texture's alpha. */
  InvAlpha: 0x200,
  /** Added to what is behind it. */
  Additive: 0x10000,
  /** No effect on drawing. */
  Detail: 0x20000,
  /** No effect on drawing. */
  Gouraud: 0x10000000,
  /** No effect on drawing. */
  Stippled: 0x40000000,
  /** No effect on drawing. */
  Perspective: 0x80000000,
} as const;

/** A Surface with either of these bits has a texture; any other has a colour. */
export const TEXTURED: number = SurfaceType.Base1Image | SurfaceType.Base1ClipMap;

/** The colours of paletted images. Retail palettes have 2,048. */
export interface Palette {
  /** The record's id. */
  id: number;
  /** Each is 0xAARRGGBB. */
  colors: Uint32Array;
}

/** Palettes, 0x04000000 to 0x0400FFFF. */
export const Palette: RecordType<Palette> = recordType(
  "Palette",
  inPortal(0x04000000, 0x0400FFFF),
  struct<Palette>({
    id: u32,
    colors: typedArray<Uint32Array>(
      Uint32Array,
      u32,
      bitFields({ blue: [0, 8], green: [8, 8], red: [16, 8], alpha: [24, 8] }),
    ),
  }),
);

/** One picture, in one or two resolutions. */
export interface SurfaceTexture {
  /** The record's id. */
  id: number;
  /** What the picture is for. */
  dataCategory: number;
  /** 2 for a plain 2D texture, the only kind in retail. */
  type: number;
  /** RenderSurfaces, largest first. The first may be only in the highres dat. */
  textures: number[];
}

/** Textures, 0x05000000 to 0x05FFFFFF. */
export const SurfaceTexture: RecordType<SurfaceTexture> = recordType(
  "SurfaceTexture",
  inPortal(0x05000000, 0x05FFFFFF),
  struct<SurfaceTexture>({
    id: u32,
    dataCategory: u32,
    type: u8,
    textures: list(imageId),
  }),
);

/** The pixels of one image: rows from the top, with no padding and no mipmaps. */
export interface RenderSurface {
  /** The record's id. */
  id: number;
  /** What the image is for; 6 is interface art. */
  dataCategory: number;
  /** In pixels; 0 for a JPEG. */
  width: number;
  /** In pixels; 0 for a JPEG. */
  height: number;
  /** A {@link PixelFormat}. */
  format: number;
  /** The pixels in that format. */
  sourceData: Uint8Array;
  /** The Palette of a P8 or INDEX16 image, else 0. */
  defaultPaletteId: number;
}

export function isPaletted(format: number): boolean {
  return format === PixelFormat.P8 || format === PixelFormat.INDEX16;
}

const IMAGE_HEAD = { id: u32, dataCategory: u32, width: i32, height: i32, format: u32 };
export const IMAGE_HEAD_BYTES = 20;

export type ImageHead = Omit<RenderSurface, "sourceData" | "defaultPaletteId">;
const imageHead = new Codec([struct<ImageHead>(IMAGE_HEAD)]);

/** The fields in the first bytes of a RenderSurface. */
export function imageHeadOf(bytes: Uint8Array): ImageHead {
  return imageHead.decode(bytes.subarray(0, IMAGE_HEAD_BYTES));
}

/** Images, 0x06000000 to 0x07FFFFFF. Like the client, acdat asks the highres dat first. */
export const RenderSurface: RecordType<RenderSurface> = recordType(
  "RenderSurface",
  { dats: ["highres", "portal"], firstId: 0x06000000, lastId: 0x07FFFFFF, isBulk: true },
  struct<RenderSurface>({
    ...IMAGE_HEAD,
    sourceData: bytes(u32),
    defaultPaletteId: when(where("format", isPaletted), idOf("Palette")),
  }),
);

/** A material: a texture or a colour, and how it blends. It does not store its id. */
export interface Surface {
  /** {@link SurfaceType} bits. */
  type: number;
  /** The SurfaceTexture, or 0 for a plain colour. */
  origTextureId: number;
  /** Unused by the client, and 0 in retail. */
  origPaletteId: number;
  /** The plain colour, or `null` for a texture. */
  colorValue: Color | null;
  /** 0 is opaque and 1 invisible. */
  translucency: number;
  /** Added to the light; 1 is full bright. */
  luminosity: number;
  /** No effect in the final client. */
  diffuse: number;
}

/** Materials, 0x08000000 to 0x0800FFFF. */
export const Surface: RecordType<Surface> = recordType(
  "Surface",
  inPortal(0x08000000, 0x0800FFFF),
  struct<Surface>({
    type: u32,
    origTextureId: when(bits("type", TEXTURED), idOf("SurfaceTexture")),
    origPaletteId: when(bits("type", TEXTURED), idOf("Palette")),
    colorValue: optional(where("type", (type) => !(type & TEXTURED)), color),
    translucency: f32,
    luminosity: f32,
    diffuse: f32,
  }),
);
