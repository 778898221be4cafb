import { fileURLToPath } from "node:url";
import { decode } from "fast-png";
import { gunzipSync } from "fflate/browser";

/** The absolute path of a file of the repository. */
export const repoPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const RECORDS = repoPath("tests/fixtures/records");
export const WORLD = repoPath("tests/fixtures/world");

/** The parsed world/expected/NAME.json. */
export function expectedWorld(name) {
  return JSON.parse(Deno.readTextFileSync(`${WORLD}/expected/${name}.json`));
}

/** The file names of the record fixtures, without `.dat`, by the kind of dat. */
export const RECORD_DATS = {
  portal: "client_portal",
  cell: "client_cell_1",
  highres: "client_highres",
  local: "client_local_English",
};

/** Every `{ id, type, size, sha256, value }` that one of the record fixtures should hold. */
export function expectedRecords(kind) {
  const packed = Deno.readFileSync(`${RECORDS}/expected/${RECORD_DATS[kind]}.jsonl.gz`);
  const lines = new TextDecoder().decode(gunzipSync(packed)).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** `{ width, height, channels, data }` of a PNG file. */
export const readPng = (path) => decode(Deno.readFileSync(path));

/** Bytes from hexadecimal digits, with spaces ignored. */
export const hex = (text) => Uint8Array.fromHex(text.replace(/\s/g, ""));
