import { tolerate, type Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { type AudioFile, toAudio } from "../../export/audio.ts";
import { drawFloorPlan } from "../../export/floor_plan.ts";
import { drawLandMap, type MapImage } from "../../export/land_map.ts";
import { decodeRecord, type StoredRecord } from "../../dat/stored_records.ts";
import { PalSet } from "../../records/appearance.ts";
import { EnvCell } from "../../records/env_cell.ts";
import {
  Palette,
  PixelFormat,
  RenderSurface,
  Surface,
  SurfaceTexture,
} from "../../records/images.ts";
import { LandBlock, LandBlockInfo } from "../../records/land_block.ts";
import { Wave } from "../../records/sounds.ts";
import { Font } from "../../records/text.ts";
import { type MapPoint, middleOf } from "../../space/landblocks.ts";
import { decodeWithPalette, readImage } from "../../texture/read_image.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { isReadFailure } from "../failures.ts";

/** What can be shown of a record without the GPU. */
export type Preview =
  | { kind: "image"; image: RgbaImage; format?: string }
  /** One pixel for each colour. `count` of them are real; the rest only fill the last row. */
  | { kind: "colors"; image: RgbaImage; count: number; perPalette?: boolean }
  /** `mark` is where the record is in it, in shares of its sides. */
  | { kind: "map"; image: RgbaImage; caption: string; mark?: MapPoint }
  | { kind: "sound"; audio: AudioFile };

const MAP_SIDE = 640;
const COLORS_PER_ROW = 64;
const MOST_SHADES_SHOWN = 256;

function swatches(rows: Uint32Array[]): RgbaImage {
  const [width, height] = [Math.max(1, ...rows.map(({ length }) => length)), rows.length || 1];
  const view = new DataView(new ArrayBuffer(4 * width * height));
  rows.forEach((row, y) =>
    row.forEach((argb, x) => view.setUint32(4 * (y * width + x), argb << 8 | argb >>> 24))
  );
  return { width, height, pixels: new Uint8Array(view.buffer) };
}

function colorsPreview(colors: Uint32Array): Preview {
  const perRow = Math.max(
    COLORS_PER_ROW / (colors.length > 256 ? 1 : 2),
    Math.sqrt(colors.length) | 0,
  );
  const rows = Array.from(
    { length: Math.ceil(colors.length / perRow) },
    (_, row) => colors.subarray(row * perRow, (row + 1) * perRow),
  );
  return { kind: "colors", image: swatches(rows), count: colors.length };
}

function markAt(
  { west, north, metresPerPixel, width, height }: MapImage,
  { x, y }: MapPoint,
): MapPoint {
  return { x: (x - west) / metresPerPixel / width, y: (north - y) / metresPerPixel / height };
}

function planOf(dats: Dats, id: number, warn: Warn, at?: MapPoint): Preview | undefined {
  // Cells with no floor are no fault.
  const image = tolerate(
    (problem) => isReadFailure(problem) && warn(problem),
    () => drawFloorPlan(dats, id >>> 16, { size: MAP_SIDE, warn }),
  );
  const caption = "The floors of this landblock, north up; blue is lowest";
  return image && { kind: "map", image, caption, mark: at && markAt(image, at) };
}

export function previewOf(
  dats: Dats,
  { type, id }: StoredRecord,
  value: unknown,
  warn: Warn,
): Preview | undefined {
  switch (type) {
    case RenderSurface: {
      const image = value as RenderSurface;
      const format = Object.entries(PixelFormat).find(([, code]) => code === image.format)?.[0];
      return { kind: "image", image: decodeWithPalette(dats, image, {}), format };
    }
    case SurfaceTexture:
      return { kind: "image", image: readImage(dats, id) };
    case Surface: {
      const color = (value as Surface).colorValue;
      if (!color) return { kind: "image", image: readImage(dats, id) };
      const pixels = Uint8Array.of(color.red, color.green, color.blue, color.alpha);
      return { kind: "colors", image: { width: 1, height: 1, pixels }, count: 1 };
    }
    case Font: {
      const sheet = (value as Font).foregroundSurfaceDataId;
      return dats.has(RenderSurface, sheet)
        ? { kind: "image", image: readImage(dats, sheet) }
        : undefined;
    }
    case Palette:
      return colorsPreview((value as Palette).colors);
    case PalSet: {
      const rows = (value as PalSet).palettes.slice(0, MOST_SHADES_SHOWN).map((id) =>
        tolerate(warn, () => dats.get(Palette, id).colors.subarray(0, 2048)) ?? new Uint32Array()
      );
      const image = swatches(rows);
      return { kind: "colors", image, count: image.width * rows.length, perPalette: true };
    }
    case LandBlock: {
      const image = drawLandMap(dats, { landblock: id >>> 16, radius: 2, size: MAP_SIDE, warn });
      const mark = markAt(image, middleOf(id >>> 16));
      return { kind: "map", image, mark, caption: "This landblock and its neighbours, north up" };
    }
    case LandBlockInfo:
      return (value as LandBlockInfo).numCells > 0 ? planOf(dats, id, warn) : undefined;
    case EnvCell:
      return planOf(dats, id, warn, (value as EnvCell).position.origin);
    case Wave:
      return { kind: "sound", audio: toAudio(value as Wave) };
  }
}

/** The picture of a record that has one. */
export function pictureOf(dats: Dats, record: StoredRecord, warn: Warn): RgbaImage | undefined {
  const preview = previewOf(dats, record, decodeRecord(dats, record), warn);
  return preview && "image" in preview ? preview.image : undefined;
}
