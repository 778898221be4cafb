// Edits the land in metres and world coordinates. Each function gives the landblocks that changed.

import { DatError } from "../../base/errors.ts";
import { checkWhole } from "../../base/whole_number.ts";
import type { Dats } from "../../dat/dats.ts";
import { TerrainType } from "../../records/region_terrain.ts";
import {
  BLOCKS_PER_SIDE,
  blockX,
  blockY,
  CELL_SIZE,
  CELLS_PER_SIDE,
} from "../../space/landblocks.ts";
import { type Place, placeFrom, worldPointOf } from "../../space/places.ts";
import { pixelWords, type RgbaImage } from "../../texture/rgba_image.ts";
import { atomically } from "../atomically.ts";
import { type GridVertex, TerrainGrid } from "./terrain_grid.ts";

/** A circle of land. The ground has a vertex every 24 m, and the nearest one is always included. */
export interface LandArea {
  /** Its middle. */
  at: Place | string;
  /** In metres. The default of 17 takes the four corners of a cell from its middle. */
  radius?: number;
}

const DEFAULT_RADIUS = 17;
const LARGEST_RADIUS = 5000;

const [ROAD_BITS, TYPE_SHIFT, TYPE_BITS] = [0x3, 2, 0x7C];

const invalid = (reason: string): DatError => new DatError("invalid", reason);

function checkMetres(name: string, metres: number, most: number = LARGEST_RADIUS): number {
  if (Number.isFinite(metres) && Math.abs(metres) <= most) return metres;
  throw invalid(`${name} must be a number of metres up to ${most}, not ${metres}`);
}

/** In cells from the map's corner. */
function gridPointOf(at: Place | string): number[] {
  const { x, y } = worldPointOf(placeFrom(at));
  return [x / CELL_SIZE, y / CELL_SIZE];
}

/** The nearest comes first. */
function verticesIn({ at, radius = DEFAULT_RADIUS }: LandArea): GridVertex[] {
  const [east, north] = gridPointOf(at), reach = checkMetres("radius", radius) / CELL_SIZE;
  const [nearX, nearY] = [Math.round(east), Math.round(north)],
    vertices: GridVertex[] = [[nearX, nearY]];
  for (let x = Math.ceil(east - reach); x <= east + reach; x++) {
    for (let y = Math.ceil(north - reach); y <= north + reach; y++) {
      const isWithin = Math.hypot(x - east, y - north) <= reach;
      if (isWithin && (x !== nearX || y !== nearY)) vertices.push([x, y]);
    }
  }
  return vertices;
}

function editVertices(
  dats: Dats,
  vertices: GridVertex[],
  edit: (grid: TerrainGrid, vertex: GridVertex, level: number) => void,
): number[] {
  return atomically(dats, (draft) => {
    const grid = new TerrainGrid(draft);
    const onLand = vertices.filter((vertex) => grid.levelAt(vertex) !== undefined);
    if (onLand.length === 0) throw new DatError("missing", "there is no land there");
    for (const vertex of onLand) edit(grid, vertex, grid.levelAt(vertex)!);
    return grid.commit();
  });
}

function checkHeight({ heightTable }: TerrainGrid, metres: number): number {
  const [lowest, highest] = [Math.min(...heightTable), Math.max(...heightTable)];
  if (metres >= lowest - 1 && metres <= highest + 1) return metres;
  throw invalid(
    `the land would be at ${metres} m, but the Region's heights are ${lowest} to ${highest} m`,
  );
}

/** Raises land, or lowers it, to the nearest heights that the Region has. They are 2 m or more apart. */
export function raiseLand(dats: Dats, area: LandArea, metres: number): number[] {
  checkMetres("the rise", metres);
  let middle: number | undefined;
  return editVertices(dats, verticesIn(area), (grid, vertex, level) => {
    // Further out it may level off, as where a hollow reaches the sea.
    middle ??= checkHeight(grid, grid.heightTable[level] + metres);
    grid.setLevel(vertex, grid.levelFor(grid.heightTable[level] + metres));
  });
}

