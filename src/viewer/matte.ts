import type { RgbaImage } from "../texture/rgba_image.ts";

/**
 * Takes the background out of a picture that was drawn on black and on white. What differs is what
 * shows through, which holds for smooth edges, glass and glows alike.
 */
export function withoutBackground(onBlack: RgbaImage, onWhite: RgbaImage): RgbaImage {
  const [dark, light] = [onBlack.pixels, onWhite.pixels];
  const pixels = new Uint8Array(dark.length);
  for (let at = 0; at < pixels.length; at += 4) {
    let alpha = 0;
    for (let channel = at; channel < at + 3; channel++) {
      alpha = Math.max(alpha, Math.min(255, 255 - light[channel] + dark[channel]), dark[channel]);
    }
    for (let channel = at; alpha > 0 && channel < at + 3; channel++) {
      pixels[channel] = Math.round(255 * dark[channel] / alpha);
    }
    pixels[at + 3] = alpha;
  }
  return { ...onBlack, pixels };
}
