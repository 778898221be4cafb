import { objectOf } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { asGiven } from "../base/option_fields.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { Canvas } from "./canvas.ts";
import { checkPixels, position, whole, word } from "./checks.ts";
import { type CompositorCommand, runCommands } from "./commands.ts";
import { Compositor } from "./compositor.ts";
import { Font } from "./font.ts";
import type { ImageResolver, LiveImage } from "./host.ts";
import type { HudLayer, TextStyle } from "./hud_layer.ts";

/** Handles in a layer, and slots too. */
const LAYER_SIZE = 4096;
/** After a layer's slots comes one for each handle, which holds its text. */
const LAYER_STRIDE = 2 * LAYER_SIZE;

export const SMALLEST_TEXT = 7;
const LARGEST_TEXT = 128;

export const PANEL_COLOR = 0xC4101620;

/**
 * One compositor that several parties draw on, and the images that they made themselves. The first
 * range of handles and slots is for the stack's owner, and the layers lie above it.
 */
export class LayerStack {
  readonly compositor: Compositor = new Compositor();
  /** The owner keeps these three current. */
  width = 0;
  height = 0;
  textSize: number = SMALLEST_TEXT;
  /** By id. A slot's own image has the id `~slot`, which is negative and so no id of a dat. */
  readonly #images = new Map<number, LiveImage>();
  readonly #layers = new Map<number, HudLayer>();
  readonly #datImage: ImageResolver;

  constructor(datImage: ImageResolver = () => undefined) {
    this.#datImage = datImage;
  }

  image(id: number): LiveImage | undefined {
    return id < 0 ? this.#images.get(id) : this.#datImage(id);
  }

  /** Fills a slot with an image that has no id. */
  setImage(image: LiveImage, slot: number, colorKey = 0): void {
    this.#images.set(~slot, image);
    this.compositor.setTexture(~slot, slot, colorKey);
  }

  /** Shows a whole image, through the slot that has the handle's number. */
  place(handle: number, image: LiveImage, dx: number, dy: number): void {
    this.setImage(image, handle);
    this.compositor.drawTexture(handle, handle, 0, 0, image.width, image.height, dx, dy);
  }

  /** Fills a slot with an image of the dats, and lets go of its own. */
  setTexture(imageId: number, slot: number, colorKey: number): void {
    this.#images.delete(~slot);
    this.compositor.setTexture(imageId, slot, colorKey);
  }

  /** Makes a slot blank, and lets go of its own image. */
  blank(slot: number): void {
    this.#images.delete(~slot);
    this.compositor.createTexture(slot);
  }

  /** Layers count from 0, and a higher one lies on top. */
  layer(index: number): HudLayer {
    if (!this.#layers.has(index)) {
      this.#layers.set(index, new Layer(this, (index + 1) * LAYER_STRIDE));
    }
    return this.#layers.get(index)!;
  }
}

const textStyle = objectOf<TextStyle>({ color: asGiven, background: asGiven, size: asGiven });

function checkSize(width: number, height: number): void {
  whole("the image's width", width, 1, LIMITS.imageSide);
  whole("the image's height", height, 1, LIMITS.imageSide);
}

function paintText(text: string, { color, background, size }: Required<TextStyle>): Canvas {
  const font = Font.ofSize(whole("size", size, SMALLEST_TEXT, LARGEST_TEXT));
  const lines = text.split(/\r?\n/);
  const padding = background === 0 ? 0 : Math.round(0.7 * size);
  const width = lines.reduce((most, line) => Math.max(most, font.widthOf(line)), 1) + 2 * padding;
  const height = (lines.length - 1) * font.lineHeight + Math.max(font.height, size + 2 * padding);
  checkSize(width, height);
  const canvas = new Canvas().reset(width, height, background, padding >> 1);
  lines.forEach((line, index) =>
    canvas.text(font, line, padding, padding + index * font.lineHeight, color)
  );
  return canvas;
}

class Layer implements HudLayer {
  readonly #stack: LayerStack;
  readonly #base: number;
  /** What each handle last wrote, so that writing the same on every frame paints nothing. */
  readonly #texts = new Map<number, { text: string; canvas: Canvas } & Required<TextStyle>>();

  constructor(stack: LayerStack, base: number) {
    this.#stack = stack;
    this.#base = base;
  }

  get width(): number {
    return this.#stack.width;
  }

  get height(): number {
    return this.#stack.height;
  }

  createTexture(slot: number): void {
    this.#stack.blank(this.#own("slot", slot));
  }

  setTexture(imageId: number, slot: number, colorKey = 0): void {
    word("image", imageId);
    this.#stack.setTexture(
      imageId,
      this.#own("slot", slot),
      word("key", colorKey),
    );
  }

  setImage({ width, height, pixels }: RgbaImage, slot: number, colorKey = 0): void {
    checkSize(width, height);
    checkPixels({ width, height, pixels });
    const copy = { width, height, pixels: new Uint8Array(pixels) };
    this.#stack.setImage(copy, this.#own("slot", slot), word("key", colorKey));
  }

  drawTexture(
    handle: number,
    slot: number,
    sx: number,
    sy: number,
    width: number,
    height: number,
    dx: number,
    dy: number,
  ): void {
    this.#stack.compositor.drawTexture(
      this.#own("handle", handle),
      this.#own("slot", slot),
      sx,
      sy,
      width,
      height,
      dx,
      dy,
    );
    this.#dropText(this.#base + handle);
  }

  drawText(
    handle: number,
    text: string,
    dx: number,
    dy: number,
    given: TextStyle = {},
  ): { width: number; height: number } {
    const { color = 0xFFFFFFFF, background = PANEL_COLOR, size = this.#stack.textSize } = textStyle(
      given,
      "style",
    );
    const object = this.#own("handle", handle);
    const slot = object + LAYER_SIZE;
    position("dx", dx);
    position("dy", dy);
    let last = this.#texts.get(object);
    if (
      !last || last.text !== text || last.color !== color || last.background !== background ||
      last.size !== size
    ) {
      word("color", color);
      word("background", background);
      const style = { color, background, size };
      this.#texts.set(object, last = { text, canvas: paintText(String(text), style), ...style });
      this.#stack.setImage(last.canvas, slot);
    }
    const { width, height } = last.canvas;
    this.#stack.compositor.drawTexture(object, slot, 0, 0, width, height, dx, dy);
    return { width, height };
  }

  hide(first: number, count = 1): void {
    this.#stack.compositor.hide(this.#own("first", first), this.#within(first, count));
  }

  show(first: number, count = 1): void {
    this.#stack.compositor.show(this.#own("first", first), this.#within(first, count));
  }

  erase(first: number, count = 1): void {
    const start = this.#own("first", first);
    const end = start + this.#within(first, count);
    this.#stack.compositor.erase(start, end - start);
    for (let object = start; object < end; object++) this.#dropText(object);
  }

  run(script: readonly CompositorCommand[]): void {
    runCommands(this, script);
  }

  clear(): void {
    this.erase(0, LAYER_SIZE);
    for (let slot = 0; slot < LAYER_SIZE; slot++) this.createTexture(slot);
  }

  #own(name: string, number: number): number {
    return this.#base + whole(name, number, 0, LAYER_SIZE - 1);
  }

  /** A range stops at the layer's end. */
  #within(first: number, count: number): number {
    return Math.min(word("count", count), LAYER_SIZE - first);
  }

  #dropText(object: number): void {
    if (this.#texts.delete(object)) this.#stack.blank(object + LAYER_SIZE);
  }
}
