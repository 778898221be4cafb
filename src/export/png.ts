import { encode } from "fast-png";
import { pixelWords, type RgbaImage } from "../texture/rgba_image.ts";

/** Compressing is most of an export's time, and higher levels make textures barely smaller. */
const FASTEST = { zlib: { level: 1 } } as const;

/** An image as a PNG file. One that is opaque throughout is stored without an alpha channel. */
export function toPng(image: RgbaImage): Uint8Array {
  const { width, height, pixels } = image;
  if (pixelWords(image).some((word) => word >>> 24 !== 255)) {
    return encode({ width, height, data: pixels, channels: 4 }, FASTEST);
  }
  const data = new Uint8Array(3 * width * height);
  for (let from = 0, to = 0; to < data.length; from += 4, to += 3) {
    data[to] = pixels[from];
    data[to + 1] = pixels[from + 1];
    data[to + 2] = pixels[from + 2];
  }
  return encode({ width, height, data, channels: 3 }, FASTEST);
}
