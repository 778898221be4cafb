import type { DatFile } from "../dat/dat_file.ts";
import type { Dats } from "../dat/dats.ts";
import { sha256Hex } from "../platform/hash.ts";
import { encode, list, struct, text, u32, type Wire, WireWriter } from "./wire.ts";

/**
 * Hashes of what a pak's blobs come from; each is empty if there is no such thing. No blob comes from
 * the cell dat, whose directory is by far the largest, or from the language dat.
 */
export interface Identity {
  portal: string;
  highres: string;
  overlay: string;
}

export const identity: Wire<Identity> = struct({ portal: text, highres: text, overlay: text });

const SOURCES = ["portal", "highres"] as const;

function directoryHash(file: DatFile | undefined): string {
  if (!file) return "";
  const to = new WireWriter();
  // A damaged node is for whoever needs its records to report.
  for (const { id, offset, size, date } of file.entries(undefined, undefined, () => {})) {
    // The overlay's entries have no offset, and are hashed by their contents.
    if (offset === 0) continue;
    const at = to.claim(16);
    to.view.setUint32(at, id, true);
    to.view.setUint32(at + 4, offset, true);
    to.view.setUint32(at + 8, size, true);
    to.view.setUint32(at + 12, date, true);
  }
  return sha256Hex(to.bytes.subarray(0, to.length));
}

function overlayHash({ origin: { overlay } }: Dats): string {
  const records = SOURCES.flatMap((dat) =>
    [...overlay?.[dat] ?? []].sort(([a], [b]) => a - b)
      .map(([id, record]) => ({ dat, id, hash: record ? sha256Hex(record.bytes) : "" }))
  );
  if (records.length === 0) return "";
  return sha256Hex(encode(list(struct({ dat: text, id: u32, hash: text })), records));
}

export function identityOf(dats: Dats): Identity {
  return {
    portal: directoryHash(dats.file("portal")),
    highres: directoryHash(dats.file("highres")),
    overlay: overlayHash(dats),
  };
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