/** Levels land, at a height in metres or at that of the vertex nearest its middle. */
export function flattenLand(dats: Dats, area: LandArea, height?: number): number[] {
  let target: number | undefined;
  return editVertices(dats, verticesIn(area), (grid, vertex, level) => {
    target ??= height === undefined
      ? level
      : grid.levelFor(checkHeight(grid, checkMetres("the height", height)));
    grid.setLevel(vertex, target);
  });
}

/** Gives land a `TerrainType`. Its scenery follows. */
export function paintLand(dats: Dats, area: LandArea, type: number): number[] {
  const word = checkWhole("the terrain type", type, 0, TerrainType.RoadType - 1) << TYPE_SHIFT;
  return editVertices(
    dats,
    verticesIn(area),
    (grid, vertex) => grid.setWord(vertex, TYPE_BITS, word),
  );
}

/** Lays a road through some places, in straight lines, or with `erase` takes it up. */
export function paintRoad(
  dats: Dats,
  places: readonly (Place | string)[],
  { erase = false }: { erase?: boolean } = {},
): number[] {
  const stops = places.map((at) => gridPointOf(at).map(Math.round));
  const vertices = stops.flatMap((to, at) => {
    const from = stops[Math.max(at - 1, 0)];
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    return Array.from({ length: steps + 1 }, (_, step) => {
      return from.map((start, axis) =>
        Math.round(start + (to[axis] - start) * step / steps)
      ) as GridVertex;
    });
  });
  return editVertices(
    dats,
    vertices,
    (grid, vertex) => grid.setWord(vertex, ROAD_BITS, Number(!erase)),
  );
}

/** The vertex of each pixel of a heightmap that is `side` pixels square, with north up. */
function verticesOfMap(at: Place | string, side: number): GridVertex[] {
  const { landblock } = placeFrom(at), reach = (side - 1) / 2;
  const [east, north] = [blockX(landblock), blockY(landblock)].map((block) =>
    CELLS_PER_SIDE * (block + 0.5)
  );
  return Array.from({ length: side * side }, (_, at) => {
    return [east - reach + at % side, north + reach - Math.floor(at / side)];
  });
}

/**
 * The land within some rings of a landblock, with a pixel for each vertex and north up. Its grey is
 * the index into the Region's heights. Where there is no land it is transparent.
 */
export function readHeightmap(dats: Dats, at: Place | string, rings: number = 0): RgbaImage {
  const side = CELLS_PER_SIDE * (2 * checkWhole("rings", rings, 0, BLOCKS_PER_SIDE >> 1) + 1) + 1;
  const grid = new TerrainGrid(dats);
  const words = Int32Array.from(verticesOfMap(at, side), (vertex) => {
    const level = grid.levelAt(vertex);
    return level === undefined ? 0 : 255 << 24 | 0x010101 * level;
  });
  if (words.every((word) => word === 0)) throw new DatError("missing", "there is no land there");
  return { width: side, height: side, pixels: new Uint8Array(words.buffer) };
}

/** Takes back a picture such as {@link readHeightmap} gives. Transparent pixels change nothing. */
export function putHeightmap(dats: Dats, at: Place | string, image: RgbaImage): number[] {
  const { width, height } = image, step = 2 * CELLS_PER_SIDE;
  if (
    width !== height || width % step !== CELLS_PER_SIDE + 1 ||
    width > CELLS_PER_SIDE * BLOCKS_PER_SIDE + 1
  ) {
    const reason =
      `a heightmap is square, with sides of 9, 25, 41 and so on; this is ${width}x${height}`;
    throw invalid(reason);
  }
  const words = pixelWords(image), levels = new Map<GridVertex, number>();
  verticesOfMap(at, width).forEach((vertex, index) => {
    const word = words[index];
    if (word >= 0) return;
    if ((word ^ word >> 8) & 0xFFFF) {
      throw invalid(
        `a heightmap is grey, but the pixel at (${index % width}, ${index / width | 0}) is not`,
      );
    }
    levels.set(vertex, word & 255);
  });
  return editVertices(dats, [...levels.keys()], (grid, vertex, level) => {
    if (level !== levels.get(vertex)) grid.setLevel(vertex, levels.get(vertex)!);
  });
}
