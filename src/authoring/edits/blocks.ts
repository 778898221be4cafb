// The records of one landblock, read and changed as a whole.

import { DatError } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { EnvCell, EnvCellFlags } from "../../records/env_cell.ts";
import { LandBlock, LandBlockInfo } from "../../records/land_block.ts";
import { Region, REGION_ID } from "../../records/region.ts";
import { type Frame, placeFrame } from "../../space/frame.ts";
import { cellId, formatLandblock, landBlockId, landBlockInfoId } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL, LAST_INDOOR_CELL } from "../../space/places.ts";
import { type Ground, groundOf } from "../../terrain/ground.ts";
import { OUTDOORS } from "../../landblock/interior.ts";

export type Building = LandBlockInfo["buildings"][0];

/** From the low half of a cell's id to another. A cell that it lacks is dropped from lists. */
export type Renumbering = ReadonlyMap<number, number>;

export function groundIn(dats: Dats, landblock: number): Ground {
  const land = dats.get(LandBlock, landBlockId(landblock));
  return groundOf(landblock, land, dats.get(Region, REGION_ID));
}

/** It is empty if the landblock has none. */
export function infoOf(dats: Dats, landblock: number): LandBlockInfo {
  const id = landBlockInfoId(landblock);
  return dats.has(LandBlockInfo, id)
    ? dats.get(LandBlockInfo, id)
    : { id, numCells: 0, objects: [], buildings: [], restrictionTable: new Map() };
}

/** Neither the client nor a server reads it unless the LandBlock says that it is there. */
export function putInfo(dats: Dats, info: LandBlockInfo): void {
  const land = dats.get(LandBlock, landBlockId(info.id >>> 16));
  if (!land.hasObjects) dats.put(LandBlock, land.id, { ...land, hasObjects: true });
  dats.put(LandBlockInfo, info.id, info);
}

/** Every cell that a landblock has, whether `numCells` counts it or not, by the low half of its id. */
export function cellsOf(dats: Dats, landblock: number): Map<number, EnvCell> {
  const [first, last] = [FIRST_INDOOR_CELL, LAST_INDOOR_CELL].map((cell) =>
    cellId(landblock, cell)
  );
  const ids = dats.file("cell")!.ids(first, last);
  return new Map(Array.from(ids, (id) => [id & 0xFFFF, dats.get(EnvCell, id)]));
}

export function putCell(dats: Dats, cell: EnvCell): void {
  const others = cell.flags & ~EnvCellFlags.HasStaticObjs;
  const flags = others | (cell.staticObjects.length > 0 ? EnvCellFlags.HasStaticObjs : 0);
  dats.put(EnvCell, cell.id, { ...cell, flags });
}

/** A building's cells: those behind its openings, all that portals lead on to, and those it lists. */
export function roomsOf(
  building: Building,
  cells: Map<number, EnvCell>,
  all: Building[],
): number[] {
  const reached = ({ portals }: Building): Set<number> => {
    const rooms = new Set(portals.map(({ otherCellId }) => otherCellId));
    for (const room of rooms) {
      for (const { otherCellId } of cells.get(room)?.cellPortals ?? []) rooms.add(otherCellId);
    }
    return rooms;
  };
  const others = new Set(all.filter((other) => other !== building).flatMap((b) => [...reached(b)]));
  const listed = building.portals.flatMap(({ stabList }) => stabList).filter((at) =>
    !others.has(at)
  );
  return [...new Set([...reached(building), ...listed])].filter((room) => cells.has(room))
    .sort((a, b) => a - b);
}

export function movedCell(cell: EnvCell, move: Frame): EnvCell {
  return {
    ...cell,
    position: placeFrame(move, cell.position),
    staticObjects: cell.staticObjects.map(({ id, frame }) => ({
      id,
      frame: placeFrame(move, frame),
    })),
  };
}

/** Numbers for new cells, from the end of those that `info` counts. It raises that count. */
export function newNumbers(dats: Dats, info: LandBlockInfo, rooms: number[]): Renumbering {
  const landblock = info.id >>> 16;
  return new Map(rooms.map((room) => {
    let next;
    do next = FIRST_INDOOR_CELL + info.numCells++; while (
      next <= LAST_INDOOR_CELL && dats.has(EnvCell, cellId(landblock, next))
    );
    if (next <= LAST_INDOOR_CELL) return [room, next];
    throw new DatError(
      "limit",
      `landblock ${formatLandblock(landblock)} has no room for more cells`,
    );
  }));
}

function renumberedList(cells: number[], numbers: Renumbering): number[] {
  return [...new Set(cells.flatMap((cell) => numbers.get(cell) ?? []))];
}

function renumberedWay<Way extends { otherCellId: number }>(way: Way, numbers: Renumbering): Way {
  const otherCellId = way.otherCellId === OUTDOORS ? OUTDOORS : numbers.get(way.otherCellId);
  if (otherCellId !== undefined) return { ...way, otherCellId };
  const cell = `0x${way.otherCellId.toString(16).toUpperCase().padStart(4, "0")}`;
  throw new DatError("missing", `a portal leads to cell ${cell}, which does not exist`);
}

export function renumberedCell(cell: EnvCell, landblock: number, numbers: Renumbering): EnvCell {
  return {
    ...cell,
    id: cellId(landblock, numbers.get(cell.id & 0xFFFF)!),
    cellPortals: cell.cellPortals.map((portal) => renumberedWay(portal, numbers)),
    visibleCells: renumberedList(cell.visibleCells, numbers),
  };
}

export function renumberedBuilding(building: Building, numbers: Renumbering): Building {
  const portals = building.portals.map((portal) => (
    { ...renumberedWay(portal, numbers), stabList: renumberedList(portal.stabList, numbers) }
  ));
  return { ...building, portals };
}

/** Retail has cells whose ways back and lists are wrong, which a copy need not have. */
function repaired(cell: EnvCell, cells: Map<number, EnvCell>): EnvCell {
  const cellPortals = cell.cellPortals.map((portal) => {
    const ways = cells.get(portal.otherCellId)?.cellPortals ?? [];
    const leadsBack = (way?: typeof portal): boolean => way?.otherCellId === (cell.id & 0xFFFF);
    if (ways.length === 0 || leadsBack(ways[portal.otherPortalId])) return portal;
    return { ...portal, otherPortalId: ways.findIndex(leadsBack) & 0xFFFF };
  });
  const neighbours = cellPortals.map(({ otherCellId }) => otherCellId).filter((to) =>
    cells.has(to)
  );
  return { ...cell, cellPortals, visibleCells: [...cell.visibleCells, ...neighbours] };
}

/** Copies cells under new numbers. A house's restriction names an object of the server, and is dropped. */
export function copyCells(
  dats: Dats,
  cells: Map<number, EnvCell>,
  landblock: number,
  numbers: Renumbering,
  move?: Frame,
): void {
  for (const room of numbers.keys()) {
    const copy = renumberedCell(repaired(cells.get(room)!, cells), landblock, numbers);
    const flags = copy.flags & ~EnvCellFlags.HasRestrictionObj;
    putCell(dats, { ...move ? movedCell(copy, move) : copy, flags, restrictionObj: 0 });
  }
}
