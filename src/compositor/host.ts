// What the CPU and WebGPU hosts have in common.

import type { RgbaImage } from "../texture/rgba_image.ts";
import type { SnapshotItem } from "./compositor.ts";

/** An image that may be painted again in place. */
export interface LiveImage extends RgbaImage {
  /** Change it with the pixels, so that a host that keeps a copy notices. */
  version?: number;
}

/** Gives the image of an id, or `undefined` while it is unresolved. */
export type ImageResolver = (imageId: number) => LiveImage | undefined;

export type Blit = Pick<SnapshotItem, "sx" | "sy" | "width" | "height" | "dx" | "dy">;

type Size = Pick<RgbaImage, "width" | "height">;

/** The part of a rectangle that is within both its image and the target. No pixel moves. */
export function clip(blit: Blit, image: Size, target: Size): Blit | undefined {
  const { sx, sy, dx, dy } = blit;
  const left = Math.max(0, -sx, -dx);
  const top = Math.max(0, -sy, -dy);
  const width = Math.min(blit.width, image.width - sx, target.width - dx) - left;
  const height = Math.min(blit.height, image.height - sy, target.height - dy) - top;
  if (width <= 0 || height <= 0) return undefined;
  return { sx: sx + left, sy: sy + top, width, height, dx: dx + left, dy: dy + top };
}

/** The `0xRRGGBB` that a colour key leaves out, or -1, which no pixel has. */
export function keyedColor(colorKey: number): number {
  return colorKey === 0 ? -1 : colorKey & 0xFFFFFF;
}
