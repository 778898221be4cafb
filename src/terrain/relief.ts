import { CELL_SIZE } from "../space/landblocks.ts";

/** How much ground rises across a cell at a vertex, from the heights on either side that are known. */
export function riseAt(
  before: number | undefined,
  here: number,
  after: number | undefined,
): number {
  return ((after ?? here) - (before ?? here)) /
    (before === undefined || after === undefined ? 1 : 2);
}

/** How far ground with these rises faces a map's light, in the north-west: from -1 to 1. */
export function reliefOf(eastRise: number, northRise: number): number {
  // Slopes count double, as on any relief map.
  const length = Math.sqrt(eastRise * eastRise + northRise * northRise + (CELL_SIZE / 2) ** 2);
  return (eastRise - northRise) / (Math.SQRT2 * length);
}
