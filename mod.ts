/**
 * Reads the data files of Asheron's Call: dats, records, images, meshes and landblocks. Exporters
 * are in `@acdat/acdat/export`, the viewer in `@acdat/acdat/render`, and a world to try them on in
 * `@acdat/acdat/demo`.
 *
 * ```ts
 * import { openDats, Setup } from "@acdat/acdat";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * const setup = dats.get(Setup, 0x02000001);
 * ```
 *
 * @module
 */
export * from "./records.ts";

export { PlatformError } from "./src/base/errors.ts";
export { headingOf } from "./src/space/frame.ts";
export {
  BLOCK_SIZE,
  blockX,
  blockY,
  formatLandblock,
  landblockAt,
  landblockOf,
} from "./src/space/landblocks.ts";
export type { PlacedBy } from "./src/space/placed_by.ts";
export { type Matrix, matrixOf } from "./src/space/matrix.ts";
export {
  formatCoordinates,
  formatLoc,
  parsePlace,
  type Place,
  placeOf,
} from "./src/space/places.ts";

export type { PakScope } from "./src/pak/identity.ts";
export { type BakeOptions, bakePak, type BakeSummary } from "./src/pak/bake.ts";
export { type DatSummary, describeDats, type RecordTotals } from "./src/inspect/describe.ts";
export { diffDats, type RecordChange } from "./src/inspect/diff.ts";
export { dumpRecords, recordToJson } from "./src/inspect/dump.ts";
export type { FieldChange } from "./src/inspect/field_changes.ts";
export { findText, type TextMatch } from "./src/inspect/find.ts";
export {
  decodeRecord,
  findRecord,
  listRecords,
  type OnProgress,
  readRecord,
  type RecordFilter,
  type RecordKey,
  type StoredRecord,
  Unknown,
} from "./src/dat/stored_records.ts";
export { type PlaceRecordOptions, recordsAt } from "./src/inspect/place_records.ts";
export { type Reference, referencesFrom, referencesTo } from "./src/inspect/refs.ts";
export { recordTypeNamed } from "./src/dat/type_names.ts";
export { type Finding } from "./src/inspect/finding.ts";
export {
  type TypeOutcome,
  verifyDats,
  type VerifyOptions,
  type VerifyReport,
} from "./src/inspect/verify.ts";

export { type BcKind, decodeBc } from "./src/kernels/bc.ts";
export { decodePalette } from "./src/kernels/palette.ts";
export {
  type PolygonColumns,
  type Triangles,
  triangulate,
  type VertexColumns,
} from "./src/kernels/triangulate.ts";

export { decodeImage, type DecodeImageOptions } from "./src/texture/decode_image.ts";
export { decodeTexture, readImage } from "./src/texture/read_image.ts";
export type { RgbaImage } from "./src/texture/rgba_image.ts";
export type { Recolor, TextureRef } from "./src/texture/texture_ref.ts";

export {
  type CommandTarget,
  type CompositorCommand,
  runCommands,
} from "./src/compositor/commands.ts";
export { Compositor, type Snapshot, type SnapshotItem } from "./src/compositor/compositor.ts";
export { drawSnapshot } from "./src/compositor/cpu_host.ts";
export type { ImageResolver, LiveImage } from "./src/compositor/host.ts";
export { compose, type ComposeOptions, runScript } from "./src/compositor/compose.ts";

export {
  type Appearance,
  appearanceOf,
  type Clothing,
  type Skin,
  type TextureSwap,
} from "./src/mesh/appearance.ts";
export { buildCellMesh, type CellShape } from "./src/mesh/cell_mesh.ts";
export { type BlendMode, isTextured, type Material } from "./src/mesh/material.ts";
export { buildMesh, type Mesh, type MeshBatch } from "./src/mesh/mesh.ts";
export { type DetailLevel, type Model, type ModelPart, readModel } from "./src/mesh/model.ts";

export { type Ground, groundAt, type GroundPoint } from "./src/terrain/ground.ts";
export { readInterior } from "./src/landblock/read_interior.ts";
export { dayGroupIndex, type GameDate, gameDateAt, parseTimeOfDay } from "./src/sky/clock.ts";
export type { EntityKind, EntityPlacement, WeenieFacts } from "./src/landblock/placement.ts";
export type {
  Cell,
  DistanceRange,
  Interior,
  Opening,
  PointLight,
  Portal,
} from "./src/landblock/interior.ts";
export type { CellPolygon } from "./src/space/polygon.ts";
export {
  type Landblock,
  type LandblockContents,
  LandblockReader,
  readLandblock,
} from "./src/landblock/landblock.ts";
export { placeIn, type Town, townsIn } from "./src/landblock/towns.ts";
