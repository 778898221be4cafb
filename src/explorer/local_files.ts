// Files from the user's own disk. A `File` is only a handle: nothing is read or sent here.

import { isContentFile, isIgnored } from "../content/reading/files.ts";
import { button, element, span } from "./dom.ts";

/** A file, and the path of its folder within what was picked. */
export interface PickedFile {
  folder: string;
  file: File;
}

function pickedFiles(files: Iterable<File>): PickedFile[] {
  return Array.from(files, (file) => (
    { folder: file.webkitRelativePath.split("/").slice(0, -1).join("/"), file }
  ));
}

async function filesIn(entry: FileSystemEntry, folders: string[]): Promise<PickedFile[]> {
  const isBelow = folders.length > 0;
  if (isBelow && isIgnored([...folders.slice(1), entry.name].join("/"))) return [];
  if (entry.isFile) {
    if (isBelow && !/\.dat$/i.test(entry.name) && !isContentFile(entry.name)) return [];
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle)
    );
    return [{ folder: folders.join("/"), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle)
    );
    if (batch.length === 0) return found.flat();
    const inner = [...folders, entry.name];
    found.push(...await Promise.all(batch.map((child) => filesIn(child, inner))));
  }
}

/** Call it while the drop's event is being handled: afterwards the browser empties `transfer`. */
async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const found = Array.from(transfer.items).filter(({ kind }) => kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry, []) : pickedFiles([item.getAsFile()!]);
  });
  return (await Promise.all(found)).flat();
}

export type TakeFiles = (files: PickedFile[] | Promise<PickedFile[]>) => void;

/** Makes `place` take dropped files. It has the class `dragged-over` while they are above it. */
export function takeDrops(place: HTMLElement, take: TakeFiles): void {
  place.ondragover = place.ondragleave = place.ondrop = (event) => {
    if (!event.dataTransfer!.types.includes("Files")) return;
    event.preventDefault();
    place.classList.toggle("dragged-over", event.type === "dragover");
    if (event.type === "drop") take(droppedFiles(event.dataTransfer!));
  };
}

/** A button that opens the browser's dialog for a folder, or for files with these endings. */
export function fileButton(
  name: string,
  accept: "folder" | string,
  take: TakeFiles,
  className = "",
): HTMLElement {
  const kind = accept === "folder" ? { webkitdirectory: true } : { multiple: true, accept };
  const input = element("input", "", { type: "file", hidden: true, ...kind });
  input.onchange = () => {
    take(pickedFiles(input.files!));
    input.value = ""; // So that the same choice can be made again, once its fault is mended.
  };
  return span("", button(name, () => input.click(), className), input);
}
