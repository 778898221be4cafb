import { DatError, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { Dats, type DatsOrigin } from "../dat/dats.ts";
import { type RecordBatch, recordsIn } from "../dat/record_batches.ts";
import { toAudio } from "./audio.ts";
import { intoPng } from "./png.ts";
import { PngCache, type PngStore } from "./png_cache.ts";
import { differsFrom, writeFile, writeScratchFile } from "../platform/atomic_files.ts";
import { extensionOf, joinPath, readFile } from "../platform/files.ts";
import { sha256Hex } from "../platform/hash.ts";
import { release } from "../platform/memory.ts";
import {
  defineWorker,
  type Transfer,
  transferring,
  type WorkerDefinition,
} from "../platform/worker.ts";
import { type PackedError, packError } from "../platform/worker_messages.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { RenderSurface } from "../records/images.ts";
import { Setup } from "../records/setup.ts";
import { Wave } from "../records/sounds.ts";
import { decodeWithPalette } from "../texture/read_image.ts";
import { recordToJsonFile } from "../inspect/dump.ts";
import {
  asDatError,
  datsWith,
  decodeRecord,
  locationOf,
  readRecord,
  type RecordKey,
  type StoredRecord,
  Unknown,
} from "../dat/stored_records.ts";
import { ZipPacker, type ZipPiece } from "./zip_piece.ts";

export interface ExtractSetup {
  origin: DatsOrigin;
  /** Where the worker writes its files. Without this or `file`, they come back packed for a zip. */
  folder?: string;
  /** Where it writes the only one. */
  file?: string;
  force?: boolean;
  /** Where the workers keep the textures that any of them has encoded. */
  pngFolder?: string;
}

export interface BatchResult {
  /** The number of files, by extension. */
  files: Record<string, number>;
  bytes: number;
  failures: PackedError[];
  /** The files that were left as they are, since they differ. */
  kept: string[];
  piece: ZipPiece;
}

/** A model is mostly its PNGs. */
const COMPRESSED_FORMS = ["png", "mp3", "glb"];

async function naturalForm(
  dats: Dats,
  record: StoredRecord,
  pngs: PngCache,
  warn: Warn,
): Promise<{ extension: string; bytes: Uint8Array }> {
  const decode = <T>(): T => decodeRecord(dats, record) as T;
  switch (record.type) {
    case RenderSurface:
      return { extension: "png", bytes: intoPng(decodeWithPalette(dats, decode(), {})) };
    case Wave:
      return toAudio(decode());
    case GfxObj:
    case Setup: {
      const { toGlbSharing } = await import("./model_glb.ts");
      const bytes = await toGlbSharing(pngs, dats, decode<GfxObj | Setup>(), { warn });
      return { extension: "glb", bytes };
    }
    case Unknown:
      return { extension: "bin", bytes: readRecord(dats, record) };
    default:
      return { extension: "json", bytes: recordToJsonFile(dats, record) };
  }
}

/** Of several records with one id and type, all but the one that the client reads name their dat. */
function stemOf(dats: Dats, record: StoredRecord): string {
  const { dat, type, id } = record, isFirst = datsWith(dats, record)[0] === dat;
  return `${type.name}/${formatId(id)}${isFirst && type !== Unknown ? "" : `.${dat}`}`;
}

/** Names the record that could not be extracted, also where the fault is in one that it uses. */
function errorOfRecord(dats: Dats, record: RecordKey, error: DatError): DatError {
  const { type, id = record.id } = error.location;
  const reason = id === record.id ? error.reason : `${type} ${formatId(id)}: ${error.reason}`;
  return new DatError(error.code, reason, locationOf(dats, record));
}

function storeIn(folder: string): PngStore {
  const pathOf = (key: string): string =>
    joinPath(folder, sha256Hex(new TextEncoder().encode(key)));
  return {
    read: (key) => readFile(pathOf(key)),
    write: (key, png) => writeScratchFile(pathOf(key), png),
  };
}

interface ExtractTasks {
  extract(batch: RecordBatch): Promise<Transfer<BatchResult>>;
}

function start(setup: ExtractSetup, warn: Warn): ExtractTasks {
  const { origin, folder, file, force, pngFolder } = setup;
  const dats = new Dats(origin);
  const packer = new ZipPacker(), pngs = new PngCache(pngFolder ? storeIn(pngFolder) : undefined);
  async function extract(batch: RecordBatch): Promise<Transfer<BatchResult>> {
    const result: Omit<BatchResult, "piece"> = { files: {}, bytes: 0, failures: [], kept: [] };
    for (const record of recordsIn(batch)) {
      let stem, form;
      pngs.freeDropped();
      try {
        form = await naturalForm(dats, record, pngs, warn);
        stem = stemOf(dats, record);
      } catch (error) {
        result.failures.push(packError(errorOfRecord(dats, record, asDatError(error))));
        continue;
      }
      // A file that cannot be written is no fault of the record's, and ends the job.
      const { extension, bytes } = form;
      if (file && extensionOf(file) !== extension) {
        const reason = `${stem} gives a .${extension} file; name the output so, or give a folder`;
        throw new DatError("invalid", reason, { file });
      }
      const path = file ?? (folder && joinPath(folder, `${stem}.${extension}`));
      const differs = path && !force ? differsFrom(path, bytes) : undefined;
      if (differs) {
        result.kept.push(path!);
        continue;
      }
      if (!path) packer.add(`${stem}.${extension}`, bytes, !COMPRESSED_FORMS.includes(extension));
      else if (differs === undefined) writeFile(path, bytes, { sync: false });
      result.files[extension] = (result.files[extension] ?? 0) + 1;
      result.bytes += bytes.length;
      if (extension !== "json") release(bytes);
    }
    const piece = packer.take();
    return transferring({ ...result, piece }, [piece.bytes.buffer]);
  }
  // A model waits on its exporter, and the next batch must not start meanwhile: they share a packer.
  let last: Promise<Transfer<BatchResult>> | undefined;
  return { extract: (batch) => last = Promise.resolve(last).then(() => extract(batch)) };
}

export const extractWorker: WorkerDefinition<ExtractSetup, ExtractTasks> = defineWorker(
  "extract",
  import.meta.url,
  start,
);
