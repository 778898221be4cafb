/**
 * Turns records into files that other programs open: PNG, WAV or MP3, glTF and maps.
 *
 * @module
 */
export { type AudioFile, toAudio } from "./src/export/audio.ts";
export { drawFloorPlan, type FloorPlan, type FloorPlanOptions } from "./src/export/floor_plan.ts";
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
