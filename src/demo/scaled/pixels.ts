import jpeg from "jpeg-js";
import { clamp } from "../../base/math.ts";
import type { PixelFormat } from "../../records/images.ts";
import { encodeBc } from "../../texture/encode_bc.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { PALETTE_SIZE } from "../../texture/texture_ref.ts";
import { GROUND } from "../art/ground.ts";
import { times } from "../kit/curves.ts";
import { noiseTile } from "../kit/noise.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, tone } from "../kit/rgb.ts";

export type FormatName = keyof typeof PixelFormat;

const SHEET_SIZE = 512, JPEG_QUALITY = 85;
const KINDS = [GROUND.rock, GROUND.heath, GROUND.road, GROUND.forest];

/** From channels to a pixel's bits. The lowest indices, which a clip map hides, go with low alpha. */
type Packer = [bytes: number, pack: (r: number, g: number, b: number, a: number) => number];

const PACKERS: { [name in FormatName]?: Packer } = {
  A8R8G8B8: [4, (r, g, b, a) => a << 24 | r << 16 | g << 8 | b],
  R8G8B8: [3, (r, g, b) => r << 16 | g << 8 | b],
  CUSTOM_LSCAPE_R8G8B8: [3, (r, g, b) => b << 16 | g << 8 | r],
  R5G6B5: [2, (r, g, b) => r >> 3 << 11 | g >> 2 << 5 | b >> 3],
  A4R4G4B4: [2, (r, g, b, a) => a >> 4 << 12 | r >> 4 << 8 | g >> 4 << 4 | b >> 4],
  A8: [1, (_r, _g, _b, a) => a],
  CUSTOM_LSCAPE_ALPHA: [1, (_r, _g, _b, a) => a],
  P8: [1, (_r, g, _b, a) => a < 128 ? 0 : g],
  INDEX16: [2, (r, g, _b, a) => a < 128 ? 0 : g << 3 | r & 7],
};
const BLOCK_KINDS = { DXT1: "bc1", DXT3: "bc2", DXT5: "bc3" } as const;

function paintSheet(random: Random, index: number): RgbaImage {
  const { color, paint } = KINDS[index], painter = new Painter(SHEET_SIZE, random, color);
  paint(painter, color);
  const holes = noiseTile(random, SHEET_SIZE, 16), pixels = new Uint8Array(4 * SHEET_SIZE ** 2);
  painter.words.forEach((word, at) => {
    const alpha = clamp(600 + 700 * holes[at], 0, 255);
    pixels.set([word >> 16, word >> 8, word, alpha], 4 * at);
  });
  return { width: SHEET_SIZE, height: SHEET_SIZE, pixels };
}

function convert(image: RgbaImage, format: FormatName): Uint8Array {
  const { pixels } = image;
  if (format === "CUSTOM_RAW_JPEG") return pixels;
  if (format === "DXT1" || format === "DXT3" || format === "DXT5") {
    return encodeBc(image, BLOCK_KINDS[format]);
  }
  const [size, pack] = PACKERS[format]!, bytes = new Uint8Array(size * pixels.length / 4);
  for (let at = 0, to = 0; at < pixels.length; at += 4) {
    const word = pack(pixels[at], pixels[at + 1], pixels[at + 2], pixels[at + 3]);
    for (let byte = 0; byte < size; byte++) bytes[to++] = word >> 8 * byte;
  }
  return bytes;
}

/** Cuts images out of a few painted sheets, which is quick and still compresses as art does. */
export class PixelStock {
  readonly #random: Random;
  readonly #painted: RgbaImage[];
  readonly #sheets = new Map<string, Uint8Array>();

  constructor(random: Random, scale: number) {
    this.#random = random;
    this.#painted = times(Math.ceil(KINDS.length * scale), (index) => paintSheet(random, index));
  }

  /** The `sourceData` of an image. */
  cut(format: FormatName, width: number, height: number): Uint8Array {
    const random = this.#random, index = Math.floor(random.range(0, this.#painted.length));
    const key = `${format} ${index}`;
    if (!this.#sheets.has(key)) this.#sheets.set(key, convert(this.#painted[index], format));
    const sheet = this.#sheets.get(key)!, tile = format in BLOCK_KINDS ? 4 : 1;
    const [side, columns, rows] = [SHEET_SIZE, width, height].map((pixels) => pixels / tile);
    const tileSize = sheet.length / side ** 2, rowSize = columns * tileSize;
    const [left, top] = [side - columns, side].map((room) => Math.floor(random.range(0, room)));
    const data = new Uint8Array(rows * rowSize);
    for (let row = 0; row < rows; row++) {
      const start = ((top + row) % side * side + left) * tileSize;
      data.set(sheet.subarray(start, start + rowSize), row * rowSize);
    }
    return format === "CUSTOM_RAW_JPEG"
      ? jpeg.encode({ data, width, height }, JPEG_QUALITY).data
      : data;
  }
}

/** A ramp from dark to light through some colour. */
export function paletteColors(random: Random): Uint32Array {
  const color = random.range(0, 1 << 24) & 0x7F7F7F | 0x202020,
    colors = new Uint32Array(PALETTE_SIZE);
  const stops = [tone(color, -0.9), tone(color, -0.5), color, tone(color, 0.7)];
  for (let at = 0; at < PALETTE_SIZE; at += 8) {
    colors.fill(0xFF000000 | along(stops, at / PALETTE_SIZE), at, at + 8);
  }
  return colors;
}
