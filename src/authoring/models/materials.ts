// Makes Surfaces of a file's materials. The game has one texture for each, and one number for its glow.

import { tolerate } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { clamp } from "../../base/math.ts";
import { Quota } from "../../base/quota.ts";
import type { Dats } from "../../dat/dats.ts";
import { gltfImageOf, gltfLookOf, MISSING_LOOK } from "../../export/gltf/look.ts";
import { readMaterial } from "../../mesh/material.ts";
import { PixelFormat, RenderSurface, Surface, SurfaceType } from "../../records/images.ts";
import { encodePixels } from "../../texture/encode_image.ts";
import { scaleImage } from "../../texture/resize.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { toLinear, toShown } from "../../texture/srgb.ts";
import type { FreeIds } from "../free_ids.ts";
import { LARGEST_TEXTURE, looksSame } from "../images.ts";
import { addTexture, surfaceOf } from "../surfaces.ts";
import { isNear, type SourceMaterial } from "./source_model.ts";

const SMALLEST_TEXTURE = 8;

/** Up to this many pixels, compression saves too little to be worth its loss. */
const LOSSLESS_PIXELS = 256 * 256;

const WHITE: RgbaImage = { width: 1, height: 1, pixels: Uint8Array.of(255, 255, 255, 255) };

const byteOf = (linear: number): number => Math.round(255 * toShown(clamp(linear || 0, 0, 1)));

const legalSide = (side: number): number =>
  clamp(2 ** Math.round(Math.log2(side)), SMALLEST_TEXTURE, LARGEST_TEXTURE);

/** One picture for a material's colour and emission, and the glow that comes nearest to the latter. */
function combined(
  material: SourceMaterial,
  base: RgbaImage,
  glow: RgbaImage,
): { picture: RgbaImage; luminosity: number; isEven: boolean } {
  const { color, emissive, alphaMode, alphaCutoff } = material,
    pixels = new Uint8Array(base.pixels.length);
  const tableFor = (factor: number): Uint8Array =>
    new Uint8Array(256).map((_, byte) => byteOf(factor * toLinear(byte / 255)));
  const [colors, glows] = [color, emissive].map((factors) => factors.slice(0, 3).map(tableFor));
  const linear = Float32Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));
  let [light, emitted, least, most] = [0, 0, 1, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    let [brightest, glowing] = [0, 0];
    for (let channel = 0; channel < 3; channel++) {
      const own = glows[channel][glow.pixels[at + channel]];
      pixels[at + channel] = Math.max(colors[channel][base.pixels[at + channel]], own);
      [brightest, glowing] = [
        Math.max(brightest, linear[pixels[at + channel]]),
        Math.max(glowing, linear[own]),
      ];
    }
    light += brightest, emitted += glowing;
    if (brightest > 0.05) {
      [least, most] = [Math.min(least, glowing / brightest), Math.max(most, glowing / brightest)];
    }
    const alpha = base.pixels[at + 3],
      isKept = alphaMode === "OPAQUE" || alpha * color[3] >= 255 * alphaCutoff;
    pixels[at + 3] = alphaMode === "BLEND" ? alpha : isKept ? 255 : 0;
  }
  return {
    picture: { ...base, pixels },
    luminosity: light && emitted / light,
    isEven: most - least < 0.25,
  };
}

export class Surfaces {
  readonly #dats: Dats;
  readonly #ids: FreeIds;
  readonly #leaveOut: (what: string) => void;
  readonly #pixels = new Quota(LIMITS.importPixels, "its textures have", "pixels");
  readonly #made = new Map<SourceMaterial, number>();
  readonly #kept = new Map<SourceMaterial, number | undefined>();
  readonly #textures = new Map<
    unknown,
    Map<string, { id: number; luminosity: number; hasAlpha: boolean }>
  >();

  constructor(dats: Dats, ids: FreeIds, leaveOut: (what: string) => void) {
    this.#dats = dats;
    this.#ids = ids;
    this.#leaveOut = leaveOut;
  }

