import { clamp } from "../../base/math.ts";
import { isPaletted, PixelFormat } from "../../records/images.ts";
import { BC_KINDS } from "../../texture/decode_image.ts";
import { encodePixels, type FormatName } from "../../texture/encode_image.ts";
import { pixelWords, type RgbaImage } from "../../texture/rgba_image.ts";
import { PALETTE_SIZE } from "../../texture/texture_ref.ts";
import { GROUND } from "../art/ground.ts";
import { times } from "../kit/curves.ts";
import { noiseTile } from "../kit/noise.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, tone } from "../kit/rgb.ts";

const SHEET_SIZE = 512;
const KINDS = [GROUND.rock, GROUND.heath, GROUND.road, GROUND.forest];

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

/** The palettes are ramps, so brightness serves as an index. A clip map hides index 0. */
function convert(image: RgbaImage, format: FormatName): Uint8Array {
  if (format === "CUSTOM_RAW_JPEG") return image.pixels;
  if (!isPaletted(PixelFormat[format])) return encodePixels(image, PixelFormat[format]);
  const indices = pixelWords(image).map((word) => word < 0 ? word >> 5 & 0x7F8 | word & 7 : 0);
  return format === "P8"
    ? Uint8Array.from(indices, (index) => index >> 3)
    : new Uint8Array(Uint16Array.from(indices).buffer);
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
    const sheet = this.#sheets.get(key)!, tile = BC_KINDS[PixelFormat[format]] ? 4 : 1;
    const [side, columns, rows] = [SHEET_SIZE, width, height].map((pixels) => pixels / tile);
    const tileSize = sheet.length / side ** 2, rowSize = columns * tileSize;
    const [left, top] = [side - columns, side].map((room) => Math.floor(random.range(0, room)));
    const data = new Uint8Array(rows * rowSize);
    for (let row = 0; row < rows; row++) {
      const start = ((top + row) % side * side + left) * tileSize;
      data.set(sheet.subarray(start, start + rowSize), row * rowSize);
    }
    return format === "CUSTOM_RAW_JPEG"
      ? encodePixels({ pixels: data, width, height }, PixelFormat[format])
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
