import { DatError, type DatErrorLocation, locate, type Warn } from "../base/errors.ts";
import { checkId } from "../base/checks.ts";
import { firstIndex } from "../base/first_index.ts";
import type { DecodeContext } from "../binary/reader.ts";
import type { ByteSource } from "../platform/bytes.ts";
import type { DatKind, RecordType } from "../records/record_type.ts";
import { recordTypeOf } from "../records/registry.ts";
import { BlockReader } from "./blocks.ts";
import { inflateRecord } from "./compression.ts";
import { Directory } from "./directory.ts";
import { type DatHeader, kindOf, readHeader } from "./header.ts";
import {
  COMPRESSED,
  type DatEntry,
  ENTRY_WORDS,
  entryAt,
  entryFrom,
  idAt,
  packEntries,
} from "./node.ts";
import { type DatOverlay, entryThrough } from "./overlay.ts";
import { byStretch, ReadAhead } from "./read_ahead.ts";

const LAST_ID = 0xFFFFFFFF;

/** One dat, open for reading. Opening reads the header, and a look-up one path of the directory. */
export class DatFile implements Disposable {
  /** Its path, or whatever its source is called. */
  readonly name: string;
  /** Which of the four it is, by its header. */
  readonly kind: DatKind;
  /** Its header. */
  readonly header: DatHeader;
  readonly #source: ByteSource;
  readonly #blocks: BlockReader;
  readonly #directory: Directory;
  readonly #overlay: DatOverlay;
  /** Sorted when first needed. */
  #overlaidIds: Uint32Array | undefined;
  #isOpen = true;
  #isLent = false;

  /** Takes over `source`, and closes it even if it is no dat. Every read sees `overlay` first. */
  constructor(source: ByteSource, overlay: DatOverlay = new Map()) {
    try {
      this.header = readHeader(source);
    } catch (error) {
      source.close();
      throw error;
    }
    this.name = source.name;
    this.kind = kindOf(this.header)!;
    this.#source = source;
    this.#blocks = new BlockReader(source, this.header.blockSize);
    const nodeBlocks = new BlockReader(source, this.header.blockSize);
    this.#directory = new Directory(nodeBlocks, this.header.rootBlock, source.name);
    this.#overlay = overlay;
  }

  /** Takes note that its overlay has changed. */
  overlayChanged(): void {
    this.#overlaidIds = undefined;
  }

