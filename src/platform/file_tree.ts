import { DatError } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import { onFile } from "./files.ts";

/** Which files of a tree to list. Paths are within the tree, with `/` between folders. */
export interface TreeFilter {
  /** Whether to list a file, or to enter a folder. */
  wants(path: string, isFolder: boolean): boolean;
  /** The most files and folders to look at. */
  limit: number;
}

/** Deeper than this, a path is too long for most systems. */
const MAX_DEPTH = 256;

/** Sorts as Windows does, on which most files are made: a folder at a time, in any letter case. */
export function inPathOrder<Item>(items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  const keyOf = (path: string): string => path.toLowerCase().replaceAll("/", "\0");
  const compare = (a: string, b: string): number => a < b ? -1 : a > b ? 1 : 0;
  return items.map((item) => ({ item, key: keyOf(pathOf(item)) }))
    .sort((a, b) => compare(a.key, b.key) || compare(pathOf(a.item), pathOf(b.item)))
    .map(({ item }) => item);
}

/** The files below a folder, in path order. It follows links, but enters no folder twice. */
export function listTree(root: string, { wants, limit }: TreeFilter): string[] {
  const files: string[] = [], entered = new Set<string>();
  const past = (limit: string): DatError =>
    new DatError("limit", `it is past the limit of ${limit}`, { file: root });
  let seen = 0;
  function enter(folder: string, depth: number): void {
    const path = `${root}/${folder}`, real = onFile(path, () => Deno.realPathSync(path));
    if (entered.size === entered.add(real).size) return;
    const entries = onFile(path, () => [...Deno.readDirSync(path)]);
    if ((seen += entries.length) > limit) throw past(formatCount(limit, "file"));
    if (depth > MAX_DEPTH) throw past(`${MAX_DEPTH} folders within folders`);
    for (const entry of inPathOrder(entries, ({ name }) => name)) {
      const name = folder + entry.name;
      const { isDirectory, isFile } = entry.isSymlink ? targetOf(path + entry.name) : entry;
      if (!(isDirectory || isFile) || !wants(name, isDirectory)) continue;
      if (isDirectory) enter(`${name}/`, depth + 1);
      else files.push(name);
    }
  }
  enter("", 0);
  return files;
}

/** A broken link counts as a file, so that reading it names the fault. */
function targetOf(link: string): { isDirectory: boolean; isFile: boolean } {
  try {
    return Deno.statSync(link);
  } catch {
    return { isDirectory: false, isFile: true };
  }
}
