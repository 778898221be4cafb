import type { RgbaImage } from "../texture/rgba_image.ts";
import { element } from "./dom.ts";

export function imageDataOf({ width, height, pixels }: RgbaImage): ImageData {
  const buffer = pixels.buffer as ArrayBuffer;
  return new ImageData(
    new Uint8ClampedArray(buffer, pixels.byteOffset, pixels.length),
    width,
    height,
  );
}

/** A canvas with one pixel for each of the image's. */
export function canvasOf(image: RgbaImage, ariaLabel: string): HTMLCanvasElement {
  const { width, height } = image;
  const canvas = element("canvas", "", { width, height, role: "img", ariaLabel });
  canvas.getContext("2d")!.putImageData(imageDataOf(image), 0, 0);
  return canvas;
}
