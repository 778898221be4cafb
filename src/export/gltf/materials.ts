import {
  ColorUtils,
  type Material as GltfMaterial,
  type Texture,
  TextureInfo,
  type vec3,
} from "@gltf-transform/core";
import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import { type BlendMode, cutoutAlphaOf, isAdditive, type Material } from "../../mesh/material.ts";
import { pixelCountOf } from "../../mesh/texture_size.ts";
import { decodeTexture } from "../../texture/read_image.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { textureKey, type TextureRef } from "../../texture/texture_ref.ts";
import { intoPng } from "../png.ts";
import type { GlbFile } from "./glb_file.ts";

const MISSING_GREY = 0.5;

export function pngTexture(file: GlbFile, name: string, png: Uint8Array): Texture {
  return file.document.createTexture(name).setMimeType("image/png").setImage(png);
}

/** The game has no highlights or metals. */
export function matteMaterial(file: GlbFile, name: string): GltfMaterial {
  return file.document.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(1);
}

export function setSampling(info: TextureInfo | null, wraps: boolean): void {
  const mode = wraps ? TextureInfo.WrapMode.REPEAT : TextureInfo.WrapMode.CLAMP_TO_EDGE;
  info?.setWrapS(mode).setWrapT(mode)
    .setMagFilter(TextureInfo.MagFilter.LINEAR)
    .setMinFilter(TextureInfo.MinFilter.LINEAR_MIPMAP_LINEAR);
}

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

function isNative({ blend }: Material): boolean {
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

function textureOf(file: GlbFile, ref: TextureRef, material: Material): Texture | undefined {
  // Only a palette makes a clip map's pixels differ from the plain image's.
  const key = textureKey({ ...ref, clip: ref.clip && ref.paletteId !== 0 });
  const name = isNative(material) ? key : `${key} ${material.blend}`;
  const variant = isNative(material) ? "" : `${material.cutout} ${material.color[3]}`;
  const encode = (): Uint8Array => {
    const image = decodeTexture(file.source, ref);
    return intoPng(isNative(material) ? image : convertedImage(image, material));
  };
  const label = `texture ${name} ${variant}`;
  return file.once(
    label,
    () => tolerate(file.warn, () => pngTexture(file, name, file.pngs.get(label, encode))),
  );
}

function paint(file: GlbFile, result: GltfMaterial, material: Material, wraps: boolean): void {
  const { surfaceId, blend, cutout } = material;
  const texture = material.texture && textureOf(file, material.texture, material);
  if (material.isPlaceholder || texture === undefined) {
    result.setName(`${formatId(surfaceId)} missing`)
      .setBaseColorFactor([MISSING_GREY, MISSING_GREY, MISSING_GREY, 1]);
    return;
  }
  const [red, green, blue, alpha] = isNative(material)
    ? material.color
    : texture
    ? [1, 1, 1, 1]
    : asAlphaBlended(material, material.color);
  // The game's colours are as they show on screen, and glTF's factors are linear.
  const color = ColorUtils.convertSRGBToLinear<vec3>([red, green, blue], [0, 0, 0])
    .map((channel) => Math.min(1, channel)) as vec3;
  result.setBaseColorFactor([...color, alpha]).setBaseColorTexture(texture);
  setSampling(result.getBaseColorTextureInfo(), wraps);
  if (cutout && isNative(material)) {
    result.setAlphaMode("MASK").setAlphaCutoff(cutoutAlphaOf(material));
  } else if (blend !== "opaque") result.setAlphaMode("BLEND");
  const glow = Math.min(1, material.luminosity);
  if (glow > 0) {
    result.setEmissiveFactor(color.map((channel) => channel * glow) as vec3).setEmissiveTexture(
      texture,
    );
    setSampling(result.getEmissiveTextureInfo(), wraps);
  }
}

function countPixels(file: GlbFile, ref: TextureRef): void {
  file.once(
    `pixels ${textureKey(ref)}`,
    () => file.pixels.spend(pixelCountOf(file.source, ref.imageId)),
  );
}

/** A Surface whose image cannot be read goes to `warn`, and is plain grey with "missing" in its name. */
export function gltfMaterial(
  file: GlbFile,
  material: Material,
  wraps: boolean,
  isTwoSided: boolean,
): GltfMaterial {
  const look = material.texture ? `${textureKey(material.texture)} ${wraps}` : "";
  return file.once(
    `material ${material.surfaceId} ${look} ${isTwoSided} ${material.luminosity}`,
    () => {
      const result = matteMaterial(file, formatId(material.surfaceId)).setDoubleSided(isTwoSided);
      if (material.texture) countPixels(file, material.texture);
      file.later(() => paint(file, result, material, wraps));
      return result;
    },
  );
}
