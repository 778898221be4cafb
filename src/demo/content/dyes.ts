// The townsfolk's colours. As in the game, all their textures index one palette, in which skin, hair,
// eyes and each garment have a range that another palette can replace.
import { PalSet } from "../../records/appearance.ts";
import { Palette, PixelFormat, RenderSurface, Surface, SurfaceType } from "../../records/images.ts";
import { PALETTE_SIZE } from "../../texture/texture_ref.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { saturate } from "../kit/curves.ts";
import type { Material } from "../kit/mesh.ts";
import { along, type Rgb, tone } from "../kit/rgb.ts";

/** Each range runs from dark to light. The first three are where the game has them. */
const RANGES = {
  skin: { offset: 0, numColors: 192, color: 0xEDB68E },
  hair: { offset: 192, numColors: 64, color: 0x6A4226 },
  eyes: { offset: 256, numColors: 64, color: 0x4A6A8A },
  shirt: { offset: 320, numColors: 64, color: 0xDDD2B8 },
  legs: { offset: 384, numColors: 64, color: 0xDDD2B8 },
  hat: { offset: 448, numColors: 64, color: 0xDDB866 },
  fur: { offset: 512, numColors: 64, color: 0x8A8078 },
  /** From black to white. */
  grey: { offset: 576, numColors: 64, color: 0x909090 },
  lips: { offset: 640, numColors: 64, color: 0xB85C50 },
} as const;

export type Range = keyof typeof RANGES;

/** A range, and how light a colour of it: 0.5 is the colour itself. */
export type Texel = [range: Range, lightness: number];

/** A material, with the SurfaceTexture that a face or a garment can swap. */
export type Cloth = Material & { texture: number };

const SIZE = 32;

export class Dyes {
  readonly basePalette: number;
  readonly #catalogue: Catalogue;

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
    this.basePalette = this.palette();
  }

  /** Returns the id of a Palette in which every range has this colour, or else its own. */
  palette(dye?: Rgb): number {
    const colors = new Uint32Array(PALETTE_SIZE).fill(0xFF000000);
    for (const { offset, numColors, color } of Object.values(RANGES)) {
      const stops = [tone(dye ?? color, -0.95), dye ?? color, tone(dye ?? color, 0.95)];
      for (let at = 0; at < numColors; at++) {
        colors[offset + at] |= along(stops, at / (numColors - 1));
      }
    }
    return this.#catalogue.add(Palette, (id) => ({ id, colors }));
  }

  /** Returns the id of a PalSet. */
  shades(colors: Rgb[]): number {
    const palettes = colors.map((color) => this.palette(color));
    return this.#catalogue.add(PalSet, (id) => ({ id, palettes }));
  }

  rangeOf(range: Range): { offset: number; numColors: number } {
    return { offset: RANGES[range].offset, numColors: RANGES[range].numColors };
  }

  /** Returns the id of a SurfaceTexture. `u` runs rightwards and `v` downwards, from 0 to 1. */
  texture(texelAt: (u: number, v: number) => Texel): number {
    const indices = Uint16Array.from({ length: SIZE ** 2 }, (_, at) => {
      const [range, lightness] = texelAt(
        (at % SIZE + 0.5) / SIZE,
        (Math.floor(at / SIZE) + 0.5) / SIZE,
      );
      return RANGES[range].offset + Math.round(saturate(lightness) * (RANGES[range].numColors - 1));
    });
    const pixels = this.#catalogue.add(RenderSurface, (id) => ({
      id,
      dataCategory: 0,
      width: SIZE,
      height: SIZE,
      format: PixelFormat.INDEX16,
      sourceData: new Uint8Array(indices.buffer),
      defaultPaletteId: this.basePalette,
    }));
    return this.#catalogue.surfaceTexture([pixels]);
  }

  cloth(texelAt: (u: number, v: number) => Texel): Cloth {
    const texture = this.texture(texelAt);
    const id = this.#catalogue.add(Surface, () => ({
      type: SurfaceType.Base1Image,
      origTextureId: texture,
      origPaletteId: 0,
      colorValue: null,
      translucency: 0,
      luminosity: 0,
      diffuse: 1,
    }));
    return { id, texture };
  }

  /** Upright streaks, as of hair or of folds. */
  streaked(range: Range, depth: number): Cloth {
    return this.cloth((
      u,
      v,
    ) => [range, 0.52 - 0.1 * v + depth * Math.sin(50 * u + 2 * Math.sin(31 * u))]);
  }
}
