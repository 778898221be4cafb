// Dats from the user's own disk. A `File` is only a handle: nothing is read or sent here.

import { DatError } from "../base/errors.ts";
import type { DatsOrigin } from "../dat/dats.ts";
import { DAT_FILE_NAMES, pickDatNames } from "../dat/open.ts";

/** A file, and the path of its folder within what was picked. */
export interface PickedFile {
  folder: string;
  file: File;
}

export interface NamedOrigin {
  name: string;
  origin: DatsOrigin;
}

/** How far below a dropped folder the dats may lie, as in `Turbine/Asheron's Call`. */
const DEEPEST_FOLDER = 2;

export function pickedFiles(files: Iterable<File>): PickedFile[] {
  return Array.from(files, (file) => (
    { folder: file.webkitRelativePath.split("/").slice(0, -1).join("/"), file }
  ));
}

async function datsIn(entry: FileSystemEntry, folders: string[]): Promise<PickedFile[]> {
  if (entry.isFile) {
    if (folders.length > 0 && !/\.dat$/i.test(entry.name)) return [];
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle)
    );
    return [{ folder: folders.join("/"), file }];
  }
  if (folders.length > DEEPEST_FOLDER) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle)
    );
    if (batch.length === 0) return found;
    for (const child of batch) found.push(...await datsIn(child, [...folders, entry.name]));
  }
}

/** Call it while the drop's event is being handled: afterwards the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const found = Array.from(transfer.items).filter(({ kind }) => kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? datsIn(entry, []) : pickedFiles([item.getAsFile()!]);
  });
  return (await Promise.all(found)).flat();
}

/** The folder with a portal dat that lies least deep, so that a backup below it does not count. */
function folderOfDats(picked: PickedFile[]): string {
  const depthOf = (folder: string): number => folder ? folder.split("/").length : 0;
  const holders = picked.filter(({ file }) => file.name.toLowerCase() === DAT_FILE_NAMES.portal);
  const folders = [...new Set((holders.length > 0 ? holders : picked).map(({ folder }) => folder))]
    .sort((a, b) => depthOf(a) - depthOf(b));
  if (holders.length > 0 && folders.length > 1 && depthOf(folders[0]) === depthOf(folders[1])) {
    throw new DatError("invalid", `Both ${folders[0]} and ${folders[1]} hold dats. Choose one.`);
  }
  return folders[0] ?? "";
}

/** Finds the dats among files, by the same rules as in a folder on the command line. */
export function originOfFiles(picked: PickedFile[]): NamedOrigin {
  const folder = folderOfDats(picked);
  const name = folder || "Your files";
  const files = new Map(
    picked.filter((each) => each.folder === folder).map(({ file }) => [file.name, file]),
  );
  const locations = Object.entries(pickDatNames(name, [...files.keys()]))
    .map(([kind, name]) => [kind, name && { name, blob: files.get(name) }]);
  return { name, origin: Object.fromEntries(locations) };
}
