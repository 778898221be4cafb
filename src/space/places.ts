import { checkId } from "../base/checks.ts";
import { DatError } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { refuse } from "../base/json_fields.ts";
import { clamp } from "../base/math.ts";
import { finite } from "../base/option_fields.ts";
import type { Frame, Quat } from "./frame.ts";
import {
  BLOCK_SIZE,
  BLOCKS_PER_SIDE,
  blockX,
  blockY,
  CELL_SIZE,
  cellId,
  CELLS_PER_SIDE,
  isOnMap,
  isWithinBlock,
  landblockAt,
} from "./landblocks.ts";

/** A cell and a frame. The frame is relative to the cell's landblock, never to the cell. */
export interface Position {
  /** The landblock in the high half; an outdoor cell (1 to 64) or an EnvCell in the low half. */
  cellId: number;
  /** Relative to the landblock's south-west corner. */
  frame: Frame;
}

/** Somewhere in the world, as exactly as it was given. */
export interface Place {
  /** The landblock, `0xXXYY`. */
  landblock: number;
  /** The low half of a cell's id, if one was named. From 0x100 on it is indoors. */
  cell?: number;
  /** Metres from the landblock's south-west corner. `z` is known only from a /loc. */
  point?: { x: number; y: number; z?: number };
  /** The way to face, from a /loc that has it. */
  orientation?: Quat;
}

/** The landblock of Holtburg, where the viewer starts. */
export const DEFAULT_LANDBLOCK = 0xA9B4;

export const FIRST_INDOOR_CELL = 0x100;
export const LAST_INDOOR_CELL = 0xFFFD;

