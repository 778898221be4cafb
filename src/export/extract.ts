import { DatError, ignore, type Warn } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import { BATCH_BYTES, batchesOf } from "../dat/record_batches.ts";
import {
  countRecords,
  listRecords,
  type OnProgress,
  openKinds,
  type RecordFilter,
  type StoredRecord,
} from "../dat/stored_records.ts";
import { ScratchFolder } from "../platform/atomic_files.ts";
import { exists, extensionOf, isFolder, joinPath } from "../platform/files.ts";
import { release } from "../platform/memory.ts";
import { unpackError } from "../platform/worker_messages.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { Setup } from "../records/setup.ts";
import { extractWorker } from "./extract_worker.ts";
import { extractionZip } from "./extraction_zip.ts";

/** Options of {@link extractRecords}. */
export interface ExtractOptions extends RecordFilter {
  /** Exactly these records, in place of those that `dat` and `types` select. */
  records?: readonly StoredRecord[];
  /** The most threads to use. By default, one for each core, up to three. */
  workers?: number;
  /** Replaces files in the folder that differ. By default they are kept, as they may be edits. */
  force?: boolean;
  /** Told of each record that could not be extracted, and of what a model lacks. */
  warn?: Warn;
  /** Told how many records are done. */
  onProgress?: OnProgress;
}

/** What {@link extractRecords} did. */
export interface ExtractSummary {
  /** The number of files, by extension. */
  files: Record<string, number>;
  /** Their size in all, before any zipping. */
  bytes: number;
  /** The number of records, or damaged parts of a directory, that gave no file. */
  failed: number;
  /** The files that were kept, since they differ from what their records give. */
  kept: string[];
}

const FILE_EXTENSIONS = ["png", "jpg", "wav", "mp3", "glb", "json", "bin"];

/** What a record costs beyond its bytes. A model brings its parts and textures with it. */
function overheadOf({ type }: StoredRecord): number {
  return type === Setup || type === GfxObj ? BATCH_BYTES / 8 : BATCH_BYTES / 512;
}

/**
 * Writes each record in its natural form: images as PNG, sounds as WAV or MP3, models as GLB and
 * the rest as JSON, at `RenderSurface/0x0600202E.png` and so on. `output` is a folder, a `.zip`
 * file, or the file of a single record. A bad record is counted and the rest finish.
 */
export function extractRecords(
  dats: Dats,
  output: string,
  options: ExtractOptions = {},
): Promise<ExtractSummary> {
  return extract(dats, output, options, options.warn ?? ignore);
}

/** The same, but a record that gives no file goes to `onFailure`. The command words those apart. */
export async function extract(
  dats: Dats,
  output: string,
  options: ExtractOptions,
  onFailure: Warn,
): Promise<ExtractSummary> {
  const { records, workers, force, warn, onProgress } = options;
  const summary: ExtractSummary = { files: {}, bytes: 0, failed: 0, kept: [] };
  const fail: Warn = (problem) => {
    summary.failed++;
    onFailure(problem);
  };
  openKinds(dats, options.dat); // Refuses a dat that is not there, before any output is made.
  const total = records?.length ?? (onProgress ? countRecords(dats, options) : 0);
  using zip = /\.zip$/i.test(output) ? extractionZip(output, force) : undefined;
  const isFile = FILE_EXTENSIONS.includes(extensionOf(output)) &&
    !(exists(output) && isFolder(output));
  if (isFile && (records?.length ?? countRecords(dats, options)) !== 1) {
    const reason = "one file holds one record; name that by its id, or give a folder or a .zip";
    throw new DatError("invalid", reason, { file: output });
  }
  if (!zip && !isFile && exists(output) && !isFolder(output)) {
    throw new DatError("io", "it is no folder", { file: output });
  }
  using pngs = isFile ? undefined : new ScratchFolder(zip ? output : joinPath(output, ".textures"));
  const target = zip ? {} : { [isFile ? "file" : "folder"]: output };
  const setup = { origin: dats.origin, force, pngFolder: pngs?.path, ...target };
  using pool = new WorkerPool(extractWorker, setup, { size: workers, warn });
  const batches = batchesOf(records ?? listRecords(dats, options, fail), overheadOf);
  let done = 0;
  for await (const { files, bytes, failures, kept, piece } of pool.map("extract", batches)) {
    zip?.add(piece);
    release(piece.bytes);
    for (const failure of failures) fail(unpackError(failure) as DatError);
    for (const [extension, count] of Object.entries(files)) {
      summary.files[extension] = (summary.files[extension] ?? 0) + count;
      done += count;
    }
    summary.bytes += bytes;
    summary.kept.push(...kept);
    onProgress?.(done += failures.length + kept.length, total);
  }
  zip?.commit();
  return summary;
}
