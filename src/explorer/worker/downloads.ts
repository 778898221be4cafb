import { tolerate, type Warn } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import { stringifyJson } from "../../binary/json_text.ts";
import type { Look } from "../../content/look/look.ts";
import type { Dats } from "../../dat/dats.ts";
import { toAudio } from "../../export/audio.ts";
import { toGlb } from "../../export/model_glb.ts";
import { cellToGlb, landblockToGlb } from "../../export/place_glb.ts";
import { toPng } from "../../export/png.ts";
import { jsonOf } from "../../inspect/field_changes.ts";
import {
  decodeRecord,
  findRecord,
  readRecord,
  type StoredRecord,
} from "../../dat/stored_records.ts";
import { readCellStruct } from "../../mesh/cell_mesh.ts";
import { readModel } from "../../mesh/model.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import type { Wave } from "../../records/sounds.ts";
import { readClips } from "../../animation/clips.ts";
import { readLandblock } from "../../landblock/landblock.ts";
import { isReadFailure } from "../failures.ts";
import type { RecordAddress } from "./links.ts";
import { pictureOf } from "./previews.ts";

export type DownloadForm = "png" | "glb" | "audio" | "json" | "bytes";

/** A model as its preview shows it. */
export interface ModelLook extends Partial<Omit<Look, "sourceId">> {
  id: number;
  /** Of a weenie or a character. */
  name?: string;
}

export interface DownloadRequest extends RecordAddress {
  form: DownloadForm;
  look: ModelLook;
}

export interface Download {
  name: string;
  bytes: Uint8Array;
}

export function modelGlb(dats: Dats, { id, ...look }: ModelLook, warn: Warn): Promise<Uint8Array> {
  return toGlb(dats, id, { ...look, warn });
}

function glbOf(
  dats: Dats,
  { dat, type, id }: StoredRecord,
  look: ModelLook,
  warn: Warn,
): Promise<Uint8Array> {
  if (type === EnvCell) return cellToGlb(dats, id, { warn });
  if (dat === "cell") return landblockToGlb(dats, id >>> 16, { warn });
  return modelGlb(dats, look, warn);
}

/** Whether the records that a GLB needs can be read. It is far quicker than making the GLB. */
export function canMakeGlb(
  dats: Dats,
  { dat, id, look }: Omit<DownloadRequest, "form">,
  warn: Warn,
): boolean {
  const quietly: Warn = (problem) => isReadFailure(problem) && warn(problem);
  return Boolean(tolerate(quietly, () => {
    if (dat === "cell") {
      return EnvCell.owns(id)
        ? readCellStruct(dats, dats.get(EnvCell, id))
        : readLandblock(dats, id >>> 16, quietly);
    }
    if (look.animation) readClips(dats, look.animation.id, look.animation);
    const { parts } = readModel(dats, look.id, quietly, look.appearance);
    return GfxObj.owns(look.id) || parts.some(({ levels }) => levels.length > 0);
  }));
}

/** The form that `acdat patch` reads. It lacks `cat`'s hash, which a page cannot always compute. */
function jsonFile(dats: Dats, record: StoredRecord): Uint8Array {
  const { dat, type, id } = record;
  const value = jsonOf(type, decodeRecord(dats, record));
  const text = stringifyJson({ id: formatId(id), type: type.name, dat, value }, 2);
  return new TextEncoder().encode(`${text}\n`);
}

export async function download(
  dats: Dats,
  { dat, id, form, look }: DownloadRequest,
  warn: Warn,
): Promise<Download> {
  const record = findRecord(dats, id, dat);
  const named = (extension: string, bytes: Uint8Array): Download => (
    { name: `${form === "glb" && look.name || formatId(id)}.${extension}`, bytes }
  );
  switch (form) {
    case "png":
      return named("png", toPng(pictureOf(dats, record, warn)!));
    case "glb":
      return named("glb", await glbOf(dats, record, look, warn));
    case "audio": {
      const { extension, bytes } = toAudio(decodeRecord(dats, record) as Wave);
      return named(extension, bytes);
    }
    case "json":
      return named("json", jsonFile(dats, record));
    case "bytes":
      return named("bin", readRecord(dats, record));
  }
}
