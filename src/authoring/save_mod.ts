import { DatError, rethrow, tolerate, type Warn } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import type { RecordFilter, RecordKey } from "../dat/stored_records.ts";
import { ZipPacker } from "../export/zip_piece.ts";
import { ZipWriter } from "../export/zip_writer.ts";
import { changedRecords } from "../inspect/diff.ts";
import { firstDifference } from "../inspect/field_changes.ts";
import { differsFrom, FileSet } from "../platform/atomic_files.ts";
import { exists, extensionOf, joinPath, readFile, relativePath } from "../platform/files.ts";
import { checksumOfFile, checksumOfPieces } from "../platform/hash.ts";
import { overlayFiles } from "./loose_files.ts";
import { type LooseForm, looseFormOf } from "./loose_forms.ts";
import { MANIFEST_NAME, manifestOf } from "./manifest.ts";

/** Options of {@link saveMod}. */
export interface SaveOptions extends RecordFilter {
  /** The dats that the mod is for. By default, the same files without the changes that lie over them. */
  original?: Dats;
  /** More files for the mod, such as SQL, by their paths within it. */
  extraFiles?: Record<string, string>;
  /** Also replaces files that were edited, or that acdat did not write. */
  force?: boolean;
  /** Told of each record that cannot be read. Without it, that throws. */
  warn?: Warn;
}

/** The checksum of each file that was saved into a folder, by which an edit is noticed. */
const LIST_NAME = ".acdat-saved.json";

const encoder = new TextEncoder();

function saveZip(path: string, forms: Iterable<LooseForm>): void {
  using zip = new ZipWriter(path);
  const packer = new ZipPacker();
  for (const { name, bytes } of forms) {
    packer.add(name, bytes, extensionOf(name) !== "png");
    zip.add(packer.take());
  }
  zip.commit();
}

/** A mod's folder, whose files change together, and never over an edit. */
class ModFolder implements Disposable {
  readonly #folder: string;
  readonly #force: boolean;
  readonly #files = new FileSet();
  readonly #saved: Record<string, string> = {};
  readonly #writes: [path: string, bytes: Uint8Array][] = [];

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
  write({ name, bytes }: LooseForm, isIdle: boolean): void {
    const path = joinPath(this.#folder, name);
    if (differsFrom(path, bytes) && !isIdle) this.#checkUnedited(path);
    this.#saved[name] = checksumOfPieces([bytes]);
    this.#writes.push([path, bytes]);
  }

  remove(path: string): void {
    this.#checkUnedited(path);
    delete this.#saved[this.#nameOf(path)];
    this.#files.remove(path);
  }

  commit(): void {
    this.#writes.push([
      joinPath(this.#folder, LIST_NAME),
      encoder.encode(`${JSON.stringify(this.#saved, null, 1)}\n`),
    ]);
    for (const [path, bytes] of this.#writes) this.#files.addWhole(path, bytes);
    this.#files.commit();
  }

  [Symbol.dispose](): void {
    this.#files[Symbol.dispose]();
  }

  #nameOf(path: string): string {
    return relativePath(this.#folder, path);
  }

  #checkUnedited(file: string): void {
    if (this.#force || this.#saved[this.#nameOf(file)] === checksumOfFile(file)) return;
    const reason = "it was edited, or acdat did not write it, so nothing is saved; " +
      "--force replaces it with what it says and this change";
    throw new DatError("invalid", reason, { file });
  }
}

function saveFolder(
  path: string,
  original: Dats,
  dats: Dats,
  extras: LooseForm[],
  options: SaveOptions,
): RecordKey[] {
  const { force = false, warn = rethrow } = options;
  using held = overlayFiles(original, exists(path) ? [path] : []),
    folder = new ModFolder(path, force);
  const fileOf = ({ dat, id }: RecordKey): string | undefined =>
    held.origin.overlay?.[dat]?.get(id)?.file;
  const heldKeys = [...changedRecords(original, held, rethrow)],
    byFile = Map.groupBy(heldKeys, fileOf);
  const isHeld = ({ dat, id }: RecordKey): boolean => {
    const [a, b] = [held, dats].map((dats) => dats.file(dat)).map((file) =>
      file?.entry(id) && file.read(file.entry(id)!)
    );
    return a && b ? firstDifference(a, b) < 0 : a === b;
  };
  // A record that was changed back is the original's again, and its file has to go.
  const restored = heldKeys.filter(({ dat, id }) => dats.origin.overlay?.[dat]?.has(id));
  const wanted = [...changedRecords(original, dats, warn, options), ...restored];
  const keys = [...new Map(wanted.map((key) => [`${key.dat} ${key.id}`, key])).values()].filter((
    key,
  ) => !isHeld(key));
  for (const key of keys) {
    const form = tolerate(warn, () => looseFormOf(original, dats, key)),
      earlier = fileOf(key);
    if (!form) continue;
    const target = joinPath(path, form.name);
    if (earlier && earlier !== target) {
      if (byFile.get(earlier)?.length! > 1) {
        const reason =
          "this record comes from a file that changes others too, which cannot be rewritten; take it out of the mod first";
        throw new DatError("invalid", reason, { file: earlier, type: key.type.name, id: key.id });
      }
      folder.remove(earlier);
    }
    folder.write(form, !byFile.has(target) && !byFile.has(undefined));
  }
  for (const form of extras) folder.write(form, false);
  if (keys.length + extras.length > 0) folder.commit();
  return keys;
}

/**
 * Saves the changes to some dats as loose files, and gives the records that it wrote. A folder gets
 * them on top of what it has, all or none, and a file in it that was edited is never replaced. A `.zip`
 * is a whole mod, with a manifest of the dats that it was made for.
 */
export function saveMod(dats: Dats, output: string, options: SaveOptions = {}): RecordKey[] {
  using unchanged = options.original ? undefined : dats.fork({ changes: false });
  const original = options.original ?? unchanged!, { warn = rethrow } = options;
  const extras = Object.entries(options.extraFiles ?? {}).map(([name, text]) => ({
    name,
    bytes: encoder.encode(text),
  }));
  if (extensionOf(output) !== "zip") return saveFolder(output, original, dats, extras, options);
  const keys = [...changedRecords(original, dats, warn, options)];
  function* forms(): Generator<LooseForm> {
    yield {
      name: MANIFEST_NAME,
      bytes: manifestOf(original, [...new Set(keys.map(({ dat }) => dat))]),
    };
    for (const key of keys) {
      yield* tolerate(warn, () => [looseFormOf(original, dats, key)]) ?? [];
    }
    yield* extras;
  }
  saveZip(output, forms());
  return keys;
}
