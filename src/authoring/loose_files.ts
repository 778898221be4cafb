import { DatError, locate, tolerate, type Warn } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import { type Dats, noSuchDat } from "../dat/dats.ts";
import type { OverlayChange } from "../dat/overlay.ts";
import { firstDifference } from "../inspect/field_changes.ts";
import { copiesOf } from "../dat/stored_records.ts";
import { checksumOfPieces } from "../platform/hash.ts";
import { watchPaths } from "../platform/watch.ts";
import { Palette, Surface, SurfaceTexture } from "../records/images.ts";
import type { DatKind, RecordType } from "../records/record_type.ts";
import { Region } from "../records/region.ts";
import { imageUsesIn } from "./image_uses.ts";
import {
  kindOf,
  type LooseChange,
  type LooseContext,
  type LooseFile,
  readLooseFile,
} from "./loose_file.ts";
import { filesOf } from "./mod_files.ts";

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

/** The types that decide how a picture is stored. */
const IMAGE_SETTINGS: RecordType[] = [Palette, Surface, SurfaceTexture, Region];

/** One change for each record. Two files that disagree about one are a `DatError`. */
function merged(changes: FiledChange[]): OverlayChange[] {
  const byRecord = new Map<string, FiledChange>();
  for (const change of changes.toSorted((a, b) => Number(!b.isImplied) - Number(!a.isImplied))) {
    const { dat, type, id, bytes, file, isImplied } = change;
    const earlier = byRecord.getOrInsert(`${dat} ${id}`, change);
    if (
      earlier.bytes === bytes || isImplied && !earlier.isImplied && file.mod === earlier.file.mod
    ) continue;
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

/** What a file gave when it was last read. */
interface Reading {
  stamp: string;
  /** Stands for the other files that it depended on. */
  basis: string;
  changes: LooseChange[];
}

/** Reads some mods, and can read them again at the cost of only the files that changed. */
class ModReader {
  readonly #dats: Dats;
  readonly #paths: readonly string[];
  readonly #options: LooseFileOptions;
  #readings = new Map<string, Reading>();

  constructor(dats: Dats, paths: readonly string[], options: LooseFileOptions) {
    this.#dats = dats;
    this.#paths = [paths].flat();
    this.#options = options;
  }

  /** With `onBadFile`, a file that cannot be read goes there, and gives what it gave before. */
  read(onBadFile?: Warn): OverlayChange[] {
    const dats = this.#dats, { dat, warn = () => {} } = this.#options;
    using open = new DisposableStack();
    const files = Object.groupBy(this.#paths.flatMap((path) => [...filesOf(path, open)]), kindOf);
    const readings = new Map<string, Reading>(), skipped: string[] = [];
    const read = (file: LooseFile, context: LooseContext, basis: string): FiledChange[] => {
      const last = this.#readings.get(file.path), { stamp } = file;
      const isCurrent = last?.stamp === stamp &&
        (last.basis === basis || last.changes.length === 0);
      const anew = (): LooseChange[] => {
        const changes = readLooseFile(context, file),
          homeless = changes?.find(({ dat }) => !dats.file(dat));
        if (homeless) throw locate(noSuchDat(homeless.dat), { file: file.path, id: homeless.id });
        if (!changes) skipped.push(file.path);
        return changes ?? [];
      };
      const changes = isCurrent
        ? last.changes
        : onBadFile
        ? tolerate(onBadFile, anew) ?? last?.changes ?? []
        : anew();
      readings.set(file.path, { stamp, basis, changes });
      return changes.map((change) => ({ ...change, file }));
    };

    const context: LooseContext = { dats, uses: imageUsesIn(dats), dat, warn };
    const records = (files.record ?? []).flatMap((file) => read(file, context, ""));

    // How a picture is stored depends on the records that use it, which may be the mod's own.
    const changed = open.use(dats.fork()),
      settings = records.filter(({ type }) => IMAGE_SETTINGS.includes(type));
    changed.apply(merged(records));
    const recolored = settings.some(({ type }) => type === Palette) ? changed : undefined;
    const forPictures = { ...context, recolored, uses: imageUsesIn(changed) };
    const basis = checksumOfPieces(settings.flatMap(({ bytes }) => bytes ?? []));
    const pictures = (files.picture ?? []).flatMap((file) => read(file, forPictures, basis));

    // A model is compared with the dats as they were, and takes ids that no other file has.
    const grown = open.use(dats.fork()), taken: number[] = [];
    const take = (changes: FiledChange[]): FiledChange[] => {
      const added = changes.filter(({ type, id }) => copiesOf(dats, type, id).length === 0);
      grown.apply(merged(added));
      for (const { id } of added) taken.push(id);
      return changes;
    };
    if (files.model) take([...records, ...pictures]);
    const models = (files.model ?? []).flatMap((file) => {
      return take(
        read(
          file,
          { ...context, dats: grown },
          checksumOfPieces([new Uint8Array(Uint32Array.from(taken).buffer)]),
        ),
      );
    });

    this.#readings = readings;
    if (skipped.length > 0) warn(skippedWarning(skipped));
    return merged([...records, ...pictures, ...models]);
  }
}

/**
 * Opens `dats` anew with loose files laid over them, and writes nothing. `paths` are files, folders
 * and zips of JSON, JSON Lines, PNG, JPEG, WAV, GLB and raw records (`.bin`), named as
 * `extractRecords` names them. A file that says what the dats already hold changes nothing.
 */
export function overlayFiles(
  dats: Dats,
  paths: readonly string[],
  options: LooseFileOptions = {},
): Dats {
  const changes = new ModReader(dats, paths, options).read(), changed = dats.fork();
  changed.apply(changes);
  return changed;
}

/**
 * Lays loose files over `dats` themselves, and again whenever one is saved, until the result is
 * disposed of. From then on a file that is half written or bad goes to `warn`, and changes nothing.
 */
export function watchFiles(
  dats: Dats,
  paths: readonly string[],
  options: LooseFileOptions = {},
): Disposable {
  using held = new DisposableStack();
  const original = held.use(dats.fork()), reader = new ModReader(original, paths, options);
  const { warn = () => {} } = options;
  let laid = new Map<string, OverlayChange>();
  function lay(changes: OverlayChange[]): void {
    const [before, now] = [
      laid,
      new Map(changes.map((change) => [`${change.dat} ${change.id}`, change])),
    ];
    const isNew = ([key, { record }]: [string, OverlayChange]): boolean => {
      const old = before.get(key)?.record;
      return old && record
        ? old.bytes !== record.bytes && firstDifference(old.bytes, record.bytes) >= 0
        : old !== record;
    };
    const gone = [...before].filter(([key]) => !now.has(key))
      .map(([, { dat, id }]) => ({ dat, id, record: original.origin.overlay?.[dat]?.get(id) }));
    dats.apply([...gone, ...[...now].filter(isNew).map(([, change]) => change)]);
    laid = now;
  }
  held.use(watchPaths([paths].flat(), () => tolerate(warn, () => lay(reader.read(warn)))));
  lay(reader.read());
  return held.move();
}
