// How each kind of panel looks. Each function sizes its canvas to what it shows.

import type { Canvas } from "../../compositor/canvas.ts";
import type { Font } from "../../compositor/font.ts";
import { PANEL_COLOR } from "../../compositor/layer_stack.ts";
import type { HudRow } from "./hud_state.ts";
import { ACCENT, FAINT_INK, INK, RULE, type Theme } from "./theme.ts";

export interface Space {
  width: number;
  height: number;
}

/** Characters between a label and its value. */
const GUTTER = 2;
const MESSAGE_LINES = 4;

function startPanel(canvas: Canvas, theme: Theme, width: number, height: number): void {
  canvas.reset(width + 2 * theme.padding, height + 2 * theme.padding, PANEL_COLOR, theme.radius);
}

function heightOf(font: Font, lines: number): number {
  return (lines - 1) * font.lineHeight + font.size;
}

export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, Math.max(0, length - 1))}…`;
}

function longest(rows: readonly HudRow[], column: 0 | 1): number {
  return rows.reduce((most, row) => Math.max(most, row[column].length), 0);
}

/** The texts of the panel that tells where the eye is. */
export interface Whereabouts {
  title: string;
  heading: string;
  loc: string;
  cameraMode: string;
  time: string;
}

/** That of `0xA9B40019 [184.0 107.1 194.0]`, so that the panel keeps its size on the move. */
const LOC_LENGTH = 30;
/** Likewise those of `101.9N, 101.9W` and ` NW 315°`. */
const [TITLE_LENGTH, HEADING_LENGTH] = [14, 8];

export function paintWhereabouts(canvas: Canvas, theme: Theme, texts: Whereabouts): void {
  const { font, titleFont, padding, hairline } = theme;
  const width = Math.max(
    Math.max(LOC_LENGTH, texts.loc.length) * font.advance,
    TITLE_LENGTH * titleFont.advance + HEADING_LENGTH * font.advance,
  );
  const rule = padding + titleFont.size + Math.round(0.7 * padding);
  const top = rule + hairline + Math.round(0.7 * padding);
  const writeRight = (text: string, top: number, color: number): void =>
    canvas.text(font, text, padding + width - font.widthOf(text), top, color);
  startPanel(canvas, theme, width, top - padding + heightOf(font, 2));
  canvas.text(titleFont, texts.title, padding, padding, ACCENT);
  writeRight(texts.heading, padding + titleFont.size - font.size, INK);
  canvas.rectangle(padding, rule, width, hairline, RULE);
  canvas.text(font, texts.loc, padding, top, INK);
  canvas.text(font, texts.cameraMode, padding, top + font.lineHeight, FAINT_INK);
  writeRight(texts.time, top + font.lineHeight, FAINT_INK);
}

export interface TableStyle {
  title?: string;
  labelColor: number;
  /** Values are ranged right, as numbers are, in a panel of at least this width. */
  rightEdge?: number;
}

/** Paints two columns, with as many rows as there is room for. Gives false if that is none. */
export function paintTable(
  canvas: Canvas,
  theme: Theme,
  rows: readonly HudRow[],
  room: Space,
  { title, labelColor, rightEdge }: TableStyle,
): boolean {
  const { font, padding, hairline } = theme;
  const gap = Math.round(0.7 * padding);
  const head = title ? font.size + 2 * gap + hairline : 0;
  const fitting = Math.floor((room.height - 2 * padding - head - font.size) / font.lineHeight) + 1;
  const shown: readonly HudRow[] = rows.length <= fitting
    ? rows
    : [...rows.slice(0, Math.max(0, fitting - 1)), ["…", ""]];
  const labels = longest(shown, 0) + GUTTER;
  const values = Math.floor((room.width - 2 * padding) / font.advance) - labels;
  if (rows.length === 0 || fitting < Math.min(2, rows.length) || values < 2) return false;

  const columns = Math.max(labels + Math.min(values, longest(shown, 1)), title?.length ?? 0);
  const width = Math.max(columns * font.advance, (rightEdge ?? 0) - 2 * padding);
  startPanel(canvas, theme, width, head + heightOf(font, shown.length));
  if (title) {
    canvas.text(font, title, padding, padding, ACCENT);
    canvas.rectangle(padding, padding + font.size + gap, width, hairline, RULE);
  }
  shown.forEach(([label, whole], index) => {
    const value = shortened(whole, values);
    const top = padding + head + index * font.lineHeight;
    const left = rightEdge === undefined ? labels * font.advance : width - font.widthOf(value);
    canvas.text(font, label, padding, top, labelColor);
    canvas.text(font, value, padding + left, top, INK);
  });
  return true;
}

/** The length of the bar, in characters. */
const PROGRESS_LENGTH = 22;

export function paintProgress(canvas: Canvas, theme: Theme, loaded: number, wanted: number): void {
  const { font, padding, hairline } = theme;
  const [width, thickness] = [PROGRESS_LENGTH * font.advance, 3 * hairline];
  const count = `${loaded}/${wanted}`;
  startPanel(canvas, theme, width, font.lineHeight + thickness);
  canvas.text(font, "Loading", padding, padding, FAINT_INK);
  canvas.text(font, count, padding + width - font.widthOf(count), padding, INK);
  const top = padding + font.lineHeight;
  canvas.rectangle(padding, top, width, thickness, RULE);
  canvas.rectangle(padding, top, Math.round(width * loaded / wanted), thickness, ACCENT);
}

/** Wraps the text at spaces, or within a word that is longer than a line. */
export function paintMessage(canvas: Canvas, theme: Theme, text: string, spaceWidth: number): void {
  const { font, padding } = theme;
  const columns = Math.max(1, Math.floor((spaceWidth - 2 * padding) / font.advance));
  const line = new RegExp(String.raw`\S.{0,${columns - 1}}(?=\s|$)|\S{${columns}}`, "g");
  const all = text.matchAll(line).take(MESSAGE_LINES + 1).map(([line]) => line.trim()).toArray();
  const lines = all.length > MESSAGE_LINES
    ? all.slice(0, MESSAGE_LINES).with(-1, `${all[MESSAGE_LINES - 1].slice(0, columns - 1)}…`)
    : all;
  const width = Math.max(0, ...lines.map((line) => font.widthOf(line)));
  startPanel(canvas, theme, width, heightOf(font, Math.max(1, lines.length)));
  lines.forEach((line, index) =>
    canvas.text(font, line, padding, padding + index * font.lineHeight, INK)
  );
}
