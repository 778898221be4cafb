import { DatError, type Warn } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { ByteSource } from "../platform/bytes.ts";
import { openFile } from "../platform/files.ts";
import { ROW, unpackBlob } from "./blob.ts";
import { checksumOf, type PakHeader, readHeader, RECIPE_VERSION } from "./header.ts";
import { type Identity, mismatchOf } from "./identity.ts";
import { decode, text, type Wire, WireReader } from "./wire.ts";

/** Why a pak cannot stand in for these dats, if it cannot. */
export function stalenessOf({ recipe, identity }: PakHeader, dats: Identity): string | undefined {
  if (recipe === RECIPE_VERSION) return mismatchOf(identity, dats);
  return `it was baked by recipe ${recipe}, and this acdat has recipe ${RECIPE_VERSION}`;
}

/** A pak, open for reading one blob at a time. */
export class Pak {
  readonly header: PakHeader;
  readonly #source: ByteSource;
  readonly #warn: Warn;
  readonly #rows: DataView;

  /** Throws as `readHeader` does. Each damaged blob that is asked for later goes to `warn`. */
  constructor(source: ByteSource, warn: Warn) {
    const { contentsAt, blobCount, contentsChecksum } = this.header = readHeader(source);
    const size = contentsAt + ROW.length * blobCount, where = { file: source.name };
    if (size !== source.size) {
      throw new DatError("corrupt", `it has ${source.size} bytes, but should have ${size}`, where);
    }
    const contents = new Uint8Array(size - contentsAt);
    source.read(contents, contentsAt);
    if (checksumOf(contents) !== contentsChecksum) {
      throw new DatError("corrupt", "its table of contents is damaged", where);
    }
    this.#source = source;
    this.#warn = warn;
    this.#rows = new DataView(contents.buffer);
  }

  /** The value of a blob, unless that is absent or damaged. */
  get<T>(name: string, wire: Wire<T>): T | undefined {
    const hash = checksumOf(name), count = this.header.blobCount;
    for (let row = this.#firstRowFrom(hash); row < count; row++) {
      if (this.#field(row, ROW.nameHash) !== hash) break;
      try {
        const from = new WireReader(this.#read(row));
        if (text.read(from) === name) return decode(wire, from.bytes.subarray(from.at));
      } catch (error) {
        if (!(error instanceof DatError)) throw error;
        const reason = `the blob of ${name} is damaged, so it is prepared from the dats ` +
          `until the next bake: ${error.reason}`;
        this.#warn(new DatError(error.code, reason, { file: this.#source.name }));
      }
    }
  }

  #field(row: number, at: number): number {
    return this.#rows.getUint32(ROW.length * row + at, true);
  }

  #firstRowFrom(hash: number): number {
    let [low, high] = [0, this.header.blobCount];
    while (low < high) {
      const middle = low + high >>> 1;
      if (this.#field(middle, ROW.nameHash) < hash) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #read(row: number): Uint8Array<ArrayBuffer> {
    const at = Number(this.#rows.getBigUint64(ROW.length * row + ROW.at, true));
    const [storedSize, size] = [this.#field(row, ROW.storedSize), this.#field(row, ROW.size)];
    if (size > LIMITS.blobSize) {
      throw new DatError("limit", `its ${size} bytes are past the limit of ${LIMITS.blobSize}`);
    }
    if (storedSize > size || at + storedSize > this.header.contentsAt) {
      throw new DatError("corrupt", "it lies outside the file's blobs");
    }
    const bytes = new Uint8Array(storedSize);
    this.#source.read(bytes, at);
    return unpackBlob({ checksum: this.#field(row, ROW.checksum), size, bytes });
  }
}

/** Opens a pak for the life of the thread. It throws if that does not fit these dats. */
export function openPak(path: string, dats: Identity, warn: Warn): Pak {
  const pak = new Pak(openFile(path), warn);
  const staleness = stalenessOf(pak.header, dats);
  if (!staleness) return pak;
  throw new DatError("invalid", `it was replaced, and is not used: ${staleness}`, { file: path });
}
