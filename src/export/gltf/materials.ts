import {
  type Material as GltfMaterial,
  type Texture,
  TextureInfo,
  type vec3,
  type vec4,
} from "@gltf-transform/core";
import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Material } from "../../mesh/material.ts";
import { pixelCountOf } from "../../mesh/texture_size.ts";
import { textureKey, type TextureRef } from "../../texture/texture_ref.ts";
import { intoPng } from "../png.ts";
import type { GlbFile } from "./glb_file.ts";
import { gltfImageOf, gltfLookOf, isNative, MISSING_LOOK } from "./look.ts";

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

function textureOf(file: GlbFile, ref: TextureRef, material: Material): Texture | undefined {
  // Only a palette makes a clip map's pixels differ from the plain image's.
  const key = textureKey({ ...ref, clip: ref.clip && ref.paletteId !== 0 });
  const name = isNative(material) ? key : `${key} ${material.blend}`;
  const variant = isNative(material) ? "" : `${material.cutout} ${material.color[3]}`;
  const encode = (): Uint8Array => intoPng(gltfImageOf(file.source, material));
  const label = `texture ${name} ${variant}`;
  return file.once(
    label,
    () => tolerate(file.warn, () => pngTexture(file, name, file.pngs.get(label, encode))),
  );
}

function paint(file: GlbFile, result: GltfMaterial, material: Material, wraps: boolean): void {
  const texture = material.texture && textureOf(file, material.texture, material);
  const isMissing = material.isPlaceholder || texture === undefined;
  const { color, alphaMode, alphaCutoff, emissive } = isMissing
    ? MISSING_LOOK
    : gltfLookOf(material);
  if (isMissing) result.setName(`${formatId(material.surfaceId)} missing`);
  result.setBaseColorFactor(color as vec4).setBaseColorTexture(texture ?? null).setAlphaMode(
    alphaMode,
  );
  setSampling(result.getBaseColorTextureInfo(), wraps);
  if (alphaMode === "MASK") result.setAlphaCutoff(alphaCutoff);
  if (emissive.some(Boolean)) {
    result.setEmissiveFactor(emissive as vec3).setEmissiveTexture(texture ?? null);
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
