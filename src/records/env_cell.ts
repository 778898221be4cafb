import { bits, optional, when, where } from "../binary/conditions.ts";
import { array, list } from "../binary/lists.ts";
import { bool32, idOf, u16, u32, u8 } from "../binary/numbers.ts";
import { align, countOf, derived, struct } from "../binary/struct.ts";
import { dict } from "../binary/tables.ts";
import type { Frame } from "../space/frame.ts";
import {
  type BspTree,
  type CellNode,
  cellTree,
  type DrawingNode,
  drawingTree,
  type PhysicsNode,
  physicsTree,
} from "./bsp.ts";
import { frame, type Stab, stab } from "./common.ts";
import { polygonColumns, type PolygonTable, type VertexArray, vertexArray } from "./polygons.ts";
import { inCell, inPortal, type RecordType, recordType } from "./record_type.ts";

/** The bits of {@link EnvCell.flags}. */
export const EnvCellFlags = {
  /** The outdoors can be seen from it. */
  SeenOutside: 0x1,
  /** It has `staticObjects`. */
  HasStaticObjs: 0x2,
  /** It has `restrictionObj`. */
  HasRestrictionObj: 0x8,
} as const;

/** The bits of {@link CellPortal.flags}. */
export const PortalFlags = {
  /** Its polygon is the same shape as the one on the other side. */
  ExactMatch: 0x1,
  /** Says which side of the polygon's plane the cell is on. */
  PortalSide: 0x2,
  /** It leads outdoors. */
  Outdoors: 0x4,
} as const;

/** An opening from one cell into another. */
export interface CellPortal {
  /** {@link PortalFlags} bits. */
  flags: number;
  /** Its key in the CellStruct's `polygons`. */
  polygonId: number;
  /** The cell behind it, as the low half of an id; 0xFFFF is the outdoors. */
  otherCellId: number;
  /** Which of that cell's portals leads back; 0xFFFF is none. */
  otherPortalId: number;
}

/** One room of a dungeon or building: a shared shape, with its own surfaces and furniture. */
export interface EnvCell {
  /** The record's id, `0xXXYY0100` and up. */
  id: number;
  /** {@link EnvCellFlags} bits. */
  flags: number;
  /** The Surface of each slot, without its 0x08000000; see {@link cellSurfaceIds}. */
  surfaces: number[];
  /** The Environment, without its 0x0D000000; see {@link cellEnvironmentId}. */
  environmentId: number;
  /** The key of its shape in the Environment's `cells`. */
  cellStructure: number;
  /** Places the shape in the landblock. */
  position: Frame;
  /** Its openings. */
  cellPortals: CellPortal[];
  /** The cells that can be seen from it, as the low halves of ids. */
  visibleCells: number[];
  /** Furniture, placed relative to the landblock and not to the cell. */
  staticObjects: Stab[];
  /** The server object that says who may enter, or 0. */
  restrictionObj: number;
}

export const SURFACE_BASE = 0x08000000;
export const ENVIRONMENT_BASE = 0x0D000000;

/** The full ids of a cell's Surfaces. */
export function cellSurfaceIds(cell: Pick<EnvCell, "surfaces">): number[] {
  return cell.surfaces.map((surface) => SURFACE_BASE | surface);
}

/** The full id of a cell's Environment. */
export function cellEnvironmentId(cell: Pick<EnvCell, "environmentId">): number {
  return ENVIRONMENT_BASE | cell.environmentId;
}

/** Rooms, in the cell dat from `0xXXYY0100` to `0xXXYYFFFD`. */
export const EnvCell: RecordType<EnvCell> = recordType(
  "EnvCell",
  inCell(0x0100, 0xFFFD),
  struct<EnvCell>({
    id: u32,
    flags: u32,
    _idAgain: derived(u32, (cell: EnvCell) => cell.id),
    _numSurfaces: countOf(u8, "surfaces"),
    _numPortals: countOf(u8, "cellPortals"),
    _numVisibleCells: countOf(u16, "visibleCells"),
    surfaces: array(idOf("Surface", u16, SURFACE_BASE), "_numSurfaces"),
    environmentId: idOf("Environment", u16, ENVIRONMENT_BASE),
    cellStructure: u16,
    position: frame,
    cellPortals: array(
      struct<CellPortal>({ flags: u16, polygonId: u16, otherCellId: u16, otherPortalId: u16 }),
      "_numPortals",
    ),
    visibleCells: array(u16, "_numVisibleCells"),
    staticObjects: when(bits("flags", EnvCellFlags.HasStaticObjs), list(stab)),
    restrictionObj: when(bits("flags", EnvCellFlags.HasRestrictionObj), u32),
  }),
);

/** The shape of a room. Its polygons name the surface slots of the EnvCell that uses it. */
export interface CellStruct {
  /** The vertices of both sets of polygons. */
  vertexArray: VertexArray;
  /** The walls and openings. */
  polygons: PolygonTable;
  /** The keys of the polygons that are openings. */
  portals: number[];
  /** Says whether a point is in the room. */
  cellBSP: BspTree<CellNode>;
  /** The collision shape. */
  physicsPolygons: PolygonTable;
  /** The tree over the collision shape. */
  physicsBSP: BspTree<PhysicsNode>;
  /** The tree over the drawn shape. */
  drawingBSP: BspTree<DrawingNode> | null;
}

/** A set of room shapes. */
export interface Environment {
  /** The record's id. */
  id: number;
  /** By {@link EnvCell.cellStructure}. In retail the keys count up from 0. */
  cells: Map<number, CellStruct>;
}

const cellStruct = struct<CellStruct>({
  _numPolygons: countOf(u32, "polygons"),
  _numPhysicsPolygons: countOf(u32, "physicsPolygons"),
  _numPortals: countOf(u32, "portals"),
  vertexArray,
  polygons: polygonColumns.layout("_numPolygons"),
  portals: array(u16, "_numPortals"),
  _portalPadding: align,
  cellBSP: cellTree,
  physicsPolygons: polygonColumns.layout("_numPhysicsPolygons"),
  physicsBSP: physicsTree,
  _hasDrawingBSP: derived(bool32, (cell: CellStruct) => cell.drawingBSP !== null),
  drawingBSP: optional(where("_hasDrawingBSP"), drawingTree),
  _padding: align,
});

/** Room shapes, 0x0D000000 to 0x0D00FFFF. */
export const Environment: RecordType<Environment> = recordType(
  "Environment",
  inPortal(ENVIRONMENT_BASE, 0x0D00FFFF),
  struct<Environment>({ id: u32, cells: dict(u32, cellStruct) }),
);
