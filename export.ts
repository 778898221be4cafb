/**
 * Turns records into files that other programs open: PNG, WAV or MP3, glTF, maps, and tables
 * and pictures for a wiki.
 *
 * @module
 */
export { type AudioFile, toAudio } from "./src/export/audio.ts";
export { drawFloorPlan, type FloorPlan } from "./src/export/floor_plan.ts";
export type { FloorPlanOptions } from "./src/export/plan.ts";
export { drawLandMap, type LandMapOptions, type MapImage } from "./src/export/land_map.ts";
export { type ExportedMotions, type ModelGlbOptions, toGlb } from "./src/export/model_glb.ts";
export {
  type CellGlbOptions,
  cellToGlb,
  type LandblockGlb,
  type LandblockGlbOptions,
  landblocksToGlbs,
  landblockToGlb,
} from "./src/export/place_glb.ts";
export { toPng } from "./src/export/png.ts";
export { type ExtractOptions, extractRecords, type ExtractSummary } from "./src/export/extract.ts";
export { type LooseFileOptions, overlayFiles } from "./src/authoring/loose_files.ts";
export { patchDats, type PatchedDat, type PatchOptions } from "./src/authoring/patch.ts";
export type { MotionChoice } from "./src/animation/choice.ts";
export { type ListedMotion, listMotions } from "./src/animation/motions.ts";
export type { Table } from "./src/wiki/tables/columns.ts";
export { csvLines, type TableCell } from "./src/wiki/tables/csv.ts";
export { readTable, type TableOptions } from "./src/wiki/tables/read_table.ts";
export type { TableName } from "./src/wiki/tables/table_names.ts";
export { IconPainter } from "./src/wiki/icon_painter.ts";
export { extractIcons } from "./src/wiki/icons.ts";
export type { PictureOptions } from "./src/wiki/picture_files.ts";
export { extractPortraits, type PortraitOptions } from "./src/wiki/portraits.ts";
export type { WeenieChoice } from "./src/wiki/weenie_choice.ts";
export { drawFloorPlanSvg, type FloorPlanSvg } from "./src/export/plan_svg.ts";
export type { MapMark, MarkOptions } from "./src/export/map_marks.ts";
export type { MarkKind } from "./src/landblock/mark_kinds.ts";
export {
  type MapTileOptions,
  type MapTileSummary,
  writeMapTiles,
} from "./src/wiki/tiles/map_tiles.ts";
