import { DatError } from "../base/errors.ts";
import { pre2005Error } from "../dat/header.ts";
import { DAT_FILE_NAMES, pickDatNames } from "../dat/open.ts";
import type { PickedFile } from "./local_files.ts";
import type { NamedOrigin } from "./session.ts";

const { portal, cell, highres } = DAT_FILE_NAMES;

const isNamed = ({ name }: File, wanted: string): boolean =>
  name.toLowerCase() === wanted.toLowerCase();

const languageOf = ({ name }: File): string | undefined =>
  /^client_local_([a-z]+)\.dat$/i.exec(name)?.[1];

export const isDat = (file: File): boolean =>
  [portal, cell, highres].some((name) => isNamed(file, name)) || languageOf(file) !== undefined;

/** The folder with a portal dat that lies least deep, so that a backup below it does not count. */
function folderOfDats(picked: PickedFile[]): string {
  const depthOf = (folder: string): number => folder ? folder.split("/").length : 0;
  const holders = picked.filter(({ file }) => isNamed(file, portal));
  const folders = [...new Set((holders.length > 0 ? holders : picked).map(({ folder }) => folder))]
    .sort((a, b) => depthOf(a) - depthOf(b));
  if (holders.length > 0 && folders.length > 1 && depthOf(folders[0]) === depthOf(folders[1])) {
    throw new DatError("invalid", `Both ${folders[0]} and ${folders[1]} hold dats. Choose one.`);
  }
  return folders[0];
}

/** The dats that the visitor has picked so far, in one go or in several. */
export class Picks {
  #folder = "";
  #files: File[] = [];

  get names(): string[] {
    return this.#files.map(({ name }) => name);
  }

  get needed(): string[] {
    return [portal, cell].filter((name) => !this.#files.some((file) => isNamed(file, name)));
  }

  get languages(): string[] {
    return this.#files.flatMap((file) => languageOf(file) ?? []).sort();
  }

  /** A file replaces one of its name. A folder with a portal dat is another install, and replaces all. */
  add(picked: PickedFile[]): void {
    const dats = picked.filter(({ file }) => isDat(file));
    if (dats.length === 0) {
      const old = picked.find(({ file }) => isNamed(file, "portal.dat"));
      if (old) throw pre2005Error(old.file.name);
      throw new DatError("missing", `That holds none of the game's dats, such as ${portal}.`);
    }
    const folder = folderOfDats(dats);
    const added = dats.filter((each) => each.folder === folder).map(({ file }) => file);
    if (folder && added.some((file) => isNamed(file, portal))) {
      [this.#folder, this.#files] = [folder, []];
    }
    this.#files = this.#files.filter(({ name }) => !added.some((file) => isNamed(file, name)))
      .concat(added);
  }

  /** Leaves out the file that an error blames, and gives its name. */
  discardCauseOf(error: unknown): string | undefined {
    const blamed = error instanceof DatError ? error.location.file : undefined;
    if (!this.names.includes(blamed!)) return undefined;
    this.#files = this.#files.filter(({ name }) => name !== blamed);
    return blamed;
  }

  /** Gives nothing while a dat is needed, or a choice among the languages. */
  origin(language?: string): NamedOrigin | undefined {
    if (this.needed.length > 0 || !language && this.languages.length > 1) return undefined;
    const name = this.#folder || "Your files";
    const locations = Object.entries(pickDatNames(name, this.names, { language })).map((
      [kind, name],
    ) => [kind, name && { name, blob: this.#files.find((file) => file.name === name) }]);
    return { name, origin: Object.fromEntries(locations) };
  }
}
