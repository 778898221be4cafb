import { builtin } from "./builtin.ts";
import { crc32 } from "./codecs.ts";
import { readPieces } from "./files.ts";

/** Web Crypto only has a digest that waits, which costs many times the hash of a small record. */
export function sha256Hex(bytes: Uint8Array): string {
  return builtin("node:crypto").hash("sha256", bytes);
}

const PIECE_SIZE = 1 << 20;

/** Tells whether bytes have changed by accident or by an edit, at several times a hash's speed. */
export function checksumOfPieces(pieces: Iterable<Uint8Array>): string {
  let [size, crc] = [0, 0];
  for (const piece of pieces) [size, crc] = [size + piece.length, crc32(piece, crc)];
  return `${size}:${crc.toString(16)}`;
}

export function checksumOfFile(path: string): string {
  return checksumOfPieces(readPieces(path, PIECE_SIZE));
}
