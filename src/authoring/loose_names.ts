// What the name of a file in a mod says of it.

import { DAT_KINDS, type Dats } from "../dat/dats.ts";
import { recordsNamedBy } from "../dat/stored_records.ts";
import type { DatKind } from "../records/record_type.ts";
import type { FormatName } from "../texture/encode_image.ts";
import { FORMAT_NAMES } from "./images.ts";

export interface Label {
  id?: number;
  dat?: DatKind;
  format?: FormatName;
}

/** Editors' own files and backups, which lie beside a record under its name. */
const WORKING_FILE =
  /(~|\.(psd|xcf|kra|pdn|afphoto|ase|aseprite|blend\d*|mtl|aup3|txt|md|bak|old|orig|tmp|part|swp))$/i;

export function isWorkingFile(name: string): boolean {
  return WORKING_FILE.test(name);
}

function idIn(dats: Dats, name: string): number | undefined {
  const [, prefixed, bare, rest] = /^(?:0x([0-9a-f]{1,8})|([0-9a-f]{8,10}))(?![0-9a-z])(.?)/
    .exec(name) ?? [];
  if (prefixed || !bare) return prefixed ? parseInt(prefixed, 16) : undefined;
  const [named] = recordsNamedBy(dats, bare);
  // Digits that name no record, and that words follow, are likelier a date than a new id.
  const mayBeNew = bare.length === 8 && (/[a-f]/.test(bare) || rest === ".");
  return named?.id ?? (mayBeNew ? parseInt(bare, 16) : undefined);
}

/** `0x0600202E.png`, `0600202e stone.png` and `0x0600202E.portal.DXT1.png` all have a label. */
export function labelOf(dats: Dats, name: string): Label {
  name = name.toLowerCase();
  const has = (word: string): boolean => name.includes(`.${word.toLowerCase()}.`);
  return { id: idIn(dats, name), dat: DAT_KINDS.find(has), format: FORMAT_NAMES.find(has) };
}