  /** The Surface that a material was exported from, if it still looks as it did. */
  originalOf(material: SourceMaterial): number | undefined {
    return this.#kept.getOrInsertComputed(material, () => {
      const id = parseInt(/^0x(08[\da-f]{6})/i.exec(material.name)?.[1] ?? "", 16);
      if (!Surface.owns(id)) return undefined;
      const stored = readMaterial(this.#dats, id, () => {});
      const image = stored.texture && tolerate(() => {}, () => gltfImageOf(this.#dats, stored));
      const look = stored.isPlaceholder || image === undefined ? MISSING_LOOK : gltfLookOf(stored);
      const isSame = look.alphaMode === material.alphaMode &&
        isNear(
          [...look.color, ...look.emissive],
          [...material.color, ...material.emissive],
          0.005,
        ) &&
        (image && material.image
          ? looksSame(image, this.#decode(material.image))
          : !image && !material.image);
      if (!isSame && stored.texture?.paletteId) {
        this.#leaveOut(`the dyes of ${material.name}; to keep them, edit its image's PNG`);
      }
      return isSame ? id : undefined;
    });
  }

  idOf(material: SourceMaterial): number {
    return this.originalOf(material) ?? this.#made.getOrInsertComputed(material, () => {
      const surface = material.image ?? material.emissiveImage
        ? this.#textured(material)
        : this.#plain(material);
      return this.#ids.add(Surface, () => surface);
    });
  }

  #decode(image: () => RgbaImage): RgbaImage {
    const decoded = image();
    this.#pixels.spend(decoded.width * decoded.height);
    return decoded;
  }

  #plain(material: SourceMaterial): Surface {
    const { picture: { pixels: [red, green, blue, kept] }, luminosity } = combined(
      material,
      WHITE,
      WHITE,
    );
    // The client applies a plain colour's opacity twice.
    const opacity = material.alphaMode === "BLEND"
      ? Math.sqrt(clamp(material.color[3], 0, 1))
      : kept / 255;
    return surfaceOf({ red, green, blue, alpha: 255 }, { translucency: 1 - opacity, luminosity });
  }

  #textured(material: SourceMaterial): Surface {
    const { image, emissiveImage, color, emissive, alphaMode, alphaCutoff } = material;
    const variants = this.#textures.getOrInsert(image ?? emissiveImage, new Map());
    const isShared = !emissiveImage || emissiveImage === image;
    const key = `${
      isShared ? Boolean(emissiveImage) : variants.size
    } ${color} ${emissive} ${alphaMode} ${alphaCutoff}`;
    const { id, luminosity, hasAlpha } = variants.getOrInsertComputed(
      key,
      () => this.#texture(material),
    );
    const blended = SurfaceType.Base1Image | SurfaceType.Alpha;
    const type = !hasAlpha
      ? SurfaceType.Base1Image
      : alphaMode === "MASK"
      ? SurfaceType.Base1ClipMap
      : blended;
    return surfaceOf(id, {
      type,
      luminosity,
      translucency: alphaMode === "BLEND" ? clamp(1 - color[3], 0, 1) : 0,
    });
  }

  #texture(material: SourceMaterial): { id: number; luminosity: number; hasAlpha: boolean } {
    const base = material.image ? this.#decode(material.image) : WHITE;
    const glow = !material.emissiveImage
      ? WHITE
      : material.emissiveImage === material.image
      ? base
      : this.#decode(material.emissiveImage);
    const given = material.image ? base : glow,
      [width, height] = [given.width, given.height].map(legalSide);
    if (width < given.width || height < given.height) {
      this.#leaveOut(
        `some detail of a ${given.width}x${given.height} texture, which is now ${width}x${height}`,
      );
    }
    const { picture, luminosity, isEven } = combined(
      material,
      scaleImage(base, width, height),
      scaleImage(glow, width, height),
    );
    if (!isEven) this.#leaveOut("the unevenness of a glow: a whole material glows alike");
    const hasAlpha = picture.pixels.some((byte, at) => at % 4 === 3 && byte < 255);
    const compressed = hasAlpha && material.alphaMode === "BLEND"
      ? PixelFormat.DXT5
      : PixelFormat.DXT1;
    const format = width * height <= LOSSLESS_PIXELS ? PixelFormat.A8R8G8B8 : compressed;
    const imageId = this.#ids.add(RenderSurface, (id) => {
      return {
        id,
        dataCategory: 0,
        width,
        height,
        format,
        sourceData: encodePixels(picture, format),
        defaultPaletteId: 0,
      };
    });
    return { id: addTexture(this.#ids.add.bind(this.#ids), [imageId]), luminosity, hasAlpha };
  }
}
