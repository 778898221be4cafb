import { tolerate, type Warn } from "../base/errors.ts";
import { clamp } from "../base/math.ts";
import { Surface, SurfaceType, TEXTURED } from "../records/images.ts";
import type { RecordSource } from "../records/record_type.ts";
import { type TextureRef, textureRefOf } from "../texture/texture_ref.ts";
import type { Skin, TextureSwap } from "./appearance.ts";

/**
 * How a fragment joins what is behind it, as factors of (source, destination): `alpha` is
 * (α, 1 − α), `inverseAlpha` (1 − α, α), `additive` (1, 1), `alphaAdditive` (α, 1) and
 * `inverseAlphaAdditive` (1 − α, 1).
 */
export type BlendMode =
  | "opaque"
  | "alpha"
  | "inverseAlpha"
  | "additive"
  | "alphaAdditive"
  | "inverseAlphaAdditive";

/** A Surface, resolved to what drawing needs. */
export interface Material {
  /** The Surface that it comes from. */
  surfaceId: number;
  /** That Surface's raw `type`. */
  surfaceType: number;
  /** Its texture, or `null` for a plain colour. */
  texture: TextureRef | null;
  /** Red, green, blue and alpha from 0 to 1, which multiply the texture. */
  color: [number, number, number, number];
  /** Added to the light; 1 is full bright. */
  luminosity: number;
  /** How it blends. An opaque material ignores its texture's alpha, but for `cutout`. */
  blend: BlendMode;
  /** Whether fragments with an alpha below 200/255, or if paletted 100/255, are dropped. */
  cutout: boolean;
  /** Whether this is the magenta that stands in for a missing Surface or texture. */
  isPlaceholder: boolean;
}

/** The least alpha that a material keeps. A paletted cut-out keeps more than any other. */
export function cutoutAlphaOf({ cutout, texture }: Material): number {
  return cutout ? (texture?.paletteId ? 100 : 200) / 255 : 0;
}

/** What is left of its alpha on a part with a translucency of its own: a plain colour's one texel. */
export function texelAlphaOf({ texture, color }: Material): number {
  return texture ? 1 : Math.sqrt(color[3]);
}

/** While a part is translucent, its opaque and cut-out materials blend by alpha instead. */
export function blended(material: Material): Material {
  const isSolid = material.blend === "opaque" || material.cutout;
  return isSolid ? { ...material, blend: "alpha", cutout: false } : material;
}

/** A material of a part that is always translucent. That takes the place of its Surface's own. */
export function faded(material: Material, translucency: number): Material {
  const color = material.color.with(3, texelAlphaOf(material) * (1 - translucency));
  return { ...blended(material), color: color as Material["color"] };
}

const LEAST_TRANSLUCENCY = 0.0002;

export function isAdditive(blend: BlendMode): boolean {
  return blend === "additive" || blend === "alphaAdditive" || blend === "inverseAlphaAdditive";
}

/** Buildings and cells draw only textured slots. That is what keeps their doorways open. */
export function isTextured({ surfaceType }: Material): boolean {
  return (surfaceType & TEXTURED) !== 0;
}

function blendOfFlags(type: number): BlendMode {
  const adds = (type & SurfaceType.Additive) !== 0;
  if (type & SurfaceType.Alpha) return adds ? "alphaAdditive" : "alpha";
  if (type & SurfaceType.InvAlpha) return adds ? "inverseAlphaAdditive" : "inverseAlpha";
  return adds ? "additive" : "opaque";
}

/** The material of a Surface whose texture, if it has one, is `texture`. */
export function materialOf(
  surfaceId: number,
  surface: Surface,
  texture: TextureRef | null,
): Material {
  const { type, translucency, colorValue } = surface;
  const isClipMap = (type & SurfaceType.Base1ClipMap) !== 0;
  const isTranslucent = (type & SurfaceType.Translucent) !== 0 || translucency > LEAST_TRANSLUCENCY;
  const blend = blendOfFlags(type);
  const opacity = clamp(1 - (translucency || 0), 0, 1);
  const alpha = isTranslucent ? Math.floor(255 * opacity) / 255 : 1;
  return {
    surfaceId,
    surfaceType: type,
    texture,
    // The client puts a plain colour's alpha in its one texel as well, so it applies twice.
    color: colorValue
      ? [colorValue.red / 255, colorValue.green / 255, colorValue.blue / 255, alpha * alpha]
      : [1, 1, 1, alpha],
    luminosity: surface.luminosity || 0,
    blend: isTranslucent && (blend === "opaque" || isClipMap) ? "alpha" : blend,
    cutout: isClipMap && !isTranslucent,
    isPlaceholder: false,
  };
}

function placeholder(surfaceId: number): Material {
  return {
    surfaceId,
    surfaceType: SurfaceType.Base1Image,
    texture: null,
    color: [1, 0, 1, 1],
    luminosity: 1,
    blend: "opaque",
    cutout: false,
    isPlaceholder: true,
  };
}

/** Follows a Surface to its image and palette. If a link is missing it warns, and gives magenta. */
export function readMaterial(
  source: RecordSource,
  surfaceId: number,
  warn: Warn,
  swaps: readonly TextureSwap[] = [],
): Material {
  return tolerate(warn, () => {
    const surface = source.get(Surface, surfaceId);
    const isClipMap = (surface.type & SurfaceType.Base1ClipMap) !== 0;
    const swap = swaps.find(({ oldTexture }) => oldTexture === surface.origTextureId);
    const texture = surface.type & TEXTURED
      ? textureRefOf(source, swap?.newTexture ?? surface.origTextureId, isClipMap)
      : null;
    return materialOf(surfaceId, surface, texture);
  }) ?? placeholder(surfaceId);
}

/** The materials of a part's slots, with a skin's colours in the paletted ones that it fits. */
export function recolored(materials: Material[], { paletteId, recolors }: Skin): Material[] {
  const firstPalette = materials.find(({ texture }) => texture?.paletteId)?.texture?.paletteId;
  if (recolors.length === 0 || paletteId && paletteId !== firstPalette) return materials;
  return materials.map((material) => {
    const { texture } = material;
    if (!texture?.paletteId) return material;
    return {
      ...material,
      texture: { ...texture, paletteId: paletteId || texture.paletteId, recolors },
    };
  });
}
