import { checkId, checkOneOf } from "../base/checks.ts";
import { DatError, locate } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { checkWhole } from "../base/whole_number.ts";
import type { ByteSink } from "../platform/bytes.ts";
import { completeIteration, Iteration, ITERATION_ID, MAX_ITERATION } from "../records/iteration.ts";
import { checkType, type DatKind, type RecordType } from "../records/record_type.ts";
import { FIRST_BLOCK, FREE_LINK, LINK_SIZE } from "./blocks.ts";
import { deflateRecord } from "./compression.ts";
import { DAT_KINDS } from "./dats.ts";
import { blockSizeFault, type DatHeader, headerCodec, idleJournal, newHeader } from "./header.ts";
import {
  COMPRESSED,
  COUNT_WORD,
  ENTRY_WORDS,
  entryWords,
  FIRST_ENTRY_WORD,
  MAX_ENTRIES,
  NODE_WORDS,
} from "./node.ts";
import { usualVersion } from "./overlay.ts";

/** Options of a {@link DatWriter}. */
export interface DatWriterOptions {
  /** The patch level, for the Iteration record unless one is added, and for entries. Default 1. */
  iteration?: number;
  /** Header fields to use in place of retail's. The writer sets the offsets and the journal. */
  header?: Partial<DatHeader>;
  /** Makes chains jump about the file, as years of patches do. For measuring readers. */
  scatter?: boolean;
}

/** What the directory should say of a record. */
export interface EntryOptions {
  /** Stores it compressed, if that is smaller. No retail record is, and ACE cannot read one. */
  compress?: boolean;
  /** The entry's version. By default 2, or 1 for the Iteration. */
  version?: number;
  /** In Unix seconds. By default 0, so that the same records give the same file. */
  date?: number;
  /** The patch that wrote it. By default the writer's. */
  iteration?: number;
}

/** The client appends to the free list by rewriting its tail, so there has to be one. */
const FREE_BLOCKS = 4;

const BLOCKS_PER_FLUSH = 1024;

/** Scattered blocks stay together in runs this long. An odd stride reaches every run of a flush. */
const SCATTER_RUN = 8, SCATTER_STRIDE = 53;

/** Streams records, in any order, into a new dat. It keeps only their 24-byte entries in memory. */
export class DatWriter {
  readonly #sink: ByteSink;
  readonly #kind: DatKind;
  readonly #header: DatHeader;
  readonly #iteration: number;
  readonly #stride: number;
  readonly #pending: Uint8Array;
  readonly #links: DataView;
  #pendingSize = 0;
  #flushedTo = FIRST_BLOCK;
  #entries = new Uint32Array(256 * ENTRY_WORDS);
  #count = 0;
  #hasIteration = false;
  #isFinished = false;

