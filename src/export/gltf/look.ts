// A material in glTF's terms. An import compares with this, to tell an untouched one.

import { type BlendMode, cutoutAlphaOf, isAdditive, type Material } from "../../mesh/material.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { decodeTexture } from "../../texture/read_image.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { toLinear } from "../../texture/srgb.ts";

export interface GltfLook {
  /** Linear red, green and blue, then alpha. */
  color: number[];
  alphaMode: "OPAQUE" | "MASK" | "BLEND";
  alphaCutoff: number;
  /** Linear red, green and blue. */
  emissive: number[];
}

export const MISSING_LOOK: GltfLook = {
  color: [0.5, 0.5, 0.5, 1],
  alphaMode: "OPAQUE",
  alphaCutoff: 0,
  emissive: [0, 0, 0],
};

/** How much of a fragment's own colour a blend mode lets through. */
function coverage(blend: BlendMode, alpha: number): number {
  if (blend === "additive") return 1;
  return blend === "inverseAlpha" || blend === "inverseAlphaAdditive" ? 1 - alpha : alpha;
}

/**
 * glTF blends only by (α, 1 − α). This gives the RGBA, from 0 to 1, that comes nearest to another
 * mode. Added light becomes as opaque as it is bright, which is exact over black.
 */
function asAlphaBlended(material: Material, color: number[]): number[] {
  const { blend } = material;
  const red = color[0], green = color[1], blue = color[2], alpha = color[3];
  const covered = alpha < cutoutAlphaOf(material) ? 0 : coverage(blend, alpha);
  const brightest = isAdditive(blend) ? Math.max(red, green, blue) : 1;
  if (brightest === 0) return [0, 0, 0, 0];
  return [red / brightest, green / brightest, blue / brightest, covered * brightest];
}

export function isNative({ blend }: Material): boolean {
  return blend === "opaque" || blend === "alpha";
}

function convertedImage(image: RgbaImage, material: Material): RgbaImage {
  const { pixels } = image, opacity = material.color[3];
  const texel = [0, 0, 0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) texel[channel] = pixels[at + channel] / 255;
    texel[3] = pixels[at + 3] * opacity / 255;
    const converted = asAlphaBlended(material, texel);
    for (let channel = 0; channel < 4; channel++) {
      pixels[at + channel] = converted[channel] * 255 + 0.5;
    }
  }
  return image;
}

export function gltfImageOf(source: RecordSource, material: Material): RgbaImage {
  const image = decodeTexture(source, material.texture!);
  return isNative(material) ? image : convertedImage(image, material);
}

export function gltfLookOf(material: Material): GltfLook {
  const [red, green, blue, alpha] = isNative(material)
    ? material.color
    : material.texture
    ? [1, 1, 1, 1]
    : asAlphaBlended(material, material.color);
  // The game's colours are as they show on screen, and glTF's factors are linear.
  const color = [red, green, blue].map((channel) => Math.min(1, toLinear(channel)));
  const isMask = material.cutout && isNative(material);
  return {
    color: [...color, alpha],
    alphaMode: isMask ? "MASK" : material.blend === "opaque" ? "OPAQUE" : "BLEND",
    alphaCutoff: cutoutAlphaOf(material),
    emissive: color.map((channel) => channel * Math.min(1, Math.max(0, material.luminosity))),
  };
}
