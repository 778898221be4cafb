import type { DatWriter } from "../../dat/dat_writer.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { type BuildingInfo, LandBlock, LandBlockInfo } from "../../records/land_block.ts";
import { type Frame, frameAt } from "../../space/frame.ts";
import {
  BLOCK_SIZE,
  landBlockId,
  landBlockInfoId,
  neighbourhood,
  ringDistance,
} from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL } from "../../space/places.ts";
import { groundAt } from "../../terrain/ground.ts";
import { addSpace, Side } from "../kit/cell_shape.ts";
import { times } from "../kit/curves.ts";
import { OWN_PORTAL } from "../kit/floor_plan.ts";
import { Mesh } from "../kit/mesh.ts";
import { box } from "../kit/shapes.ts";
import { HOME } from "../land/grid.ts";
import { HEIGHT_TABLE } from "../land/relief.ts";
import { addRoof } from "../models/houses.ts";
import type { Census } from "./census.ts";
import type { Continent } from "./continent.ts";
import type { Images } from "./images.ts";
import { doorIn, HOUSE_ROOM, type MazePlan, type Mazes, squareRoom } from "./mazes.ts";

const INFOS = 5346, CELLS = 734976, LARGEST_DUNGEON = 4213, SHELLS = 400;
const HOUSE_ROOMS = 12, HOUSE_COLUMNS = 4;

/** Within eight rings of Holtburg there are 787 statics and 60 buildings. Here they are in one. */
const TOWN_RINGS = 8;
const TOWN_CENTRE = { statics: 307, buildings: 12 }, OUTSKIRT = { statics: 60, buildings: 6 };
/** The town's statics are the first so many Setups, which sets its batches and textures. */
const TOWN_SETUPS = 560;

/** The outsides of buildings, each of which fits around a house's maze. */
export function addShells(census: Census, { walls, gap }: Images): number[] {
  const room = squareRoom(HOUSE_ROOM), half = HOUSE_ROOM / 2;
  const width = HOUSE_ROOM * HOUSE_COLUMNS, depth = HOUSE_ROOM * HOUSE_ROOMS / HOUSE_COLUMNS;
  return times(census.share(SHELLS), (index) => {
    const [wall, roof, trim, ...others] = times(
      8,
      (slot) => ({ id: walls[(3 * index + slot) % walls.length], repeat: 3 }),
    );
    const mesh = new Mesh(), height = census.random.range(4, 7);
    const shell = { from: [-half, -half, -3], to: [width - half, depth - half, height] };
    addSpace(mesh, shell, [doorIn(room, Side.South)], { wall, gap: { id: gap } }, { facing: -1 });
    mesh.posed({ at: [width / 2 - half, depth / 2 - half, height] }, () => {
      addRoof(mesh, roof, trim, [width, depth, 4]);
      others.forEach((material, at) => box(mesh, material, [3 * (at - 2), -3, 0], [1.5, 2, 3.5]));
    });
    return census.catalogue.gfxObj(mesh);
  });
}

export interface Stock {
  setups: number[];
  shells: number[];
  mazes: Mazes;
}

/** Writes the whole cell dat, a landblock at a time. */
export function settle(
  cell: DatWriter,
  census: Census,
  continent: Continent,
  { setups, shells, mazes }: Stock,
): void {
  const { random } = census, settled = new Set<number>();
  let cellsDue = census.share(CELLS);
  const addMaze = (plan: MazePlan): void => {
    for (const record of mazes.cells(plan)) cell.put(EnvCell, record.id, record);
    cellsDue -= plan.rooms;
  };
  const addInfo = (
    landblock: number,
    info: Pick<LandBlockInfo, "numCells" | "objects" | "buildings">,
  ): void => {
    const id = landBlockInfoId(landblock);
    cell.put(LandBlockInfo, id, { id, ...info, restrictionTable: new Map() });
    settled.add(landblock);
  };
  const someSetups = (count: number): number[] => {
    const progress = random.range();
    return times(count, () => census.near(setups, progress, count));
  };

  const build = (
    landblock: number,
    counts: typeof OUTSKIRT,
    models: number[],
    styles: number[],
  ): void => {
    const heights = Float32Array.from(
      continent.record(landblock, true).height,
      (step) => HEIGHT_TABLE[step],
    );
    const stand = (x: number, y: number, lift: number): Frame =>
      frameAt(x, y, groundAt({ landblock, heights }, x, y).z + lift, random.range(0, 360));
    const plots = random.shuffled(
      times(16, (plot) => [plot >> 2, plot & 3].map((at) => 39 + 38 * at)),
    );
    const buildings = times(counts.buildings, (index): BuildingInfo => {
      const frame = stand(plots[index][0], plots[index][1], 0.1), cellsBefore = index * HOUSE_ROOMS;
      const furniture = times(8, () => random.pick(models));
      addMaze({
        landblock,
        cellsBefore,
        frame,
        rooms: HOUSE_ROOMS,
        columns: HOUSE_COLUMNS,
        isHouse: true,
        furniture,
      });
      const stabList = times(HOUSE_ROOMS, (room) => FIRST_INDOOR_CELL + cellsBefore + room);

      const portals = [{ flags: OWN_PORTAL, otherCellId: stabList[0], otherPortalId: 0, stabList }];
      return { modelId: random.pick(styles), frame, numLeaves: 1, portals };
    });
    const deck = random.shuffled(models);
    const objects = times(counts.statics, (index) => ({
      id: deck[index % deck.length],
      frame: stand(random.range(1, BLOCK_SIZE - 1), random.range(1, BLOCK_SIZE - 1), 0),
    }));
    addInfo(landblock, { numCells: buildings.length * HOUSE_ROOMS, objects, buildings });
  };

  for (const landblock of neighbourhood(HOME, 1)) {
    build(
      landblock,
      landblock === HOME ? TOWN_CENTRE : OUTSKIRT,
      setups.slice(0, TOWN_SETUPS),
      shells.slice(0, 40),
    );
  }
  const country = continent.dry.filter((landblock) => ringDistance(landblock, HOME) > TOWN_RINGS);
  const sites = Math.min(
    country.length,
    census.share(INFOS) - continent.dungeons.length - settled.size,
  );
  for (const landblock of random.shuffled(country).slice(0, Math.max(0, sites))) {
    const counts = {
      statics: Math.ceil(50 * random.range() ** 3),
      buildings: random.pick([0, 0, 0, 1, 2, 6]),
    };
    build(landblock, counts, someSetups(30), shells);
  }

  const weights = continent.dungeons.map(() =>
    0.05 + random.range() ** 3 + (random.chance(0.02) ? 2 : 0)
  );
  let weightLeft = weights.reduce((sum, weight) => sum + weight);
  continent.dungeons.forEach((landblock, index) => {
    const rooms = Math.max(
      2,
      Math.min(LARGEST_DUNGEON, Math.round(cellsDue * weights[index] / weightLeft)),
    );
    const columns = Math.ceil(Math.sqrt(rooms)), frame = frameAt(0, 0, 0, 90);
    weightLeft -= weights[index];
    addMaze({
      landblock,
      cellsBefore: 0,
      frame,
      rooms,
      columns,
      isHouse: false,
      furniture: someSetups(30),
    });
    addInfo(landblock, { numCells: rooms, objects: [], buildings: [] });
  });

  for (const landblock of [...continent.sea, ...continent.dry]) {
    cell.put(
      LandBlock,
      landBlockId(landblock),
      continent.record(landblock, settled.has(landblock)),
    );
  }
}