  /** Starts a dat of one of the four kinds. It is not valid before {@link finish}. */
  constructor(sink: ByteSink, kind: DatKind, options: DatWriterOptions = {}) {
    const { iteration = 1, header, scatter } = options;
    checkOneOf("the kind of dat", kind, DAT_KINDS);
    checkWhole("iteration", iteration, 0, MAX_ITERATION);
    this.#stride = scatter ? SCATTER_STRIDE : 1;
    this.#sink = sink;
    this.#header = { ...newHeader(kind), ...header, transactions: idleJournal() };
    const fault = blockSizeFault(this.#header.blockSize);
    if (fault) throw new DatError("invalid", fault);
    this.#kind = kind;
    this.#iteration = iteration;
    this.#pending = new Uint8Array(BLOCKS_PER_FLUSH * this.#header.blockSize);
    this.#links = new DataView(this.#pending.buffer);
  }

  /** Encodes and adds a record. */
  put<T>(type: RecordType<T>, id: number, value: T, options?: EntryOptions): void {
    checkType(type);
    id = checkId(id);
    try {
      if (!type.owns(id)) throw new DatError("invalid", "this is not an id of that type");
      if (!type.dats.includes(this.#kind)) {
        throw new DatError("invalid", `it does not belong in a ${this.#kind} dat`);
      }
      this.add(id, type.encode(value), options);
    } catch (error) {
      throw locate(error, { type: type.name, id });
    }
  }

  /** Adds a record from its bytes. */
  add(id: number, bytes: Uint8Array, options: EntryOptions = {}): void {
    this.#checkOpen();
    id = checkId(id);
    if (!(bytes instanceof Uint8Array)) throw new DatError("invalid", "expected bytes", { id });
    const { version = usualVersion(id), date = 0, iteration = this.#iteration } = options;
    const compresses = options.compress && bytes.length <= LIMITS.inflatedSize;
    const deflated = compresses ? deflateRecord(bytes) : bytes;
    const stored = deflated.length < bytes.length ? deflated : bytes;
    const flags = stored === bytes ? 0 : COMPRESSED;
    const entry = {
      id,
      flags,
      version,
      offset: this.#writeChain(stored),
      size: stored.length,
      date,
      iteration,
    };
    if (this.#count * ENTRY_WORDS === this.#entries.length) {
      this.#entries = new Uint32Array(this.#entries.buffer.transfer(2 * this.#entries.byteLength));
    }
    this.#entries.set(entryWords(entry), this.#count++ * ENTRY_WORDS);
    this.#hasIteration ||= id === ITERATION_ID;
  }

  /** Writes the directory, the free list and the header. Throws if an id was added twice. */
  finish(): void {
    this.#checkOpen();
    // The client will not open a dat without one.
    if (!this.#hasIteration) this.put(Iteration, ITERATION_ID, completeIteration(this.#iteration));
    this.#isFinished = true;

    let capacity = MAX_ENTRIES;
    while (capacity < this.#count) capacity = capacity * (MAX_ENTRIES + 1) + MAX_ENTRIES;
    const rootBlock = this.#writeTree(this.#sortedEntries(), capacity);

    // Scattering leaves holes in a flush until it is full, so the free list takes them all.
    const spare = -(this.#pendingSize / this.#header.blockSize + FREE_BLOCKS) &
      BLOCKS_PER_FLUSH - 1;
    const freeBlockCount = FREE_BLOCKS + (this.#stride > 1 ? spare : 0);
    const firstFreeBlock = this.#block(0), lastFreeBlock = this.#block(freeBlockCount - 1);
    for (let left = freeBlockCount - 1; left >= 0; left--) {
      this.#writeBlock(FREE_LINK + (left > 0 ? this.#block(1) : 0), new Uint8Array());
    }
    this.#flush();

    const start = new Uint8Array(FIRST_BLOCK);
    start.set(headerCodec.encode({
      ...this.#header,
      fileSize: this.#end,
      firstFreeBlock,
      lastFreeBlock,
      freeBlockCount,
      rootBlock,
    }));
    this.#sink.write(start, 0);
  }

  #checkOpen(): void {
    if (this.#isFinished) throw new DatError("invalid", "the dat is already finished");
  }

  get #end(): number {
    return this.#flushedTo + this.#pendingSize;
  }

  /** The offset of the block that is written after `ahead` others. */
  #block(ahead: number): number {
    const { blockSize } = this.#header, index = this.#pendingSize / blockSize + ahead;
    const run = index % BLOCKS_PER_FLUSH - index % SCATTER_RUN;
    return this.#flushedTo + (index - run + run * this.#stride % BLOCKS_PER_FLUSH) * blockSize;
  }

  /** The indices of the entries, in the order of their ids. */
  #sortedEntries(): Uint32Array {
    const idOf = (index: number): number => this.#entries[index * ENTRY_WORDS + 1];
    const order = Uint32Array.from({ length: this.#count }, (_, index) => index)
      .sort((a, b) => idOf(a) - idOf(b));
    const repeat = order.find((index, at) => at > 0 && idOf(index) === idOf(order[at - 1]));
    if (repeat !== undefined) {
      throw new DatError("invalid", "it was added twice", { id: idOf(repeat) });
    }
    return order;
  }

  /**
   * Writes a subtree that can hold `capacity` entries. Sharing them evenly among the fewest
   * children keeps all leaves at one depth and every node at least half full, as the client expects.
   */
  #writeTree(order: Uint32Array, capacity: number): number {
    const node = new Uint32Array(NODE_WORDS);
    const addEntry = (index: number): void => {
      const words = this.#entries.subarray(index * ENTRY_WORDS, (index + 1) * ENTRY_WORDS);
      node.set(words, FIRST_ENTRY_WORD + node[COUNT_WORD]++ * ENTRY_WORDS);
    };
    if (capacity === MAX_ENTRIES) order.forEach(addEntry);
    else {
      const childCapacity = (capacity - MAX_ENTRIES) / (MAX_ENTRIES + 1);
      const children = Math.ceil((order.length + 1) / (childCapacity + 1));
      const startOf = (child: number): number => Math.floor(child * (order.length + 1) / children);
      for (let child = 0; child < children; child++) {
        const separator = startOf(child + 1) - 1;
        node[child] = this.#writeTree(order.subarray(startOf(child), separator), childCapacity);
        if (separator < order.length) addEntry(order[separator]);
      }
    }
    return this.#writeChain(new Uint8Array(node.buffer));
  }

  #writeChain(bytes: Uint8Array): number {
    const { blockSize } = this.#header;
    const first = this.#block(0);
    let done = 0;
    do {
      const payload = bytes.subarray(done, done += blockSize - LINK_SIZE);
      this.#writeBlock(done < bytes.length ? this.#block(1) : 0, payload);
    } while (done < bytes.length);
    return first;
  }

  #writeBlock(link: number, payload: Uint8Array): void {
    if (this.#end + this.#header.blockSize >= FREE_LINK) {
      throw new DatError("limit", "a dat cannot be larger than 2 GiB");
    }
    const at = this.#block(0) - this.#flushedTo;
    this.#links.setUint32(at, link, true);
    this.#pending.set(payload, at + LINK_SIZE);
    this.#pendingSize += this.#header.blockSize;
    if (this.#pendingSize === this.#pending.length) this.#flush();
  }

  #flush(): void {
    this.#sink.write(this.#pending.subarray(0, this.#pendingSize), this.#flushedTo);
    this.#pending.fill(0, 0, this.#pendingSize);
    this.#flushedTo += this.#pendingSize;
    this.#pendingSize = 0;
  }
}
