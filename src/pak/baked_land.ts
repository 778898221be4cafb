// How landblocks lie in a pak. Changing this, or what a landblock holds, calls for a new
// RECIPE_VERSION.

import type { Patches, PreparedLandblock } from "../assets/prepared.ts";
import type {
  Cell,
  DistanceRange,
  Interior,
  Opening,
  PointLight,
  Portal,
} from "../landblock/interior.ts";
import type { EntityPlacement } from "../landblock/placement.ts";
import type { CellShape } from "../mesh/cell_mesh.ts";
import type { Plane } from "../space/frame.ts";
import type { CellPolygon } from "../space/polygon.ts";
import type { Ground } from "../terrain/ground.ts";
import { frame, sphere, vec3 } from "./serializer.ts";
import {
  bool,
  f64,
  floats,
  halves,
  list,
  nullable,
  oneOf,
  optional,
  shared,
  struct,
  u32,
  type Wire,
  words,
} from "./wire.ts";

/** `placedBy` is not stored, since `PakPreparer` can work it out. */
const placement = shared(struct<Omit<EntityPlacement, "placedBy" | "weenie">>({
  kind: oneOf(["static", "building", "scenery", "cell", "cellStatic"]),
  sourceId: u32,
  landblock: u32,
  cell: optional(u32),
  outdoorShare: optional(f64),
  frame,
  scale: f64,
}));

const portalFields = {
  to: u32,
  corners: list(f64),
  plane: struct<Plane>({ normal: vec3, d: f64 }),
};

const cell = struct<Cell>({
  id: u32,
  frame,
  shape: shared(struct<CellShape>({ environmentId: u32, cellStructure: u32, surfaces: list(u32) })),
  bounds: sphere,
  planes: floats,
  polygons: shared(list(struct<CellPolygon>({ corners: list(f64), isOpening: bool }))),
  seenOutside: bool,
  visibleCells: list(u32),
  portals: list(struct<Portal>(portalFields)),
  statics: list(placement),
  lights: list(shared(struct<PointLight>({
    position: vec3,
    color: list(f64) as Wire<PointLight["color"]>,
    intensity: f64,
    falloff: f64,
    owner: optional(placement),
  }))),
});

export const preparedLandblock: Wire<PreparedLandblock> = struct<PreparedLandblock>({
  landblock: u32,
  ground: optional(struct<Ground>({ landblock: u32, heights: floats, words: halves })),
  entities: list(placement),
  interior: nullable(struct<Interior>({
    landblock: u32,
    isDungeon: bool,
    cells: list(cell),
    openings: list(struct<Opening>({
      ...portalFields,
      visibleCells: list(u32),
      ranges: list(struct<DistanceRange>({ from: vec3, near: f64, far: f64 })),
    })),
  })),
  holes: nullable(floats),
});

export const patches: Wire<Patches> = struct<Patches>({ patches: words, layers: list(u32) });
