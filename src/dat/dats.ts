import { checkId, checkOneOf } from "../base/checks.ts";
import { DatError, locate, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import type { DecodeContext } from "../binary/reader.ts";
import { blobSource, urlSource } from "../platform/browser_files.ts";
import { type ByteSource, memorySource } from "../platform/bytes.ts";
import { openFile } from "../platform/files.ts";
import { Iteration } from "../records/iteration.ts";
import { contextOf, MASTER_PROPERTY_ID } from "../records/master_property.ts";
import {
  checkType,
  type DatKind,
  type RecordSource,
  type RecordType,
} from "../records/record_type.ts";
import { DatFile } from "./dat_file.ts";
import type { OverlaidRecord, Overlay, OverlayChange } from "./overlay.ts";

/**
 * Where one dat is: a path, or its bytes. In a browser's worker it can also be a `File` or other
 * `Blob`, or the absolute URL of a file of `size` bytes whose server answers range requests.
 */
export type DatLocation =
  | string
  | { name: string; bytes: Uint8Array }
  | { name: string; blob: Blob }
  | { name: string; url: string; size: number };

/** Where the dats are. It is plain data, so that a worker can open the same files. */
export interface DatsOrigin {
  /** Models, images, sounds and tables. */
  portal: DatLocation;
  /** The land and its interiors. */
  cell: DatLocation;
  /** Larger versions of some images. */
  highres?: DatLocation;
  /** The text and interface of one language. */
  local?: DatLocation;
  /** Records that lie over those in the files. */
  overlay?: Overlay;
}

/** The four kinds of dat, in the order in which acdat lists them. */
export const DAT_KINDS: readonly DatKind[] = ["portal", "cell", "highres", "local"];

export function noSuchDat(dat: DatKind): DatError {
  return new DatError("missing", `there is no ${checkOneOf("dat", dat, DAT_KINDS)} dat`);
}

/** Gives back the id of a record that is to be changed, if it can be one of that type and dat. */
function checkOwned(type: RecordType, id: number, dat: DatKind | undefined): number {
  const where = { type: checkType(type).name, id: checkId(id) };
  if (!type.owns(where.id)) throw new DatError("invalid", "this is not an id of that type", where);
  if (dat !== undefined || type === Iteration) checkOneOf("dat", dat, type.dats);
  return where.id;
}

export function sourceAt(location: DatLocation): ByteSource {
  if (typeof location === "string") return openFile(location);
  if ("blob" in location) return blobSource(location.name, location.blob);
  if ("url" in location) return urlSource(location.name, location.url, location.size);
  return memorySource(location.name, location.bytes);
}

/**
 * The dats of one installation, as one collection of records. Reading is synchronous and lazy.
 * Changes stay in memory: the files are never written to.
 */
export class Dats implements RecordSource, Disposable {
  readonly #locations: DatsOrigin;
  readonly #files = new Map<DatKind, DatFile>();
  readonly #overlay = new Map<DatKind, Map<number, OverlaidRecord | null>>();
  readonly #listeners = new Set<(changes: readonly OverlayChange[]) => void>();
  #origin: DatsOrigin | undefined;
  #context = contextOf(this);

  /** Opens the files and reads their headers. `openDats` finds them in a folder. */
  constructor(origin: DatsOrigin) {
    this.#locations = { ...origin, overlay: undefined };
    try {
      for (const kind of DAT_KINDS) {
        if (origin[kind]) this.#open(kind, origin[kind], new Map(origin.overlay?.[kind]));
        else if (kind === "portal" || kind === "cell" || origin.overlay?.[kind]?.size) {
          throw noSuchDat(kind);
        }
      }
    } catch (error) {
      this[Symbol.dispose]();
      throw error;
    }
  }

  /** What `new Dats` needs to open these files again, with the changes made so far. */
  get origin(): DatsOrigin {
    return this.#origin ??= {
      ...this.#locations,
      overlay: Object.fromEntries(
        [...this.#overlay].filter(([, { size }]) => size > 0)
          .map(([dat, records]) => [dat, new Map(records)]),
      ),
    };
  }

  /** Lets `DatFile.decode` read properties. It reads the MasterProperty once, when first needed. */
  get context(): DecodeContext {
    return this.#context;
  }

  /** The files that are open. */
  get files(): DatFile[] {
    return [...this.#files.values()];
  }

  /** One of the files, if it is there. The portal and cell dats always are. */
  file(kind: DatKind): DatFile | undefined {
    return this.#files.get(kind) ?? void checkOneOf("dat", kind, DAT_KINDS);
  }

  /** Whether a record exists. */
  has(type: RecordType, id: number): boolean {
    return checkType(type).owns(checkId(id)) &&
      type.dats.some((kind) => this.#files.get(kind)?.entry(id));
  }

  /** A record's value, decoded anew at each call. Throws a `DatError` if it is missing or bad. */
  get<T>(type: RecordType<T>, id: number): T {
    if (checkType(type).owns(id = checkId(id))) {
      for (const kind of type.dats) {
        const file = this.#files.get(kind), entry = file?.entry(id);
        if (entry) return file!.decode(type, entry, this.#context);
      }
    }
    throw this.#missing(type, id);
  }

  /** The ids of every record of a type, ascending. */
  ids(type: RecordType): Uint32Array {
    const files = this.#filesOf(type);
    if (files.length !== 1) return this.#idsIn(files, type);
    return files[0].ids(type.firstId, type.lastId).filter((id) => type.owns(id));
  }

  /**
   * Every record of a type as `[id, value]`, ascending, one at a time. Given `warn`, it
   * reports a bad one, or a damaged part of the directory, there and goes on.
   */
  all<T>(type: RecordType<T>, warn?: Warn): Generator<[number, T]> {
    const files = this.#filesOf(type);
    return files.length === 1
      ? files[0].all(type, this.#context, warn)
      : this.#allIn(files, type, warn);
  }

  /**
   * Replaces or adds a record. Unless `dat` says otherwise, it goes where `get` finds it, and a new
   * image in the portal dat.
   */
  put<T>(type: RecordType<T>, id: number, value: T, dat?: DatKind): void {
    try {
      id = checkOwned(type, id, dat);
      const { id: ownId = id } = (value ?? {}) as { id?: number };
      if (ownId !== id) {
        throw new DatError("invalid", `the id in its value is ${ownId} (${formatId(ownId)})`);
      }
      const record = { bytes: type.encode(value), date: Math.floor(Date.now() / 1000) };
      dat ??= this.#datsWith(type, id)[0] ?? type.dats.at(-1)!;
      this.apply([{ dat, id, record }]);
    } catch (error) {
      throw locate(error, { type: type?.name, id });
    }
  }

  /** Removes a record, from every dat that has it unless `dat` names one. */
  delete(type: RecordType, id: number, dat?: DatKind): void {
    id = checkOwned(type, id, dat);
    const dats = this.#datsWith(type, id).filter((kind) => !dat || kind === dat);
    if (dats.length === 0) throw this.#missing(type, id);
    this.apply(dats.map((dat) => ({ dat, id, record: null })));
  }

  /** Takes back the changes to one record, or without arguments to all. */
  revert(type?: RecordType, id?: number): void {
    const only = type === undefined ? undefined : checkId(id!);
    if (type !== undefined && !checkType(type).owns(only!)) throw this.#missing(type, only!);
    this.apply((type?.dats ?? DAT_KINDS).flatMap((dat) => {
      const records = this.#overlay.get(dat) ?? new Map();
      const ids = only === undefined ? [...records.keys()] : records.has(only) ? [only] : [];
      return ids.map((id) => ({ dat, id, record: undefined }));
    }));
  }

  /** Makes changes that are already bytes, all or none. Listeners are told of them together. */
  apply(changes: readonly OverlayChange[]): void {
    for (const { dat, id, record } of changes) {
      if (!this.#files.has(dat)) throw noSuchDat(dat);
      if (record === null && Iteration.owns(id)) {
        const where = { type: Iteration.name, id };
        throw new DatError("invalid", "the client opens no dat without it", where);
      }
    }
    if (changes.length === 0) return;
    for (const { dat, id, record } of changes) {
      const overlay = this.#overlay.get(dat)!,
        basis = overlay.get(id)?.file ?? overlay.get(id)?.basis;
      if (record === undefined) overlay.delete(id);
      else overlay.set(id, record && basis && !record.file ? { ...record, basis } : record);
      this.#files.get(dat)!.overlayChanged();
      if (id === MASTER_PROPERTY_ID) this.#context = contextOf(this);
    }
    this.#origin = undefined;
    for (const listener of [...this.#listeners]) listener(changes);
  }

  /** Opens the same files again, with the changes so far or without. From then on each has its own. */
  fork({ changes = true }: { changes?: boolean } = {}): Dats {
    return new Dats(changes ? this.origin : this.#locations);
  }

  /** Calls `listener` after each change, until the function that this gives is called. */
  onChange(listener: (changes: readonly OverlayChange[]) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Closes the files. */
  [Symbol.dispose](): void {
    for (const file of this.#files.values()) file[Symbol.dispose]();
  }

  #open(kind: DatKind, location: DatLocation, overlay: Map<number, OverlaidRecord | null>): void {
    const file = new DatFile(sourceAt(location), overlay);
    this.#overlay.set(kind, overlay);
    this.#files.set(kind, file);
    // Tools that write a highres dat do not always mark it as one.
    if (file.kind !== kind && !(kind === "highres" && file.kind === "portal")) {
      const reason = `its header is that of a ${file.kind} dat, not a ${kind} dat`;
      throw new DatError("corrupt", reason, { file: file.name });
    }
  }

  *#allIn<T>(files: DatFile[], type: RecordType<T>, warn?: Warn): Generator<[number, T]> {
    for (const id of this.#idsIn(files, type, warn)) {
      const read = (): [number, T] => [id, this.get(type, id)];
      const pair = warn ? tolerate(warn, read) : read();
      if (pair) yield pair;
    }
  }

  #idsIn(files: DatFile[], { firstId, lastId }: RecordType, warn?: Warn): Uint32Array {
    const entries = files.flatMap((file) => [...file.entries(firstId, lastId, warn)]);
    return Uint32Array.from(new Set(entries.map(({ id }) => id))).sort();
  }

  #filesOf(type: RecordType): DatFile[] {
    return checkType(type).dats.flatMap((kind) => this.#files.get(kind) ?? []);
  }

  #datsWith(type: RecordType, id: number): DatKind[] {
    return type.dats.filter((kind) => this.#files.get(kind)?.entry(id));
  }

  #missing(type: RecordType, id: number): DatError {
    const file = this.#filesOf(type).at(-1)?.name;
    const reason = !type.owns(id)
      ? `${formatId(id)} is not an id of this type`
      : file
      ? "no such record"
      : `there is no ${type.dats[0]} dat`;
    return new DatError("missing", reason, { file, type: type.name, id });
  }
}
