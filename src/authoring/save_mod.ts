import { DatError, rethrow, tolerate, type Warn } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import type { RecordFilter, RecordKey } from "../dat/stored_records.ts";
import { ZipPacker } from "../export/zip_piece.ts";
import { ZipWriter } from "../export/zip_writer.ts";
import { changedRecords } from "../inspect/diff.ts";
import { firstDifference } from "../inspect/field_changes.ts";
import { absolutePath, exists, extensionOf, joinPath } from "../platform/files.ts";
import { overlayFiles } from "./loose_files.ts";
import { type LooseForm, looseFormOf } from "./loose_forms.ts";
import { MANIFEST_NAME, manifestOf } from "./manifest.ts";
import { ModFolder } from "./mod_folder.ts";

/** Options of {@link saveMod}. */
export interface SaveOptions extends RecordFilter {
  /** The dats that the mod is for. By default, the same files without the changes that lie over them. */
  original?: Dats;
  /** More files for the mod, such as SQL, by their paths within it. */
  extraFiles?: Record<string, string | Uint8Array>;
  /** Also replaces a zip, and files that were edited or that acdat did not write. */
  force?: boolean;
  /** Told of each record that cannot be read. Without it, that throws. */
  warn?: Warn;
}

function saveZip(path: string, forms: Iterable<LooseForm>): void {
  using zip = new ZipWriter(path);
  const packer = new ZipPacker();
  for (const { name, bytes } of forms) {
    packer.add(name, bytes, extensionOf(name) !== "png");
    zip.add(packer.take());
  }
  zip.commit();
}

function extrasOf({ extraFiles = {} }: SaveOptions): LooseForm[] {
  return Object.entries(extraFiles).map(([name, data]) => ({
    name,
    bytes: typeof data === "string" ? new TextEncoder().encode(data) : data,
  }));
}

/** {@link saveMod} for a folder. `isStep` says that all of it was laid over the dats before they changed. */
export function saveFolder(
  path: string,
  original: Dats,
  dats: Dats,
  options: SaveOptions,
  isStep: boolean,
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
  const textOf = ({ dat, id }: RecordKey): string => `${dat} ${id}`;
  const changed = [...changedRecords(original, dats, warn, options)];
  const isChanged = new Set(changed.map(textOf));
  // A record that was changed back is the original's again, and its file has to go.
  const restored = heldKeys.filter((key) =>
    dats.origin.overlay?.[key.dat]?.has(key.id) && !isChanged.has(textOf(key))
  );
  const keys = [...changed, ...restored].filter((key) => !isHeld(key)), extras = extrasOf(options);
  for (const key of keys) {
    const isRestored = !isChanged.has(textOf(key)), earlier = fileOf(key);
    // A deletion has no file that can be told from its record, so it is undone by a file.
    const form = isRestored && earlier
      ? undefined
      : tolerate(warn, () => looseFormOf(original, dats, key));
    if (!form && !isRestored) continue;
    const basis = dats.origin.overlay?.[key.dat]?.get(key.id)?.basis;
    const isBuiltOn = isStep ||
      Boolean(earlier && basis && absolutePath(basis) === absolutePath(earlier));
    const target = form && joinPath(path, form.name);
    if (earlier && earlier !== target) {
      if (byFile.get(earlier)?.length! > 1) {
        const reason =
          "this record comes from a file that changes others too, which cannot be rewritten; take it out of the mod first";
        throw new DatError("invalid", reason, { file: earlier, type: key.type.name, id: key.id });
      }
      folder.remove(earlier, isBuiltOn);
    }
    if (form) folder.write(form, isBuiltOn, !byFile.has(target) && !byFile.has(undefined));
  }
  for (const form of extras) folder.write(form, isStep, false);
  if (keys.length + extras.length > 0) folder.commit();
  return keys;
}

/**
 * Saves the changes to some dats as loose files, and gives the records that it wrote. A folder gets
 * them on top of what it has, all or none, and a file in it that was edited is never replaced. A `.zip`
 * is a whole mod, with a manifest of the dats that it was made for, and replaces no file unless forced.
 */
export function saveMod(dats: Dats, output: string, options: SaveOptions = {}): RecordKey[] {
  using unchanged = options.original ? undefined : dats.fork({ changes: false });
  const original = options.original ?? unchanged!, { warn = rethrow } = options;
  if (extensionOf(output) !== "zip") return saveFolder(output, original, dats, options, false);
  if (exists(output) && !options.force) {
    throw new DatError("invalid", "it exists already; --force replaces it", { file: output });
  }
  const keys = [...changedRecords(original, dats, warn, options)];
  function* forms(): Generator<LooseForm> {
    yield {
      name: MANIFEST_NAME,
      bytes: manifestOf(original, [...new Set(keys.map(({ dat }) => dat))]),
    };
    for (const key of keys) {
      yield* tolerate(warn, () => [looseFormOf(original, dats, key)]) ?? [];
    }
    yield* extrasOf(options);
  }
  saveZip(output, forms());
  return keys;
}
