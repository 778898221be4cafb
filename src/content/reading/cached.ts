// Two kinds of cache entry: the finished content of a list of paths, for a start on unchanged files,
// and the compiled files of one path, so that a start after an edit reads only what was edited.

import type { DatErrorCode } from "../../base/errors.ts";
import { cacheEntry } from "../../platform/cache.ts";
import { FORMAT_VERSION } from "../packed.ts";
import { type FileState, isUnchanged } from "./disk_files.ts";
import type { CompiledFile } from "./database.ts";

export type Problem = [code: DatErrorCode, reason: string, file: string | undefined];

export interface Finished {
  bytes: Uint8Array<ArrayBuffer>;
  problems: Problem[];
}

export type KnownFile = CompiledFile & Pick<FileState, "stamp" | "checksum">;

/** Less than this is read in about the time that the cache would take. */
const LEAST_SIZE = 2 ** 20;

type Entry = ReturnType<typeof cacheEntry>;

export function isWorthCaching(files: FileState[]): boolean {
  return files.reduce((sum, { size }) => sum + size, 0) >= LEAST_SIZE;
}

function entryFor(name: string, files: FileState[], stamp: () => string): Entry {
  return cacheEntry(name, isWorthCaching(files) ? `${FORMAT_VERSION} ${stamp()}` : undefined);
}

/** An entry is the length of some JSON, that JSON padded to whole words, and the bodies. */
function write(entry: Entry, json: unknown, bodies: ArrayBufferView[]): void {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const length = new Uint8Array(Uint32Array.of(text.length).buffer);
  const pieces: Uint8Array[] = [length, text, new Uint8Array(-text.length & 3)];
  for (const { buffer, byteOffset, byteLength } of bodies) {
    // Most files lie right after the one before, and one write for each would take seconds.
    const last = pieces.at(-1)!;
    const joins = last.buffer === buffer && last.byteOffset + last.length === byteOffset;
    const start = joins ? pieces.pop()!.byteOffset : byteOffset;
    pieces.push(new Uint8Array(buffer, start, byteOffset + byteLength - start));
  }
  entry.write(pieces);
}

function read<Json>(entry: Entry): { json: Json; body: Uint8Array<ArrayBuffer> } | undefined {
  const bytes = entry.read();
  if (!bytes) return undefined;
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const json = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
  return { json, body: bytes.subarray(4 + (length + 3 & ~3)) };
}

/** The finished content of these files. */
export class FinishedCache {
  readonly #entry: Entry;
  readonly #files: FileState[];

  constructor(roots: readonly string[], files: FileState[]) {
    this.#files = files;
    const stamp = (): string => files.map(({ path, stamp }) => `${path}\0${stamp}`).join("\0");
    this.#entry = entryFor(`content ${JSON.stringify(roots)}`, files, stamp);
  }

  read(): Finished | undefined {
    const found = read<{ problems: Problem[]; checksums: [number, string][] }>(this.#entry);
    if (!found) return undefined;
    const { json: { problems, checksums }, body: bytes } = found, files = this.#files;
    const holds = ([index, checksum]: [number, string]): boolean =>
      isUnchanged({ stamp: files[index].stamp, checksum }, files[index]);
    if (!checksums.every(holds)) return undefined;
    // Once the files have settled, their stamps are enough.
    if (checksums.length > 0 && files.every(({ checksum }) => !checksum)) {
      this.write({ bytes, problems });
    }
    return { bytes, problems };
  }

  write({ bytes, problems }: Finished): void {
    const checksums = this.#files.flatMap(({ checksum }, index) =>
      checksum ? [[index, checksum]] : []
    );
    write(this.#entry, { problems, checksums }, [bytes]);
  }
}

type Listing = [name: string, stamp: string, checksum: string, isValid: boolean, words: number][];

/** The compiled files of one path, each with the stamp that it had. */
export class CompiledCache {
  readonly #entry: Entry;
  readonly #root: string;

  constructor(root: string, files: FileState[]) {
    this.#root = root;
    this.#entry = entryFor(`compiled content ${root}`, files, () => "");
  }

  read(): KnownFile[] {
    const found = read<Listing>(this.#entry);
    if (!found) return [];
    let at = found.body.byteOffset;
    return found.json.map(([name, stamp, checksum, isValid, words]) => {
      const statements = new Uint32Array(found.body.buffer, at, words);
      at += statements.byteLength;
      return { name: this.#root + name, stamp, checksum, isValid, statements };
    });
  }

  write(files: KnownFile[]): void {
    const listing: Listing = files.map((
      { name, stamp, checksum = "", isValid, statements },
    ) => [name.slice(this.#root.length), stamp, checksum, isValid, statements.length]);
    write(this.#entry, listing, files.map(({ statements }) => statements));
  }
}
