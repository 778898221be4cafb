import { DatError } from "../base/errors.ts";
import { differsFrom, FileSet } from "../platform/atomic_files.ts";
import { exists, joinPath, nameOf, readFile, relativePath } from "../platform/files.ts";
import { checksumOfFile, checksumOfPieces } from "../platform/hash.ts";
import type { LooseForm } from "./loose_forms.ts";

/** The checksum of each file that was saved into a folder, by which an edit is noticed. */
const LIST_NAME = ".acdat-saved.json";

/** Goes before the checksum of a file in which steps have added up, so that nothing else has it all. */
const STEPS = "steps ";

/** Hidden, so that its files are no part of the mod. */
const SET_ASIDE_FOLDER = ".replaced";

/**
 * A mod's folder, whose files change together, and never over an edit. `isBuiltOn` says that the new
 * state of a record was made from what the folder has.
 */
export class ModFolder implements Disposable {
  readonly #folder: string;
  readonly #force: boolean;
  readonly #files = new FileSet();
  readonly #saved: Record<string, string> = {};
  readonly #writes = new Map<string, Uint8Array>();

  constructor(folder: string, force: boolean) {
    this.#folder = folder;
    this.#force = force;
    try {
      Object.assign(
        this.#saved,
        JSON.parse(new TextDecoder().decode(readFile(joinPath(folder, LIST_NAME)))),
      );
    } catch {
      // Without a list that can be read, every file is taken for the user's.
    }
  }

  /** `isIdle` says that the file there now changes nothing, as one that was extracted but not edited. */
  write({ name, bytes }: LooseForm, isBuiltOn: boolean, isIdle: boolean): void {
    const path = joinPath(this.#folder, name);
    if (differsFrom(path, bytes) && !isIdle) this.#check(path, isBuiltOn);
    this.#saved[name] = (isBuiltOn ? STEPS : "") + checksumOfPieces([bytes]);
    this.#writes.set(path, bytes);
  }

  /** A file of the user's may be the source of a model or a picture, so it is only set aside. */
  remove(path: string, isBuiltOn: boolean): void {
    if (!this.#check(path, isBuiltOn)) this.#writes.set(this.#asideOf(path), readFile(path));
    delete this.#saved[relativePath(this.#folder, path)];
    this.#files.remove(path);
  }

  commit(): void {
    const list = new TextEncoder().encode(`${JSON.stringify(this.#saved, null, 1)}\n`);
    this.#writes.set(joinPath(this.#folder, LIST_NAME), list);
    for (const [path, bytes] of this.#writes) this.#files.addWhole(path, bytes);
    this.#files.commit();
  }

  [Symbol.dispose](): void {
    this.#files[Symbol.dispose]();
  }

  #asideOf(path: string): string {
    for (let number = 1;; number++) {
      const aside = joinPath(this.#folder, `${SET_ASIDE_FOLDER}/${number}/${nameOf(path)}`);
      if (!exists(aside) && !this.#writes.has(aside)) return aside;
    }
  }

  /** Whether a file can go with nothing lost. If not, it throws unless it is forced. */
  #check(file: string, isBuiltOn: boolean): boolean {
    const saved = this.#saved[relativePath(this.#folder, file)], checksum = checksumOfFile(file);
    const hasSteps = saved === STEPS + checksum;
    if (saved === checksum || hasSteps && isBuiltOn) return true;
    if (this.#force) return false;
    const reason = hasSteps
      ? "it holds earlier changes that these dats lack, so nothing is saved; " +
        "lay the mod over the dats first, or use --force"
      : "it was edited, or acdat did not write it, so nothing is saved; --force replaces it" +
        (isBuiltOn ? " with what it says and this change" : "");
    throw new DatError("invalid", reason, { file });
  }
}
