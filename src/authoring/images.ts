// Stores pictures in the formats and sizes that the client expects.

import { checkId, checkOneOf } from "../base/checks.ts";
import { DatError, locate, tolerate, type Warn } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import { formatId } from "../base/ids.ts";
import type { Dats } from "../dat/dats.ts";
import { firstDifference } from "../inspect/field_changes.ts";
import { copiesOf, decodeRecord, type StoredRecord } from "../dat/stored_records.ts";
import { isPaletted, Palette, PixelFormat, RenderSurface } from "../records/images.ts";
import type { DatKind } from "../records/record_type.ts";
import { BC_KINDS } from "../texture/decode_image.ts";
import { encodePixels, type FormatName } from "../texture/encode_image.ts";
import { packedLayoutOf } from "../texture/packed_pixels.ts";
import { decodeWithPalette } from "../texture/read_image.ts";
import { sampleNearest, scaleImage } from "../texture/resize.ts";
import { checkImageSize, pixelWords, type RgbaImage } from "../texture/rgba_image.ts";
import { type ImageUse, type ImageUses, imageUsesIn } from "./image_uses.ts";
import { IndexedOriginal } from "./indexed_images.ts";

/** Options of {@link putImage}. */
export interface ImageOptions {
  /** Changes only the copy in this dat. */
  dat?: DatKind;
  /** Stores it in this format, at its own size. */
  format?: FormatName;
  /** Told of what the format or the size costs the picture. */
  warn?: Warn;
}

/** A picture, with its file if that is a JPEG, which the dats can hold as it is. */
export interface Picture extends RgbaImage {
  jpeg?: Uint8Array;
}

export interface ImageChange {
  dat: DatKind;
  image: RenderSurface;
}

/** A stored image that a picture replaces. */
interface Original {
  dat: DatKind;
  image: RenderSurface;
  picture: RgbaImage;
  indexed?: IndexedOriginal;
}

export const FORMAT_NAMES = Object.keys(PixelFormat) as FormatName[];

/** Larger textures, and those whose sides are no powers of two, fail on some graphics cards. */
export const LARGEST_TEXTURE = 2048;

/** A colour that an editor shifted this little still counts as one of the palette's. */
const PALETTE_TOLERANCE = 16;

const FIXED_SIZE_REASONS: Partial<Record<ImageUse["kind"], string>> = {
  interface: "the client takes an interface image at no other size",
  ground: "the client blends the ground at no other size",
  mask: "the client blends the ground's masks at no other size",
};

const invalid = (reason: string): DatError => new DatError("invalid", reason);
const sizeOf = ({ width, height }: RgbaImage): string => `${width}x${height}`;

export function formatName(format: number): string {
  return FORMAT_NAMES.find((name) => PixelFormat[name] === format) ?? `format ${format}`;
}

/** Editors change the colour of transparent pixels as they please. */
export function looksSame(a: RgbaImage, b: RgbaImage): boolean {
  const others = pixelWords(b);
  return sizeOf(a) === sizeOf(b) &&
    pixelWords(a).every((word, at) => word === others[at] || (word | others[at]) >>> 24 === 0);
}

/** One that cannot be decoded is no measure, and is simply replaced. */
function originalOf(dats: Dats, record: StoredRecord, uses: ImageUses): Original | undefined {
  return tolerate(() => {}, () => {
    const image = decodeRecord(dats, record) as RenderSurface;
    let indexed: IndexedOriginal | undefined;
    return {
      dat: record.dat,
      image,
      picture: decodeWithPalette(dats, image, {}),
      get indexed(): IndexedOriginal | undefined {
        if (!isPaletted(image.format)) return undefined;
        const { colors } = dats.get(Palette, image.defaultPaletteId);
        return indexed ??= new IndexedOriginal(image, colors, uses(image.id).isClipMap);
      },
    };
  });
}

