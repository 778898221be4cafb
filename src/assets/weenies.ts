/**
 * Turns what a server puts in a landblock into entities.
 *
 * @module
 */
import type { PlacedWeenie } from "../content/look/population.ts";
import { isIndoors } from "../content/positions.ts";
import { cellHolding, type Interior } from "../landblock/interior.ts";
import { BLOCK_SIZE, blockX, blockY } from "../space/landblocks.ts";
import type { PreparedEntity } from "./prepared.ts";
import { modelRequestOf } from "./requests.ts";

export function weenieEntity(
  { wcid, guid, name, position, look, visibility, destination }: PlacedWeenie,
  landblock: number,
  interior: Interior | null,
): PreparedEntity {
  const { origin: { x, y, z }, orientation } = position.frame, isHidden = visibility !== "shown";
  // A generator can put it over the edge, where its position counts from the next landblock.
  const home = position.cellId >>> 16, named = position.cellId & 0xFFFF;
  const origin = {
    x: x + BLOCK_SIZE * (blockX(home) - blockX(landblock)),
    y: y + BLOCK_SIZE * (blockY(home) - blockY(landblock)),
    z,
  };
  return {
    placement: {
      kind: "weenie",
      sourceId: look.sourceId,
      landblock,
      ...isIndoors(position) &&
        { cell: (interior && cellHolding(interior, origin, named))?.id ?? named },
      frame: { origin, orientation },
      scale: isHidden ? 1 : look.scale,
      weenie: { wcid, guid, name, isHidden, ...destination && { destination } },
    },
    request: isHidden ? { marker: visibility } : { ...modelRequestOf(look), isSparedFarAway: true },
  };
}
