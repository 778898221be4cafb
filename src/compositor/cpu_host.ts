import type { RgbaImage } from "../texture/rgba_image.ts";
import { checkPixels } from "./checks.ts";
import type { Snapshot } from "./compositor.ts";
import { clip, type ImageResolver, keyedColor } from "./host.ts";

/** Lays `0xRRGGBB` with an alpha of up to 255 over the pixel at byte `at`. Neither is premultiplied. */
export function blendPixel(pixels: Uint8Array, at: number, rgb: number, alpha: number): void {
  if (alpha === 0) return;
  const below = pixels[at + 3] * (255 - alpha) / 255;
  const share = alpha / (alpha + below);
  pixels[at] += ((rgb >> 16 & 255) - pixels[at]) * share + 0.5;
  pixels[at + 1] += ((rgb >> 8 & 255) - pixels[at + 1]) * share + 0.5;
  pixels[at + 2] += ((rgb & 255) - pixels[at + 2]) * share + 0.5;
  pixels[at + 3] = alpha + below + 0.5;
}

/** Draws a snapshot over `target`, on the processor. Blank and unresolved surfaces are skipped. */
export function drawSnapshot(snapshot: Snapshot, imageOf: ImageResolver, target: RgbaImage): void {
  checkPixels(target);
  for (const item of snapshot) {
    const image = item.imageId === undefined ? undefined : imageOf(item.imageId);
    const blit = image && clip(item, image, target);
    if (!blit) continue;
    checkPixels(image);
    const { pixels } = image;
    const keyed = keyedColor(item.colorKey);
    for (let row = 0; row < blit.height; row++) {
      let from = 4 * ((blit.sy + row) * image.width + blit.sx);
      let to = 4 * ((blit.dy + row) * target.width + blit.dx);
      for (const end = from + 4 * blit.width; from < end; from += 4, to += 4) {
        const rgb = pixels[from] << 16 | pixels[from + 1] << 8 | pixels[from + 2];
        if (rgb !== keyed) blendPixel(target.pixels, to, rgb, pixels[from + 3]);
      }
    }
  }
}
