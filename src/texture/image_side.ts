import type { Dats } from "../dat/dats.ts";
import { COMPRESSED } from "../dat/node.ts";
import { IMAGE_HEAD_BYTES, imageHeadOf, RenderSurface } from "../records/images.ts";
import { readImage } from "./read_image.ts";

/** The longer side of a RenderSurface, found where possible without reading its pixels. */
export function readImageSide(dats: Dats, id: number): number {
  const file = RenderSurface.dats.map((kind) => dats.file(kind)).find((file) => file?.entry(id));
  const entry = file?.entry(id);
  const head = entry && !(entry.flags & COMPRESSED) && entry.size >= IMAGE_HEAD_BYTES
    ? imageHeadOf(file!.read({ ...entry, size: IMAGE_HEAD_BYTES }))
    : undefined;
  // A JPEG states its size only within itself.
  const { width, height } = head && head.width > 0 ? head : readImage(dats, id);
  return Math.max(width, height);
}
