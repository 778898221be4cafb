import { DatError, ignore, type Warn } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import {
  countRecords,
  listRecords,
  type OnProgress,
  openKinds,
  type RecordFilter,
  type StoredRecord,
} from "../dat/stored_records.ts";
import { exists, extensionOf, isFolder } from "../platform/files.ts";
import { limitGarbage, release } from "../platform/memory.ts";
import { unpackError } from "../platform/worker_messages.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { RecordType } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import { type Batch, extractWorker } from "./extract_worker.ts";
import { ZipWriter } from "./zip_writer.ts";

/** Options of {@link extractRecords}. */
export interface ExtractOptions extends RecordFilter {
  /** Exactly these records, in place of those that `dat` and `types` select. */
  records?: readonly StoredRecord[];
  /** The most threads to use. By default, one for each core. */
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

/** Large enough that messages cost little, and small enough that those in flight take no room. */
const BATCH_BYTES = 1 << 17;

/** The calling thread only passes pieces on, and leaves the room to the workers. */
const IDLE_THREAD_MEGABYTES = 8;

const FILE_EXTENSIONS = ["png", "jpg", "wav", "mp3", "glb", "json", "bin"];

/** What a record costs beyond its bytes. A model brings its parts and textures with it. */
function overheadOf(type: RecordType): number {
  return type === Setup || type === GfxObj ? BATCH_BYTES / 4 : BATCH_BYTES / 256;
}

function* batchesOf(records: Iterable<StoredRecord>): Generator<Batch> {
  let batch: Batch | undefined;
  let bytes = 0;
  for (const { dat, type, id, entry } of records) {
    if (batch?.dat !== dat || bytes >= BATCH_BYTES) {
      if (batch) yield batch;
      [batch, bytes] = [{ dat, ids: [] }, 0];
    }
    batch!.ids.push(id);
    bytes += entry.size + overheadOf(type);
  }
  if (batch) yield batch;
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
  using zip = /\.zip$/i.test(output) ? new ZipWriter(output) : undefined;
  const isFile = FILE_EXTENSIONS.includes(extensionOf(output)) &&
    !(exists(output) && isFolder(output));
  if (isFile && (records?.length ?? countRecords(dats, options)) !== 1) {
    const reason = "one file holds one record; name that by its id, or give a folder or a .zip";
    throw new DatError("invalid", reason, { file: output });
  }
  if (!zip && !isFile && exists(output) && !isFolder(output)) {
    throw new DatError("io", "it is no folder", { file: output });
  }
  const setup = { origin: dats.origin, force, ...!zip && { [isFile ? "file" : "folder"]: output } };
  using pool = new WorkerPool(extractWorker, setup, { size: workers, warn });
  const batches = batchesOf(records ?? listRecords(dats, options, fail));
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
    limitGarbage(IDLE_THREAD_MEGABYTES);
  }
  zip?.commit();
  return summary;
}