/** What a format cannot hold of a picture, if anything. */
function lossIn(picture: RgbaImage, format: number, { isClipMap }: ImageUse): string | undefined {
  const words = pixelWords(picture), name = formatName(format);
  const isPacked = !isPaletted(format) && !BC_KINDS[format] &&
    format !== PixelFormat.CUSTOM_RAW_JPEG;
  const fields = isPacked ? packedLayoutOf(format).fields : [];
  const has = (wanted: string): boolean => fields.some(({ channel }) => channel === wanted);
  if (has("L") && words.some((word) => ((word ^ word >> 8) & 0xFFFF) !== 0)) {
    return `${name} holds only grey, so its colours are lost`;
  }
  if (format === PixelFormat.DXT1 || isPaletted(format) && isClipMap) {
    if (words.every((word) => word >>> 24 === 0 || word >>> 24 === 255)) return undefined;
    return `${name} has no partial transparency, so each pixel is now opaque or a hole`;
  }
  if (BC_KINDS[format] || has("A") || words.every((word) => word >>> 24 === 255)) return undefined;
  return `${name} has no transparency, so it is now opaque`;
}

/** Compressing a block again would cost it a little each time. */
function keepUnchangedBlocks(data: Uint8Array, picture: RgbaImage, original: Original): void {
  const { width, height } = picture, columns = Math.ceil(width / 4);
  const blockSize = data.length / (columns * Math.ceil(height / 4));
  const before = pixelWords(original.picture), isChanged = new Uint8Array(data.length / blockSize);
  pixelWords(picture).forEach((word, at) => {
    if (word !== before[at]) isChanged[(at / width >> 2) * columns + (at % width >> 2)] = 1;
  });
  isChanged.forEach((changed, block) => {
    const start = block * blockSize;
    if (!changed) data.set(original.image.sourceData.subarray(start, start + blockSize), start);
  });
}

function resizedFor(picture: Picture, { picture: size }: Original, format: number): Picture {
  const { width, height } = size;
  if (sizeOf(picture) === sizeOf(size)) return picture;
  if (!isPaletted(format)) return scaleImage(picture, width, height);
  const { buffer } = sampleNearest(pixelWords(picture), picture, size);
  return { width, height, pixels: new Uint8Array(buffer) };
}

function sourceDataOf(
  picture: Picture,
  format: number,
  original: Original | undefined,
  tolerance: number,
  warn: Warn,
): Uint8Array {
  const isAsBefore = format === original?.image.format;
  if (isPaletted(format)) {
    if (!isAsBefore) throw invalid(`only an image that is ${formatName(format)} can be stored so`);
    const { sourceData, changed } = original.indexed!.quantize(picture, tolerance);
    if (changed > 0) {
      warn(invalid(`${formatCount(changed, "pixel")} took the palette's nearest colour`));
    }
    return sourceData;
  }
  if (format === PixelFormat.CUSTOM_RAW_JPEG && picture.jpeg) return picture.jpeg;
  if (original?.indexed) warn(invalid("it replaces an indexed image, so it can no longer be dyed"));
  const isSameSize = original && sizeOf(picture) === sizeOf(original.picture);
  if (BC_KINDS[format] && (picture.width | picture.height) % 4 && !(isAsBefore && isSameSize)) {
    const reason = `it is ${sizeOf(picture)}, but the sides of a ${formatName(format)} image`;
    throw invalid(`${reason} must be multiples of 4; resize it`);
  }
  const data = encodePixels(picture, format);
  if (BC_KINDS[format] && isAsBefore && isSameSize) keepUnchangedBlocks(data, picture, original);
  return data;
}

/** `originals` are the copies that the picture replaces. */
function checkSize(picture: RgbaImage, originals: Original[], use: ImageUse, warn: Warn): void {
  const sizes = [...new Set(originals.map(({ picture }) => sizeOf(picture)))];
  if (sizes.length === 0 || sizes.includes(sizeOf(picture))) return;
  const [size, reason] = [sizeOf(picture), FIXED_SIZE_REASONS[use.kind]];
  if (reason) throw invalid(`it is ${size}, but ${reason}; make it ${sizes[0]}`);
  if (originals.length === 1) return;
  const name = `${formatId(originals[0].image.id)}.${originals[0].dat}.png`;
  warn(invalid(
    `it is ${size}, and is stored at the sizes of the pair that it replaces, ` +
      `${sizes.join(" and ")}; name it ${name} to change one alone, at your size`,
  ));
}

