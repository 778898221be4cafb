import { DatError, locate, tolerate, type Warn } from "../base/errors.ts";
import { jsonDocuments } from "../base/json_documents.ts";
import { DAT_KINDS, Dats } from "../dat/dats.ts";
import type { OverlaidRecord, Overlay } from "../dat/overlay.ts";
import {
  isFolder,
  joinPath,
  listFolder,
  modifiedAt,
  nameOf,
  readFile,
  readPieces,
} from "../platform/files.ts";
import { RenderSurface } from "../records/images.ts";
import { Iteration } from "../records/iteration.ts";
import type { DatKind, RecordType } from "../records/record_type.ts";
import { firstDifference } from "./field_changes.ts";
import {
  type Label,
  looseBytes,
  looseJson,
  looseMp3,
  loosePng,
  type LooseRecord,
  looseWav,
  type Reading,
} from "./loose_record.ts";
import { ambiguity, copiesOf, keyOf, type RecordKey, requireFile, Unknown } from "./records.ts";

/** How to read loose files. */
export interface LooseFileOptions {
  /** The dat that their records go in, unless a file names its own. */
  dat?: DatKind;
  /** Told of files that are skipped, and of paletted images that are replaced. */
  warn?: Warn;
}

const JSON_EXTENSIONS = ["json", "jsonl", "ndjson"];
const BINARY_READERS = new Map([
  ["png", loosePng],
  ["wav", looseWav],
  ["mp3", looseMp3],
  ["bin", looseBytes],
  ["raw", looseBytes],
]);
const NOT_A_RECORD = "only .json, .jsonl, .png, .wav and .bin files hold records";

const extensionOf = (path: string): string =>
  /\.([^.]*)$/.exec(nameOf(path))?.[1].toLowerCase() ?? "";
const isReadable = (path: string): boolean =>
  JSON_EXTENSIONS.includes(extensionOf(path)) || BINARY_READERS.has(extensionOf(path));

/** `0x0600202E.png`, `0600202e stone.png` and `0x0600202E.portal.png` all have a label. */
function labelOf(path: string, dat?: DatKind): Label {
  const name = nameOf(path).toLowerCase();
  const [, long, bare] = /^(?:0x([0-9a-f]{1,8})|([0-9a-f]{8}))(?![0-9a-z])/.exec(name) ?? [];
  const digits = long ?? bare;
  return {
    id: digits === undefined ? undefined : parseInt(digits, 16),
    dat: DAT_KINDS.find((kind) => name.includes(`.${kind}.`)) ?? dat,
  };
}

function* filesIn(folder: string): Generator<string> {
  for (const name of listFolder(folder).filter((name) => !name.startsWith("."))) {
    const path = joinPath(folder, name);
    if (isFolder(path)) yield* filesIn(path);
    else yield path;
  }
}

/** Finds the type. Where an id fits several, as most fit an EnvCell, the content decides. */
function identify(dats: Dats, loose: LooseRecord): [RecordType, Reading] {
  const { id, dat, type: named } = loose;
  const keys = (dat ? [dat] : DAT_KINDS).map((dat) => keyOf(dat, id))
    .filter(({ type }) => named ? type === named : dat || type !== Unknown);
  if (keys.length === 0 && named) {
    const reason = `that is not the id of a ${named.name}${dat ? ` in the ${dat} dat` : ""}`;
    throw new DatError("invalid", reason);
  }
  const isStored = (type: RecordType): boolean => copiesOf(dats, type, id).length > 0;
  const types = new Set(keys.map(({ type }) => type));
  if (types.size === 0 || (!named && !dat && isStored(Unknown))) types.add(Unknown);
  const faults: DatError[] = [];
  for (const type of [...types].sort((a, b) => Number(isStored(b)) - Number(isStored(a)))) {
    const keep: Warn = (fault) => faults.push(locate(fault, { type: type.name }) as DatError);
    const reading = tolerate(keep, () => loose.readAs(type));
    if (reading) return [type, reading];
  }
  throw faults[0];
}

/** Where a record goes: where it is, or else the first dat of its type, but never highres. */
function homeOf(dats: Dats, type: RecordType, { id, dat }: LooseRecord): RecordKey {
  if (dat) return { dat, type, id };
  const copies = copiesOf(dats, type, id);
  if (type === RenderSurface) return copies[0] ?? keyOf("portal", id);
  if (type.dats.length === 1) return keyOf(type.dats[0], id);
  if (copies.length === 1 && type !== Iteration) return copies[0];
  throw ambiguity(type.dats.map((dat) => ({ dat, type, id })));
}

