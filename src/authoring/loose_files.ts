import { DatError, locate, type Warn } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import { Dats, noSuchDat } from "../dat/dats.ts";
import type { OverlayChange } from "../dat/overlay.ts";
import { firstDifference } from "../jobs/field_changes.ts";
import {
  isFolder,
  joinPath,
  listFolder,
  modifiedAt,
  readFile,
  readPieces,
} from "../platform/files.ts";
import { Palette } from "../records/images.ts";
import type { DatKind } from "../records/record_type.ts";
import { imageUsesIn } from "./image_uses.ts";
import {
  isPicture,
  type LooseChange,
  type LooseContext,
  type LooseFile,
  readLooseFile,
} from "./loose_file.ts";

/** How to read loose files. */
export interface LooseFileOptions {
  /** The dat that their records go in, unless a file names its own. */
  dat?: DatKind;
  /** Told of files that are skipped, and of what a picture loses in its format. */
  warn?: Warn;
}

/** A change, and the file that it comes from. */
type FiledChange = LooseChange & { file: LooseFile };

const MOST_NAMED = 50;

function* filesAt(path: string, isNamed: boolean = true): Generator<LooseFile> {
  if (!isFolder(path)) {
    const date = modifiedAt(path);
    return yield {
      path,
      date,
      isNamed,
      bytes: () => readFile(path),
      pieces: () => readPieces(path),
    };
  }
  for (const name of listFolder(path)) {
    if (!name.startsWith(".")) yield* filesAt(joinPath(path, name), false);
  }
}

/** One change for each record. Two files that disagree about one are a `DatError`. */
function merged(changes: FiledChange[]): OverlayChange[] {
  const byRecord = new Map<string, FiledChange>();
  for (const change of changes.toSorted((a, b) => Number(!b.isImplied) - Number(!a.isImplied))) {
    const { dat, type, id, bytes, file, isImplied } = change;
    const earlier = byRecord.getOrInsert(`${dat} ${id}`, change);
    if (earlier.bytes === bytes || isImplied && !earlier.isImplied) continue;
    if (earlier.bytes && bytes && firstDifference(earlier.bytes, bytes) < 0) continue;
    const other = earlier.file === file ? "" : `, here and in ${earlier.file.path}`;
    const reason = `it is changed twice, in different ways${other}`;
    throw new DatError("invalid", reason, { file: file.path, type: type.name, id });
  }
  return Array.from(byRecord.values(), ({ dat, id, bytes, file: { date, path } }) => {
    return { dat, id, record: bytes && { bytes, date, file: path } };
  });
}

function skippedWarning(paths: string[]): DatError {
  const rest = paths.length > MOST_NAMED
    ? ` and ${formatCount(paths.length - MOST_NAMED)} more`
    : "";
  const reason = `skipped ${paths.slice(0, MOST_NAMED).join(", ")}${rest}: a record's file ` +
    "is JSON that holds its id, or has a name like 0x0600202E.png";
  return new DatError("unsupported", reason);
}

/** The changes that files, and folders of them, make to `dats`. */
export function readLooseFiles(
  dats: Dats,
  paths: readonly string[],
  { dat, warn = () => {} }: LooseFileOptions,
): OverlayChange[] {
  const files = [paths].flat().flatMap((path) => [...filesAt(path)]), skipped: string[] = [];
  function read(files: LooseFile[], context: LooseContext): FiledChange[] {
    return files.flatMap((file) => {
      const changes = readLooseFile(context, file);
      if (!changes) skipped.push(file.path);
      const homeless = changes?.find(({ dat }) => !dats.file(dat));
      if (homeless) throw locate(noSuchDat(homeless.dat), { file: file.path, id: homeless.id });
      return changes?.map((change) => ({ ...change, file })) ?? [];
    });
  }
  // How a picture is stored depends on the records that use it, which may be the mod's own.
  const { pictures = [], others = [] } = Object.groupBy(
    files,
    (file) => isPicture(file) ? "pictures" : "others",
  );
  const records = read(others, { dats, uses: imageUsesIn(dats), dat, warn });
  using changed = new Dats(dats.origin);
  changed.apply(merged(records));
  const recolored = records.some(({ type }) => type === Palette) ? changed : undefined;
  const images = read(pictures, { dats, recolored, uses: imageUsesIn(changed), dat, warn });
  if (skipped.length > 0) warn(skippedWarning(skipped));
  return merged([...records, ...images]);
}

/**
 * Opens `dats` anew with loose files laid over them, and writes nothing. `paths` are files and
 * folders of JSON, JSON Lines, PNG, JPEG, WAV and raw records (`.bin`), named as `extractRecords`
 * names them. A file that says what the dats already hold changes nothing.
 */
export function overlayFiles(
  dats: Dats,
  paths: readonly string[],
  options: LooseFileOptions = {},
): Dats {
  const changes = readLooseFiles(dats, paths, options), changed = new Dats(dats.origin);
  changed.apply(changes);
  return changed;
}
