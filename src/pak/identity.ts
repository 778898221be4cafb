import type { DatFile } from "../dat/dat_file.ts";
import type { Dats } from "../dat/dats.ts";
import { sha256Hex } from "../platform/hash.ts";
import { blockX, blockY } from "../space/landblocks.ts";
import { encode, list, struct, text, u32, type Wire, WireWriter } from "./wire.ts";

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
  /** Only of the land that the pak holds, since the whole directory is ten times the portal's. */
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

function directoryHash(file: DatFile | undefined, ranges: IdRange[]): string {
  if (!file || ranges.length === 0) return "";
  const to = new WireWriter();
  for (const [first, last] of ranges) {
    // A damaged node is for whoever needs its records to report.
    for (const { id, offset, size, date } of file.entries(first, last, () => {})) {
      // The overlay's entries have no offset, and are hashed by their contents.
      if (offset === 0) continue;
      const at = to.claim(16);
      to.view.setUint32(at, id, true);
      to.view.setUint32(at + 4, offset, true);
      to.view.setUint32(at + 8, size, true);
      to.view.setUint32(at + 12, date, true);
    }
  }
  return sha256Hex(to.bytes.subarray(0, to.length));
}

export function identityOf(dats: Dats, scope?: PakScope): Identity {
  const ranges = { portal: ALL_IDS, highres: ALL_IDS, cell: scope ? idsAround(scope) : [] };
  const overlaid = SOURCES.flatMap((dat) =>
    [...dats.origin.overlay?.[dat] ?? []]
      .filter(([id]) => ranges[dat].some(([first, last]) => id >= first && id <= last))
      .sort(([a], [b]) => a - b)
      .map(([id, record]) => ({ dat, id, hash: record ? sha256Hex(record.bytes) : "" }))
  );
  const overlay = overlaid.length === 0
    ? ""
    : sha256Hex(encode(list(struct({ dat: text, id: u32, hash: text })), overlaid));
  const [portal, highres, cell] = SOURCES.map((dat) => directoryHash(dats.file(dat), ranges[dat]));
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
