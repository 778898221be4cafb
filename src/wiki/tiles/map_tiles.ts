import { ignore, PlatformError, type Warn, warnOnce } from "../../base/errors.ts";
import { objectOf } from "../../base/json_fields.ts";
import {
  asGiven,
  optionalFlag,
  optionalFunction,
  optionalNumber,
} from "../../base/option_fields.ts";
import { checkWhole } from "../../base/whole_number.ts";
import type { Dats } from "../../dat/dats.ts";
import type { OnProgress } from "../../dat/stored_records.ts";
import { type Area, areaAround, noLand } from "../../export/land_grid.ts";
import { landMarks, type MapMark, MARK_FIELDS, type MarkOptions } from "../../export/map_marks.ts";
import { intoPng } from "../../export/png.ts";
import { identityOf } from "../../pak/identity.ts";
import { sha256Hex } from "../../platform/hash.ts";
import { pauser } from "../pauser.ts";
import type { AerialCamera } from "./aerial_camera.ts";
import { drawAerialTiles, type TileJob } from "./aerial_tiles.ts";
import { pageFiles } from "./page_files.ts";
import { ReliefTiles } from "./relief_tiles.ts";
import { type DrawnArea, TileFolder } from "./tile_folder.ts";
import {
  areaOfTile,
  DEEPEST_ZOOM,
  LAST_CPU_ZOOM,
  overlapOf,
  type Tile,
  tilesOver,
} from "./tile_grid.ts";
import { WorldLand } from "./world_land.ts";

/** Options of {@link writeMapTiles}. */
export interface MapTileOptions extends MarkOptions {
  /** Only the land around this landblock. By default, the whole world. */
  landblock?: number | undefined;
  /** Rings of landblocks around `landblock`. By default, 4. */
  radius?: number | undefined;
  /** The deepest level, up to 11. By default, from 7 to 10, the deepest with at most 4,096 tiles. */
  zoom?: number | undefined;
  /** Deletes tiles that are of other dats, and replaces files of the page that were edited. */
  force?: boolean | undefined;
  /** Receives each problem with the data once. None of them stops the rest from drawing. */
  warn?: Warn | undefined;
  /** Told how many tiles are done. */
  onProgress?: OnProgress | undefined;
}

/** What {@link writeMapTiles} did. */
export interface MapTileSummary {
  /** The number of tiles that it drew. */
  drawn: number;
  /** Their size in all. */
  bytes: number;
  /** The number of tiles that an earlier run had drawn. */
  reused: number;
  /** The deepest level that is whole. */
  zoom: number;
  /** If there is no GPU, and the deeper levels are left out for that, the message that says so. */
  noGpu?: string;
  /** What the page marks. */
  marks: MapMark[];
  /** The files of the page that were kept, since they were edited. */
  kept: string[];
}

const readOptions = objectOf<MapTileOptions>({
  ...MARK_FIELDS,
  landblock: asGiven,
  radius: optionalNumber,
  zoom: optionalNumber,
  force: optionalFlag,
  warn: optionalFunction,
  onProgress: optionalFunction,
});

/** Raise it when tiles come to look different, so that no folder gets some of each. */
const DRAWING_VERSION = 1;

const DEFAULT_ZOOMS = [10, 9, 8], LEAST_DEFAULT_ZOOM = 7, MOST_DEFAULT_TILES = 4096;

/** Around a place, the rest of the world comes down to this level, which takes a few seconds. */
const SURROUNDINGS_ZOOM = 3;

function countTiles(land: WorldLand, area: Area, z: number): number {
  // From the level where a tile is a landblock, each has four times as many as the one above.
  const counted = Math.min(z, 8);
  return 4 ** (z - counted) *
    tilesOver(area, counted).reduce(
      (count, tile) => count + Number(land.hasAny(areaOfTile(tile))),
      0,
    );
}

/** What the page opens on: the places that were asked for, without the open sea around them. */
function homeOf(land: WorldLand, areas: readonly DrawnArea[]): Area[] {
  const deep = areas.filter(({ zoom }) => zoom > SURROUNDINGS_ZOOM);
  return (deep.length > 0 ? deep : areas).map((area) => {
    const dry = overlapOf(area, land.dryExtent);
    return land.hasAny(dry) ? dry : area;
  });
}

