import { DatError, tolerate } from "../base/errors.ts";
import type { Content } from "../content/content.ts";
import { DatWriter } from "../dat/dat_writer.ts";
import type { Dats } from "../dat/dats.ts";
import { withoutDemoMarker } from "../dat/demo_marker.ts";
import { COMPRESSED } from "../dat/node.ts";
import { LANGUAGE_DAT } from "../dat/open.ts";
import { firstDifference } from "../inspect/field_changes.ts";
import {
  countRecords,
  findRecord,
  keyOf,
  listRecords,
  type OnProgress,
  openKinds,
  readRecord,
  type RecordKey,
  type StoredRecord,
} from "../dat/stored_records.ts";
import { joinPath, listFolder, nameOf, parentOf, readFile } from "../platform/files.ts";
import type { DatKind } from "../records/record_type.ts";
import { type ChangedIds, type IterationChoice, setIterations } from "./iterations.ts";
import { formatFinding, lintDats } from "./lint/lint.ts";
import { type LooseFileOptions, overlayFiles } from "./loose_files.ts";
import { PatchFolder, unstampedIn } from "./patch_folder.ts";

/** What {@link patchDats} changes. */
export interface PatchOptions extends LooseFileOptions {
  /** Loose files, and folders of them, as `overlayFiles` takes them. */
  files?: readonly string[];
  /** The ids of records to leave out. An image goes from both dats, unless `dat` names one. */
  remove?: readonly number[];
  /**
   * The patch level of the dats that change, and of their changed records. `"next"` is one more than
   * each has. A number must be higher than theirs, and they must all have the same. If nothing
   * changes, a number is for `dat`, or else for all.
   */
  iteration?: IterationChoice;
  /** Also writes what would crash the game, and replaces dats that no earlier patch wrote. */
  force?: boolean;
  /** Also warns of what the changes break of a server's content. */
  content?: Content;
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
  /** The new records, each with the loose file that it came from, if it did. */
  additions: (RecordKey & { file?: string })[];
  /** Its new patch level, if it has one. */
  iteration?: number;
}

/** The language dats beside the one that is open. An installation needs them all. */
function otherLanguages({ origin: { local } }: Dats): string[] {
  if (typeof local !== "string") return [];
  return listFolder(parentOf(local))
    .filter((name) => LANGUAGE_DAT.test(name) && name !== nameOf(local))
    .map((name) => joinPath(parentOf(local), name));
}

function remove(stored: Dats, patched: Dats, id: number, only?: DatKind): void {
  const { dat, type } = findRecord(stored, id, only);
  const [before, now] = [stored, patched].map((dats) => dats.file(dat)!.entry(id));
  if (now?.offset === 0 && before!.offset !== 0) {
    throw new DatError("invalid", "it is both changed and deleted", { type: type.name, id });
  }
  if (now) patched.delete(type, id, only);
}

/** A record that was put back as it was is no change. */
function changedIn(stored: Dats, patched: Dats, dat: DatKind): number[] {
  const file = stored.file(dat)!;
  return [...patched.origin.overlay?.[dat] ?? []].filter(([id, record]) => {
    const entry = file.entry(id);
    if (!entry || !record) return Boolean(entry ?? record);
    const bytes = tolerate(() => {}, () => file.read(entry));
    return !bytes || firstDifference(bytes, record.bytes) >= 0;
  }).map(([id]) => id);
}

function summaryOf(stored: Dats, patched: Dats, dat: DatKind, file: string): PatchedDat {
  const summary: PatchedDat = { dat, file, added: 0, replaced: 0, removed: 0, additions: [] };
  for (const id of changedIn(stored, patched, dat).sort((a, b) => a - b)) {
    const record = patched.origin.overlay![dat]!.get(id);
    if (stored.file(dat)!.entry(id)) summary[record ? "replaced" : "removed"]++;
    else summary.added = summary.additions.push({ ...keyOf(dat, id), file: record!.file });
  }
  return summary;
}

const MOST_NAMED = 5;

function refuseCrashes(patched: Dats, { force, warn, content }: PatchOptions): void {
  const findings = lintDats(patched, { content });
  const crashes = findings.filter(({ severity }) => severity === "crash" && !force);
  const named = crashes.slice(0, MOST_NAMED);
  for (const finding of findings.slice(named.length)) {
    warn?.(new DatError("invalid", formatFinding(finding)));
  }
  if (crashes.length === 0) return;
  const reason = `nothing is written, since the game could crash; --force writes it anyway: ${
    named.map(formatFinding).join(". ")
  }`;
  throw new DatError("invalid", reason);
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

/** {@link patchDats}, pausing before it writes anything and after each record. */
export function* patchInSteps(
  dats: Dats,
  folder: string,
  options: PatchOptions,
): Generator<void, PatchedDat[]> {
  using stored = dats.fork({ changes: false });
  using patched = overlayFiles(dats, options.files ?? [], options);
  for (const id of options.remove ?? []) remove(dats, patched, id, options.dat);
  const kinds = openKinds(dats);
  const changed: ChangedIds = new Map(kinds.map((dat) => {
    const location = dats.origin[dat],
      earlier = typeof location === "string" ? unstampedIn(location) : [];
    return [dat, new Set([...earlier, ...changedIn(stored, patched, dat)])];
  }));
  const levels = setIterations(stored, patched, changed, options);

  refuseCrashes(patched, options);

  const copied = otherLanguages(dats);
  const names = [...dats.files.map(({ name }) => name), ...copied].map(nameOf);
  const inputs = [...kinds.map((dat) => dats.origin[dat]), ...copied]
    .filter((location) => typeof location === "string");
  using output = new PatchFolder(folder, names, inputs, options.force ?? false);
  const total = options.onProgress ? countRecords(patched) : 0, summaries: PatchedDat[] = [];
  let done = 0;
  yield;

  for (const [index, dat] of kinds.entries()) {
    const [file, ids, level] = [output.start(names[index]), changed.get(dat)!, levels.get(dat)];
    const writer = new DatWriter(file, dat, { header: withoutDemoMarker(dats.file(dat)!.header) });
    for (const record of listRecords(patched, { dat })) {
      const { id, version, date, flags } = record.entry;
      const iteration = level && ids.has(id) ? level : record.entry.iteration;
      const compress = (flags & COMPRESSED) !== 0;
      writer.add(id, readOrAdvise(patched, record), { version, date, iteration, compress });
      options.onProgress?.(++done, total);
      yield;
    }
    writer.finish();
    output.finish(file, level ? { iteration: level } : ids.size > 0 ? { unstamped: [...ids] } : {});
    const summary = summaryOf(stored, patched, dat, joinPath(folder, names[index]));
    summaries.push(level ? { ...summary, iteration: level } : summary);
  }
  for (const path of copied) {
    const file = output.start(nameOf(path));
    file.write(readFile(path), 0);
    output.finish(file);
  }
  output.commit();
  if (options.warn) output.warnOfReusedLevels(options.warn);
  return summaries;
}

/**
 * Writes a copy of the dats into `folder`, with records replaced, added or removed. The changes that
 * `dats` already has are written too. Everything else keeps its bytes and its entry's version, date
 * and iteration, and the containers follow the client's conventions.
 *
 * The files change together or not at all. It never writes over one of the dats that it reads, and
 * without `force` only over those of an earlier patch. It runs `lintDats`, and without `force`
 * refuses what could crash the game. Its other findings go to `warn`.
 */
export function patchDats(dats: Dats, folder: string, options: PatchOptions = {}): PatchedDat[] {
  const steps = patchInSteps(dats, folder, options);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
