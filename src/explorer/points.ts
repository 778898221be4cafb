import { BLOCK_SIZE, blockX, blockY } from "../space/landblocks.ts";

export interface Point {
  x: number;
  y: number;
}

/** In world metres. */
export function middleOf(landblock: number): Point {
  return { x: BLOCK_SIZE * (blockX(landblock) + 0.5), y: BLOCK_SIZE * (blockY(landblock) + 0.5) };
}
