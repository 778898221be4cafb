import { bits, optional, when } from "../binary/conditions.ts";
import { clist, list } from "../binary/lists.ts";
import { cu, f32, idOf, u32 } from "../binary/numbers.ts";
import { struct } from "../binary/struct.ts";
import type { Vec3 } from "../space/frame.ts";
import {
  type BspTree,
  type DrawingNode,
  drawingTree,
  type PhysicsNode,
  physicsTree,
} from "./bsp.ts";
import { vec3 } from "./common.ts";
import { polygonColumns, type PolygonTable, type VertexArray, vertexArray } from "./polygons.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The bits of {@link GfxObj.flags}. */
export const GfxObjFlags = {
  /** It has `physicsPolygons` and `physicsBSP`. */
  HasPhysics: 0x1,
  /** It has `polygons` and `drawingBSP`. */
  HasDrawing: 0x2,
  /** It has `didDegrade`. */
  HasDIDDegrade: 0x8,
} as const;

/** One rigid mesh. */
export interface GfxObj {
  /** The record's id. */
  id: number;
  /** {@link GfxObjFlags} bits. */
  flags: number;
  /** The Surface of each slot that polygons name. */
  surfaces: number[];
  /** The vertices of both sets of polygons. */
  vertexArray: VertexArray;
  /** The collision shape. */
  physicsPolygons: PolygonTable;
  /** The tree over the collision shape. */
  physicsBSP: BspTree<PhysicsNode> | null;
  /** The point whose distance picks a level of detail. */
  sortCenter: Vec3;
  /** The shape that is drawn. */
  polygons: PolygonTable;
  /** The tree over the drawn shape. */
  drawingBSP: BspTree<DrawingNode> | null;
  /** Its GfxObjDegradeInfo, or 0. */
  didDegrade: number;
}

const hasPhysics = bits("flags", GfxObjFlags.HasPhysics);
const hasDrawing = bits("flags", GfxObjFlags.HasDrawing);

/** Meshes, 0x01000000 to 0x0100FFFF. */
export const GfxObj: RecordType<GfxObj> = recordType(
  "GfxObj",
  inPortal(0x01000000, 0x0100FFFF),
  struct<GfxObj>({
    id: u32,
    flags: u32,
    surfaces: clist(idOf("Surface")),
    vertexArray,
    physicsPolygons: when(hasPhysics, polygonColumns.layout(cu)),
    physicsBSP: optional(hasPhysics, physicsTree),
    sortCenter: vec3,
    polygons: when(hasDrawing, polygonColumns.layout(cu)),
    drawingBSP: optional(hasDrawing, drawingTree),
    didDegrade: when(bits("flags", GfxObjFlags.HasDIDDegrade), idOf("GfxObjDegradeInfo")),
  }),
);

/** The values of {@link GfxObjInfo.degradeMode}: how a level turns toward the eye. */
export const DegradeMode = {
  /** It does not turn. */
  Posed: 1,
  /** Its +Y points away from the eye. */
  FaceEye: 2,
  /** It turns about its own X. */
  TurnAboutX: 3,
  /** It turns about its own Y. */
  TurnAboutY: 4,
  /** It turns about its own Z, as far trees do. */
  TurnAboutZ: 5,
} as const;

/** One level of detail. */
export interface GfxObjInfo {
  /** The GfxObj to draw, or 0 for nothing. */
  id: number;
  /** A {@link DegradeMode}. */
  degradeMode: number;
  /** How far the level reaches on a slow machine. */
  minDist: number;
  /** How far it reaches on a middling one. */
  idealDist: number;
  /** How far it reaches on a fast one. */
  maxDist: number;
}

/** The levels of detail that stand in for a GfxObj. Even the first may be another GfxObj. */
export interface GfxObjDegradeInfo {
  /** The record's id. */
  id: number;
  /** Nearest first. */
  degrades: GfxObjInfo[];
}

/** Level-of-detail tables, 0x11000000 to 0x1100FFFF. */
export const GfxObjDegradeInfo: RecordType<GfxObjDegradeInfo> = recordType(
  "GfxObjDegradeInfo",
  inPortal(0x11000000, 0x1100FFFF),
  struct<GfxObjDegradeInfo>({
    id: u32,
    degrades: list(struct<GfxObjInfo>({
      id: idOf("GfxObj"),
      degradeMode: u32,
      minDist: f32,
      idealDist: f32,
      maxDist: f32,
    })),
  }),
);
