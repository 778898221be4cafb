import { type DatErrorLocation, locate, type Warn } from "../base/errors.ts";
import { unsignedId } from "../base/ids.ts";
import type { DecodeContext } from "../binary/reader.ts";
import type { ByteSource } from "../platform/bytes.ts";
import type { DatKind, RecordType } from "../records/record_type.ts";
import { recordTypeOf } from "../records/registry.ts";
import { BlockReader } from "./blocks.ts";
import { inflateRecord } from "./compression.ts";
import { Directory, type Walk } from "./directory.ts";
import { inFileOrder } from "./file_order.ts";
import { type DatHeader, kindOf, readHeader } from "./header.ts";
import { COMPRESSED, type DatEntry, entryAt, idAt } from "./node.ts";
import { type DatOverlay, entriesThrough, entryThrough } from "./overlay.ts";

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
  readonly #overlaidIds: Uint32Array;
  #isOpen = true;
  #isDecoding = false;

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
    this.#overlaidIds = Uint32Array.from(overlay.keys()).sort();
  }

  /** The directory's entry for an id, if there is one. */
  entry(id: number): DatEntry | undefined {
    id = unsignedId(id);
    try {
      return entryThrough(this.#overlay, id, this.#directory.find(id));
    } catch (error) {
      throw locate(error, this.#locationOf(id));
    }
  }

  /**
   * The entries from `firstId` to `lastId`, ascending. Given `onBadNode`, it reports a damaged
   * part of the directory there and goes on with the rest.
   */
  entries(firstId = 0, lastId: number = LAST_ID, onBadNode?: Warn): Generator<DatEntry> {
    [firstId, lastId] = [unsignedId(firstId), unsignedId(lastId)];
    const stored = this.#storedEntries({ firstId, lastId, onBadNode });
    const overlaid = this.#overlaidIds.filter((id) => id >= firstId && id <= lastId);
    return overlaid.length > 0 ? entriesThrough(this.#overlay, overlaid, stored) : stored;
  }

  /**
   * The same entries, in about the order in which their records lie in the file. To read most of a
   * dat, that is the fastest. It holds some 30 bytes for each entry.
   */
  entriesInFileOrder(firstId = 0, lastId: number = LAST_ID, onBadNode?: Warn): Generator<DatEntry> {
    return inFileOrder(this.entries(firstId, lastId, onBadNode));
  }

  /** The ids from `firstId` to `lastId`, ascending. */
  ids(firstId = 0, lastId: number = LAST_ID): Uint32Array {
    [firstId, lastId] = [unsignedId(firstId), unsignedId(lastId)];
    if (this.#overlaidIds.some((id) => id >= firstId && id <= lastId)) {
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
    const wasDecoding = this.#isDecoding;
    try {
      const bytes = this.#borrow(entry);
      this.#isDecoding = true;
      return type.decode(bytes, context);
    } catch (error) {
      throw locate(error, this.#locationOf(entry.id));
    } finally {
      this.#isDecoding = wasDecoding;
    }
  }

  /** Closes the file. */
  [Symbol.dispose](): void {
    if (this.#isOpen) this.#source.close();
    this.#isOpen = false;
  }

  *#storedEntries(walk: Walk): Generator<DatEntry> {
    for (const { node, from, to } of this.#directory.runs(walk)) {
      for (let index = from; index < to; index++) yield entryAt(node, index);
    }
  }

  /** The bytes may be a view that the next read overwrites. */
  #borrow({ id, offset, size, flags }: DatEntry): Uint8Array {
    const overlaid = offset === 0 && this.#overlay.get(id);
    if (overlaid) return overlaid.bytes;
    // A context reads the MasterProperty in the middle of a record, whose bytes must stay.
    const blocks = this.#isDecoding
      ? new BlockReader(this.#source, this.header.blockSize)
      : this.#blocks;
    const stored = blocks.read(offset, size);
    return flags & COMPRESSED ? inflateRecord(stored) : stored;
  }

  #locationOf(id: number): DatErrorLocation {
    return { file: this.name, type: recordTypeOf(this.kind, id)?.name, id };
  }
}
