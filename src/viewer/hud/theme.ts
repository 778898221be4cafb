import { clamp } from "../../base/math.ts";
import { Font } from "../../compositor/font.ts";
import { SMALLEST_TEXT } from "../../compositor/layer_stack.ts";

export const INK = 0xFFF1F4F8;
export const FAINT_INK = 0xFFAAB6C6;
export const ACCENT = 0xFFFFCF66;
export const RULE = 0x38FFFFFF;

/** The sizes below are those at 1280x720, which grow and shrink with the picture. */
const [WIDTH, HEIGHT] = [1280, 720];
const [SMALLEST_SCALE, LARGEST_SCALE] = [0.6, 5];

/** The HUD's measures for one size of picture, in pixels. */
export interface Theme {
  font: Font;
  titleFont: Font;
  /** Around the picture's edge, and between panels. */
  margin: number;
  /** Inside a panel. */
  padding: number;
  radius: number;
  /** The thickness of a line. */
  hairline: number;
  /** The side of an outdoor cell on the minimap. */
  mapCell: number;
}

/** A phone has many pixels but little room, so the least size goes by `pixelRatio`. */
export function themeFor(width: number, height: number, pixelRatio: number): Theme {
  const fit = Math.min(width / WIDTH, height / HEIGHT);
  const scale = clamp(fit, SMALLEST_SCALE * pixelRatio, LARGEST_SCALE);
  const scaled = (pixels: number): number => Math.round(pixels * scale);
  return {
    font: Font.ofSize(Math.max(Math.round(SMALLEST_TEXT * pixelRatio), scaled(8.9))),
    titleFont: Font.ofSize(scaled(13.4)),
    margin: scaled(12),
    padding: scaled(10),
    radius: scaled(6),
    hairline: scaled(1),
    mapCell: scaled(7),
  };
}
