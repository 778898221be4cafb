import type { Color } from "../../records/common.ts";
import type { Ground } from "../../terrain/ground.ts";
import type { Entity } from "../../world/entity.ts";
import type { Interior } from "../../landblock/interior.ts";

/** A label and its value, or a key and what it does. */
export type HudRow = readonly [label: string, value: string];

/** The land, as the minimap sees it. */
export interface HudTerrain {
  /** The ground of a landblock, if it is loaded: the same object for as long as it stays so. */
  groundOf(landblock: number): Ground | undefined;
  /** Of each terrain type, such as the Region's `terrainColor`. Item 32, if there, is the road's. */
  colors: readonly Omit<Color, "alpha">[];
  /** Changes whenever a ground comes or goes. */
  version: number;
}

/**
 * All that the HUD shows. Keep one, and change its fields from frame to frame. The objects and lists
 * in it are compared by identity, except for `eye` and `terrain.version`. An absent field is not shown.
 */
export interface HudState {
  /** The picture's size, in pixels. */
  width: number;
  height: number;
  /** Pixels for each unit of the desktop or the page. The default is 1. */
  pixelRatio?: number;
  /** Any clock, in milliseconds. */
  now: number;
  /** A model by itself, or a view from above, has no whereabouts and no minimap. */
  isPlaceless?: boolean;
  eye: ArrayLike<number>;
  /** Radians from north; π/2 is east. */
  heading: number;
  /** The full id of the EnvCell that holds the eye, if it is indoors. */
  cellId?: number;
  cameraMode: string;
  /** The fraction of the day; 0 is midnight. */
  timeOfDay?: number;
  terrain?: HudTerrain;
  /** The minimap shows these cells in place of the land. */
  dungeon?: Interior;
  /** Landblocks that are loaded, out of those that are wanted. A bar shows until they are equal. */
  loaded: number;
  wanted: number;
  picked?: Pick<Entity, "id" | "placement">;
  /** Asked a few times a second. */
  counters?: () => readonly HudRow[];
  keys?: readonly HudRow[];
  /** It shows until `now` reaches `until`. */
  message?: { readonly text: string; readonly until: number };
}
