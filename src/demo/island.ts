import type { DatWriter } from "../dat/dat_writer.ts";
import { CharGen, type HeritageGroupCG } from "../records/char_gen.ts";
import { EnvCell } from "../records/env_cell.ts";
import { LandBlock, LandBlockInfo } from "../records/land_block.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { type Frame, frameAt, type Point } from "../space/frame.ts";
import { landBlockId, landBlockInfoId } from "../space/landblocks.ts";
import { outdoorPosition, type Position } from "../space/places.ts";
import { GROUND } from "./art/ground.ts";
import { makeRegion, withScenery } from "./art/region.ts";
import { addContent } from "./content/content.ts";
import { Catalogue } from "./kit/catalogue.ts";
import type { FloorPlan } from "./kit/floor_plan.ts";
import type { Random } from "./kit/random.ts";
import { HOME, landblockOver, type Spot } from "./land/grid.ts";
import { Land } from "./land/land.ts";
import { CRYPT_VIEWS } from "./models/crypt.ts";
import { INN_VIEWS } from "./models/inn.ts";
import { addModels } from "./models/models.ts";
import { Drapes } from "./placing/drapes.ts";
import { placeFarms } from "./placing/farms.ts";
import { castShade } from "./placing/shade.ts";
import { Site } from "./placing/site.ts";
import { laySurf } from "./placing/surf.ts";
import { placeSettlements, VILLAGE_VIEWS } from "./placing/village.ts";
import { placeWilds } from "./placing/wilds.ts";

const GROUND_SIZE = 256;

/** Like the game's dungeons, it has a landblock of flat sea to itself, far from anything. */
const CRYPT = 0x0190, CRYPT_FRAME = frameAt(20, 0, 0);

type NamedPlace = [string, Position];

/** Writes the cells of a plan, and returns its named places. */
function addRooms(
  cell: DatWriter,
  plan: FloorPlan,
  landblock: number,
  frame: Frame,
  views: Record<string, [Point, number]>,
): NamedPlace[] {
  for (const room of plan.cells(landblock, frame)) cell.put(EnvCell, room.id, room);
  return Object.entries(views).map((
    [name, view],
  ) => [name, plan.position(landblock, frame, ...view)]);
}

/** The game's only list of named places is that of the towns where a character can start. */
function startingTowns(places: NamedPlace[], heritage: HeritageGroupCG): CharGen {
  const startingAreas = places.map(([name, position]) => ({ name, locations: [position] }));
  return {
    id: CharGen.firstId,
    dataId: CharGen.firstId,
    startingAreas,
    heritageGroups: new Map([[1, heritage]]),
  };
}

/** Returns the SQL of its content. */
export function buildIsland(portal: DatWriter, cell: DatWriter, random: Random): string {
  const catalogue = new Catalogue(portal);
  const region = makeRegion(catalogue, random.fork("region"), Object.values(GROUND), GROUND_SIZE);
  const models = addModels(catalogue, random.fork("models"));

  const land = new Land(random.fork("land")), site = new Site(land), drapes = new Drapes(site);
  placeSettlements(site, drapes, random.fork("settlements"), models);
  placeFarms(site, drapes, random.fork("farms"), models);
  const scenery = placeWilds(site, catalogue, random.fork("wilds"), models);
  laySurf(land, drapes, catalogue, random.fork("surf"));
  castShade(site, drapes, catalogue, random.fork("shade"));
  drapes.finish(catalogue);
  portal.put(Region, REGION_ID, withScenery(region, scenery));

  const infos = site.records(), home = infos.get(HOME)!, { inn, crypt } = models;
  const building = home.buildings.find(({ modelId }) => modelId === inn.id)!;
  building.portals = inn.plan.entrances;
  building.numLeaves = building.portals.length;
  home.numCells = inn.plan.size;
  infos.set(CRYPT, {
    id: landBlockInfoId(CRYPT),
    numCells: crypt.size,
    objects: [],
    buildings: [],
    restrictionTable: new Map(),
  });
  for (const info of infos.values()) cell.put(LandBlockInfo, info.id, info);
  for (const landblock of [...land.landblocks, CRYPT]) {
    cell.put(LandBlock, landBlockId(landblock), land.record(landblock, infos.has(landblock)));
  }

  const outdoors = (at: Spot, heading: number, lift: number): Position =>
    outdoorPosition(landblockOver(...at), site.frameAt(at, heading, lift));
  const { sql, heritage } = addContent({ ...models.workshop, random: random.fork("content") }, {
    outdoors: ([x, y, lift], heading) => outdoors([x, y], heading, lift),
    inn: (at, heading) => inn.plan.position(HOME, building.frame, at, heading),
    crypt: (at, heading) => crypt.position(CRYPT, CRYPT_FRAME, at, heading),
  });
  portal.put(
    CharGen,
    CharGen.firstId,
    startingTowns([
      ...Object.entries(VILLAGE_VIEWS).map(([name, view]): NamedPlace => [name, outdoors(...view)]),
      ...addRooms(cell, inn.plan, HOME, building.frame, INN_VIEWS),
      ...addRooms(cell, crypt, CRYPT, CRYPT_FRAME, CRYPT_VIEWS),
    ], heritage),
  );
  return sql;
}