/** Map coordinates count tenths per cell, from this cell. */
export const MAP_ORIGIN_CELL = 1019;
const MAP_SIZE = BLOCKS_PER_SIDE * BLOCK_SIZE;

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?`;
const numbers = (count: number): string =>
  Array(count).fill(`(${NUMBER})`).join(String.raw`[\s,]+`);
const LOC = new RegExp(
  String.raw`^(?:your location is:?\s*|[@/]teleloc\s+)?(?:0x)?([0-9a-f]{7,8})[\s,[]+${numbers(3)}` +
    String.raw`(?:\s*\]|[\s,\]]+${numbers(4)})?$`,
  "i",
);
const COORDINATES = /^(\d+(?:\.\d*)?)\s*([nsew])[\s,/]*(\d+(?:\.\d*)?)\s*([nsew])$/i;

function outdoorCellAt(x: number, y: number): number {
  return 1 + CELLS_PER_SIDE * Math.floor(x / CELL_SIZE) + Math.floor(y / CELL_SIZE);
}

/** The outdoor place at a point in world metres, or `undefined` off the map. */
export function placeAt(
  worldX: number,
  worldY: number,
): Required<Pick<Place, "landblock" | "cell" | "point">> | undefined {
  if (!(worldX >= 0 && worldX < MAP_SIZE && worldY >= 0 && worldY < MAP_SIZE)) return undefined;
  const point = { x: worldX % BLOCK_SIZE, y: worldY % BLOCK_SIZE };
  const landblock = landblockAt(Math.floor(worldX / BLOCK_SIZE), Math.floor(worldY / BLOCK_SIZE));
  return { landblock, cell: outdoorCellAt(point.x, point.y), point };
}

/** A place's point in world metres, or else the middle of its landblock. */
export function worldPointOf({ landblock, point }: Place): { x: number; y: number } {
  const { x, y } = point ?? { x: BLOCK_SIZE / 2, y: BLOCK_SIZE / 2 };
  return { x: BLOCK_SIZE * blockX(landblock) + x, y: BLOCK_SIZE * blockY(landblock) + y };
}

function placeOfId(id: number): Place {
  const [landblock, cell] = [id >>> 16, id & 0xFFFF];
  if (cell >= FIRST_INDOOR_CELL && cell <= LAST_INDOOR_CELL) return { landblock, cell };
  if (cell < 1 || cell > CELLS_PER_SIDE ** 2) return { landblock };
  const middle = (index: number): number => (index + 0.5) * CELL_SIZE;
  return { landblock, cell, point: { x: middle(cell - 1 >> 3), y: middle(cell - 1 & 7) } };
}

/** The place that a position names. */
export function placeOf({ cellId, frame }: Position): Place {
  return {
    ...placeOfId(checkId(cellId)),
    point: { ...frame.origin },
    orientation: frame.orientation,
  };
}

function parseCoordinates(text: string): Place | undefined {
  const [, first, firstSide, second, secondSide] = COORDINATES.exec(text) ?? [];
  if (!first) return undefined;
  const given = {
    [firstSide.toUpperCase()]: Number(first),
    [secondSide.toUpperCase()]: Number(second),
  };
  // One decimal names a cell, and stands for its middle.
  const metres = (units: number): number =>
    Math.round((units * 10 + MAP_ORIGIN_CELL + 0.5) * CELL_SIZE * 1e3) / 1e3;
  return placeAt(metres(given.E ?? -given.W), metres(given.N ?? -given.S));
}

function parseLoc(text: string): Place | undefined {
  const [, id, ...rest] = LOC.exec(text) ?? [];
  if (!id) return undefined;
  const [x, y, z, ...rotation] = rest.map((number = "0") => Number(number));
  const length = Math.hypot(...rotation);
  if (!Number.isFinite(x + y + z + length)) return undefined;
  const place = { ...placeOfId(parseInt(id, 16)), point: { x, y, z } };
  if (length === 0) return place;
  // One that the game printed keeps its digits. One typed by hand would stretch what it turns.
  const [qw, qx, qy, qz] = rotation.map((part) =>
    Math.abs(length - 1) < 1e-5 ? part : part / length
  );
  return { ...place, orientation: { w: qw, x: qx, y: qy, z: qz } };
}

function parseHex(text: string): Place | undefined {
  const digits = /^(?:0x)?([0-9a-f]{1,8})$/i.exec(text)?.[1];
  if (!digits) return undefined;
  const id = parseInt(digits, 16);
  return digits.length <= 4 ? { landblock: id } : placeOfId(id);
}

/** Without the spaces, quotes, brackets and full stop that come along from a sentence. */
export function unquoted(text: string): string {
  return /[^\s"'`“”„‘’«»(](.*[^\s"'`“”„‘’«»).])?/s.exec(text)?.[0] ?? "";
}

/**
 * Reads a landblock (`A9B4`), a full id (`0xA9B40019`), map coordinates (`42.1N, 33.6E`) or a /loc
 * (`0xA9B40019 [84 7.1 94] 1 0 0 0`). Other text, or a place off the map, gives `undefined`.
 */
export function parsePlace(text: string): Place | undefined {
  if (typeof text !== "string") refuse(text, "a place to parse", "text");
  // No id has more than eight hexadecimal digits, so more are decimal, as in a server's database.
  const trimmed = unquoted(text).replace(/^[1-9]\d{8,9}\b/, (id) => Number(id).toString(16));
  const place = parseHex(trimmed) ?? parseCoordinates(trimmed) ?? parseLoc(trimmed);
  return place && isOnMap(place.landblock) ? place : undefined;
}

function isValid({ landblock, cell = 0, point, orientation: turn }: Place): boolean {
  return typeof landblock === "number" && isOnMap(landblock) && cell === (cell & 0xFFFF) &&
    (point === undefined || [point?.x, point?.y, point?.z ?? 0].every(Number.isFinite)) &&
    (turn === undefined || [turn?.w, turn?.x, turn?.y, turn?.z].every(Number.isFinite) &&
        Math.hypot(turn.w, turn.x, turn.y, turn.z) > 0);
}

/** Adds what a place's text would have said. It gives `undefined` for a point off the map. */
function completed(place: Place): Place | undefined {
  const { landblock, cell = 0, point } = place;
  if (!point) return { ...place, ...placeOfId(cellId(landblock, cell)) };
  const isOnGround = point.z === undefined && cell < FIRST_INDOOR_CELL;
  if (!isOnGround || isWithinBlock(point.x, point.y)) return place;
  // The ground out there belongs to another landblock.
  const [x, y] = [
    BLOCK_SIZE * blockX(landblock) + point.x,
    BLOCK_SIZE * blockY(landblock) + point.y,
  ];
  const under = placeAt(x, y);
  return under && { ...place, ...under };
}

/** For an argument that may be either. What is no place on the map is a `DatError`. */
export function placeFrom(at: Place | string): Place {
  const isText = typeof at === "string";
  const place = isText ? parsePlace(at) : at && isValid(at) && completed(at);
  if (place) return place;
  const advice = isText
    ? "give a /loc, coordinates, a cell or a landblock"
    : 'give text, such as "A9B4" or formatLoc(entity.location), or what parsePlace gives';
  throw new DatError("invalid", `${JSON.stringify(at)} is not a place on the map: ${advice}`);
}

/** The map coordinates that the game shows at a point in world metres: `42.1N, 33.6E`. */
export function formatCoordinates(worldX: number, worldY: number): string {
  const along = (metres: number, positive: string, negative: string): string => {
    const tenths = Math.floor(metres / CELL_SIZE) - MAP_ORIGIN_CELL;
    return (Math.abs(tenths) / 10).toFixed(1) + (tenths < 0 ? negative : positive);
  };
  return `${along(finite(worldY, "y"), "N", "S")}, ${along(finite(worldX, "x"), "E", "W")}`;
}

/** A position as the game's /loc prints it. */
export function formatLoc({ cellId, frame: { origin, orientation } }: Position): string {
  const list = (...values: number[]): string => values.map((value) => value.toFixed(6)).join(" ");
  const { w, x, y, z } = orientation;
  return `${formatId(checkId(cellId))} [${list(origin.x, origin.y, origin.z)}] ${list(w, x, y, z)}`;
}

/** The position of a frame that stands outdoors in a landblock. */
export function outdoorPosition(landblock: number, frame: Frame): Position {
  const within = (metres: number): number => clamp(metres, 0, BLOCK_SIZE - 1);
  const cell = outdoorCellAt(within(frame.origin.x), within(frame.origin.y));
  return { cellId: cellId(landblock, cell), frame };
}
