import { DatError } from "../base/errors.ts";
import { DatWriter } from "../dat/dat_writer.ts";
import { DEMO_MARKER } from "../dat/demo_marker.ts";
import { DAT_FILE_NAMES } from "../dat/open.ts";
import type { ByteSink } from "../platform/bytes.ts";
import { FileSet } from "../platform/atomic_files.ts";
import { crc32 } from "../platform/codecs.ts";
import { exists, joinPath, listFolder, openFile, readFile } from "../platform/files.ts";
import { buildIsland } from "./island.ts";
import { Random } from "./kit/random.ts";
import { buildScaledWorld } from "./scaled/scaled_world.ts";

/** Options of {@link buildDemo} and {@link writeDemo}. */
export interface DemoOptions {
  /** A whole number from 0 to 4294967295. The same seed gives the same bytes. Default 1. */
  seed?: number;
  /**
   * In place of the island, makes a world for measuring, with this share of the retail dats' counts
   * and sizes: from 0.001 to 1, which is 1.4 GB.
   */
  scale?: number;
}

/** Where {@link buildDemo} writes. */
export interface DemoSinks {
  /** Receives `client_portal.dat`. */
  portal: ByteSink;
  /** Receives `client_cell_1.dat`. */
  cell: ByteSink;
  /** Receives `client_highres.dat`, which only a world with a `scale` has. */
  highres?: ByteSink;
  /** Receives `content.sql`: the people, doors and portals of the island, as a server holds them. */
  content?: ByteSink;
}

export const CONTENT_FILE_NAME = "content.sql";

const VERSION_SIZE = 256;

/** The first line of the content has a checksum of the rest, by which an edit can be told. */
function sealed(sql: string): Uint8Array {
  const encoder = new TextEncoder(), checksum = crc32(encoder.encode(sql)).toString(16);
  return encoder.encode(`/* ${DEMO_MARKER}, content ${checksum} */\n${sql}`);
}

function isUneditedContent(path: string): boolean {
  const decoder = new TextDecoder(), text = decoder.decode(readFile(path));
  return text === decoder.decode(sealed(text.slice(text.indexOf("\n") + 1)));
}

/** Below this share of retail, the map is too small to hold the town and a dungeon. */
const SMALLEST_SCALE = 0.001;

function check({ seed = 1, scale = 1 }: DemoOptions): void {
  if (seed !== seed >>> 0) {
    throw new DatError(
      "invalid",
      `the seed must be a whole number from 0 to 4294967295, not ${seed}`,
    );
  }
  if (!(scale >= SMALLEST_SCALE && scale <= 1)) {
    throw new DatError("invalid", `the scale must be from ${SMALLEST_SCALE} to 1, not ${scale}`);
  }
}

/** Generates the demo world, an island with a village in landblock 0xA9B4, as dats. */
export function buildDemo(sinks: DemoSinks, options: DemoOptions = {}): void {
  check(options);
  const { seed = 1, scale } = options, random = new Random(seed);
  const version = new Uint8Array(VERSION_SIZE), writers: DatWriter[] = [];
  new TextEncoder().encodeInto(`${DEMO_MARKER}, seed ${seed}`, version);
  const start = (kind: "portal" | "cell" | "highres"): DatWriter => {
    const sink = sinks[kind];
    if (!sink) throw new DatError("invalid", `there is no sink for the ${kind} dat`);
    writers.push(new DatWriter(sink, kind, { header: { version }, scatter: scale !== undefined }));
    return writers.at(-1)!;
  };
  const portal = start("portal"), cell = start("cell");
  if (scale === undefined) {
    const sql = buildIsland(portal, cell, random);
    sinks.content?.write(sealed(sql), 0);
  } else buildScaledWorld({ portal, cell, highres: start("highres") }, random, scale);
  for (const writer of writers) writer.finish();
}

function isDemoDat(path: string): boolean {
  const file = openFile(path);
  try {
    const start = new Uint8Array(Math.min(file.size, DEMO_MARKER.length));
    file.read(start, 0);
    return new TextDecoder().decode(start) === DEMO_MARKER;
  } finally {
    file.close();
  }
}

/**
 * Writes the demo world into a folder, which is made if need be. It replaces an earlier demo, but
 * throws a `DatError` and writes nothing if the folder holds any other dat, or a
 * `content.sql` that has been edited.
 */
export function writeDemo(folder: string, options: DemoOptions = {}): void {
  check(options);
  const names = (exists(folder) ? listFolder(folder) : []).filter((name) => /\.dat$/i.test(name));
  const foreign = names.find((name) => !isDemoDat(joinPath(folder, name)));
  if (foreign) {
    const reason = `it already holds ${foreign}, which is not from a demo; choose another folder`;
    throw new DatError("invalid", reason, { file: folder });
  }
  const contentPath = joinPath(folder, CONTENT_FILE_NAME);
  if (exists(contentPath) && !isUneditedContent(contentPath)) {
    const reason =
      `its ${CONTENT_FILE_NAME} has been edited, and would be lost; choose another folder`;
    throw new DatError("invalid", reason, { file: folder });
  }
  using files = new FileSet();
  files.remove(contentPath);
  for (const name of names) files.remove(joinPath(folder, name));
  const start = (dat: "portal" | "cell" | "highres"): ByteSink =>
    files.add(joinPath(folder, DAT_FILE_NAMES[dat]));
  const [portal, cell] = [start("portal"), start("cell")];
  const highres = options.scale === undefined ? undefined : start("highres");
  const content = options.scale === undefined ? files.add(contentPath) : undefined;
  buildDemo({ portal, cell, highres, content }, options);
  files.commit();
}
