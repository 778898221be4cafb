/**
 * Turns records into files that other programs open: PNG, WAV or MP3, glTF and maps.
 *
 * @module
 */
export { type AudioFile, toAudio } from "./src/export/audio.ts";
export { type ModelGlbOptions, toGlb } from "./src/export/model_glb.ts";
export { toPng } from "./src/export/png.ts";
