// The operations of `acdat edit`. Each reads its arguments, and makes one call of the library.

import { InvalidArgumentError } from "commander";
import type * as Editing from "../authoring/edits/mod.ts";
import { DatError, locate } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import { differsFrom, writeFile } from "../platform/atomic_files.ts";
import { exists, joinPath, parentOf, readFile } from "../platform/files.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { TerrainType } from "../records/region_terrain.ts";
import { Setup } from "../records/setup.ts";
import { formatLandblock } from "../space/landblocks.ts";
import { formatPlacedBy, type PlacedBy } from "../space/placed_by.ts";
import type { Place } from "../space/places.ts";
import { idOf, numberWithin, oneOf, outputFile, UsageError, userPath } from "./arguments.ts";
import { contentFor, contentPaths, placeFor } from "./content_options.ts";
import { recordFields } from "./dat_command.ts";
import { changeMod, type ModOptions, openWithMod } from "./mod_command.ts";
import { note, print, printJson, warn } from "./output.ts";

export interface EditOptions extends ModOptions {
  heading?: number;
  renumber?: boolean;
  radius?: number;
  rings?: number;
  erase?: boolean;
}

interface Operation {
  usage: string;
  summary: string;
  takes: (keyof EditOptions)[];
  run(datdir: string, words: string[], options: EditOptions): Promise<void>;
}

interface Tools {
  dats: Dats;
  edits: typeof Editing;
  options: EditOptions & { warn: typeof warn };
  extraFiles: Record<string, string>;
  place(text: string): Promise<Place>;
}

const TERRAIN_NAMES = Object.keys(TerrainType).slice(
  0,
  TerrainType.RoadType,
) as (keyof typeof TerrainType)[];

/** Commander does not see these arguments, so it cannot name one that is wrong. */
function parsed<T>(parse: (text: string) => T, text: string): T {
  try {
    return parse(text);
  } catch (error) {
    throw error instanceof InvalidArgumentError
      ? new UsageError(`"${text}": ${error.message}`)
      : error;
  }
}

const metres = (text: string): number =>
  parsed(numberWithin(-5000, 5000), text.replace(/\s*m$/i, ""));

function terrainType(text: string): number {
  return /^\s*\d+\s*$/.test(text)
    ? Number(text)
    : TerrainType[parsed(oneOf(TERRAIN_NAMES), text.replace(/[\s_-]/g, ""))];
}

/** An operation that gives a placement prints its name, for the next one to take. */
function changing(
  change: (tools: Tools, words: string[]) => Promise<unknown> | unknown,
): Operation["run"] {
  return async (datdir, words, options) => {
    const edits = await import("../authoring/edits/mod.ts");
    const { result, records } = await changeMod(datdir, options, (dats, extraFiles) => {
      const place = (text: string): Promise<Place> => placeFor(dats, text, options);
      return change({ dats, edits, options: { ...options, warn }, extraFiles, place }, words);
    });
    const thing = (result as PlacedBy | undefined)?.list && formatPlacedBy(result as PlacedBy);
    if (options.json) printJson({ thing, records: records.map(recordFields) });
    else if (thing) print(thing);
  };
}

async function copyDungeon(
  { dats, edits, options, extraFiles, place }: Tools,
  [from, to]: string[],
): Promise<void> {
  const ends = [await place(from), await place(to)], paths = contentPaths(options);
  const [source, target] = ends.map(({ landblock }) => formatLandblock(landblock).slice(2));
  const name = `content/${target} from ${source}.sql`, file = joinPath(options.output!, name);
  if (exists(file)) throw new DatError("invalid", "the mod has this copy already", { file });
  const copy = edits.copyDungeon(dats, ends[0], ends[1], options);
  if (paths.length === 0) return;
  // The mod's own instances have taken guids too.
  const own = [parentOf(file)].filter((path) => exists(path) && !paths.includes(path));
  const content = (await contentFor({ content: [...paths, ...own] }))!;
  extraFiles[name] = edits.dungeonSql(content, copy, options);
  note(`The copy's doors, portals and monsters are in ${name}.`);
}

