import { DatError } from "../base/errors.ts";
import { Codec } from "../binary/codec.ts";
import { bytes } from "../binary/lists.ts";
import { u32 } from "../binary/numbers.ts";
import { struct } from "../binary/struct.ts";
import type { ByteSource } from "../platform/bytes.ts";
import type { DatKind } from "../records/record_type.ts";

/** The first 400 bytes of a dat. Offsets count bytes from the start of the file. */
export interface DatHeader {
  /** 256 bytes of text, empty in retail. */
  version: Uint8Array;
  /** The 64 bytes of the client's crash journal. */
  transactions: Uint8Array;
  /** 0x5442. */
  magic: number;
  /** The size of a block, its 4-byte link included. */
  blockSize: number;
  /** The size of the file. */
  fileSize: number;
  /** 1 for portal and highres, 2 for cell, 3 for a language. */
  type: number;
  /** The region, the language, or "HiFi" for highres. */
  subSet: number;
  /** The offset of the head of the free list. */
  firstFreeBlock: number;
  /** The offset of its tail. */
  lastFreeBlock: number;
  /** Its length. */
  freeBlockCount: number;
  /** The offset of the directory's root node; 0 if there is none. */
  rootBlock: number;
  /** Unused in retail. */
  newLRU: number;
  /** Unused in retail. */
  oldLRU: number;
  /** A flag in the low byte, false in retail, under three bytes of junk. */
  useLRU: number;
  /** The root EnumIDMap, in the portal dat. */
  masterMapId: number;
  /** 110, or 22 for the cell dat. */
  engineVersion: number;
  /** 0 in retail. */
  gameVersion: number;
  /** The 16 bytes of a GUID. */
  majorVersion: Uint8Array;
  /** 6657 in retail. */
  minorVersion: number;
}

export const HEADER_SIZE = 400;

const MAGIC = 0x5442;
const PRE_2005_MAGIC_OFFSET = 0x12C;
const HIGHRES_SUBSET = 0x69466948;
const MIN_BLOCK_SIZE = 16;
const MAX_BLOCK_SIZE = 8192;

export const headerCodec: Codec<DatHeader> = new Codec([struct<DatHeader>({
  version: bytes(256),
  transactions: bytes(64),
  magic: u32,
  blockSize: u32,
  fileSize: u32,
  type: u32,
  subSet: u32,
  firstFreeBlock: u32,
  lastFreeBlock: u32,
  freeBlockCount: u32,
  rootBlock: u32,
  newLRU: u32,
  oldLRU: u32,
  useLRU: u32,
  masterMapId: u32,
  engineVersion: u32,
  gameVersion: u32,
  majorVersion: bytes(16),
  minorVersion: u32,
})]);

export function pre2005Error(file: string): DatError {
  const reason = "this is the old container, from before June 2005 (Throne of Destiny); " +
    "acdat reads the later client_*.dat files";
  return new DatError("unsupported", reason, { file });
}

export function kindOf({ type, subSet }: DatHeader): DatKind | undefined {
  if (type === 1) return subSet === HIGHRES_SUBSET ? "highres" : "portal";
  return type === 2 ? "cell" : type === 3 ? "local" : undefined;
}

export function blockSizeFault(size: number): string | undefined {
  if (Number.isInteger(size) && size >= MIN_BLOCK_SIZE && size <= MAX_BLOCK_SIZE) return undefined;
  return `a block size of ${size} is not within ${MIN_BLOCK_SIZE} to ${MAX_BLOCK_SIZE}`;
}

export function readHeader(source: ByteSource): DatHeader {
  const corrupt = (reason: string): DatError =>
    new DatError("corrupt", reason, { file: source.name });
  if (source.size < HEADER_SIZE) {
    throw corrupt(`truncated: its ${source.size} bytes are too few for a dat's header`);
  }
  const start = new Uint8Array(HEADER_SIZE);
  source.read(start, 0);
  const header = headerCodec.decode(start);
  if (header.magic !== MAGIC) {
    const isOld = new DataView(start.buffer).getUint32(PRE_2005_MAGIC_OFFSET, true) === MAGIC;
    throw isOld
      ? pre2005Error(source.name)
      : corrupt("not a dat file: the magic number is missing");
  }
  const fault = blockSizeFault(header.blockSize);
  if (fault) throw corrupt(fault);
  if (header.fileSize > source.size) {
    throw corrupt(`truncated: it has ${source.size} bytes, but its header says ${header.fileSize}`);
  }
  if (!kindOf(header)) throw corrupt(`its header has the unknown type ${header.type}`);
  return header;
}

/** The client refuses a dat whose journal lacks this marker. */
export function idleJournal(): Uint8Array {
  const journal = new Uint8Array(64);
  journal.set([0x00, 0x50, 0x4C]);
  return journal;
}

/** The header of an empty dat, with the values of the final client's files. */
export function newHeader(kind: DatKind): DatHeader {
  const [type, subSet] =
    { portal: [1, 0], highres: [1, HIGHRES_SUBSET], cell: [2, 1], local: [3, 1] }[kind];
  return {
    ...headerCodec.decode(new Uint8Array(HEADER_SIZE)),
    magic: MAGIC,
    blockSize: kind === "cell" ? 256 : 1024,
    type,
    subSet,
    engineVersion: kind === "cell" ? 22 : 110,
    majorVersion: Uint8Array.fromHex("D2D7A7342F72464C8AB4EF514F856FFD"),
    minorVersion: 6657,
  };
}
