import { DatError } from "../base/errors.ts";
import { builtin } from "./builtin.ts";
import { type ByteSource, readBuffer } from "./bytes.ts";

/** Runs a file operation, and turns the system's refusal into an error that names the path. */
export function onFile<T>(path: string, action: () => T): T {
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
  return builtin("node:path").join(folder, name);
}

export function absolutePath(path: string): string {
  return builtin("node:path").resolve(path);
}

/** The way from a folder to a path, with `/` between its parts on every system. */
export function relativePath(folder: string, path: string): string {
  return withSlashes(builtin("node:path").relative(folder, path));
}

export function withSlashes(path: string): string {
  return path.replaceAll(builtin("node:path").sep, "/");
}

export function fileUrlOf(path: string): string {
  return builtin("node:url").pathToFileURL(path).href;
}

/** The folder that holds `path`. */
export function parentOf(path: string): string {
  return builtin("node:path").dirname(path);
}

/** The last part of `path`. */
export function nameOf(path: string): string {
  return builtin("node:path").basename(path);
}

/** In lower case, and without the dot. */
export function extensionOf(path: string): string {
  return builtin("node:path").extname(path).slice(1).toLowerCase();
}

/** A file's size, and when it was last written, in Unix milliseconds. */
export function factsOf(path: string): { isFolder: boolean; size: number; modified: number } {
  const { isDirectory, size, mtime } = onFile(path, () => Deno.statSync(path));
  return { isFolder: isDirectory, size, modified: Number(mtime) };
}

/** Whether `other` exists and is the same file as `path`, by whatever link or spelling. */
export function isSameFile(path: string, other: string): boolean {
  if (!exists(other)) return false;
  const [a, b] = [path, other].map((path) =>
    onFile(path, () => ({ ...Deno.statSync(path), path: Deno.realPathSync(path) }))
  );
  // Windows' file numbers have 64 bits, so those of two files can round to one double.
  const isExact = Number.isSafeInteger(a.ino);
  const looksLinked = a.nlink! > 1 && a.size === b.size && +a.birthtime! === +b.birthtime!;
  return a.path === b.path ||
    Boolean(a.ino) && a.dev === b.dev && a.ino === b.ino && (isExact || looksLinked);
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

export function readFile(path: string): Uint8Array<ArrayBuffer> {
  return onFile(path, () => Deno.readFileSync(path));
}

export function readAt(path: string, file: Deno.FsFile, into: Uint8Array, position: number): void {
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
export function* readPieces(path: string, size: number = 1 << 16): Generator<Uint8Array> {
  using file = onFile(path, () => Deno.openSync(path));
  const piece = readBuffer(size);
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
