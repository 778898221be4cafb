import { DatError, locate } from "../base/errors.ts";
import type { ByteSource } from "../platform/bytes.ts";
import { zlib } from "../platform/codecs.ts";
import { type Identity, identity, type PakScope } from "./identity.ts";
import { encode, optional, struct, u32, u64, WireReader } from "./wire.ts";

/** Of the container: the header, the table of contents, and how a blob is framed. */
export const FORMAT_VERSION = 1;

/** Of what is in the blobs. Raise it whenever the same dats would give other ones. */
export const RECIPE_VERSION = 2;

export const HEADER_SIZE = 512;

const MAGIC = new TextEncoder().encode("ACDATPAK");
const FORMAT_AT = 8;
const FIELDS_AT = 12;
const CHECKSUM_AT = HEADER_SIZE - 4;

export interface PakHeader {
  recipe: number;
  /** The table of contents runs from here to the end of the file. */
  contentsAt: number;
  blobCount: number;
  contentsChecksum: number;
  /** None means everything. */
  scope?: PakScope;
  identity: Identity;
}

const fields = struct<PakHeader>({
  recipe: u32,
  contentsAt: u64,
  blobCount: u32,
  contentsChecksum: u32,
  scope: optional(struct<PakScope>({ landblock: u32, radius: u32 })),
  identity,
});

export function checksumOf(data: Uint8Array | string): number {
  return zlib().crc32(data);
}

export function headerBytes(header: PakHeader): Uint8Array {
  const bytes = new Uint8Array(HEADER_SIZE), view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  view.setUint32(FORMAT_AT, FORMAT_VERSION, true);
  bytes.set(encode(fields, header), FIELDS_AT);
  view.setUint32(CHECKSUM_AT, checksumOf(bytes.subarray(0, CHECKSUM_AT)), true);
  return bytes;
}

/** Only a `corrupt` error means that the file is a pak of ours, which may be replaced. */
export function readHeader(source: ByteSource): PakHeader {
  const bytes = new Uint8Array(HEADER_SIZE), view = new DataView(bytes.buffer);
  const where = { file: source.name };
  source.read(bytes.subarray(0, source.size), 0);
  if (MAGIC.some((byte, at) => bytes[at] !== byte)) {
    throw new DatError("invalid", "it is not a pak, and is left alone; choose another name", where);
  }
  const format = view.getUint32(FORMAT_AT, true);
  if (format > FORMAT_VERSION) {
    const reason = `it has pak format ${format}, newer than this acdat's ${FORMAT_VERSION}, ` +
      "and is left alone; update acdat or choose another name";
    throw new DatError("unsupported", reason, where);
  }
  if (view.getUint32(CHECKSUM_AT, true) !== checksumOf(bytes.subarray(0, CHECKSUM_AT))) {
    throw new DatError("corrupt", "its header is damaged", where);
  }
  try {
    return fields.read(new WireReader(bytes.subarray(FIELDS_AT, CHECKSUM_AT)));
  } catch (error) {
    throw locate(error, where);
  }
}
