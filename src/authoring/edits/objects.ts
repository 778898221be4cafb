// Places, moves and removes statics and buildings.

import { checkId } from "../../base/checks.ts";
import { DatError, type Warn } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import type { Stab } from "../../records/common.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { LandBlockInfo } from "../../records/land_block.ts";
import { Setup } from "../../records/setup.ts";
import { distanceBetween, type Frame, type Quat, turnTo } from "../../space/frame.ts";
import { cellId, landBlockInfoId } from "../../space/landblocks.ts";
import { formatPlacedBy, parsePlacedBy, type PlacedBy } from "../../space/placed_by.ts";
import {
  FIRST_INDOOR_CELL,
  parsePlace,
  type Place,
  placeAt,
  placeFrom,
  worldPointOf,
} from "../../space/places.ts";
import { groundAt } from "../../terrain/ground.ts";
import { floorOf } from "../../landblock/cell_floor.ts";
import { readInterior } from "../../landblock/read_interior.ts";
import { cellAt, cellOf } from "../../landblock/interior.ts";
import { atomically } from "../atomically.ts";
import { cellsOf, groundIn, infoOf, putCell, putInfo } from "./blocks.ts";
import {
  type BuildingSite,
  copyBuilding,
  findBuilding,
  moveBuilding,
  removeBuilding,
} from "./buildings.ts";

/** Options of {@link placeObject}, {@link moveObject} and {@link removeObject}. */
export interface ObjectOptions {
  /** The compass heading to face, in place of a /loc's or the one that it has. */
  heading?: number;
  /** When a building leaves a landblock, deletes its rooms even if later cells must be renumbered. */
  renumber?: boolean;
  /** Told when rooms are left behind. */
  warn?: Warn;
}

/** Where something is to stand. */
interface Spot {
  landblock: number;
  /** The room that holds its origin. */
  cell?: number;
  frame: Frame;
}

/** In metres. An origin that lies in a floor is in the room over it. */
const OVER_FLOOR = 0.01;

/** In metres. A click prints a position with more digits than this needs. */
const SAME_PLACE = 0.5;

const invalid = (reason: string): DatError => new DatError("invalid", reason);

function spotAt(dats: Dats, place: Place, { heading }: ObjectOptions, before?: Quat): Spot {
  if (heading !== undefined && !Number.isFinite(heading)) throw invalid("heading must be a number");
  const orientation = heading === undefined
    ? place.orientation ?? before ?? turnTo(0)
    : turnTo(heading);
  const interior = place.point && (place.cell ?? 0) < FIRST_INDOOR_CELL
    ? null
    : readInterior(dats, place.landblock);
  if ((place.cell ?? 0) < FIRST_INDOOR_CELL) {
    if (interior?.isDungeon) throw invalid("this is a dungeon; give a cell or a /loc in it");
    const { x, y } = worldPointOf(place), { landblock, point } = placeAt(x, y) ?? {};
    if (!point) throw invalid("that place is off the map");
    const z = place.point?.z ?? groundAt(groundIn(dats, landblock!), point.x, point.y).z;
    return { landblock: landblock!, frame: { origin: { ...point, z }, orientation } };
  }
  const named = interior && cellOf(interior, place.cell!),
    id = cellId(place.landblock, place.cell!);
  if (!named) throw new DatError("missing", "no such cell", { type: EnvCell.name, id });
  const origin = { ...floorOf(named), ...place.point };
  const cell = cellAt(interior, { ...origin, z: origin.z + OVER_FLOOR }, named.id);
  if (!cell) throw invalid(`that point is not in cell ${formatId(id)}, nor in any other`);
  return { landblock: place.landblock, cell: cell.id, frame: { origin, orientation } };
}

function outdoors(spot: Spot): Spot {
  if (spot.cell === undefined) return spot;
  throw invalid("a building can only stand outdoors");
}

function addStatic(dats: Dats, id: number, { landblock, cell, frame }: Spot): PlacedBy {
  if (cell === undefined) {
    const info = infoOf(dats, landblock), index = info.objects.push({ id, frame }) - 1;
    putInfo(dats, info);
    return { id: info.id, list: "objects", index };
  }
  const room = dats.get(EnvCell, cellId(landblock, cell));
  const index = room.staticObjects.push({ id, frame }) - 1;
  putCell(dats, room);
  return { id: room.id, list: "staticObjects", index };
}

function listOf(dats: Dats, { id, list }: Omit<PlacedBy, "index">): Stab[] {
  if (list === "staticObjects") return dats.get(EnvCell, id).staticObjects;
  const { objects, buildings } = dats.get(LandBlockInfo, id);
  return list === "objects" ? objects : buildings.map(({ modelId: id, frame }) => ({ id, frame }));
}

