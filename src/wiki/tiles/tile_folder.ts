// A map's folder. A tile depends on nothing but the dats, so one that is there is never drawn again.

import { DatError, ignore, locate, tolerate } from "../../base/errors.ts";
import { jsonDocuments } from "../../base/json_documents.ts";
import { listOf, objectOf, refuse, wholeUpTo } from "../../base/json_fields.ts";
import type { Area } from "../../export/land_grid.ts";
import { removeFile, writeFile } from "../../platform/atomic_files.ts";
import {
  exists,
  isFolder,
  joinPath,
  listFolder,
  openFile,
  readFile,
  readPieces,
} from "../../platform/files.ts";
import { sha256Hex } from "../../platform/hash.ts";
import { DEEPEST_ZOOM, GRID_BLOCKS, type Tile } from "./tile_grid.ts";

/** An area whose tiles are all there, down to a level. */
export interface DrawnArea extends Area {
  zoom: number;
}

interface Manifest {
  /** A hash of the dats, of their overlay and of how tiles are drawn. */
  source: string;
  areas: DrawnArea[];
  /** The hashes of what acdat has written as files of the page. Anything else is an edit. */
  written: string[];
}

const MANIFEST = "tiles.json";

const text = (given: unknown, path: string): string =>
  typeof given === "string" ? given : refuse(given, path, "text");
const block = wholeUpTo(GRID_BLOCKS);

const readManifest = objectOf<Manifest>({
  source: text,
  areas: listOf(objectOf<DrawnArea>({
    ...{ west: block, south: block, east: block, north: block },
    zoom: wholeUpTo(DEEPEST_ZOOM),
  })),
  written: listOf(text),
});

/** How every PNG ends. A power cut can leave a file that has its name and not its bytes. */
const PNG_END = [0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82];

const covers = (a: DrawnArea, b: DrawnArea): boolean =>
  a.zoom >= b.zoom && a.west <= b.west && a.south <= b.south && a.east >= b.east &&
  a.north >= b.north;

function* tileFilesIn(
  folder: string,
  patterns = [/^\d\d?$/, /^\d+$/, /^\d+\.png$/],
): Generator<string> {
  if (patterns.length === 0) return yield folder;
  if (!exists(folder) || !isFolder(folder)) return;
  for (const name of listFolder(folder).filter((name) => patterns[0].test(name))) {
    yield* tileFilesIn(joinPath(folder, name), patterns.slice(1));
  }
}

function manifestAt(path: string): Manifest {
  try {
    return readManifest(jsonDocuments(readPieces(path)).next().value?.json, "");
  } catch (error) {
    throw locate(error, { file: path });
  }
}

export class TileFolder {
  /** The files of the page that were left as they are, since someone has changed them. */
  readonly kept: Set<string> = new Set();
  readonly #path: string;
  readonly #force: boolean;
  readonly #manifest: Manifest;

  /** Refuses a folder whose tiles have another source. With `force`, it deletes those tiles. */
  constructor(path: string, source: string, force: boolean) {
    if (exists(path) && !isFolder(path)) {
      throw new DatError("io", "it is no folder", { file: path });
    }
    this.#path = path;
    this.#force = force;
    const file = joinPath(path, MANIFEST), read = (): Manifest => manifestAt(file);
    const found = !exists(file) ? undefined : force ? tolerate(ignore, read) : read();
    if (found?.source === source) {
      this.#manifest = found;
      return;
    }
    // The old tiles go first, so that no interruption leaves them under the new source's name.
    for (const tile of tileFilesIn(path)) {
      if (force) removeFile(tile);
      else {
        const origin = found
          ? "are of other dats, another overlay or another version of acdat"
          : `have no ${MANIFEST}`;
        const reason =
          `its tiles ${origin}; give another folder, or --force to delete them and start again`;
        throw new DatError("invalid", reason, { file: path });
      }
    }
    this.#manifest = { source, areas: [], written: found?.written ?? [] };
    this.#save();
  }

  get areas(): readonly DrawnArea[] {
    return this.#manifest.areas;
  }

  has(tile: Tile): boolean {
    const path = this.#pathOf(tile), end = new Uint8Array(PNG_END.length);
    if (!exists(path)) return false;
    const file = openFile(path);
    try {
      if (file.size >= end.length) file.read(end, file.size - end.length);
    } finally {
      file.close();
    }
    return end.every((byte, at) => byte === PNG_END[at]);
  }

  write(tile: Tile, png: Uint8Array): void {
    writeFile(this.#pathOf(tile), png, { sync: false });
  }

  addArea(area: DrawnArea): void {
    const { areas } = this.#manifest;
    if (areas.some((other) => covers(other, area))) return;
    this.#manifest.areas = [...areas.filter((other) => !covers(area, other)), area].sort((a, b) =>
      a.zoom - b.zoom
    );
    this.#save();
  }

  /** Writes the files of the page, by their paths in the folder. */
  writePage(files: Record<string, Uint8Array>): void {
    const manifest = this.#manifest, known = new Set(manifest.written);
    const hashes = Object.values(files).map(sha256Hex);
    // Both the old and the new count as ours until all are written, whenever that is interrupted.
    manifest.written = [...new Set([...known, ...hashes])];
    this.#save();
    Object.entries(files).forEach(([name, bytes], index) => {
      const path = joinPath(this.#path, name),
        old = exists(path) ? sha256Hex(readFile(path)) : undefined;
      if (old === hashes[index]) return;
      if (old === undefined || known.has(old) || this.#force) writeFile(path, bytes);
      else this.kept.add(path);
    });
    manifest.written = hashes;
    this.#save();
  }

  #pathOf({ z, x, y }: Tile): string {
    return joinPath(this.#path, `${z}/${x}/${y}.png`);
  }

  #save(): void {
    writeFile(
      joinPath(this.#path, MANIFEST),
      new TextEncoder().encode(`${JSON.stringify(this.#manifest, null, 2)}\n`),
    );
  }
}
