// Dats from the user's own disk. A `File` is only a handle: nothing is read or sent here.

/** A file, and the path of its folder within what was picked. */
export interface PickedFile {
  folder: string;
  file: File;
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
