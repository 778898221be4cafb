/**
 * The dats and their records alone. `@acdat/acdat` has all of this too, but takes longer
 * to load, which a short script notices.
 *
 * @module
 */
export {
  DatError,
  type DatErrorCode,
  type DatErrorLocation,
  type Warn,
} from "./src/base/errors.ts";
export { formatId, parseId } from "./src/base/ids.ts";
export { LIMITS } from "./src/base/limits.ts";

export type { Frame, Plane, Quat, Sphere, Vec3 } from "./src/space/frame.ts";
export type { Position } from "./src/space/places.ts";

export { type ByteSink, type ByteSource, MemorySink } from "./src/platform/bytes.ts";
export { AtomicFile } from "./src/platform/atomic_files.ts";

export * from "./src/records/mod.ts";

export { DatFile } from "./src/dat/dat_file.ts";
export { DatWriter, type DatWriterOptions, type EntryOptions } from "./src/dat/dat_writer.ts";
export { type DatLocation, Dats, type DatsOrigin } from "./src/dat/dats.ts";
export type { DatHeader } from "./src/dat/header.ts";
export type { DatEntry } from "./src/dat/node.ts";
export { openDats, type OpenOptions } from "./src/dat/open.ts";
export type { DatOverlay, OverlaidRecord, Overlay, OverlayChange } from "./src/dat/overlay.ts";
