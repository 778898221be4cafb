// Turns one file of a mod into the changes that it makes to the dats.

import { DatError, locate, tolerate, type Warn } from "../base/errors.ts";
import { jsonDocuments } from "../base/json_documents.ts";
import { DAT_KINDS, type Dats } from "../dat/dats.ts";
import { ambiguity, copiesOf, keyOf, type RecordKey, Unknown } from "../dat/stored_records.ts";
import { extensionOf, nameOf } from "../platform/files.ts";
import { RenderSurface } from "../records/images.ts";
import { Iteration } from "../records/iteration.ts";
import type { DatKind, RecordType } from "../records/record_type.ts";
import { decodePng, isPng } from "../texture/decode_png.ts";
import { decodeJpeg } from "../texture/jpeg.ts";
import { decodeWithPalette } from "../texture/read_image.ts";
import type { ImageUses } from "./image_uses.ts";
import { type ImageChange, imageChanges, type Picture } from "./images.ts";
import { isWorkingFile, type Label, labelOf } from "./loose_names.ts";
import {
  looksLikeRecord,
  looseBytes,
  looseJson,
  looseMp3,
  type LooseRecord,
  looseWav,
  type Reading,
  requireId,
} from "./loose_record.ts";
import { checkManifest, MANIFEST_NAME } from "./manifest.ts";
import { importFile, MODEL_EXTENSIONS } from "./models/import_model.ts";

export interface LooseFile {
  path: string;
  /** When it was last written, in Unix seconds. */
  date: number;
  /** The folder, zip or file that the user gave. */
  mod: string;
  /** Changes whenever the file does. */
  stamp: string;
  /** Whether the user named it. One that was only found in a folder may be no record at all. */
  isNamed: boolean;
  bytes(): Uint8Array;
  /** The same, where each piece may overwrite the one before. */
  pieces(): Iterable<Uint8Array>;
  /** Reads a file that a model names. */
  readBeside?(name: string): Uint8Array;
}

export interface LooseChange extends RecordKey {
  /** `null` deletes the record. */
  bytes: Uint8Array | null;
  /** It follows from a change to the other image of its pair, and gives way to a file of its own. */
  isImplied?: boolean;
}

export interface LooseContext {
  /** The dats that the files change. */
  dats: Dats;
  /** The same with the mod's own palettes, if it has any. */
  recolored?: Dats;
  uses: ImageUses;
  dat?: DatKind;
  warn: Warn;
}

const JSON_EXTENSIONS = ["json", "jsonl", "ndjson"];
const PICTURE_EXTENSIONS = ["png", "jpg", "jpeg"];
const BINARY_READERS = new Map([
  ["wav", looseWav],
  ["mp3", looseMp3],
  ["bin", looseBytes],
  ["raw", looseBytes],
]);

export function kindOf({ path }: LooseFile): "picture" | "model" | "record" {
  const extension = extensionOf(path);
  return PICTURE_EXTENSIONS.includes(extension)
    ? "picture"
    : MODEL_EXTENSIONS.includes(extension)
    ? "model"
    : "record";
}

/** Finds the type. Where an id fits several, as most fit an EnvCell, the content decides. */
function identify(dats: Dats, loose: LooseRecord): [RecordType, Reading] {
  const { id, dat, type: named } = loose;
  const keys = (dat ? [dat] : DAT_KINDS).map((dat) => keyOf(dat, id))
    .filter(({ type }) => named ? type === named : dat || type !== Unknown);
  if (keys.length === 0 && named) {
    const reason = `that is not the id of a ${named.name}${dat ? ` in the ${dat} dat` : ""}`;
    throw new DatError("invalid", reason);
  }
  const isStored = (type: RecordType): boolean => copiesOf(dats, type, id).length > 0;
  const types = new Set(keys.map(({ type }) => type));
  if (types.size === 0 || (!named && !dat && isStored(Unknown))) types.add(Unknown);
  const faults: DatError[] = [];
  for (const type of [...types].sort((a, b) => Number(isStored(b)) - Number(isStored(a)))) {
    const keep: Warn = (fault) => faults.push(locate(fault, { type: type.name }) as DatError);
    const reading = tolerate(keep, () => loose.readAs(type));
    if (reading) return [type, reading];
  }
  throw faults[0];
}

/** Where a record goes: where it is, or else the first dat of its type, but never highres. */
function homeOf(dats: Dats, type: RecordType, { id, dat }: LooseRecord): RecordKey {
  if (dat) return { dat, type, id };
  const copies = copiesOf(dats, type, id);
  if (type === RenderSurface) return copies[0] ?? keyOf("portal", id);
  if (type.dats.length === 1) return keyOf(type.dats[0], id);
  if (copies.length === 1 && type !== Iteration) return copies[0];
  throw ambiguity(type.dats.map((dat) => ({ dat, type, id })));
}

function encoded({ dat, image }: ImageChange, index: number): LooseChange {
  const bytes = RenderSurface.encode(image);
  return { dat, type: RenderSurface, id: image.id, bytes, isImplied: index > 0 };
}

