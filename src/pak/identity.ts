import { tolerate } from "../base/errors.ts";
import type { DatFile } from "../dat/dat_file.ts";
import { type Dats, sourceAt } from "../dat/dats.ts";
import { cacheEntry, stampOf } from "../platform/cache.ts";
import { absolutePath } from "../platform/files.ts";
import { checksumOfPieces, sha256Hex } from "../platform/hash.ts";
import type { DatKind } from "../records/record_type.ts";
import { blockX, blockY } from "../space/landblocks.ts";
import { encode, list, struct, text, u32, type Wire } from "./wire.ts";

/** The part of the world whose assets a pak holds. */
export interface PakScope {
  /** The landblock in the middle, `0xXXYY`. */
  landblock: number;
  /** The rings of landblocks around it. */
  radius: number;
}

/** A pak with a scope holds the land itself this far around its middle: a viewer's usual range. */
export const LAND_RINGS = 12;

/** Hashes of what a pak's blobs come from; each is empty if there is no such thing. */
export interface Identity {
  portal: string;
  highres: string;
  overlay: string;
  /** Only of the land that the pak holds, so that a change elsewhere leaves it fresh. */
  cell: string;
}

export const identity: Wire<Identity> = struct({
  portal: text,
  highres: text,
  overlay: text,
  cell: text,
});

const SOURCES = ["portal", "highres", "cell"] as const;

type IdRange = [first: number, last: number];

const ALL_IDS: IdRange[] = [[0, 0xFFFFFFFF]];

/** One ring further than the land that is held, whose edges are smoothed with their neighbours. */
function idsAround({ landblock }: PakScope): IdRange[] {
  const span = (middle: number): number[] =>
    [...Array(256).keys()].filter((at) => Math.abs(at - middle) <= LAND_RINGS + 1);
  const rows = span(blockY(landblock));
  return span(blockX(landblock))
    .map((x) => [(256 * x + rows[0]) * 2 ** 16, (256 * x + rows.at(-1)! + 1) * 2 ** 16 - 1]);
}

/** A smaller dat is read sooner than the cache would repay. */
const CACHED_SIZE = 1 << 24;
const PIECE_SIZE = 1 << 20;

function* wholeFile(dats: Dats, dat: DatKind): Generator<Uint8Array> {
  const source = sourceAt(dats.origin[dat]!), buffer = new Uint8Array(PIECE_SIZE);
  try {
    for (let at = 0; at < source.size; at += PIECE_SIZE) {
      const piece = buffer.subarray(0, source.size - at);
      source.read(piece, at);
      yield piece;
    }
  } finally {
    source.close();
  }
}

/** Damage is for whoever needs those records to report. */
function* recordsWithin(file: DatFile, ranges: IdRange[]): Generator<Uint8Array> {
  for (const [first, last] of ranges) {
    for (const entry of file.entries(first, last, () => {})) {
      yield new Uint8Array(Uint32Array.of(entry.id, entry.size).buffer);
      yield tolerate(() => {}, () => file.read(entry)) ?? new Uint8Array();
    }
  }
}

/** A checksum of what a dat holds. It is worked out again only when the file has been touched. */
function checksumOf(dats: Dats, dat: DatKind, ranges: IdRange[]): string {
  const file = dats.file(dat), path = dats.origin[dat];
  if (!file || ranges.length === 0) return "";
  const cached = typeof path === "string" && file.header.fileSize >= CACHED_SIZE
    ? cacheEntry(`checksum ${absolutePath(path)} ${ranges}`, stampOf(path))
    : undefined;
  const known = cached?.read();
  if (known) return new TextDecoder().decode(known);
  const pieces = ranges === ALL_IDS ? wholeFile(dats, dat) : recordsWithin(file, ranges);
  const checksum = checksumOfPieces(pieces);
  cached?.write(new TextEncoder().encode(checksum));
  return checksum;
}

export function identityOf(dats: Dats, scope?: PakScope | "world"): Identity {
  const land = scope === "world" ? ALL_IDS : scope ? idsAround(scope) : [];
  const ranges = { portal: ALL_IDS, highres: ALL_IDS, cell: land };
  const overlaid = SOURCES.flatMap((dat) =>
    [...dats.origin.overlay?.[dat] ?? []]
      .filter(([id]) => ranges[dat].some(([first, last]) => id >= first && id <= last))
      .sort(([a], [b]) => a - b)
      .map(([id, record]) => ({ dat, id, hash: record ? sha256Hex(record.bytes) : "" }))
  );
  const overlay = overlaid.length === 0
    ? ""
    : sha256Hex(encode(list(struct({ dat: text, id: u32, hash: text })), overlaid));
  using stored = dats.fork({ changes: false });
  const [portal, highres, cell] = SOURCES.map((dat) => checksumOf(stored, dat, ranges[dat]));
  return { portal, highres, overlay, cell };
}

/** Why what was baked from one set of dats does not fit another, if it does not. */
export function mismatchOf(baked: Identity, now: Identity): string | undefined {
  for (const part of ["overlay", ...SOURCES] as const) {
    if (baked[part] === now[part]) continue;
    const [article, name] = part === "overlay" ? ["an", part] : ["a", `${part} dat`];
    if (baked[part] && now[part]) return `it was baked from another ${name}`;
    return `it was baked ${baked[part] ? "with" : "without"} ${article} ${name}`;
  }
}
