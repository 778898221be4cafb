import { tolerate } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { RecordSource } from "../records/record_type.ts";
import { readHead, readImageSide } from "../texture/image_facts.ts";

/** The pixels that an image will have, or 0 if it is bad. That is reported when it is decoded. */
export function pixelCountOf(source: RecordSource, imageId: number): number {
  return tolerate(() => {}, () => {
    const { width, height } = readHead(source, imageId);
    // A JPEG states its size only within itself.
    if (width <= 0) return readImageSide(source, imageId) ** 2;
    return height > 0 && Math.max(width, height) <= LIMITS.imageSide ? width * height : 0;
  }) ?? 0;
}
