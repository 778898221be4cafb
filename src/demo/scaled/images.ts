import type { FormatName } from "../../texture/encode_image.ts";
import type { DatWriter } from "../../dat/dat_writer.ts";
import {
  isPaletted,
  Palette,
  PixelFormat,
  RenderSurface,
  Surface,
  SurfaceTexture,
  SurfaceType,
} from "../../records/images.ts";
import { times } from "../kit/curves.ts";
import { toColor } from "../kit/rgb.ts";
import type { Census } from "./census.ts";
import { paletteColors, PixelStock } from "./pixels.ts";

const INTERFACE_ART = 6, ICON_SIDE = 32;
const HIGHRES_COUNT = 2294;

/**
 * A format; retail's count of it as textures and as interface art, less what the Region has; and
 * the sides to pick from. The counts of formats are known. The split and the sides are chosen to
 * give retail's bytes. Everything else is an icon.
 */
const IMAGES: [FormatName, number, number, number[]][] = [
  ["INDEX16", 4182, 0, [64, 64, 128, 128, 128, 128, 256, 256, 256, 512]],
  ["DXT1", 1971, 0, [128, 256, 256, 512]],
  ["A8R8G8B8", 640, 0, [64, 128, 256]],
  ["R8G8B8", 200, 990, [32, 64, 128, 256]],
  ["DXT5", 127, 0, [128, 256]],
  ["CUSTOM_LSCAPE_R8G8B8", 33, 0, [256]],
  ["CUSTOM_LSCAPE_ALPHA", 0, 6, [512]],
  ["A8", 0, 86, [256]],
  ["CUSTOM_RAW_JPEG", 0, 79, [256, 512]],
  ["P8", 6, 0, [64]],
  ["DXT3", 5, 0, [128]],
  ["R5G6B5", 3, 0, [64]],
  ["A4R4G4B4", 2, 0, [64]],
];

const { Base1Solid, Base1Image, Base1ClipMap, Alpha, Additive } = SurfaceType;

/** Of retail's 6,152 Surfaces, 662 are cut-outs, 305 blended and 202 additive. */
const SURFACE_TYPES = [[Base1Image, 97], [Base1Solid, 3], [Base1ClipMap, 13], [
  Base1Image | Alpha,
  6,
], [Base1Image | Additive, 4]]
  .flatMap(([type, share]) => times(share, () => type));

export interface Images {
  palettes: number[];
  textures: number[];
  icons: number[];
  surfaces: number[];
  /** The Surfaces that are textured and opaque. */
  walls: number[];
  /** A plain colour, for doorways. */
  gap: number;
}

/** Palettes, images, textures and Surfaces. */
export function addImages(census: Census, highres: DatWriter): Images {
  const { catalogue, random } = census, stock = new PixelStock(random, census.scale);
  const palettes = census.fillWith(Palette, (id) => ({ id, colors: paletteColors(random) }));
  const addImage = (
    name: FormatName,
    [width, height]: number[],
    dataCategory: number,
    dat?: DatWriter,
  ): number => {
    const format = PixelFormat[name], isSized = name !== "CUSTOM_RAW_JPEG";
    return catalogue.add(RenderSurface, (id) => ({
      id,
      dataCategory,
      width: isSized ? width : 0,
      height: isSized ? height : 0,
      format,
      sourceData: stock.cut(name, width, height),
      defaultPaletteId: isPaletted(format) ? random.pick(palettes) : 0,
    }), dat);
  };
  const deal = (column: 1 | 2): [FormatName, number[]][] =>
    random.shuffled(
      IMAGES.flatMap((row) =>
        times(row[column] && census.share(row[column]), (): [FormatName, number[]] => {
          const side = random.pick(row[3]);
          return [row[0], [side, random.chance(0.3) ? side / 2 : side]];
        })
      ),
    );

  const gap = catalogue.material(0).id, pictures = deal(1);
  const pairs = new Set(
    pictures.filter(([, [side]]) => side > ICON_SIDE && side <= 256)
      .filter(() => random.chance(0.45)).slice(0, census.share(HIGHRES_COUNT)),
  );
  const textures = times(Math.max(census.due(SurfaceTexture), pictures.length), (index) => {
    const picture = pictures[index % pictures.length], [format, size] = picture;
    const images = pairs.delete(picture)
      ? [addImage(format, size, 0, highres), addImage(format, size.map((side) => side / 2), 0)]
      : [addImage(format, size, 0)];
    return catalogue.surfaceTexture(images);
  });
  for (const [format, size] of deal(2)) addImage(format, size, INTERFACE_ART);
  const icons = census.fill(
    RenderSurface,
    () => addImage("A8R8G8B8", [ICON_SIDE, ICON_SIDE], INTERFACE_ART),
  );

  const walls: number[] = [];
  const surfaces = census.fill(Surface, (_, index) => {
    const type = index === 0 ? Base1Image : random.pick(SURFACE_TYPES),
      isPlain = type === Base1Solid;
    const id = catalogue.add(Surface, () => ({
      type,
      origTextureId: isPlain ? 0 : textures[index % textures.length],
      origPaletteId: 0,
      colorValue: isPlain ? toColor(random.range(0, 1 << 24)) : null,
      translucency: 0,
      luminosity: 0,
      diffuse: 1,
    }));
    if (type === Base1Image) walls.push(id);
    return id;
  });
  return { palettes, textures, icons, surfaces, walls, gap };
}
