// Results that take long to work out from large files. Deleting the cache only costs that time.

import { tolerate } from "../base/errors.ts";
import { AtomicFile } from "./atomic_files.ts";
import { joinPath, onFile, readFile } from "./files.ts";
import { checksumOfPieces, sha256Hex } from "./hash.ts";

/** A file system may give two writes this close together the same time. */
const CLOCK_TICK_MS = 2000;

const SEAL_SIZE = 64;

const encoder = new TextEncoder();

/** The cache is not used if that would ask the user for a permission. */
function cacheFolder(): string | undefined {
  const names = ["env", "read", "write"] as const;
  if (names.some((name) => Deno.permissions.querySync({ name }).state !== "granted")) return;
  const home = Deno.env.get("HOME");
  const root = Deno.env.get("XDG_CACHE_HOME") || Deno.env.get("LOCALAPPDATA") ||
    home && joinPath(home, Deno.build.os === "darwin" ? "Library/Caches" : ".cache");
  return root ? joinPath(root, "acdat") : undefined;
}

/**
 * A file's `stamp` changes whenever it does, even if its time is then set back. But one that changed
 * a moment ago could change again unseen, until it `isSettled`.
 */
export function stateOf(path: string): { stamp: string; size: number; isSettled: boolean } {
  const { size, mtime, ctime, ino } = onFile(path, () => Deno.statSync(path));
  const changedAt = Number(ctime ?? mtime);
  const isSettled = Date.now() - changedAt > CLOCK_TICK_MS;
  return { stamp: [size, +mtime!, changedAt, ino].join(" "), size, isSettled };
}

/** A file's stamp, once it is settled. */
export function stampOf(path: string): string | undefined {
  const { stamp, isSettled } = stateOf(path);
  return isSettled ? stamp : undefined;
}

/** Binds a value to its stamp, and shows damage. */
function sealOf(stamp: string, pieces: Uint8Array[]): string {
  return sha256Hex(encoder.encode(`${stamp} ${checksumOfPieces(pieces)}`));
}

/** The place of one result in the cache. It holds only while the `stamp` is the same. */
export function cacheEntry(
  name: string,
  stamp: string | undefined,
): { read(): Uint8Array<ArrayBuffer> | undefined; write(value: Uint8Array | Uint8Array[]): void } {
  const folder = stamp === undefined ? undefined : cacheFolder();
  if (!folder) return { read: () => undefined, write(): void {} };
  const path = joinPath(folder, sha256Hex(encoder.encode(name)));
  // A cache that cannot be read or written is as good as an empty one.
  const ignore = (): void => {};
  return {
    read: () =>
      tolerate(ignore, () => {
        const bytes = readFile(path), value = bytes.subarray(SEAL_SIZE);
        const seal = new TextDecoder().decode(bytes.subarray(0, SEAL_SIZE));
        return seal === sealOf(stamp!, [value]) ? value : undefined;
      }),
    write(value): void {
      const pieces = [value].flat();
      tolerate(ignore, () => {
        using file = new AtomicFile(path);
        let at = 0;
        for (const piece of [encoder.encode(sealOf(stamp!, pieces)), ...pieces]) {
          file.write(piece, at);
          at += piece.length;
        }
        file.commit({ sync: false });
      });
    },
  };
}
