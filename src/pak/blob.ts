import { DatError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { zlib } from "../platform/codecs.ts";
import { checksumOf } from "./header.ts";
import { encode, struct, text, type Wire } from "./wire.ts";

/** A row of the table of contents. The rows ascend by `nameHash`, then by `at`. */
export const ROW = {
  nameHash: 0,
  checksum: 4,
  at: 8,
  storedSize: 16,
  size: 20,
  length: 24,
} as const;

/** A value as it is stored. It is deflated if it has fewer bytes than `size`. */
export interface PackedBlob {
  nameHash: number;
  checksum: number;
  size: number;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Inflating ordinary pixels takes longer than reading them; what shrinks this much does not. */
const LEAST_SHRINKING = 16;
const SAMPLE_SIZE = 1 << 14;

/** A blob starts with its name, which tells apart those whose names have the same hash. */
export function named<T>(wire: Wire<T>): Wire<{ name: string; value: T }> {
  return struct({ name: text, value: wire });
}

function deflatedIfItPays(bytes: Uint8Array): Uint8Array<ArrayBuffer> | undefined {
  const deflated = zlib().deflateRawSync(bytes, { level: 3 });
  return LEAST_SHRINKING * deflated.length <= bytes.length ? new Uint8Array(deflated) : undefined;
}

export function packBlob<T>(name: string, wire: Wire<T>, value: T): PackedBlob {
  const plain = encode(named(wire), { name, value }), size = plain.length;
  if (size > LIMITS.blobSize) {
    throw new DatError("limit", `${name} is past the limit of ${LIMITS.blobSize} bytes for a blob`);
  }
  const isPromising = size > SAMPLE_SIZE &&
    deflatedIfItPays(plain.subarray(size - SAMPLE_SIZE >> 1, size + SAMPLE_SIZE >> 1));
  const bytes = isPromising && deflatedIfItPays(plain) || plain;
  return { nameHash: checksumOf(name), checksum: checksumOf(bytes), size, bytes };
}

/** The plain bytes. Throws a `DatError` if they are not those that were packed. */
export function unpackBlob(
  { checksum, size, bytes }: Omit<PackedBlob, "nameHash">,
): Uint8Array<ArrayBuffer> {
  if (checksumOf(bytes) !== checksum) throw new DatError("corrupt", "its checksum is wrong");
  if (bytes.length === size) return bytes;
  try {
    // A copy, since zlib's result may share a buffer that must not be transferred.
    return new Uint8Array(
      zlib().inflateRawSync(bytes, { chunkSize: size + 64, maxOutputLength: size }),
    );
  } catch (error) {
    throw new DatError("corrupt", `it does not inflate: ${(error as Error).message}`);
  }
}
