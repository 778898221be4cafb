// The content files on a disk, and whether they have changed.

import { DatError, tolerate, type Warn } from "../../base/errors.ts";
import { stateOf } from "../../platform/cache.ts";
import { listTree } from "../../platform/file_tree.ts";
import { exists, isFolder } from "../../platform/files.ts";
import { checksumOfFile } from "../../platform/hash.ts";
import { CONTENT_LIMITS } from "../limits.ts";
import { isContentFile, isIgnored } from "./files.ts";

export interface FileState {
  path: string;
  stamp: string;
  size: number;
  /** Only if it was written so lately that another write could leave the stamp as it is. */
  checksum?: string | undefined;
}

/** Past this many, looking at every file is no slower than matching each against the changes. */
const MAX_CHANGES = 64;

export function fileState(path: string): FileState {
  const { stamp, size, isSettled } = stateOf(path);
  return { path, stamp, size, checksum: isSettled ? undefined : checksumOfFile(path) };
}

export function isUnchanged(before: Omit<FileState, "path" | "size">, now: FileState): boolean {
  if (before.stamp !== now.stamp) return false;
  return !before.checksum ||
    before.checksum === (now.checksum ?? tolerate(() => {}, () => checksumOfFile(now.path)));
}

export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/");
}

function pathsIn(root: string): string[] {
  const names = listTree(root, {
    wants: (path, isFolder) => (isFolder || isContentFile(path)) && !isIgnored(path),
    limit: CONTENT_LIMITS.files,
  });
  return names.map((name) => `${root}/${name}`);
}

/** The files at a path, in the order to apply them. One in a folder that is unreadable goes to `warn`. */
export function listFiles(root: string, warn: Warn): FileState[] {
  if (!isFolder(root)) return [fileState(root)];
  const files = statesOf(pathsIn(root), warn, fileState);
  if (files.length === 0) {
    warn(new DatError("missing", "it holds no .sql or .json file", { file: root }));
  }
  return files;
}

function statesOf(paths: string[], warn: Warn, state: (path: string) => FileState): FileState[] {
  return paths.map((path) => tolerate(warn, () => state(path))).filter((file) =>
    file !== undefined
  );
}

/** The same, given an earlier list and the files and folders that may have changed since. */
export function listChangedFiles(
  root: string,
  before: FileState[],
  changes: string[],
  warn: Warn,
): FileState[] {
  const inside = changes.filter((path) => isWithin(path, root));
  if (inside.length === 0) return before;
  if (inside.length > MAX_CHANGES || inside.includes(root)) return listFiles(root, warn);
  // Editors also write swap files and backups.
  const changed = inside.filter((path) =>
    !isIgnored(path.slice(root.length)) &&
    (exists(path)
      ? isContentFile(path) || isFolder(path)
      : before.some((file) => isWithin(file.path, path)))
  );
  const isChanged = (path: string): boolean => changed.some((other) => isWithin(path, other));
  if (changed.every((path) => exists(path) && before.some((file) => file.path === path))) {
    return before.map((file) => isChanged(file.path) ? fileState(file.path) : file);
  }
  const known = new Map(before.map((file) => [file.path, file]));
  return statesOf(
    pathsIn(root),
    warn,
    (path) => !isChanged(path) && known.get(path) || fileState(path),
  );
}
