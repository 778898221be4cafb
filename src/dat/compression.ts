import { DatError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { fflate } from "../platform/codecs.ts";

/** A compressed record is its size, then a zlib stream. */
const PREFIX_SIZE = 4;

/** Deflate expands at most about 1000 times, so feeding it in pieces bounds what a bomb can cost. */
const PIECE_SIZE = 4096;

function adler32(bytes: Uint8Array): number {
  const MODULUS = 65521;
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length;) {
    for (const end = Math.min(bytes.length, at + 2048); at < end; at++) high += low += bytes[at];
    low %= MODULUS;
    high %= MODULUS;
  }
  return (high << 16 | low) >>> 0;
}

export function inflateRecord(stored: Uint8Array): Uint8Array<ArrayBuffer> {
  const corrupt = (reason: string): DatError =>
    new DatError("corrupt", `its compressed data ${reason}`);
  if (stored.length < 2 * PREFIX_SIZE) throw corrupt("is too short");
  const view = new DataView(stored.buffer, stored.byteOffset, stored.length);
  const size = view.getUint32(0, true);
  if (size > LIMITS.inflatedSize) {
    throw new DatError(
      "limit",
      `it inflates to ${size} bytes, past the limit of ${LIMITS.inflatedSize}`,
    );
  }
  const bytes = new Uint8Array(size);
  let filled = 0;
  const { Unzlib } = fflate();
  const stream = new Unzlib((piece) => {
    if (filled + piece.length > size) throw corrupt(`holds more than the stated ${size} bytes`);
    bytes.set(piece, filled);
    filled += piece.length;
  });
  try {
    for (let at = PREFIX_SIZE; at < stored.length; at += PIECE_SIZE) {
      stream.push(stored.subarray(at, at + PIECE_SIZE), at + PIECE_SIZE >= stored.length);
    }
  } catch (error) {
    throw error instanceof DatError ? error : corrupt(`is damaged: ${(error as Error).message}`);
  }
  if (filled < size) throw corrupt(`holds ${filled} of the stated ${size} bytes`);
  // fflate does not check this itself.
  if (adler32(bytes) !== view.getUint32(stored.length - 4)) throw corrupt("fails its checksum");
  return bytes;
}

/** The longest header of a deflate block is under 300 bytes. */
export const STORED_START_SIZE = 512;

/** What the first stored bytes of a record inflate to. Damage gives little or nothing. */
export function inflateStart(stored: Uint8Array): Uint8Array {
  const { Unzlib } = fflate();
  let start = new Uint8Array(0);
  try {
    new Unzlib((piece) => start = piece).push(stored.subarray(PREFIX_SIZE));
  } catch {
    // Reading the whole record names the damage.
  }
  return start;
}

export function deflateRecord(bytes: Uint8Array): Uint8Array {
  const stream = fflate().zlibSync(bytes);
  const stored = new Uint8Array(PREFIX_SIZE + stream.length);
  new DataView(stored.buffer).setUint32(0, bytes.length, true);
  stored.set(stream, PREFIX_SIZE);
  return stored;
}
