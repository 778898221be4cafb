import { DatError } from "../base/errors.ts";
import { isFolder, listFolder, nameOf, parentOf } from "../platform/files.ts";
import type { DatKind } from "../records/record_type.ts";
import { Dats, type DatsOrigin } from "./dats.ts";
import { pre2005Error } from "./header.ts";

/** Options of {@link openDats}. */
export interface OpenOptions {
  /** `false` leaves the highres dat closed, so that every texture is the portal dat's. */
  highres?: boolean;
  /** Picks `client_local_<language>.dat`. By default it is English, or the only one there. */
  language?: string;
}

/** The names that the game gives its dats. */
export const DAT_FILE_NAMES: Readonly<Record<DatKind, string>> = {
  portal: "client_portal.dat",
  cell: "client_cell_1.dat",
  highres: "client_highres.dat",
  local: "client_local_English.dat",
};

export const LANGUAGE_DAT = /^client_local_([a-z]+)\.dat$/i;

/** The other three, and the two from before June 2005. */
export const ANY_DAT = /^(client_(portal|cell_1|highres)|portal|cell)\.dat$/i;

/** Which of the names in a folder are the dats, whatever their letter case. */
export function pickDatNames(
  folder: string,
  names: readonly string[],
  { highres = true, language }: OpenOptions = {},
): { portal: string; cell: string; highres?: string; local?: string } {
  const only = (matches: string[]): string | undefined => {
    if (matches.length <= 1) return matches[0];
    const reason = `it is unclear which to read: ${matches.join(" or ")}`;
    throw new DatError("invalid", reason, { file: folder });
  };
  const find = (wanted: string): string | undefined =>
    only(names.filter((name) => name.toLowerCase() === wanted.toLowerCase()));
  const required = (wanted: string): string => {
    const name = find(wanted);
    if (name) return name;
    const old = find("portal.dat");
    if (old && !find(DAT_FILE_NAMES.portal)) throw pre2005Error(`${folder}/${old}`);
    throw new DatError("missing", `this folder has no ${wanted}`, { file: folder });
  };
  return {
    portal: required(DAT_FILE_NAMES.portal),
    cell: required(DAT_FILE_NAMES.cell),
    highres: highres ? find(DAT_FILE_NAMES.highres) : undefined,
    local: language ? required(`client_local_${language}.dat`) : find(DAT_FILE_NAMES.local) ??
      only(names.filter((name) => LANGUAGE_DAT.test(name))),
  };
}

/** Where the dats of a folder are. */
export function findDats(path: string, options?: OpenOptions): DatsOrigin {
  const named = isFolder(path) ? undefined : nameOf(path);
  const folder = named ? parentOf(path) : path;
  const language = options?.language ?? LANGUAGE_DAT.exec(named ?? "")?.[1];
  if (named && !ANY_DAT.test(named) && !LANGUAGE_DAT.test(named)) {
    const reason = `give the folder that holds ${DAT_FILE_NAMES.portal}, or one of the game's dats`;
    throw new DatError("invalid", reason, { file: path });
  }
  const names = listFolder(folder);
  const { portal, cell, highres, local } = pickDatNames(folder, names, { ...options, language });
  // Not `joinPath`: loading Node's modules would take longer than all the rest of opening.
  const start = folder.replace(/(?<![\\/])$/, "/");
  return {
    portal: start + portal,
    cell: start + cell,
    highres: highres && start + highres,
    local: local && start + local,
  };
}

/**
 * Opens the dats in a folder, for reading only. The highres and language dats are optional. The
 * path of one of the dats stands for its folder.
 *
 * ```ts
 * import { openDats, Setup } from "@acdat/acdat";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * const setup = dats.get(Setup, 0x02000001);
 * ```
 */
export function openDats(path: string, options?: OpenOptions): Dats {
  return new Dats(findDats(path, options));
}
