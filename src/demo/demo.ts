import { DatError } from "../base/errors.ts";
import { DatWriter } from "../dat/dat_writer.ts";
import { DAT_FILE_NAMES } from "../dat/open.ts";
import type { ByteSink } from "../platform/bytes.ts";
import { AtomicFile, joinPath, listFolder, makeFolder, openFile } from "../platform/files.ts";
import { LandBlock, LandBlockInfo } from "../records/land_block.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { landBlockId } from "../space/landblocks.ts";
import { makeRegion } from "./art/region.ts";
import { Catalogue } from "./kit/catalogue.ts";
import { Random } from "./kit/random.ts";
import { Land } from "./land/land.ts";
import { addModels } from "./models/models.ts";
import { Drapes } from "./placing/drapes.ts";
import { placeFarms } from "./placing/farms.ts";
import { castShade } from "./placing/shade.ts";
import { Site } from "./placing/site.ts";
import { laySurf } from "./placing/surf.ts";
import { placeSettlements } from "./placing/village.ts";
import { placeWilds } from "./placing/wilds.ts";

/** Options of {@link buildDemo} and {@link writeDemo}. */
export interface DemoOptions {
  /** A whole number from 0 to 4294967295. The same seed gives the same bytes. Default 1. */
  seed?: number;
}

/** Where {@link buildDemo} writes. */
export interface DemoSinks {
  /** Receives `client_portal.dat`. */
  portal: ByteSink;
  /** Receives `client_cell_1.dat`. */
  cell: ByteSink;
}

/** How the header's version text, with which a dat begins, starts in a demo. Retail's is empty. */
const MARKER = "acdat demo world";
const VERSION_SIZE = 256;

function seedOf({ seed = 1 }: DemoOptions): number {
  if (seed === seed >>> 0) return seed;
  throw new DatError(
    "invalid",
    `the seed must be a whole number from 0 to 4294967295, not ${seed}`,
  );
}

/** Generates the demo world, an island with a village in landblock 0xA9B4, as two dats. */
export function buildDemo(sinks: DemoSinks, options: DemoOptions = {}): void {
  const random = new Random(seedOf(options)), version = new Uint8Array(VERSION_SIZE);
  new TextEncoder().encodeInto(`${MARKER}, seed ${random.seed}`, version);
  const portal = new DatWriter(sinks.portal, "portal", { header: { version } });
  const cell = new DatWriter(sinks.cell, "cell", { header: { version } });

  const catalogue = new Catalogue(portal);
  portal.put(Region, REGION_ID, makeRegion(catalogue, random.fork("region")));
  const models = addModels(catalogue, random.fork("models"));

  const land = new Land(random.fork("land")), site = new Site(land), drapes = new Drapes(site);
  placeSettlements(site, drapes, random.fork("settlements"), models);
  placeFarms(site, drapes, random.fork("farms"), models);
  placeWilds(site, random.fork("wilds"), models);
  laySurf(land, drapes, catalogue, random.fork("surf"));
  castShade(site, drapes, catalogue, random.fork("shade"));
  drapes.finish(catalogue);

  const infos = site.records();
  for (const info of infos.values()) cell.put(LandBlockInfo, info.id, info);
  for (const landblock of land.landblocks) {
    cell.put(LandBlock, landBlockId(landblock), land.record(landblock, infos.has(landblock)));
  }
  portal.finish();
  cell.finish();
}

function isDemoDat(path: string): boolean {
  const file = openFile(path);
  try {
    const start = new Uint8Array(Math.min(file.size, MARKER.length));
    file.read(start, 0);
    return new TextDecoder().decode(start) === MARKER;
  } finally {
    file.close();
  }
}

/**
 * Writes the demo world into a folder, which is made if need be. It replaces an earlier demo, but
 * throws a `DatError` and writes nothing if the folder holds any other dat.
 */
export function writeDemo(folder: string, options: DemoOptions = {}): void {
  const seed = seedOf(options);
  makeFolder(folder);
  const names = listFolder(folder).filter((name) => /\.dat$/i.test(name));
  const foreign = names.find((name) => !isDemoDat(joinPath(folder, name)));
  if (foreign) {
    const reason = `it already holds ${foreign}, which is not from a demo; choose another folder`;
    throw new DatError("invalid", reason, { file: folder });
  }
  // An earlier demo keeps its letter case, or the folder would end with two dats of one kind.
  const pathOf = (usual: string): string =>
    joinPath(folder, names.find((name) => name.toLowerCase() === usual) ?? usual);
  using portal = new AtomicFile(pathOf(DAT_FILE_NAMES.portal));
  using cell = new AtomicFile(pathOf(DAT_FILE_NAMES.cell));
  buildDemo({ portal, cell }, { seed });
  portal.commit();
  cell.commit();
}
