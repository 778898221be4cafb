import { DatError, type Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { isDungeon } from "../../landblock/info.ts";
import { LandBlock } from "../../records/land_block.ts";
import { blockX, blockY, CELLS_PER_SIDE, landBlockId } from "../../space/landblocks.ts";
import { type Place, placeFrom } from "../../space/places.ts";
import { VERTICES_PER_SIDE } from "../../terrain/ground.ts";
import { atomically } from "../atomically.ts";
import { cellsOf, copyCells, infoOf, newNumbers, putInfo } from "./blocks.ts";
import { TerrainGrid } from "./terrain_grid.ts";

/** Where {@link copyDungeon} put each cell. */
export interface DungeonCopy {
  /** The landblock that was copied, `0xXXYY`. */
  from: number;
  /** The one that has the copy. */
  to: number;
  /** From the low half of each cell's id to that of its copy. */
  cells: ReadonlyMap<number, number>;
}

/** It is level with the sea, but for edges that have to meet a neighbour's. */
function newLand(dats: Dats, landblock: number): LandBlock {
  const grid = new TerrainGrid(dats), count = VERTICES_PER_SIDE ** 2;
  const height = new Uint8Array(count).map((_, at) =>
    grid.levelAt([
      CELLS_PER_SIDE * blockX(landblock) + Math.floor(at / VERTICES_PER_SIDE),
      CELLS_PER_SIDE * blockY(landblock) + at % VERTICES_PER_SIDE,
    ]) ?? 0
  );
  return { id: landBlockId(landblock), hasObjects: true, terrain: new Uint16Array(count), height };
}

/**
 * Copies every cell of a dungeon into another landblock, which is made if the dats lack it. The cells
 * keep their numbers unless that one has cells already. Doors, portals and monsters are the server's.
 */
export function copyDungeon(
  dats: Dats,
  source: Place | string,
  target: Place | string,
  { warn }: { warn?: Warn } = {},
): DungeonCopy {
  const [from, to] = [source, target].map((place) => placeFrom(place).landblock);
  return atomically(dats, (draft) => {
    const cells = cellsOf(draft, from), original = infoOf(draft, from), info = infoOf(draft, to);
    const refuse = (reason: string, id: number): DatError =>
      new DatError("invalid", reason, { type: LandBlock.name, id: landBlockId(id) });
    if (cells.size === 0) throw refuse("it has no cells, so there is no dungeon to copy", from);
    if (original.buildings.length > 0) throw refuse("it has buildings, so it is no dungeon", from);
    if (from === to) throw refuse("a dungeon cannot be copied onto itself", to);
    const isEmpty = info.numCells === 0 && cellsOf(draft, to).size === 0, rooms = [...cells.keys()];
    const numbers = isEmpty
      ? new Map(rooms.map((room) => [room, room]))
      : newNumbers(draft, info, rooms);
    if (isEmpty) {
      info.numCells = Math.min(
        original.numCells,
        rooms.findLastIndex((room, at) => room === rooms[0] + at) + 1,
      );
    } else {warn?.(
        refuse("it has cells already, so the copies have new numbers, and may overlap them", to),
      );}
    if (!draft.has(LandBlock, landBlockId(to))) {
      draft.put(LandBlock, landBlockId(to), newLand(draft, to));
    }
    copyCells(draft, cells, to, numbers);
    putInfo(draft, { ...info, objects: [...info.objects, ...original.objects] });
    if (!isDungeon(draft, to, info)) {
      warn?.(
        refuse("a server takes it for a dungeon only with no buildings and all heights 0", to),
      );
    }
    return { from, to, cells: numbers };
  });
}
