import { DatError } from "../base/errors.ts";
import { DatWriter } from "../dat/dat_writer.ts";
import { Dats } from "../dat/dats.ts";
import { withoutDemoMarker } from "../dat/demo_marker.ts";
import { COMPRESSED } from "../dat/node.ts";
import {
  AtomicFile,
  exists,
  isFolder,
  isSameFile,
  joinPath,
  makeFolder,
  nameOf,
} from "../platform/files.ts";
import { completeIteration, Iteration, ITERATION_ID } from "../records/iteration.ts";
import type { DatKind } from "../records/record_type.ts";
import { Changes, type LooseFileOptions } from "./loose_files.ts";
import {
  copiesOf,
  countRecords,
  findRecord,
  keyOf,
  listRecords,
  type OnProgress,
  openKinds,
  readRecord,
  type StoredRecord,
} from "./records.ts";

/** What {@link patchDats} changes. */
export interface PatchOptions extends LooseFileOptions {
  /** Loose files, and folders of them, as `overlayFiles` takes them. */
  files?: readonly string[];
  /** The ids of records to leave out. An image goes from both dats, unless `dat` names one. */
  remove?: readonly number[];
  /**
   * The patch level for `dat`, or else for the dats that change; if none does, for all.
   * The entries of changed records get it too.
   */
  iteration?: number;
  /** Told how many records are written. */
  onProgress?: OnProgress;
}

/** One of the files that {@link patchDats} wrote. */
export interface PatchedDat {
  /** Which of the four it is. */
  dat: DatKind;
  /** Its path. */
  file: string;
  /** The number of new records. */
  added: number;
  /** The number of records that changed. */
  replaced: number;
  /** The number of records that were left out. */
  removed: number;
}

/** The path of each dat's copy, once it is sure that none is one of the dats. */
function outputPaths(dats: Dats, folder: string): string[] {
  makeFolder(folder); // Until it exists, a path such as `game/new/..` hides where it leads.
  const inputs = openKinds(dats).map((dat) => dats.origin[dat]!);
  return dats.files.map(({ name }) => {
    const file = joinPath(folder, nameOf(name));
    if (inputs.some((input) => typeof input === "string" && isSameFile(input, file))) {
      const reason = "this is one of the dats being read; write to another folder";
      throw new DatError("invalid", reason, { file });
    }
    if (exists(file) && isFolder(file)) throw new DatError("io", "it is a folder", { file });
    return file;
  });
}

function gather(dats: Dats, options: PatchOptions): Dats {
  const { files = [], remove = [], dat, iteration } = options;
  const changes = new Changes(dats, options);
  for (const path of files) changes.addPath(path);
  for (const id of remove) {
    const record = findRecord(dats, id, dat);
    for (const copy of dat ? [record] : copiesOf(dats, record.type, id)) changes.set(copy, null);
  }
  if (iteration !== undefined) {
    using changed = changes.open();
    const { overlay = {} } = changed.origin;
    const isOnlyChange = Object.keys(overlay).length === 0;
    const bytes = Iteration.encode(completeIteration(iteration));
    for (const kind of openKinds(dats, dat)) {
      if (!dat && !isOnlyChange && !overlay[kind]) continue;
      changes.set(keyOf(kind, ITERATION_ID), { bytes, date: Math.floor(Date.now() / 1000) });
    }
  }
  return changes.open();
}

function readOrAdvise(dats: Dats, record: StoredRecord): Uint8Array {
  try {
    return readRecord(dats, record);
  } catch (error) {
    if (!(error instanceof DatError) || error.code === "io") throw error;
    const reason = `${error.reason}; it cannot be copied, so delete or replace it`;
    throw new DatError(error.code, reason, error.location);
  }
}

/**
 * Writes a copy of the dats into `folder`, with records replaced, added or removed. An overlay that
 * `dats` already has is written too. Everything else keeps its bytes and its entry's version, date
 * and iteration, and the containers follow the client's conventions.
 *
 * It refuses to write over one of the dats, and no file appears before all are complete.
 */
export function patchDats(dats: Dats, folder: string, options: PatchOptions = {}): PatchedDat[] {
  using patched = gather(dats, options);
  const paths = outputPaths(dats, folder);
  using stored = new Dats({ ...dats.origin, overlay: undefined });
  using drafts = new DisposableStack();
  const outputs = paths.map((path) => drafts.use(new AtomicFile(path)));
  const total = options.onProgress ? countRecords(patched) : 0;
  let done = 0;

  const summaries = openKinds(dats).map((dat, index): PatchedDat => {
    const writer = new DatWriter(outputs[index], dat, {
      header: withoutDemoMarker(dats.file(dat)!.header),
    });
    const changes = patched.origin.overlay?.[dat];
    for (const record of listRecords(patched, { dat })) {
      const { id, version, date, flags } = record.entry;
      const iteration = (changes?.has(id) ? options.iteration : undefined) ??
        record.entry.iteration;
      const compress = (flags & COMPRESSED) !== 0;
      writer.add(id, readOrAdvise(patched, record), { version, date, iteration, compress });
      options.onProgress?.(++done, total);
    }
    writer.finish();

    const summary = { dat, file: paths[index], added: 0, replaced: 0, removed: 0 };
    for (const [id, record] of changes ?? []) {
      if (stored.file(dat)!.entry(id)) summary[record ? "replaced" : "removed"]++;
      else if (record) summary.added++;
    }
    return summary;
  });
  for (const output of outputs) output.commit();
  return summaries;
}