/**
 * The images that change when a picture replaces one. That one comes first, and then the rest of its
 * pair. There are none if it already shows that picture.
 */
export function imageChanges(
  dats: Dats,
  uses: ImageUses,
  id: number,
  picture: Picture,
  { dat, format: asked, warn = () => {} }: ImageOptions,
): ImageChange[] {
  const copies = copiesOf(dats, RenderSurface, id).filter((copy) => !dat || copy.dat === dat);
  const shown = copies[0] && originalOf(dats, copies[0], uses);
  const keepsFormat = !asked || PixelFormat[asked] === shown?.image.format;
  if (shown && keepsFormat && looksSame(picture, shown.picture)) return [];

  const use = uses(id);
  const partners = [...new Set(use.partners)].flatMap((id) => copiesOf(dats, RenderSurface, id));
  const others = (dat ? [] : [...copies.slice(1), ...partners])
    .flatMap((record) => originalOf(dats, record, uses) ?? []);
  if (!asked) checkSize(picture, shown ? [shown, ...others] : [], use, warn);
  if (shown?.indexed?.hasHoles) {
    picture = shown.indexed.withHoles(picture);
    if (pixelWords(picture).every((word) => word < 0)) {
      warn(invalid("it replaces a cut-out, but is opaque; make the holes transparent"));
    }
  }

  function store(id: number, original: Original | undefined, isFirst: boolean): RenderSurface {
    const usual = use.kind === "mask" ? PixelFormat.CUSTOM_LSCAPE_ALPHA : PixelFormat.A8R8G8B8;
    const isAsked = asked && (isFirst || !isPaletted(PixelFormat[asked]));
    const format = isAsked ? PixelFormat[asked] : original?.image.format ?? usual;
    const keepsSize = original && others.length > 0 && !(isFirst && asked);
    const sized = keepsSize ? resizedFor(picture, original, format) : picture;
    const tell: Warn = (problem) => warn(locate(problem, { id }) as DatError);
    // Scaling makes partial transparency of a hole's edge, which is no loss.
    const loss = lossIn(picture, format, uses(id));
    if (loss) {
      tell(invalid(`${loss}; to keep the picture as it is, name it ${formatId(id)}.A8R8G8B8.png`));
    }
    const tolerance = isFirst && !asked ? PALETTE_TOLERANCE : Infinity;
    const hasSize = format !== PixelFormat.CUSTOM_RAW_JPEG ||
      original?.image.format === format && original.image.width > 0;
    return {
      id,
      dataCategory: original?.image.dataCategory ?? 0,
      width: hasSize ? sized.width : 0,
      height: hasSize ? sized.height : 0,
      format,
      sourceData: sourceDataOf(sized, format, original, tolerance, tell),
      defaultPaletteId: isPaletted(format) ? original!.image.defaultPaletteId : 0,
    };
  }

  const image = store(id, shown, true);
  const isUnchanged = shown &&
    firstDifference(RenderSurface.encode(image), RenderSurface.encode(shown.image)) < 0;
  return isUnchanged ? [] : [
    { dat: dat ?? copies[0]?.dat ?? "portal", image },
    ...others.filter((other) => asked || !looksSame(picture, other.picture))
      .map((other) => ({ dat: other.dat, image: store(other.image.id, other, false) })),
  ];
}

/**
 * Replaces or adds an image. It keeps the format of the one that it replaces, and changes both of a
 * highres and portal pair, each at its own size. It throws a `DatError` for a size that the client
 * cannot take, or colours that do not fit an indexed image's palette.
 */
export function putImage(
  dats: Dats,
  id: number,
  picture: RgbaImage,
  options: ImageOptions = {},
): void {
  try {
    if (!RenderSurface.owns(id = checkId(id))) throw invalid("this is not an id of that type");
    if (options.format !== undefined) checkOneOf("format", options.format, FORMAT_NAMES);
    checkImageSize(picture.width, picture.height);
    for (const { dat, image } of imageChanges(dats, imageUsesIn(dats), id, picture, options)) {
      dats.put(RenderSurface, image.id, image, dat);
    }
  } catch (error) {
    throw locate(error, { type: RenderSurface.name, id });
  }
}
