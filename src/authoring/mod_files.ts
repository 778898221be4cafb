// Lists the files of a mod, which is a folder, a zip or a single file.

import { DatError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import {
  extensionOf,
  factsOf,
  joinPath,
  listFolder,
  openFile,
  readFile,
  readPieces,
} from "../platform/files.ts";
import { listZip } from "../platform/zip_reader.ts";
import type { LooseFile } from "./loose_file.ts";
import { readerBeside } from "./models/import_model.ts";

/** A zip of every retail record has 887,455. */
const MOST_ZIPPED_FILES = 2 ** 20;

/** Hidden files, and the folder that macOS adds to a zip. */
const IGNORED = /(^|\/)(\.(?!\.?\/)|__MACOSX\/)/;

/** A zip is read in place, so no name in it ever becomes a path. It stays open with `open`. */
export function* filesOf(
  mod: string,
  open: DisposableStack,
  path: string = mod,
): Generator<LooseFile> {
  const { isFolder, size, modified } = factsOf(path), isNamed = path === mod;
  const facts = { mod, date: Math.floor(modified / 1000), stamp: `${size} ${modified}` };
  if (isFolder) {
    for (const name of listFolder(path)) {
      if (!IGNORED.test(name)) yield* filesOf(mod, open, joinPath(path, name));
    }
  } else if (isNamed && extensionOf(path) === "zip") {
    const zip = open.adopt(openFile(path), (source) => source.close());
    for (const entry of listZip(zip, { entries: MOST_ZIPPED_FILES, size: LIMITS.modSize })) {
      if (IGNORED.test(entry.name)) continue;
      const bytes = (): Uint8Array => {
        if (entry.size <= LIMITS.zippedFileSize) return entry.read();
        throw new DatError("limit", `it is past the limit of ${LIMITS.zippedFileSize} bytes`);
      };
      const pieces = (): Iterable<Uint8Array> =>
        entry.size <= LIMITS.zippedFileSize ? entry.pieces() : [bytes()];
      yield { ...facts, path: `${path}/${entry.name}`, isNamed: false, bytes, pieces };
    }
  } else {
    yield {
      ...facts,
      path,
      isNamed,
      bytes: () => readFile(path),
      pieces: () => readPieces(path),
      readBeside: readerBeside(path),
    };
  }
}

/** The server's part of some mods, by its paths within them: SQL, and all that is in `content`. */
export function serverFilesOf(mods: readonly string[]): Record<string, Uint8Array> {
  using open = new DisposableStack();
  const files = new Map<string, Uint8Array>();
  for (const { mod, path, isNamed, bytes } of mods.flatMap((mod) => [...filesOf(mod, open)])) {
    // A name from a zip must not lead out of the folder that it is saved in.
    const name = path.slice(mod.length).split(/[\\/:]/).filter((step) => /[^. ]/.test(step)).join(
      "/",
    );
    if (isNamed || !/^content\/|\.sql$/i.test(name)) continue;
    if (files.has(name)) {
      throw new DatError("invalid", "another mod has a file of this name", { file: path });
    }
    files.set(name, bytes());
  }
  return Object.fromEntries(files);
}
