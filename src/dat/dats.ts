import { DatError, type Warn } from "../base/errors.ts";
import { formatId, unsignedId } from "../base/ids.ts";
import type { DecodeContext } from "../binary/reader.ts";
import { blobSource, urlSource } from "../platform/browser_files.ts";
import { type ByteSource, memorySource } from "../platform/bytes.ts";
import { openFile } from "../platform/files.ts";
import { contextOf } from "../records/master_property.ts";
import type { DatKind, RecordSource, RecordType } from "../records/record_type.ts";
import { DatFile } from "./dat_file.ts";
import type { Overlay } from "./overlay.ts";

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

export function sourceAt(location: DatLocation): ByteSource {
  if (typeof location === "string") return openFile(location);
  if ("blob" in location) return blobSource(location.name, location.blob);
  if ("url" in location) return urlSource(location.name, location.url, location.size);
  return memorySource(location.name, location.bytes);
}

/** The dats of one installation, as one collection of records. Reading is synchronous and lazy. */
export class Dats implements RecordSource, Disposable {
  /** What `new Dats` needs to open these files again. */
  readonly origin: DatsOrigin;
  /** Lets `DatFile.decode` read properties. It reads the MasterProperty once, when first needed. */
  readonly context: DecodeContext = contextOf(this);
  readonly #files = new Map<DatKind, DatFile>();

  /** Opens the files and reads their headers. `openDats` finds them in a folder. */
  constructor(origin: DatsOrigin) {
    this.origin = origin;
    try {
      for (const kind of DAT_KINDS) if (origin[kind]) this.#open(kind, origin[kind]);
    } catch (error) {
      this[Symbol.dispose]();
      throw error;
    }
  }

  /** The files that are open. */
  get files(): DatFile[] {
    return [...this.#files.values()];
  }

  /** One of the files, if it is there. The portal and cell dats always are. */
  file(kind: DatKind): DatFile | undefined {
    return this.#files.get(kind);
  }

  /** Whether a record exists. */
  has(type: RecordType, id: number): boolean {
    return type.owns(unsignedId(id)) && type.dats.some((kind) => this.#files.get(kind)?.entry(id));
  }

  /** A record's value, decoded anew at each call. Throws a `DatError` if it is missing or bad. */
  get<T>(type: RecordType<T>, id: number): T {
    id = unsignedId(id);
    const files = this.#filesOf(type);
    const missing = (reason: string): DatError =>
      new DatError("missing", reason, { file: files.at(-1)?.name, type: type.name, id });
    if (!Number.isInteger(id)) {
      throw new DatError("invalid", `the id ${id} is no whole number`, { type: type.name });
    }
    if (!type.owns(id)) throw missing(`${formatId(id)} is not an id of this type`);
    for (const file of files) {
      const entry = file.entry(id);
      if (entry) return file.decode(type, entry, this.context);
    }
    throw missing(files.length > 0 ? "no such record" : `there is no ${type.dats[0]} dat`);
  }

  /** The ids of every record of a type, ascending. */
  ids(type: RecordType): Uint32Array {
    const files = this.#filesOf(type);
    if (files.length !== 1) return this.#idsIn(files, type);
    return files[0].ids(type.firstId, type.lastId).filter((id) => type.owns(id));
  }

  /**
   * Every record of a type as `[id, value]`, ascending, one at a time. Given `onBadRecord`, it
   * reports a bad one, or a damaged part of the directory, there and goes on.
   */
  *all<T>(type: RecordType<T>, onBadRecord?: Warn): Generator<[number, T]> {
    const files = this.#filesOf(type);
    // With one file, a walk of its directory saves looking each record up.
    const walk = files.length === 1
      ? files[0].entries(type.firstId, type.lastId, onBadRecord)
      : this.#idsIn(files, type, onBadRecord);
    for (const entry of walk) {
      const id = typeof entry === "number" ? entry : entry.id;
      if (!type.owns(id)) continue;
      let value: T;
      try {
        value = typeof entry === "number"
          ? this.get(type, id)
          : files[0].decode(type, entry, this.context);
      } catch (error) {
        if (!onBadRecord || !(error instanceof DatError)) throw error;
        onBadRecord(error);
        continue;
      }
      yield [id, value];
    }
  }

  /** Closes the files. */
  [Symbol.dispose](): void {
    for (const file of this.#files.values()) file[Symbol.dispose]();
  }

  #open(kind: DatKind, location: DatLocation): void {
    const file = new DatFile(sourceAt(location), this.origin.overlay?.[kind]);
    this.#files.set(kind, file);
    // Tools that write a highres dat do not always mark it as one.
    if (file.kind !== kind && !(kind === "highres" && file.kind === "portal")) {
      const reason = `its header is that of a ${file.kind} dat, not a ${kind} dat`;
      throw new DatError("corrupt", reason, { file: file.name });
    }
  }

  #idsIn(files: DatFile[], { firstId, lastId }: RecordType, onBadNode?: Warn): Uint32Array {
    const entries = files.flatMap((file) => [...file.entries(firstId, lastId, onBadNode)]);
    return Uint32Array.from(new Set(entries.map(({ id }) => id))).sort();
  }

  #filesOf(type: RecordType): DatFile[] {
    return type.dats.flatMap((kind) => this.#files.get(kind) ?? []);
  }
}
