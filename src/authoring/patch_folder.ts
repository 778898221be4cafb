// A folder that `patch` writes to has a list of what it wrote there, which it may replace.

import { DatError, type Warn } from "../base/errors.ts";
import { type AtomicFile, FileSet } from "../platform/atomic_files.ts";
import {
  absolutePath,
  exists,
  isFolder,
  isSameFile,
  joinPath,
  listFolder,
  nameOf,
  parentOf,
  readFile,
} from "../platform/files.ts";
import { checksumOfFile } from "../platform/hash.ts";

const LIST_NAME = ".acdat-patch.json";

interface Written {
  checksum: string;
  /** The records that were changed without a new iteration, and that the next one has to send. */
  unstamped?: number[];
  /** The new patch level, if it got one. */
  iteration?: number;
}

/** What a patch said of a file, if one wrote it and it has not changed since. */
function listed(path: string, isOfUse = (_: Written): boolean => true): Written | undefined {
  let written: Written | undefined;
  try {
    const list = new TextDecoder().decode(readFile(joinPath(parentOf(path), LIST_NAME)));
    written = JSON.parse(list)[nameOf(path)];
  } catch {
    // Without a list that can be read, no file is taken for a patch's.
  }
  return written && isOfUse(written) && written.checksum === checksumOfFile(path)
    ? written
    : undefined;
}

export function unstampedIn(path: string): number[] {
  return listed(path, ({ unstamped }) => Array.isArray(unstamped))?.unstamped ?? [];
}

/** The dats of one patch, which appear together. */
export class PatchFolder implements Disposable {
  readonly #folder: string;
  readonly #files = new FileSet();
  readonly #written: Record<string, Written> = {};
  readonly #replaced = new Map<string, Written>();

  /**
   * Throws if writing `names` would replace one of `inputs`, or without `force` any file that an
   * earlier patch did not write.
   */
  constructor(folder: string, names: string[], inputs: string[], force: boolean) {
    this.#folder = folder = absolutePath(folder);
    const wanted = names.map((name) => name.toLowerCase());
    for (const name of exists(folder) ? listFolder(folder) : []) {
      const file = joinPath(folder, name), isInTheWay = wanted.includes(name.toLowerCase());
      const refuse = (reason: string): DatError => new DatError("invalid", reason, { file });
      if (!/\.dat$/i.test(name) || !exists(file)) continue;
      if (inputs.some((input) => isSameFile(input, file))) {
        if (isInTheWay) throw refuse("this is one of the dats being read; write to another folder");
        continue;
      }
      if (isInTheWay && isFolder(file)) throw refuse("it is a folder");
      // What an earlier patch wrote goes in any case, or the set would be half old.
      const earlier = listed(file);
      if (earlier) this.#replaced.set(name, earlier);
      if (isInTheWay && force || earlier) this.#files.remove(file);
      else if (isInTheWay) {
        throw refuse(
          "no patch wrote this dat, or it has changed since; write to another folder, or use --force",
        );
      }
    }
  }

  /** Starts a file, which has to be given to {@link finish} when it is complete. */
  start(name: string): AtomicFile {
    return this.#files.add(joinPath(this.#folder, name));
  }

  finish(file: AtomicFile, facts: Omit<Written, "checksum"> = {}): void {
    this.#written[nameOf(file.path)] = { checksum: checksumOfFile(file.draftPath), ...facts };
  }

  /** Only the user knows whether the dats that are replaced were a release, or a trial. */
  warnOfReusedLevels(warn: Warn): void {
    for (const [name, { checksum, iteration }] of Object.entries(this.#written)) {
      const earlier = this.#replaced.get(name);
      if (!iteration || !(earlier?.iteration! >= iteration) || earlier!.checksum === checksum) {
        continue;
      }
      const reason =
        `the dat that it replaces had iteration ${earlier!.iteration}, so clients that ` +
        "have that one are sent nothing; for a new release, patch the last release's dats";
      warn(new DatError("invalid", reason, { file: joinPath(this.#folder, name) }));
    }
  }

  commit(): void {
    this.start(LIST_NAME).write(new TextEncoder().encode(`${JSON.stringify(this.#written)}\n`), 0);
    this.#files.commit();
  }

  [Symbol.dispose](): void {
    this.#files[Symbol.dispose]();
  }
}
