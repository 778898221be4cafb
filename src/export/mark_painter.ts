import { clamp } from "../base/math.ts";
import { Canvas } from "../compositor/canvas.ts";
import { Font } from "../compositor/font.ts";
import type { PlanFrame } from "../landblock/plan_canvas.ts";
import { headingOf } from "../space/frame.ts";
import type { MapMark } from "./map_marks.ts";
import { INK, MARK_STYLES } from "../landblock/mark_kinds.ts";

/** In metres. It makes a door as wide as most are. */
export const MARK_RADIUS = 0.8;

/** In pixels. */
const [LEAST_RADIUS, MOST_RADIUS, LABEL_SIZE] = [4, 64, 9];
const LONGEST_LABEL = 40;
const OPAQUE = 0xFF000000;

/** The x and y of each corner of a mark, with y down. A door lies across the way that it faces. */
export function cornersOf(
  { kind, position }: MapMark,
  x: number,
  y: number,
  radius: number,
): number[] {
  const angle = kind === "doors" ? headingOf(position.frame.orientation) * Math.PI / 180 : 0;
  const [cos, sin] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  return MARK_STYLES[kind].corners.map((value, at, corners) =>
    at % 2 === 0 ? x + cos * value - sin * corners[at + 1] : y + sin * corners[at - 1] + cos * value
  );
}

function paintLabel(canvas: Canvas, name: string, x: number, top: number): void {
  const font = Font.ofSize(LABEL_SIZE),
    text = name.slice(0, LONGEST_LABEL),
    width = font.widthOf(text);
  const left = Math.round(clamp(x - width / 2, 1, canvas.width - width));
  for (const dx of [-1, 0, 1]) {
    for (const dy of [-1, 0, 1]) canvas.text(font, text, left + dx, top + dy, OPAQUE + INK);
  }
  canvas.text(font, text, left, top, OPAQUE + MARK_STYLES.towns.color);
}

/** Paints marks over a map, and the names of its towns. */
export function paintMarks(
  map: PlanFrame & { pixels: Uint8Array },
  marks: readonly MapMark[],
): void {
  const { width, height, pixels, west, north, metresPerPixel } = map;
  const canvas = Object.assign(new Canvas(), { width, height, pixels });
  const radius = clamp(MARK_RADIUS / metresPerPixel, LEAST_RADIUS, MOST_RADIUS);
  for (const mark of marks) {
    const [x, y] = [(mark.x - west) / metresPerPixel, (north - mark.y) / metresPerPixel];
    canvas.polygon(
      cornersOf(mark, x, y, radius),
      OPAQUE + MARK_STYLES[mark.kind].color,
      OPAQUE + INK,
      1,
    );
    if (mark.kind === "towns") paintLabel(canvas, mark.name, x, Math.round(y + radius + 4));
  }
}
