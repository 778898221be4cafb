import { optional, when, where } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { array, list } from "../binary/lists.ts";
import { i32, u16, u32 } from "../binary/numbers.ts";
import { recursive } from "../binary/recursive.ts";
import { countOf, type Fields, struct } from "../binary/struct.ts";
import type { Plane, Sphere } from "../space/frame.ts";
import { plane, sphere } from "./common.ts";

/** The values of {@link BspNode.type}: four letters, which say which children follow. */
export const BspNodeType = {
  /** A leaf. */
  LEAF: 0x4C454146,
  /** Both children, and portals. */
  PORT: 0x504F5254,
  /** The positive child. */
  BPnn: 0x42506E6E,
  /** The positive child. */
  BPIn: 0x4250496E,
  /** The negative child. */
  BpIN: 0x4270494E,
  /** The negative child. */
  BpnN: 0x42706E4E,
  /** Both children. */
  BPIN: 0x4250494E,
  /** Both children. */
  BPnN: 0x42506E4E,
  /** No children. */
  BPOL: 0x42504F4C,
  /** No children. */
  BPFL: 0x4250464C,
} as const;

/** A binary space partition. */
export interface BspTree<Node> {
  /** The top node. */
  root: Node;
}

/** What the nodes of all three kinds of tree share. A field that a node's type lacks is zero. */
export interface BspNode<Child> {
  /** A {@link BspNodeType}. */
  type: number;
  /** Divides the children. In a childless node it may be junk. */
  splittingPlane: Plane;
  /** What is in front of the plane. */
  posNode: Child | null;
  /** What is behind it. */
  negNode: Child | null;
  /** The number of a leaf. */
  leafIndex: number;
}

/** A node of the tree that says whether a point is in a cell. */
export interface CellNode extends BspNode<CellNode> {}

/** A node of a collision tree. */
export interface PhysicsNode extends BspNode<PhysicsNode> {
  /** Whether a leaf is solid. */
  solid: number;
  /** Around everything below. */
  boundingSphere: Sphere;
  /** A leaf's keys in `physicsPolygons`. */
  polygons: number[];
}

/** A node of a drawing-order tree. */
export interface DrawingNode extends BspNode<DrawingNode> {
  /** Around everything below. */
  boundingSphere: Sphere;
  /** The keys of the polygons in the node's plane. */
  polygons: number[];
  /** The openings among them, in a PORT node. */
  portals: { polyId: number; portalIndex: number }[];
}

const { LEAF, PORT, BPnn, BPIn, BpIN, BpnN, BPIN, BPnN } = BspNodeType;

const hasBoth = (type: number): boolean => type === BPnN || type === BPIN || type === PORT;
const hasPos = where("type", (type) => type === BPnn || type === BPIn || hasBoth(type));
const hasNeg = where("type", (type) => type === BpIN || type === BpnN || hasBoth(type));
const isLeaf = where("type", (type) => type === LEAF);
const isInner = where("type", (type) => type !== LEAF);
const isPortal = where("type", (type) => type === PORT);

function tree<Node extends BspNode<Node>>(
  ownFields: Partial<Fields<Node>>,
): Layout<BspTree<Node>> {
  const root = recursive<Node>((node) =>
    struct({
      type: u32,
      splittingPlane: when(isInner, plane),
      posNode: optional(hasPos, node),
      negNode: optional(hasNeg, node),
      leafIndex: when(isLeaf, i32),
      ...ownFields,
    } as Fields<Node>)
  );
  return struct<BspTree<Node>>({ root });
}

export const cellTree: Layout<BspTree<CellNode>> = tree<CellNode>({});

export const physicsTree: Layout<BspTree<PhysicsNode>> = tree<PhysicsNode>({
  solid: when(isLeaf, i32),
  boundingSphere: sphere,
  polygons: when(isLeaf, list(u16)),
});

export const drawingTree: Layout<BspTree<DrawingNode>> = tree<DrawingNode>({
  boundingSphere: when(isInner, sphere),
  _numPolygons: countOf(when(isInner, u32), "polygons"),
  _numPortals: countOf(when(isPortal, u32), "portals"),
  polygons: array(u16, "_numPolygons"),
  portals: array(
    struct<DrawingNode["portals"][0]>({ polyId: u16, portalIndex: u16 }),
    "_numPortals",
  ),
});