/** Gathers the changes that loose files make to some dats. */
export class Changes {
  readonly #dats: Dats;
  readonly #options: LooseFileOptions;
  readonly #records = new Map<DatKind, Map<number, OverlaidRecord | null>>();

  constructor(dats: Dats, options: LooseFileOptions) {
    this.#dats = dats;
    this.#options = options;
  }

  /** The dats with these changes laid over any that they had. */
  open(): Dats {
    const { origin } = this.#dats;
    const overlay: Overlay = { ...origin.overlay };
    for (const [dat, records] of this.#records) {
      overlay[dat] = new Map([...overlay[dat] ?? [], ...records]);
    }
    return new Dats({ ...origin, overlay });
  }

  set({ dat, type, id }: RecordKey, record: OverlaidRecord | null): void {
    const refuse = (reason: string): DatError =>
      new DatError("invalid", reason, { type: type.name, id });
    requireFile(this.#dats, dat);
    if (!record && type === Iteration) throw refuse("the client opens no dat without it");
    if (!this.#records.has(dat)) this.#records.set(dat, new Map());
    const earlier = this.#records.get(dat)!.get(id);
    const agrees = earlier && record
      ? firstDifference(earlier.bytes, record.bytes) < 0
      : earlier === undefined || earlier === record;
    if (!agrees) throw refuse("it is changed twice, in different ways");
    this.#records.get(dat)!.set(id, record);
  }

  /** Reads a file, or all those in and below a folder. */
  addPath(path: string): void {
    if (!isFolder(path)) return this.#addFile(path);
    const skipped: string[] = [];
    for (const file of filesIn(path)) {
      if (isReadable(file)) this.#addFile(file);
      else skipped.push(nameOf(file));
    }
    if (skipped.length === 0) return;
    const others = skipped.length > 1 ? ` and ${skipped.length - 1} more` : "";
    const reason = `skipped ${skipped[0]}${others}: ${NOT_A_RECORD}`;
    this.#options.warn?.(new DatError("unsupported", reason, { file: path }));
  }

  #addFile(path: string): void {
    let file = path;
    try {
      const [label, date] = [labelOf(path, this.#options.dat), modifiedAt(path)];
      if (!isReadable(path)) throw new DatError("unsupported", NOT_A_RECORD);
      const read = BINARY_READERS.get(extensionOf(path));
      if (read) return this.#add(read(this.#dats, label, readFile(path)), file, date);
      for (const { json, line } of jsonDocuments(readPieces(path))) {
        if (line) file = `${path}:${line}`;
        for (const item of [json].flat()) this.#add(looseJson(this.#dats, label, item), file, date);
        file = path;
      }
    } catch (error) {
      throw locate(error, { file });
    }
  }

  #add(loose: LooseRecord, file: string, date: number): void {
    const { id, dat } = loose;
    try {
      const [type, reading] = identify(this.#dats, loose);
      const copies = copiesOf(this.#dats, type, id).filter((copy) => !dat || copy.dat === dat);
      // A stored record that cannot be read equals nothing, and is simply replaced.
      if (copies.some((copy) => tolerate(() => {}, () => reading.equals(copy)))) return;
      const key = homeOf(this.#dats, type, loose);
      const warn: Warn = (problem) => this.#options.warn?.(locate(problem, { file }) as DatError);
      const bytes = reading.encode(copies.find((copy) => copy.dat === key.dat), warn);
      if (bytes) this.set(key, { bytes, date });
      else if (copies.length === 0) {
        warn(new DatError("missing", "no such record to delete", { id }));
      } else for (const copy of copies) this.set(copy, null);
    } catch (error) {
      throw locate(error, { id });
    }
  }
}

/**
 * Opens `dats` anew with loose files laid over them, and writes nothing. `paths` are files and
 * folders of JSON, JSON Lines, PNG, WAV and raw records (`.bin`), named as `extractRecords` names
 * them. A file that says what the dats already hold changes nothing, so an image that was extracted
 * but not edited keeps its format. The changes are held in memory, in the result's `origin`.
 */
export function overlayFiles(
  dats: Dats,
  paths: readonly string[],
  options: LooseFileOptions = {},
): Dats {
  const changes = new Changes(dats, options);
  for (const path of paths) changes.addPath(path);
  return changes.open();
}
