// What the tile map's page is told.

import type { Area } from "../../export/land_grid.ts";
import type { DrawnArea } from "./tile_folder.ts";

/** In world metres. */
export interface Spot {
  x: number;
  y: number;
}

export interface PagePlace extends Spot {
  name: string;
  loc: string;
  leadsTo?: string;
  /** Where a portal comes out, unless that is in a dungeon. */
  end?: Spot | undefined;
}

export interface PageLayer {
  kind: string;
  color: string;
  /** Its shape, as SVG takes it. */
  points: string;
  places: PagePlace[];
}

export interface PageData {
  blockSize: number;
  gridBlocks: number;
  cellSize: number;
  originCell: number;
  ink: string;
  /** The deepest last. */
  areas: readonly DrawnArea[];
  /** What it opens on. */
  home: Area[];
  layers: PageLayer[];
}