function putStatics(dats: Dats, { id, list }: PlacedBy, stabs: Stab[]): void {
  if (list === "objects") putInfo(dats, { ...dats.get(LandBlockInfo, id), objects: stabs });
  else putCell(dats, { ...dats.get(EnvCell, id), staticObjects: stabs });
}

/** The model that some text names, at the /loc that follows. An entry's number can change. */
function findByPosition(dats: Dats, text: string): PlacedBy | undefined {
  const [, model, loc] =
    /0x(0[12][0-9a-f]{6}).*?\bat (.*?)(?:, placed by .*)?$/is.exec(text.trim()) ?? [];
  const { landblock = 0, point } = (loc && parsePlace(loc)) || {};
  if (point?.z === undefined) return undefined;
  const id = landBlockInfoId(landblock);
  const lists: Omit<PlacedBy, "index">[] = [
    ...dats.has(LandBlockInfo, id)
      ? [{ id, list: "objects" }, { id, list: "buildings" }] as const
      : [],
    ...cellsOf(dats, landblock).values().map(({ id }) => ({ id, list: "staticObjects" as const })),
  ];
  const [nearest] = lists.flatMap((list) =>
    listOf(dats, list).flatMap(({ id, frame }, index) => {
      const distance = distanceBetween(frame.origin, { z: 0, ...point });
      return id === parseInt(model, 16) && distance < SAME_PLACE
        ? { entry: { ...list, index }, distance }
        : [];
    })
  ).sort((a, b) => a.distance - b.distance);
  if (nearest) return nearest.entry;
  const reason =
    `no static or building 0x${model} stands at ${loc}; scenery follows the ground's type`;
  throw new DatError("missing", reason);
}

function entryOf(dats: Dats, thing: PlacedBy | string): { entry: PlacedBy; stab: Stab } {
  const entry = typeof thing === "string"
    ? findByPosition(dats, thing) ?? parsePlacedBy(thing)
    : thing;
  if (!entry?.list) {
    throw invalid(
      `"${thing}" names no static or building; give what a click prints, such as 0xA9B4FFFE.objects.3`,
    );
  }
  const stabs = listOf(dats, entry), stab = stabs[entry.index];
  if (stab) return { entry, stab };
  throw new DatError(
    "missing",
    `there is no ${formatPlacedBy(entry)}: that list has ${stabs.length}`,
  );
}

const siteOf = ({ id, index }: PlacedBy): BuildingSite => ({ landblock: id >>> 16, index });

/**
 * Puts a GfxObj or a Setup at a place, on the ground or the floor unless that is a /loc. A model that
 * is a building somewhere becomes one here, with a copy of its rooms.
 */
export function placeObject(
  dats: Dats,
  modelId: number,
  at: Place | string,
  options: ObjectOptions = {},
): PlacedBy {
  const id = checkId(modelId);
  if (GfxObj.owns(id)) dats.get(GfxObj, id);
  else dats.get(Setup, id);
  return atomically(dats, (draft) => {
    const spot = spotAt(draft, placeFrom(at), options), building = findBuilding(draft, id);
    if (!building) return addStatic(draft, id, spot);
    const index = copyBuilding(draft, building, spot.landblock, outdoors(spot).frame);
    return { id: landBlockInfoId(spot.landblock), list: "buildings", index };
  });
}

/** Moves a static, or a building with its rooms. `thing` can be what a click in the viewer prints. */
export function moveObject(
  dats: Dats,
  thing: PlacedBy | string,
  to: Place | string,
  options: ObjectOptions = {},
): PlacedBy {
  return atomically(dats, (draft) => {
    const { entry, stab } = entryOf(draft, thing);
    const spot = spotAt(draft, placeFrom(to), options, stab.frame.orientation);
    const id = cellId(spot.landblock, spot.cell ?? 0xFFFE);
    if (entry.list === "buildings") {
      const index = moveBuilding(
        draft,
        siteOf(entry),
        spot.landblock,
        outdoors(spot).frame,
        options,
      );
      return { id, list: "buildings", index };
    }
    const staying = id === entry.id ? [{ id: stab.id, frame: spot.frame }] : [];
    putStatics(draft, entry, listOf(draft, entry).toSpliced(entry.index, 1, ...staying));
    return id === entry.id ? entry : addStatic(draft, stab.id, spot);
  });
}

/** Removes a static, or a building with its rooms. The later entries of its list move up by one. */
export function removeObject(
  dats: Dats,
  thing: PlacedBy | string,
  options: ObjectOptions = {},
): void {
  atomically(dats, (draft) => {
    const { entry } = entryOf(draft, thing);
    if (entry.list === "buildings") removeBuilding(draft, siteOf(entry), options);
    else putStatics(draft, entry, listOf(draft, entry).toSpliced(entry.index, 1));
  });
}
