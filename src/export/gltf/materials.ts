import type { GLTF } from "@gltf-transform/core";
import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Material } from "../../mesh/material.ts";
import { pixelCountOf } from "../../mesh/texture_size.ts";
import { textureKey, type TextureRef } from "../../texture/texture_ref.ts";
import { intoPng } from "../png.ts";
import type { GlbFile } from "./glb_file.ts";
import { gltfImageOf, gltfLookOf, isNative, MISSING_LOOK } from "./look.ts";

const [LINEAR, MIPMAPPED, REPEAT, CLAMP] = [9729, 9987, 10497, 33071] as const;

export function textureOf(file: GlbFile, source: number, wraps: boolean): GLTF.ITextureInfo {
  const mode = wraps ? REPEAT : CLAMP;
  const sampler = file.once(
    `sampler ${wraps}`,
    () =>
      file.add("samplers", { magFilter: LINEAR, minFilter: MIPMAPPED, wrapS: mode, wrapT: mode }),
  );
  return file.once(
    `texture ${source} ${wraps}`,
    () => ({ index: file.add("textures", { source, sampler }) }),
  );
}

/** The game has no highlights or metals. */
export function matte(base: GLTF.IMaterialPbrMetallicRoughness): GLTF.IMaterial {
  return { pbrMetallicRoughness: { ...base, metallicFactor: 0 } };
}

function imageOf(file: GlbFile, ref: TextureRef, material: Material): number | undefined {
  // Only a palette makes a clip map's pixels differ from the plain image's.
  const key = textureKey({ ...ref, clip: ref.clip && ref.paletteId !== 0 });
  const name = isNative(material) ? key : `${key} ${material.blend}`;
  const variant = isNative(material) ? "" : `${material.cutout} ${material.color[3]}`;
  const encode = (): Uint8Array => intoPng(gltfImageOf(file.source, material));
  const label = `image ${name} ${variant}`;
  return file.once(
    label,
    () => tolerate(file.warn, () => file.image(name, label, encode)),
  );
}

function painted(file: GlbFile, material: Material, wraps: boolean): GLTF.IMaterial {
  const image = material.texture && imageOf(file, material.texture, material);
  const isMissing = material.isPlaceholder || image === undefined;
  const { color, alphaMode, alphaCutoff, emissive } = isMissing
    ? MISSING_LOOK
    : gltfLookOf(material);
  const texture = typeof image === "number" ? textureOf(file, image, wraps) : undefined;
  return {
    name: `${formatId(material.surfaceId)}${isMissing ? " missing" : ""}`,
    ...matte({ baseColorFactor: color, baseColorTexture: texture }),
    alphaMode,
    ...alphaMode === "MASK" && { alphaCutoff },
    ...emissive.some(Boolean) && { emissiveFactor: emissive, emissiveTexture: texture },
  };
}

/** A material of something that is faded as a whole. That turns solid and cut-out ones to blending. */
export function faded(material: Material, translucency: number): Material {
  if (translucency === 0) return material;
  const { color: [red, green, blue, alpha], blend } = material;
  return {
    ...material,
    color: [red, green, blue, alpha * (1 - translucency)],
    ...blend === "opaque" && { blend: "alpha", cutout: false },
  };
}

/** A Surface whose image cannot be read goes to `warn`, and is plain grey with "missing" in its name. */
export function gltfMaterial(
  file: GlbFile,
  material: Material,
  wraps: boolean,
  doubleSided: boolean,
): number {
  const { surfaceId, texture, luminosity, color } = material;
  const key = texture && textureKey(texture);
  return file.once(
    `material ${surfaceId} ${key} ${key && wraps} ${doubleSided} ${luminosity} ${color[3]}`,
    () => {
      const result = { doubleSided };
      if (texture) {
        file.once(
          `pixels ${key}`,
          () => file.pixels.spend(pixelCountOf(file.source, texture.imageId)),
        );
      }
      file.later(() => Object.assign(result, painted(file, material, wraps)));
      return file.add("materials", result);
    },
  );
}
