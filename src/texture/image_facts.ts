/**
 * Facts about an image that are asked for far more often than its pixels, which may be megabytes.
 *
 * @module
 */
import { inflateStart, STORED_START_SIZE } from "../dat/compression.ts";
import { Dats } from "../dat/dats.ts";
import { COMPRESSED } from "../dat/node.ts";
import { recordNumber, TrackedSource } from "../dat/tracked_source.ts";
import {
  IMAGE_HEAD_BYTES,
  type ImageHead,
  imageHeadOf,
  isPaletted,
  RenderSurface,
} from "../records/images.ts";
import type { RecordSource } from "../records/record_type.ts";
import { decodeImage } from "./decode_image.ts";
import { jpegSizeOf } from "./jpeg.ts";
import { checkImageSize } from "./rgba_image.ts";

const defaultPalettes = new WeakMap<Dats, Map<number, number>>();

/** The dats behind a source, if it reads them directly. A tracked one notes the image. */
function datsOf(source: RecordSource, imageId: number): Dats | undefined {
  if (!(source instanceof TrackedSource)) return source instanceof Dats ? source : undefined;
  source.note(recordNumber("portal", imageId));
  return datsOf(source.source, imageId);
}

export function readHead(source: RecordSource, id: number): ImageHead {
  const dats = datsOf(source, id), files = RenderSurface.dats.map((kind) => dats?.file(kind));
  const file = files.find((file) => file?.entry(id));
  const entry = file?.entry(id);
  if (!entry) return source.get(RenderSurface, id);
  const stored = file!.read({ ...entry, flags: 0, size: Math.min(entry.size, STORED_START_SIZE) });
  const start = entry.flags & COMPRESSED ? inflateStart(stored) : stored;
  return start.length >= IMAGE_HEAD_BYTES
    ? imageHeadOf(start.subarray(0, IMAGE_HEAD_BYTES))
    : source.get(RenderSurface, id);
}

export function readImageSide(source: RecordSource, id: number): number {
  const head = readHead(source, id);
  if (head.width > 0) return Math.max(head.width, head.height);
  // A JPEG states its size only within itself.
  const image = source.get(RenderSurface, id);
  const { width, height } = jpegSizeOf(image.sourceData) ?? decodeImage(image);
  checkImageSize(width, height);
  return Math.max(width, height);
}

/** It is 0 for an image with no indices. It is stored after the pixels, so it is remembered. */
export function readDefaultPaletteId(source: RecordSource, id: number): number {
  if (!isPaletted(readHead(source, id).format)) return 0;
  const read = (): number => source.get(RenderSurface, id).defaultPaletteId;
  const dats = datsOf(source, id);
  return dats
    ? defaultPalettes.getOrInsertComputed(dats, newMemory).getOrInsertComputed(id, read)
    : read();
}

function newMemory(dats: Dats): Map<number, number> {
  const known = new Map<number, number>();
  dats.onChange((changes) => changes.forEach(({ id }) => known.delete(id)));
  return known;
}