async function drawReliefTiles(job: TileJob, dats: Dats, areas: Area[], warn: Warn): Promise<void> {
  const pause = pauser();
  let relief: ReliefTiles | undefined;
  for (const [z, area] of areas.entries()) {
    for (const tile of tilesOver(area, z).filter(job.needs)) {
      job.write(tile, (relief ??= new ReliefTiles(dats, job.land, warn)).draw(tile));
      await pause();
    }
  }
}

/** Gives the reason if there is no GPU. One that fails later is an error. */
async function tryAerialTiles(
  job: TileJob,
  dats: Dats,
  area: DrawnArea,
  warn: Warn,
): Promise<string | undefined> {
  let camera: AerialCamera | undefined;
  try {
    await drawAerialTiles(
      job,
      area,
      area.zoom,
      async () =>
        camera ??= await (await import("./aerial_camera.ts")).AerialCamera.open(dats.origin, warn),
    );
  } catch (error) {
    if (camera || !(error instanceof PlatformError)) throw error;
    return error.message;
  } finally {
    camera?.[Symbol.dispose]();
  }
}

/**
 * Writes the land as `z/x/y.png` tiles, and an `index.html` that shows them with no network. Tiles
 * that the folder has already are kept, so another call resumes, goes deeper or adds a place. It throws
 * a `DatError` if those are of other dats, or if there is no land.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { writeMapTiles } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * await writeMapTiles(dats, "holtburg", { landblock: 0xA9B4, radius: 1, zoom: 9 });
 * ```
 */
export async function writeMapTiles(
  dats: Dats,
  folder: string,
  options: MapTileOptions = {},
): Promise<MapTileSummary> {
  const { landblock, radius, force = false, onProgress, ...rest } = options = readOptions(
    options,
    "options",
  );
  if (rest.zoom !== undefined) checkWhole("zoom", rest.zoom, 0, DEEPEST_ZOOM);
  const warn = warnOnce(rest.warn ?? ignore), asked = areaAround(landblock, radius);
  const land = new WorldLand(dats, warn), area = overlapOf(asked, land.extent);
  if (!land.hasAny(area)) throw noLand(landblock);
  const zoom = rest.zoom ??
    DEFAULT_ZOOMS.find((z) => countTiles(land, area, z) <= MOST_DEFAULT_TILES) ??
    LEAST_DEFAULT_ZOOM;
  const levels = Array.from(
    { length: zoom + 1 },
    (_, z) => z <= SURROUNDINGS_ZOOM ? land.extent : area,
  );
  const total = levels.reduce((sum, area, z) => sum + countTiles(land, area, z), 0);

  const source = JSON.stringify([DRAWING_VERSION, identityOf(dats, "world")]);
  const tiles = new TileFolder(folder, sha256Hex(new TextEncoder().encode(source)), force);
  const done = { drawn: 0, bytes: 0, reused: 0 };
  const job: TileJob = {
    land,
    needs(tile: Tile): boolean {
      if (!land.hasAny(areaOfTile(tile))) return false;
      if (!tiles.has(tile)) return true;
      done.reused++;
      onProgress?.(done.reused + done.drawn, total);
      return false;
    },
    write(tile, image): void {
      const png = intoPng(image);
      tiles.write(tile, png);
      done.bytes += png.length;
      done.drawn++;
      onProgress?.(done.reused + done.drawn, total);
    },
  };

  // The page comes before the long part, so that an interrupted run has something to show.
  await drawReliefTiles(job, dats, levels.slice(0, LAST_CPU_ZOOM + 1), warn);
  const reliefZoom = Math.min(zoom, LAST_CPU_ZOOM);
  tiles.addArea({ ...land.extent, zoom: Math.min(zoom, SURROUNDINGS_ZOOM) });
  tiles.addArea({ ...area, zoom: reliefZoom });
  const marks = landMarks(dats, land.extent, options, warn);
  const writePage = (): void => {
    const { areas } = tiles, home = homeOf(land, areas);
    tiles.writePage(pageFiles(dats, options.content, { areas, home }, marks));
  };
  writePage();

  const noGpu = zoom > reliefZoom
    ? await tryAerialTiles(job, dats, { ...area, zoom }, warn)
    : undefined;
  if (zoom > reliefZoom && !noGpu) {
    tiles.addArea({ ...area, zoom });
    writePage();
  }
  return {
    ...done,
    zoom: noGpu ? reliefZoom : zoom,
    ...noGpu && { noGpu },
    marks,
    kept: [...tiles.kept],
  };
}
