// A building is a shell in a LandBlockInfo, and rooms that are already in place.

import { DatError, type Warn } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { type CellPortal, EnvCell, PortalFlags } from "../../records/env_cell.ts";
import { LandBlockInfo } from "../../records/land_block.ts";
import { type Frame, inverseOf, placeFrame } from "../../space/frame.ts";
import { cellId } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL, outdoorPosition } from "../../space/places.ts";
import { OUTDOORS } from "../../landblock/interior.ts";
import {
  type Building,
  cellsOf,
  copyCells,
  infoOf,
  movedCell,
  newNumbers,
  putCell,
  putInfo,
  renumberedBuilding,
  renumberedCell,
  roomsOf,
} from "./blocks.ts";

/** A building, by its landblock and its place in the list. */
export interface BuildingSite {
  landblock: number;
  index: number;
}

export function findBuilding(dats: Dats, modelId: number): BuildingSite | undefined {
  for (const [id, { buildings }] of dats.all(LandBlockInfo, () => {})) {
    const index = buildings.findIndex((building) => building.modelId === modelId);
    if (index >= 0) return { landblock: id >>> 16, index };
  }
}

/** Of two in one land cell, the client keeps the first and ACE the last. */
function checkVacant({ id, buildings }: LandBlockInfo, frame: Frame, moving?: Building): void {
  const landCellOf = (frame: Frame): number => outdoorPosition(id >>> 16, frame).cellId;
  const cell = landCellOf(frame);
  const isStaying = moving && landCellOf(moving.frame) === cell;
  if (isStaying || buildings.every((other) => landCellOf(other.frame) !== cell)) return;
  const reason = `the 24 m cell ${formatId(cell)} has a building already, and can have only one`;
  throw new DatError("invalid", reason);
}

/** Takes a building with its rooms to a frame in its own landblock. No list changes. */
export function shiftBuilding(dats: Dats, { landblock, index }: BuildingSite, frame: Frame): void {
  const info = infoOf(dats, landblock), building = info.buildings[index];
  const cells = cellsOf(dats, landblock), move = placeFrame(frame, inverseOf(building.frame));
  for (const room of roomsOf(building, cells, info.buildings)) {
    dats.put(EnvCell, cellId(landblock, room), movedCell(cells.get(room)!, move));
  }
  building.frame = frame;
  dats.put(LandBlockInfo, info.id, info);
}

/** Gives the copy's place in its list. */
export function copyBuilding(
  dats: Dats,
  from: BuildingSite,
  landblock: number,
  frame: Frame,
): number {
  const { buildings } = infoOf(dats, from.landblock), building = buildings[from.index];
  const cells = cellsOf(dats, from.landblock), info = infoOf(dats, landblock);
  checkVacant(info, frame);
  const numbers = newNumbers(dats, info, roomsOf(building, cells, buildings));
  copyCells(dats, cells, landblock, numbers, placeFrame(frame, inverseOf(building.frame)));
  info.buildings.push({ ...renumberedBuilding(building, numbers), frame });
  putInfo(dats, info);
  return info.buildings.length - 1;
}

function outdoors(way: CellPortal): CellPortal {
  const flags = way.flags | PortalFlags.Outdoors;
  return { ...way, flags, otherCellId: OUTDOORS, otherPortalId: OUTDOORS };
}

/**
 * Cell numbers may have no gap, and the server's database and saved positions name them. So unless
 * `renumber` says so, rooms that later ones follow are only emptied, and can no longer be reached.
 */
export function removeBuilding(
  dats: Dats,
  { landblock, index }: BuildingSite,
  { renumber = false, warn }: { renumber?: boolean; warn?: Warn },
): void {
  const info = infoOf(dats, landblock), cells = cellsOf(dats, landblock);
  const rooms = new Set(roomsOf(info.buildings[index], cells, info.buildings));
  info.buildings.splice(index, 1);
  // A tunnel can join two buildings, and the other keeps it.
  for (const other of info.buildings) {
    for (const room of roomsOf(other, cells, info.buildings)) rooms.delete(room);
  }
  const lastKept = [...cells.keys()].findLast((cell) => !rooms.has(cell)) ?? 0;
  const dropped = [...rooms].filter((room) => renumber || room > lastKept);
  const droppedBelow = (cell: number): number => dropped.filter((room) => room < cell).length;
  const kept = [...cells].filter(([cell]) => !dropped.includes(cell));
  const numbers = new Map(kept.map(([cell]) => [cell, cell - droppedBelow(cell)]));
  const isRenumbered = (cell: number): boolean => cells.has(cell) && numbers.get(cell) !== cell;
  for (const cell of [...cells.keys()].filter(isRenumbered)) {
    dats.delete(EnvCell, cellId(landblock, cell));
  }
  for (const [number, cell] of kept) {
    const named = [number, ...cell.visibleCells, ...cell.cellPortals.map((way) => way.otherCellId)];
    if (!rooms.has(number) && !named.some(isRenumbered)) continue;
    // Rooms that stay behind may lead to ones that go, and then lead outdoors.
    const cellPortals = cell.cellPortals.map((way) =>
      dropped.includes(way.otherCellId) ? outdoors(way) : way
    );
    const staticObjects = rooms.has(number) ? [] : cell.staticObjects;
    putCell(dats, renumberedCell({ ...cell, cellPortals, staticObjects }, landblock, numbers));
  }
  if (dropped.length < rooms.size) {
    const reason = "its rooms are emptied and can no longer be reached, but keep their numbers, " +
      "so that later cells keep theirs; --renumber deletes them";
    warn?.(new DatError("invalid", reason, { type: LandBlockInfo.name, id: info.id }));
  }
  const restrictions = [...info.restrictionTable].flatMap(([id, house]): [number, number][] => {
    const cell = id & 0xFFFF;
    return rooms.has(cell) ? [] : [[cellId(landblock, numbers.get(cell) ?? cell), house]];
  });
  putInfo(dats, {
    ...info,
    numCells: info.numCells - droppedBelow(FIRST_INDOOR_CELL + info.numCells),
    buildings: info.buildings.map((building) => renumberedBuilding(building, numbers)),
    restrictionTable: new Map(restrictions),
  });
}

/** Gives its new place in its list. */
export function moveBuilding(
  dats: Dats,
  site: BuildingSite,
  landblock: number,
  frame: Frame,
  options: { renumber?: boolean; warn?: Warn },
): number {
  if (landblock !== site.landblock) {
    const index = copyBuilding(dats, site, landblock, frame);
    removeBuilding(dats, site, options);
    return index;
  }
  const info = infoOf(dats, landblock);
  checkVacant(info, frame, info.buildings[site.index]);
  shiftBuilding(dats, site, frame);
  return site.index;
}
