import { PixelFormat, RenderSurface } from "../../records/images.ts";
import { encodePixels } from "../../texture/encode_image.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { type Rgb, tone } from "../kit/rgb.ts";

const SIZE = 32;

/** Each paints a shape in a colour and its darker tone. */
const SHAPES = {
  person: (icon, color) =>
    icon.block(0.2, 0.52, 0.6, 0.42, color, 0.16).dab(0.5, 0.3, 0xEDB68E, { length: 0.2 }),
  garment: (icon, color) =>
    icon.block(0.1, 0.2, 0.8, 0.25, color, 0.08).block(0.28, 0.2, 0.44, 0.66, color),
  shaft: (icon, color) =>
    icon.line(0.15, 0.85, 0.75, 0.25, 0.08, 0x7A5236).dab(0.77, 0.23, color, { length: 0.14 }),
  slab: (icon, color) =>
    icon.block(0.25, 0.08, 0.5, 0.84, color, 0.05).dab(0.65, 0.55, tone(color, -0.6), {
      length: 0.05,
    }),
  disc: (icon, color) =>
    icon.dab(0.5, 0.5, color, { length: 0.42 }).dab(0.5, 0.5, tone(color, 0.6), { length: 0.16 }),
  beast: (icon, color) =>
    icon.line(0.05, 0.72, 0.3, 0.6, 0.05, 0xD89890).dab(0.48, 0.55, color, {
      length: 0.28,
      width: 0.18,
    })
      .dab(0.78, 0.52, color, { length: 0.16, width: 0.1 }),
} satisfies Record<string, (icon: Painter, color: Rgb) => Painter>;

export type AddIcon = (shape: keyof typeof SHAPES, color: Rgb) => number;

/** Gives a function that adds an icon, and returns the id of its RenderSurface. */
export function iconPainter(catalogue: Catalogue, random: Random): AddIcon {
  return (shape, color) => {
    const { image } = SHAPES[shape](new Painter(SIZE, random, color, 0), color);
    return catalogue.add(RenderSurface, (id) => ({
      id,
      dataCategory: 0,
      width: SIZE,
      height: SIZE,
      format: PixelFormat.A8R8G8B8,
      sourceData: encodePixels(image, PixelFormat.A8R8G8B8),
      defaultPaletteId: 0,
    }));
  };
}
