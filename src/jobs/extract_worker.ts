import { DatError, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { Dats, type DatsOrigin } from "../dat/dats.ts";
import type { DatEntry } from "../dat/node.ts";
import { toAudio } from "../export/audio.ts";
import { toPng } from "../export/png.ts";
import { joinPath, writeFile } from "../platform/files.ts";
import {
  defineWorker,
  type Transfer,
  transferring,
  type WorkerDefinition,
} from "../platform/worker.ts";
import { type PackedError, packError } from "../platform/worker_messages.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { RenderSurface } from "../records/images.ts";
import type { DatKind } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import { Wave } from "../records/sounds.ts";
import { decodeWithPalette } from "../texture/read_image.ts";
import { recordToJson } from "./dump.ts";
import {
  copiesOf,
  decodeRecord,
  keyOf,
  locationOf,
  readRecord,
  type StoredRecord,
  Unknown,
} from "./records.ts";
import { type PackedFile, packFile } from "./zip_writer.ts";

export interface ExtractSetup {
  origin: DatsOrigin;
  /** Where the worker writes its files. Without it, they come back packed for a zip. */
  folder?: string;
}

export type Batch = { dat: DatKind; entry: DatEntry }[];

export interface BatchResult {
  /** The extension and size of each file. */
  made: [string, number][];
  packed: PackedFile[];
  failures: PackedError[];
}

async function naturalForm(
  dats: Dats,
  record: StoredRecord,
  warn: Warn,
): Promise<{ extension: string; bytes: Uint8Array }> {
  const decode = <T>(): T => decodeRecord(dats, record) as T;
  switch (record.type) {
    case RenderSurface:
      return { extension: "png", bytes: toPng(decodeWithPalette(dats, decode(), {})) };
    case Wave:
      return toAudio(decode());
    case GfxObj:
    case Setup: {
      const { toGlb } = await import("../export/model_glb.ts");
      return { extension: "glb", bytes: await toGlb(dats, decode<GfxObj | Setup>(), { warn }) };
    }
    case Unknown:
      return { extension: "bin", bytes: readRecord(dats, record) };
    default:
      return {
        extension: "json",
        bytes: new TextEncoder().encode(`${recordToJson(dats, record)}\n`),
      };
  }
}

/** Of several records with one id and type, all but the one that the client reads name their dat. */
function stemOf(dats: Dats, { dat, type, id }: StoredRecord): string {
  const isFirst = type.dats.length === 1 || copiesOf(dats, type, id)[0].dat === dat;
  return `${type.name}/${formatId(id)}${isFirst && type !== Unknown ? "" : `.${dat}`}`;
}

/** Names the record that could not be extracted, also where the fault is in one that it uses. */
function blame(dats: Dats, record: StoredRecord, error: DatError): DatError {
  const { type, id = record.id } = error.location;
  const reason = id === record.id ? error.reason : `${type} ${formatId(id)}: ${error.reason}`;
  return new DatError(error.code, reason, locationOf(dats, record));
}

interface ExtractTasks {
  extract(batch: Batch): Promise<Transfer<BatchResult>>;
}

function start({ origin, folder }: ExtractSetup, warn: Warn): ExtractTasks {
  const dats = new Dats(origin);
  async function extract(batch: Batch): Promise<Transfer<BatchResult>> {
    const result: BatchResult = { made: [], packed: [], failures: [] };
    for (const { dat, entry } of batch) {
      const record = { ...keyOf(dat, entry.id), entry };
      let name, form;
      try {
        form = await naturalForm(dats, record, warn);
        name = `${stemOf(dats, record)}.${form.extension}`;
      } catch (error) {
        if (!(error instanceof DatError)) throw error;
        result.failures.push(packError(blame(dats, record, error)));
        continue;
      }
      // A file that cannot be written is no fault of the record's, and ends the job.
      if (folder) writeFile(joinPath(folder, name), form.bytes);
      else result.packed.push(packFile(name, form.bytes, /png|mp3/.test(form.extension) ? 0 : 3));
      result.made.push([form.extension, form.bytes.length]);
    }
    return transferring(result, result.packed.map(({ deflated }) => deflated.buffer));
  }
  return { extract };
}

export const extractWorker: WorkerDefinition<ExtractSetup, ExtractTasks> = defineWorker(
  "extract",
  import.meta.url,
  start,
);
