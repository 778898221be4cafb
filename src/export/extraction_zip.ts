import { DatError, ignore, tolerate } from "../base/errors.ts";
import { exists, openFile } from "../platform/files.ts";
import { listZip } from "../platform/zip_reader.ts";
import { JANUARY_1980 } from "./zip_piece.ts";
import { ZipWriter } from "./zip_writer.ts";

const LIMITS = { entries: 2 ** 22, size: Infinity };

/** An extraction has only files in folders, with one date. An edit has its own, and a mod a manifest. */
function isExtraction(path: string): boolean {
  const zip = openFile(path);
  try {
    for (const { name, date } of listZip(zip, LIMITS)) {
      if (date !== JANUARY_1980 || !name.includes("/")) return false;
    }
    return true;
  } finally {
    zip.close();
  }
}

/** Starts the zip of an extraction. Without `force` it replaces only that of an earlier one. */
export function extractionZip(path: string, force?: boolean): ZipWriter {
  if (force || !exists(path) || tolerate(ignore, () => isExtraction(path))) {
    return new ZipWriter(path);
  }
  const reason = "it was edited, or is no earlier extraction, so it is kept; --force replaces it";
  throw new DatError("invalid", reason, { file: path });
}
