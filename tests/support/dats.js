import { assert, assertEquals, fail } from "@std/assert";
import { Dats, DatWriter, MemorySink, PalSet, PixelFormat, RenderSurface } from "../../mod.ts";
import { readPng, RECORD_DATS, WORLD } from "./fixtures.js";

export const noProblem = (problem) => fail(problem.message);

/** `[id, bytes]` of a value that holds its id. */
export const record = (type, value) => [value.id, type.encode(value)];

export const palSet = (id, ...palettes) => record(PalSet, { id, palettes });

/** A single pixel, stored as blue, green, red and alpha. */
export const pixel = (id, ...bgra) =>
  record(RenderSurface, {
    id,
    dataCategory: 6,
    width: 1,
    height: 1,
    format: PixelFormat.A8R8G8B8,
    sourceData: Uint8Array.from(bgra),
    defaultPaletteId: 0,
  });

/** The bytes of each dat, from lists of `[id, bytes, entryOptions]` by the kind of dat. */
export function originOf(records) {
  const kinds = Object.entries({ portal: [], cell: [], ...records });
  return Object.fromEntries(kinds.map(([kind, list]) => {
    const sink = new MemorySink();
    const writer = new DatWriter(sink, kind);
    for (const added of list) writer.add(...added);
    writer.finish();
    return [kind, { name: `${RECORD_DATS[kind]}.dat`, bytes: sink.bytes }];
  }));
}

export const datsOf = (records) => new Dats(originOf(records));

/** Writes text or bytes by their paths within `folder`, and gives the folder. */
export function writeFiles(folder, files) {
  for (const [name, data] of Object.entries(files)) {
    Deno.mkdirSync(`${folder}/${name}`.replace(/\/[^/]*$/, ""), { recursive: true });
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    Deno.writeFileSync(`${folder}/${name}`, bytes);
  }
  return folder;
}

export function writeDats(folder, records) {
  const files = Object.values(originOf(records)).map(({ name, bytes }) => [name, bytes]);
  return writeFiles(folder, Object.fromEntries(files));
}

/** The paths of all files in and below a folder, sorted. */
export function namesIn(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? namesIn(`${folder}/${name}`).map((inner) => `${name}/${inner}`) : name
  ).sort();
}

export const jsonLines = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));

/** Compares a PNG file with an item of the world's expected textures. */
export function assertShowsTexture(path, { id, png, tolerance }) {
  const [actual, expected] = [readPng(path), readPng(`${WORLD}/expected/${png}`)];
  assertEquals([actual.width, actual.height], [expected.width, expected.height], id);
  const sample = ({ data, channels }, at) =>
    at % 4 < channels ? data[(at >> 2) * channels + at % 4] : 255;
  for (let at = 0; at < 4 * actual.width * actual.height; at++) {
    const error = Math.abs(sample(actual, at) - sample(expected, at));
    if (error > tolerance[at % 4]) assert(false, `${id} is off by ${error} at byte ${at}`);
  }
}
