import type { RgbaImage } from "../texture/rgba_image.ts";
import type { CompositorCommand } from "./commands.ts";

/** How {@link HudLayer.drawText} writes. Colours are `0xAARRGGBB`. */
export interface TextStyle {
  /** The ink. The default is white. */
  color?: number;
  /** The panel behind the text. The default is the HUD's own, dark and translucent; 0 is none. */
  background?: number;
  /** The height of a capital in pixels, from 7 to 128. The default is the HUD's own. */
  size?: number;
}

/**
 * A part of the HUD to draw on. It has its own handles and its own slots, each from 0 to 4095, and
 * cannot touch those of another layer. Positions are whole pixels from the top left. What is drawn
 * stays until it is changed. A bad argument throws a `DatError`.
 */
export interface HudLayer {
  /** The picture's width now, in pixels. It is 0 before the first frame. */
  readonly width: number;
  /** Its height. */
  readonly height: number;
  /** Makes a slot blank. */
  createTexture(slot: number): void;
  /** Fills a slot with an image of the dats. It shows once it has loaded. */
  setTexture(imageId: number, slot: number, colorKey?: number): void;
  /** Fills a slot with a copy of your own image. Call it again when the pixels change. */
  setImage(image: RgbaImage, slot: number, colorKey?: number): void;
  /** Binds an object to a rectangle of a slot, puts it at (`dx`, `dy`) and shows it. */
  drawTexture(
    handle: number,
    slot: number,
    sx: number,
    sy: number,
    width: number,
    height: number,
    dx: number,
    dy: number,
  ): void;
  /** Makes an object show lines of text in the built-in font, and gives its size. It takes no slot. */
  drawText(
    handle: number,
    text: string,
    dx: number,
    dy: number,
    style?: TextStyle,
  ): { width: number; height: number };
  /** Hides the objects among `count` handles from `first`. The default count is 1. */
  hide(first: number, count?: number): void;
  /** Shows them again. */
  show(first: number, count?: number): void;
  /** Forgets them. */
  erase(first: number, count?: number): void;
  /** Runs a command list. */
  run(script: readonly CompositorCommand[]): void;
  /** Erases every object of the layer and makes all its slots blank. */
  clear(): void;
}
