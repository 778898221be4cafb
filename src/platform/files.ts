import { DatError } from "../base/errors.ts";
import type { ByteSink, ByteSource } from "./bytes.ts";

/** Runs a file operation, and turns the system's refusal into an error that names the path. */
function onFile<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof DatError || !(error instanceof Error)) throw error;
    if (error instanceof Deno.errors.NotFound) {
      throw new DatError("missing", "no such file or folder", { file: path });
    }
    throw new DatError("io", error.message.replace(/ \(os error .*/s, ""), { file: path });
  }
}

export function joinPath(folder: string, name: string): string {
  return /[\\/]$/.test(folder) ? folder + name : `${folder}/${name}`;
}

/** The folder that holds `path`. */
export function parentOf(path: string): string {
  return /^.*[\\/]/s.exec(path)?.[0] ?? ".";
}

/** The last part of `path`. */
export function nameOf(path: string): string {
  return /[^\\/]*$/.exec(path)![0];
}

/** When a file was last written, in Unix seconds. */
export function modifiedAt(path: string): number {
  return Math.floor(Number(onFile(path, () => Deno.statSync(path).mtime)) / 1000);
}

/** Whether `other` exists and is the same file as `path`, by whatever link or spelling. */
export function isSameFile(path: string, other: string): boolean {
  const identify = (path: string): string =>
    onFile(path, () => {
      const { dev, ino } = Deno.statSync(path);
      return ino ? `${dev}:${ino}` : Deno.realPathSync(path);
    });
  return exists(other) && identify(path) === identify(other);
}

export function exists(path: string): boolean {
  try {
    isFolder(path);
    return true;
  } catch (error) {
    if (error instanceof DatError && error.code === "missing") return false;
    throw error;
  }
}

export function isFolder(path: string): boolean {
  return onFile(path, () => Deno.statSync(path).isDirectory);
}

/** The names in a folder, sorted. */
export function listFolder(path: string): string[] {
  return onFile(path, () => Array.from(Deno.readDirSync(path), (entry) => entry.name).sort());
}

export function makeFolder(path: string): void {
  onFile(path, () => Deno.mkdirSync(path, { recursive: true }));
}

export function removeFile(path: string): void {
  onFile(path, () => Deno.removeSync(path));
}

export function readFile(path: string): Uint8Array<ArrayBuffer> {
  return onFile(path, () => Deno.readFileSync(path));
}

function readAt(path: string, file: Deno.FsFile, into: Uint8Array, position: number): void {
  onFile(path, () => {
    file.seekSync(position, Deno.SeekMode.Start);
    for (let filled = 0; filled < into.length;) {
      const count = file.readSync(filled === 0 ? into : into.subarray(filled));
      if (!count) throw new Error("the file became shorter while it was open");
      filled += count;
    }
  });
}

/** Reads a file, or a pipe, from start to end. Each piece overwrites the one before. */
export function* readPieces(path: string): Generator<Uint8Array> {
  using file = onFile(path, () => Deno.openSync(path));
  const piece = new Uint8Array(1 << 16);
  for (let count; (count = onFile(path, () => file.readSync(piece)));) {
    yield piece.subarray(0, count);
  }
}

/** Opens a file for reading only. */
export function openFile(path: string): ByteSource {
  const file = onFile(path, () => Deno.openSync(path));
  return {
    name: path,
    size: file.statSync().size,
    read: (into, position) => readAt(path, file, into, position),
    close: () => file.close(),
  };
}

/**
 * A file that appears whole or not at all. It is written beside its place and renamed by
 * {@link commit}; disposing of it before that leaves whatever was there.
 */
export class AtomicFile implements ByteSink, Disposable {
  readonly #path: string;
  readonly #draft: string;
  #file: Deno.FsFile | undefined;

  /** Starts the file, and makes its folder if need be. */
  constructor(path: string) {
    this.#path = path;
    this.#draft = `${path}.${crypto.randomUUID().slice(0, 8)}.part`;
    const open = (): Deno.FsFile =>
      Deno.openSync(this.#draft, { read: true, write: true, createNew: true });
    try {
      this.#file = open();
    } catch {
      // The folder is nearly always there, and an extraction writes a million files.
      makeFolder(parentOf(path));
      this.#file = onFile(path, open);
    }
  }

  /** Stores `bytes` at `position`. */
  write(bytes: Uint8Array, position: number): void {
    onFile(this.#path, () => {
      this.#file!.seekSync(position, Deno.SeekMode.Start);
      for (let done = 0; done < bytes.length;) done += this.#file!.writeSync(bytes.subarray(done));
    });
  }

  /** Fills `into` with what was written at `position`. */
  read(into: Uint8Array, position: number): void {
    readAt(this.#path, this.#file!, into, position);
  }

  /** Puts the finished file in its place. */
  commit(): void {
    this.#file!.close();
    this.#file = undefined;
    try {
      onFile(this.#path, () => Deno.renameSync(this.#draft, this.#path));
    } catch (error) {
      Deno.removeSync(this.#draft);
      throw error;
    }
  }

  /** Drops the file unless it was committed. */
  [Symbol.dispose](): void {
    if (!this.#file) return;
    this.#file.close();
    this.#file = undefined;
    Deno.removeSync(this.#draft);
  }
}

/** Writes a whole file atomically. */
export function writeFile(path: string, bytes: Uint8Array): void {
  using file = new AtomicFile(path);
  file.write(bytes, 0);
  file.commit();
}
