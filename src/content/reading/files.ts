// Which files hold content, in what order, and reading them from any source of bytes.

import { DatError, locate, rethrow, type Warn } from "../../base/errors.ts";
import type { ByteSource } from "../../platform/bytes.ts";
import { inPathOrder } from "../../platform/file_tree.ts";
import { listZip } from "../../platform/zip_reader.ts";
import { Content } from "../content.ts";
import { CONTENT_LIMITS } from "../limits.ts";
import { type CompiledFile, Database } from "./database.ts";
import { compileJson } from "./json_file.ts";
import { pack } from "./pack.ts";
import { compileSql } from "./sql_file.ts";
import { StatementWriter } from "./statements.ts";

/** What reading content takes. */
export interface ContentOptions {
  /** Is told of each statement or file that cannot be read. Without it, the first is thrown. */
  warn?: Warn;
}

const PIECE_SIZE = 1 << 18;

/** A build leaves old copies of everything in `Database/compiled`, and macOS adds `__MACOSX`. */
const IGNORED = /(^|\/)(\.[^/.]|__MACOSX(\/|$)|Database\/compiled(\/|$))/i;

/** Whether to pass over what lies at this path within a folder or a zip. */
export function isIgnored(path: string): boolean {
  return IGNORED.test(path);
}

export function isContentFile(name: string): boolean {
  return /\.(sql|json)$/i.test(name);
}

/** Of the files of a folder or a zip, named by their paths, those that hold content, in order. */
export function contentFilesOf<File extends { name: string }>(files: readonly File[]): File[] {
  const wanted = files.filter(({ name }) => isContentFile(name) && !isIgnored(name));
  return inPathOrder(wanted, ({ name }) => name);
}

let piece: Uint8Array | undefined;

function* piecesOf(source: ByteSource): Generator<Uint8Array> {
  piece ??= new Uint8Array(PIECE_SIZE);
  for (let at = 0; at < source.size; at += PIECE_SIZE) {
    const part = piece.subarray(0, source.size - at);
    source.read(part, at);
    yield part;
  }
}

/** Gives whether it holds content. */
function compileText(name: string, pieces: Iterable<Uint8Array>, out: StatementWriter): boolean {
  try {
    if (/\.json$/i.test(name)) return compileJson(pieces, out);
    compileSql(pieces, out);
  } catch (error) {
    if (!(error instanceof DatError)) throw error;
    out.problem(0, error);
  }
  return true;
}

function compileZip(zip: ByteSource, out: StatementWriter): void {
  const limits = { entries: CONTENT_LIMITS.files, size: CONTENT_LIMITS.zipSize };
  const entries = contentFilesOf(listZip(zip, limits));
  if (entries.length === 0) throw new DatError("invalid", "the zip holds no .sql or .json file");
  for (const entry of entries) {
    out.file(entry.name);
    compileText(entry.name, entry.pieces(), out);
  }
}

/**
 * Compiles SQL, JSON or a zip of them, as its name says. What cannot be read becomes a problem among
 * the statements. Other JSON, such as a quest, is one only if the file `isNamed` by the user.
 */
export function compileFile(
  source: ByteSource,
  out: StatementWriter,
  isNamed: boolean,
): CompiledFile {
  const { name } = source;
  try {
    if (/\.zip$/i.test(name)) compileZip(source, out);
    else if (!isContentFile(name)) {
      throw new DatError("unsupported", "content must be a folder, or a .sql, .json or .zip file");
    } else if (!compileText(name, piecesOf(source), out) && isNamed) {
      throw new DatError("invalid", "this JSON holds neither a weenie nor a landblock");
    }
  } catch (error) {
    out.take();
    throw locate(error, { file: name });
  }
  return { name, ...out.take() };
}

/**
 * Reads content from bytes, where there are no paths, as in a browser. Each file is SQL, JSON or a
 * zip, as its name says. They are applied in order, and each is closed once it has been read.
 */
export function readContent(
  files: Iterable<ByteSource>,
  { warn = rethrow }: ContentOptions = {},
): Content {
  const out = new StatementWriter();
  const compiled = Array.from(files, (source) => {
    try {
      return compileFile(source, out, false);
    } finally {
      source.close();
    }
  });
  return new Content(pack(new Database(compiled, warn)));
}
