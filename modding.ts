/**
 * Makes mods: changes images, models and the world in some dats, checks the result, and saves it as
 * loose files or as new dats. The files that were opened are never written to.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { importModel, placeObject, saveMod } from "@acdat/acdat/modding";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * const { id } = await importModel(dats, "statue.glb");
 * placeObject(dats, id, "42.1N, 33.6E");
 * saveMod(dats, "mod");
 * ```
 *
 * @module
 */
export * from "./src/authoring/edits/mod.ts";
export { type ImageOptions, putImage } from "./src/authoring/images.ts";
export type { IterationChoice } from "./src/authoring/iterations.ts";
export { lintDats, type LintFinding, type LintOptions } from "./src/authoring/lint/lint.ts";
export type { Severity } from "./src/authoring/lint/rules.ts";
export { type LooseFileOptions, overlayFiles, watchFiles } from "./src/authoring/loose_files.ts";
export {
  type ImportedModel,
  importModel,
  type ImportOptions,
} from "./src/authoring/models/import_model.ts";
export type { CollisionChoice } from "./src/authoring/models/parts.ts";
export { patchDats, type PatchedDat, type PatchOptions } from "./src/authoring/patch.ts";
export { saveMod, type SaveOptions } from "./src/authoring/save_mod.ts";
export type { PlacedBy } from "./src/space/placed_by.ts";
export type { FormatName } from "./src/texture/encode_image.ts";