function pictureChanges(context: LooseContext, label: Label, file: Uint8Array): LooseChange[] {
  const { dats, recolored, uses, warn } = context, id = requireId(label);
  if (!RenderSurface.owns(id) || label.dat && !RenderSurface.dats.includes(label.dat)) {
    const where = label.dat ? ` in the ${label.dat} dat` : "";
    throw new DatError("invalid", `that is not the id of a RenderSurface${where}`);
  }
  const isJpeg = !isPng(file) && file[0] === 0xFF && file[1] === 0xD8;
  const picture: Picture = isJpeg ? { ...decodeJpeg(file), jpeg: file } : decodePng(file);
  const changesTo = (dats: Dats, warn: Warn): LooseChange[] =>
    imageChanges(dats, uses, id, picture, { ...label, warn }).map(encoded);
  // The picture may have been extracted before the mod changed its palette, or after.
  const [after, before] = recolored
    ? [recolored, dats].map((dats) => tolerate(() => {}, () => changesTo(dats, () => {})))
    : [];
  return before?.length === 0 ? [] : changesTo(after ? recolored! : dats, warn);
}

function modelChanges({ dats, warn }: LooseContext, label: Label, file: LooseFile): LooseChange[] {
  using draft = dats.fork();
  const changes: LooseChange[] = [], losses: DatError[] = [];
  draft.onChange((made) =>
    changes.push(
      ...made.map(({ dat, id, record }) => ({ ...keyOf(dat, id), bytes: record!.bytes })),
    )
  );
  importFile(draft, file, { replace: requireId(label), warn: (loss) => losses.push(loss) });
  if (changes.length > 0) losses.forEach((loss) => warn(loss));
  return changes;
}

/** What an image that is given as a record implies for the rest of its pair. */
function impliedBy({ dats, uses, warn }: LooseContext, bytes: Uint8Array): LooseChange[] {
  const image = RenderSurface.decode(bytes);
  if (copiesOf(dats, RenderSurface, image.id).length + uses(image.id).partners.length < 2) {
    return [];
  }
  return tolerate(warn, () => {
    const picture = decodeWithPalette(dats, image, {});
    return imageChanges(dats, uses, image.id, picture, {}).map(encoded).slice(1);
  }) ?? [];
}

function recordChanges(context: LooseContext, loose: LooseRecord): LooseChange[] {
  const { dats, warn } = context, { id, dat } = loose;
  try {
    const [type, reading] = identify(dats, loose);
    const copies = copiesOf(dats, type, id).filter((copy) => !dat || copy.dat === dat);
    const compared = type === RenderSurface ? copies.slice(0, 1) : copies;
    // A stored record that cannot be read equals nothing, and is simply replaced.
    if (compared.some((copy) => tolerate(() => {}, () => reading.equals(copy)))) return [];
    const key = homeOf(dats, type, loose);
    const bytes = reading.encode(copies.find((copy) => copy.dat === key.dat));
    if (bytes) {
      return [
        { ...key, bytes },
        ...type === RenderSurface && !dat ? impliedBy(context, bytes) : [],
      ];
    }
    if (copies.length === 0) warn(new DatError("missing", "no such record to delete", { id }));
    return copies.map(({ dat }) => ({ dat, type, id, bytes: null }));
  } catch (error) {
    throw locate(error, { id });
  }
}

function jsonChanges(
  context: LooseContext,
  label: Label,
  file: LooseFile,
): LooseChange[] | undefined {
  const changes: LooseChange[] = [];
  let isRecords = file.isNamed || label.id !== undefined;
  for (const { json, line } of jsonDocuments(file.pieces())) {
    const items = [json].flat();
    if (!(isRecords ||= items.some(looksLikeRecord))) return undefined;
    try {
      for (const item of items) {
        changes.push(...recordChanges(context, looseJson(context.dats, label, item)));
      }
    } catch (error) {
      throw locate(error, line ? { file: `${file.path}:${line}` } : {});
    }
  }
  return changes;
}

/** What a file changes, which may be nothing. It gives `undefined` for one that is plainly no record. */
export function readLooseFile(outer: LooseContext, file: LooseFile): LooseChange[] | undefined {
  const name = nameOf(file.path), extension = extensionOf(name);
  const named = labelOf(outer.dats, name), label = { ...named, dat: named.dat ?? outer.dat };
  const where = { file: file.path, id: label.id };
  const context = {
    ...outer,
    warn: (problem) => outer.warn(locate(problem, where) as DatError),
  } satisfies LooseContext;
  try {
    // SQL is the server's part of a mod.
    if (extension === "sql" && !file.isNamed) return [];
    if (name === MANIFEST_NAME) return checkManifest(context.dats, file.bytes(), context.warn), [];
    if (JSON_EXTENSIONS.includes(extension)) return jsonChanges(context, label, file);
    const isOther = label.id === undefined || isWorkingFile(name);
    if (isOther && !file.isNamed) return undefined;
    if (kindOf(file) === "model") return modelChanges(context, label, file);
    if (kindOf(file) === "picture") return pictureChanges(context, label, file.bytes());
    const read = BINARY_READERS.get(extension);
    if (read) return recordChanges(context, read(context.dats, label, file.bytes()));
    const reason = "this kind of file cannot be read; save it as PNG, JPEG, WAV, GLB or JSON";
    throw new DatError("unsupported", reason);
  } catch (error) {
    throw locate(error, where);
  }
}
