// Every file that acdat writes appears whole or not at all.

import { builtin } from "./builtin.ts";
import type { ByteSink } from "./bytes.ts";
import { exists, onFile, parentOf, readAt, readFile } from "./files.ts";

const besides = (path: string, ending: string): string =>
  `${path}.${crypto.randomUUID().slice(0, 8)}.${ending}`;

/** Gives the folders that had to be made, innermost first. */
function makeFolder(path: string): string[] {
  const made = [];
  for (let at = path; !exists(at) && at !== parentOf(at); at = parentOf(at)) made.push(at);
  onFile(path, () => Deno.mkdirSync(path, { recursive: true }));
  return made;
}

/** For cleaning up after a failure, whose own error is the one to report. */
function attempt(action: () => void): void {
  try {
    action();
  } catch {
    // A folder is not empty, or a file is already gone.
  }
}

/** Unfinished files are removed at exit: they may be gigabytes, and exiting skips `using`. */
const unfinished = new Set<Disposable>();

function dropUnfinished(): void {
  for (const file of [...unfinished].reverse()) file[Symbol.dispose]();
}

/**
 * A file that appears whole or not at all. It is written beside its place and renamed by
 * {@link commit}; disposing of it before that leaves whatever was there, and no new folder.
 */
export class AtomicFile implements ByteSink, Disposable {
  /** Where it appears. */
  readonly path: string;
  /** Where it is written until then. */
  readonly draftPath: string;
  readonly #file: Deno.FsFile;
  #newFolders: string[] = [];
  #isOpen = true;

  /** Starts the file, and makes its folder if need be. */
  constructor(path: string) {
    this.path = path;
    this.draftPath = besides(path, "part");
    const open = (): Deno.FsFile =>
      Deno.openSync(this.draftPath, { read: true, write: true, createNew: true });
    try {
      this.#file = open();
    } catch {
      // The folder is nearly always there, and an extraction writes a million files.
      this.#newFolders = makeFolder(parentOf(path));
      this.#file = onFile(path, open);
    }
    unfinished.add(this);
    addEventListener("unload", dropUnfinished);
  }

  /** Stores `bytes` at `position`. */
  write(bytes: Uint8Array, position: number): void {
    onFile(this.path, () => {
      this.#file.seekSync(position, Deno.SeekMode.Start);
      for (let done = 0; done < bytes.length;) done += this.#file.writeSync(bytes.subarray(done));
    });
  }

  /** Fills `into` with what was written at `position`. */
  read(into: Uint8Array, position: number): void {
    readAt(this.path, this.#file, into, position);
  }

  /** Ends the writing. With `sync` it waits until all is on the disk, as a power cut needs. */
  close({ sync = true }: { sync?: boolean } = {}): void {
    if (!this.#isOpen) return;
    if (sync) onFile(this.path, () => this.#file.syncSync());
    this.#isOpen = false;
    this.#file.close();
  }

  /** Closes the file, and puts it in its place. */
  commit(options?: { sync?: boolean }): void {
    try {
      this.close(options);
      onFile(this.path, () => Deno.renameSync(this.draftPath, this.path));
      unfinished.delete(this);
    } finally {
      this[Symbol.dispose]();
    }
  }

  /** Drops the file unless it was committed. */
  [Symbol.dispose](): void {
    if (!unfinished.delete(this)) return;
    this.close({ sync: false });
    for (const path of [this.draftPath, ...this.#newFolders]) attempt(() => Deno.removeSync(path));
  }
}

/** A folder for what the threads of one job hand each other. It goes when the job or program ends. */
export class ScratchFolder implements Disposable {
  readonly path: string;
  readonly #newFolders: string[];

  constructor(beside: string) {
    this.path = besides(beside, "part");
    this.#newFolders = makeFolder(this.path);
    unfinished.add(this);
    addEventListener("unload", dropUnfinished);
  }

  [Symbol.dispose](): void {
    if (!unfinished.delete(this)) return;
    // Moved first, or a worker that has not yet stopped could add to it meanwhile.
    attempt(() => Deno.renameSync(this.path, `${this.path}.old`));
    for (const path of [this.path, `${this.path}.old`]) {
      attempt(() => Deno.removeSync(path, { recursive: true }));
    }
    for (const path of this.#newFolders) attempt(() => Deno.removeSync(path));
  }
}

/** Writes a file in a {@link ScratchFolder}, where another thread sees all of it or nothing. */
export function writeScratchFile(path: string, bytes: Uint8Array): void {
  const draft = besides(path, "part");
  onFile(path, () => {
    Deno.writeFileSync(draft, bytes);
    Deno.renameSync(draft, path);
  });
}

/** Writes a whole file atomically. Bulk output that can be made again leaves out the `sync`. */
export function writeFile(path: string, bytes: Uint8Array, options?: { sync?: boolean }): void {
  using file = new AtomicFile(path);
  file.write(bytes, 0);
  file.commit(options);
}

export function removeFile(path: string): void {
  onFile(path, () => Deno.removeSync(path));
}

/**
 * Files that change together or not at all. All the old ones are moved aside before a new one
 * appears, so not even a crash leaves some of each. The first that was added goes first and comes
 * last.
 */
export class FileSet implements Disposable {
  readonly #files: AtomicFile[] = [];
  readonly #removed: string[] = [];

  add(path: string): AtomicFile {
    this.#files.push(new AtomicFile(path));
    return this.#files.at(-1)!;
  }

  /** Adds a file that is complete. It is closed at once, since a set can have thousands. */
  addWhole(path: string, bytes: Uint8Array): void {
    const file = this.add(path);
    file.write(bytes, 0);
    file.close();
  }

  remove(path: string): void {
    this.#removed.push(path);
  }

  commit(): void {
    for (const file of this.#files) file.close();
    const paths = this.#files.map(({ path }) => path), olds: string[] = [];
    using undo = new DisposableStack();
    for (const path of [...paths.slice(0, 1), ...this.#removed, ...paths].values().filter(exists)) {
      const old = besides(path, "old");
      onFile(path, () => Deno.renameSync(path, old));
      undo.defer(() => attempt(() => Deno.renameSync(old, path)));
      olds.push(old);
    }
    for (const file of this.#files.toReversed()) {
      file.commit();
      undo.defer(() => attempt(() => Deno.removeSync(file.path)));
    }
    undo.move();
    // Windows cannot open a folder, and its renames need no sync.
    for (const folder of new Set(paths.map(parentOf))) {
      attempt(() => {
        using handle = Deno.openSync(folder);
        handle.syncSync();
      });
    }
    for (const old of olds) attempt(() => Deno.removeSync(old));
  }

  /** Drops whatever was not committed. */
  [Symbol.dispose](): void {
    for (const file of this.#files.toReversed()) file[Symbol.dispose]();
  }
}

/** Whether a file that holds something else than `bytes` is at `path`; `undefined` if none is. */
export function differsFrom(path: string, bytes: Uint8Array): boolean | undefined {
  const { existsSync } = builtin("node:fs");
  return existsSync(path)
    ? builtin("node:buffer").Buffer.compare(readFile(path), bytes) !== 0
    : undefined;
}