  /** The directory's entry for an id, if there is one. */
  entry(id: number): DatEntry | undefined {
    this.#checkOpen();
    id = checkId(id);
    try {
      return entryThrough(this.#overlay, id, this.#directory.find(id));
    } catch (error) {
      throw locate(error, this.#locationOf(id));
    }
  }

  /**
   * The entries from `firstId` to `lastId`, ascending. Given `warn`, it reports a damaged
   * part of the directory there and goes on with the rest.
   */
  *entries(firstId = 0, lastId: number = LAST_ID, warn?: Warn): Generator<DatEntry> {
    this.#checkOpen();
    [firstId, lastId] = [checkId(firstId), checkId(lastId)];
    const overlay = this.#overlay, overlaid = this.#overlaidWithin(firstId, lastId);
    let next = 0;
    function* addedBelow(limit: number): Generator<DatEntry> {
      for (; overlaid[next] <= limit; next++) {
        const entry = overlaid[next] < limit && entryThrough(overlay, overlaid[next], undefined);
        if (entry) yield entry;
      }
    }
    for (const { node, from, to } of this.#directory.runs({ firstId, lastId, warn })) {
      for (let index = from; index < to; index++) {
        const stored = entryAt(node, index);
        if (next < overlaid.length && overlaid[next] <= stored.id) yield* addedBelow(stored.id);
        const entry = overlay.size > 0 ? entryThrough(overlay, stored.id, stored) : stored;
        if (entry) yield entry;
      }
    }
    yield* addedBelow(Infinity);
  }

  /** The same entries, in about the order in which their records lie in the file. */
  *entriesInFileOrder(
    firstId = 0,
    lastId: number = LAST_ID,
    warn?: Warn,
  ): Generator<DatEntry> {
    const words = packEntries(this.entries(firstId, lastId, warn));
    for (const row of byStretch(words, ENTRY_WORDS).order) {
      yield entryFrom(words, row * ENTRY_WORDS);
    }
  }

  /** What `Dats.all` gives, of this file alone. */
  *all<T>(
    type: RecordType<T>,
    context?: DecodeContext,
    warn?: Warn,
  ): Generator<[number, T]> {
    this.#checkOpen();
    const { firstId, lastId, owns } = type;
    // Most of the cell dat's nodes hold only the rooms of one landblock.
    const skips = (above: number, below: number): boolean =>
      this.kind === "cell" && below - above < below % 0x10000 && below % 0x10000 <= firstId;
    const runs = this.#directory.runs({ firstId, lastId, warn: warn, skips });
    const stored = new ReadAhead(new BlockReader(this.#source, this.header.blockSize), runs, owns);
    const overlaid = this.#overlaidWithin(firstId, lastId).filter(owns);
    for (let next = 0;;) {
      this.#checkOpen();
      const storedId = stored.id(), overlaidId = next < overlaid.length ? overlaid[next] : Infinity;
      const id = Math.min(storedId, overlaidId);
      if (id === Infinity) return;
      if (id === overlaidId) next++;
      const value = this.#valueAt(type, id, id === storedId ? stored : null, context, warn);
      if (value !== undefined) yield [id, value];
    }
  }

  /** The ids from `firstId` to `lastId`, ascending. */
  ids(firstId = 0, lastId: number = LAST_ID): Uint32Array {
    this.#checkOpen();
    [firstId, lastId] = [checkId(firstId), checkId(lastId)];
    if (this.#overlaidWithin(firstId, lastId).length > 0) {
      return Uint32Array.from(this.entries(firstId, lastId).map(({ id }) => id));
    }
    let ids = new Uint32Array(1024);
    let count = 0;
    for (const { node, from, to } of this.#directory.runs({ firstId, lastId })) {
      if (count + to - from > ids.length) {
        ids = new Uint32Array(ids.buffer.transfer(2 * ids.byteLength));
      }
      for (let index = from; index < to; index++) ids[count++] = idAt(node, index);
    }
    return ids.slice(0, count);
  }

  /** A record's bytes, inflated if they are stored compressed. */
  read(entry: DatEntry): Uint8Array<ArrayBuffer> {
    try {
      return this.#borrow(entry).slice();
    } catch (error) {
      throw locate(error, this.#locationOf(entry.id));
    }
  }

  /** A record's value. `Dats.get` also finds the entry, and supplies the context. */
  decode<T>(type: RecordType<T>, entry: DatEntry, context?: DecodeContext): T {
    return this.withBytes(entry, (bytes) => type.decode(bytes, context));
  }

  /** Calls `use` with a record's bytes, which it must not keep or change. That saves a copy. */
  withBytes<T>(entry: DatEntry, use: (bytes: Uint8Array) => T): T {
    const wasLent = this.#isLent;
    try {
      const bytes = this.#borrow(entry);
      this.#isLent = true;
      return use(bytes);
    } catch (error) {
      throw locate(error, this.#locationOf(entry.id));
    } finally {
      this.#isLent = wasLent;
    }
  }

  /** Closes the file. */
  [Symbol.dispose](): void {
    if (this.#isOpen) this.#source.close();
    this.#isOpen = false;
  }

  /** Cached pages would still answer some reads. */
  #checkOpen(): void {
    if (!this.#isOpen) throw new DatError("invalid", "it is closed", { file: this.name });
  }

  #valueAt<T>(
    type: RecordType<T>,
    id: number,
    stored: ReadAhead | null,
    context?: DecodeContext,
    warn?: Warn,
  ): T | undefined {
    try {
      const isOverlaid = this.#overlay.size > 0 && this.#overlay.has(id);
      const bytes = stored?.take(isOverlaid);
      if (bytes) return type.decode(bytes, context);
      const entry = this.entry(id);
      return entry && this.decode(type, entry, context);
    } catch (error) {
      const located = locate(error, this.#locationOf(id));
      if (!warn || !(located instanceof DatError)) throw located;
      warn(located);
    }
  }

  #overlaidWithin(firstId: number, lastId: number): Uint32Array {
    const ids = this.#overlaidIds ??= Uint32Array.from(this.#overlay.keys()).sort();
    const indexFrom = (id: number): number => firstIndex(ids.length, (at) => ids[at] >= id);
    return ids.subarray(indexFrom(firstId), indexFrom(lastId + 1));
  }

  /** The bytes may be a view that the next read overwrites. */
  #borrow({ id, offset, size, flags }: DatEntry): Uint8Array {
    this.#checkOpen();
    const overlaid = offset === 0 && this.#overlay.get(id);
    if (overlaid) return overlaid.bytes;
    // A context reads the MasterProperty in the middle of a record, whose bytes must stay.
    const blocks = this.#isLent
      ? new BlockReader(this.#source, this.header.blockSize)
      : this.#blocks;
    const stored = blocks.read(offset, size);
    return flags & COMPRESSED ? inflateRecord(stored) : stored;
  }

  #locationOf(id: number): DatErrorLocation {
    return { file: this.name, type: recordTypeOf(this.kind, id)?.name, id };
  }
}