async function writeHeights(
  datdir: string,
  [at, file]: string[],
  options: EditOptions,
): Promise<void> {
  const [{ readHeightmap }, { toPng }] = await Promise.all([
    import("../authoring/edits/mod.ts"),
    import("../export/png.ts"),
  ]);
  const path = parsed(outputFile(".png"), file), opened = await openWithMod(datdir, options);
  using _original = opened[0], dats = opened[1];
  const png = toPng(readHeightmap(dats, await placeFor(dats, at, options), options.rings));
  if (!options.force && differsFrom(path, png)) {
    throw new DatError("invalid", "it differs, and may be your edit; --force replaces it", {
      file: path,
    });
  }
  writeFile(path, png);
  note(`Wrote ${path}`);
}

async function readHeights({ dats, edits, place }: Tools, [at, file]: string[]): Promise<void> {
  const { decodePng } = await import("../texture/decode_png.ts"),
    path = parsed(userPath, file),
    centre = await place(at);
  try {
    edits.putHeightmap(dats, centre, decodePng(readFile(path)));
  } catch (error) {
    throw locate(error, { file: path });
  }
}

export const OPERATIONS: Record<string, Operation> = {
  place: {
    usage: "ID PLACE",
    summary: "a static, or a building with its rooms",
    takes: ["heading"],
    run: changing(async ({ dats, edits, options, place }, [id, at]) =>
      edits.placeObject(dats, parsed(idOf(Setup, GfxObj), id), await place(at), options)
    ),
  },
  move: {
    usage: "THING PLACE",
    summary: "the same",
    takes: ["heading", "renumber"],
    run: changing(async ({ dats, edits, options, place }, [thing, to]) =>
      edits.moveObject(dats, thing, await place(to), options)
    ),
  },
  remove: {
    usage: "THING",
    summary: "the same",
    takes: ["renumber"],
    run: changing(({ dats, edits, options }, [thing]) => edits.removeObject(dats, thing, options)),
  },
  "copy-dungeon": {
    usage: "FROM TO",
    summary: "every cell; with --content, also the SQL of what stands in them",
    takes: [],
    run: changing(copyDungeon),
  },
  raise: {
    usage: "PLACE METRES",
    summary: "the land, or lower it",
    takes: ["radius"],
    run: changing(async ({ dats, edits, options: { radius }, place }, [at, rise]) =>
      edits.raiseLand(dats, { at: await place(at), radius }, metres(rise))
    ),
  },
  flatten: {
    usage: "PLACE [HEIGHT]",
    summary: "the land, by default at the height that it has there",
    takes: ["radius"],
    run: changing(async ({ dats, edits, options: { radius }, place }, [at, height]) =>
      edits.flattenLand(
        dats,
        { at: await place(at), radius },
        height === undefined ? undefined : metres(height),
      )
    ),
  },
  paint: {
    usage: "PLACE TYPE",
    summary: "the land, with a type such as Snow",
    takes: ["radius"],
    run: changing(async ({ dats, edits, options: { radius }, place }, [at, type]) =>
      edits.paintLand(dats, { at: await place(at), radius }, terrainType(type))
    ),
  },
  road: {
    usage: "PLACE [PLACE]…",
    summary: "in straight lines through the places",
    takes: ["erase"],
    run: changing(async ({ dats, edits, options, place }, places) =>
      edits.paintRoad(dats, await Promise.all(places.map(place)), options)
    ),
  },
  "heights-out": {
    usage: "PLACE FILE.png",
    summary: "write a heightmap of the landblock",
    takes: ["rings"],
    run: writeHeights,
  },
  "heights-in": {
    usage: "PLACE FILE.png",
    summary: "take it back",
    takes: [],
    run: changing(readHeights),
  },
};
