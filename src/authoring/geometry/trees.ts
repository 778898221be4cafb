// The drawing tree of a mesh, and the tree that says whether a point is in a cell.

import {
  BspNodeType,
  type BspTree,
  type CellNode,
  type DrawingNode,
  type PhysicsNode,
} from "../../records/bsp.ts";
import type { Point } from "../../space/frame.ts";
import { planeOf, pointsOf, type PolygonMesh, sphereAround } from "./polygon_mesh.ts";

const ORIGIN = { x: 0, y: 0, z: 0 };

/** It has the fields of all three kinds of tree, so that any node can start from it. */
export const LEAF: DrawingNode & PhysicsNode = {
  type: BspNodeType.LEAF,
  splittingPlane: { normal: ORIGIN, d: 0 },
  posNode: null,
  negNode: null,
  leafIndex: 0,
  solid: 0,
  boundingSphere: { origin: ORIGIN, radius: 0 },
  polygons: [],
  portals: [],
};

/** A node and all below it, parents first. */
export function nodesOf<Node extends { posNode: Node | null; negNode: Node | null }>(
  root: Node | null | undefined,
): Node[] {
  const nodes = root ? [root] : [];
  for (const { posNode, negNode } of nodes) {
    nodes.push(...[posNode, negNode].filter((node) => !!node));
  }
  return nodes;
}

/**
 * The client keeps only the root's sphere and the portals, so a node for each portal above one that
 * holds every other polygon is enough. Many retail trees are so.
 */
export function drawingTreeOf(mesh: PolygonMesh): BspTree<DrawingNode> {
  const boundingSphere = sphereAround(mesh.vertices.map(({ at }) => at));
  const polygons = [...mesh.polygons.keys()].filter((key) => !mesh.portals.includes(key));
  const root = mesh.portals.reduce((rest, polyId, portalIndex): DrawingNode => ({
    ...LEAF,
    type: BspNodeType.PORT,
    splittingPlane: planeOf(pointsOf(mesh, polyId)),
    posNode: { ...LEAF, leafIndex: portalIndex },
    negNode: rest,
    boundingSphere,
    polygons: [polyId],
    portals: [{ polyId, portalIndex }],
  }), { ...LEAF, type: BspNodeType.BPOL, boundingSphere, polygons } as DrawingNode);
  return { root };
}

/** `walls` face into a convex room. */
export function cellTreeOf(walls: Point[][]): BspTree<CellNode> {
  const root = walls.reduce((posNode: CellNode, wall) => (
    { ...LEAF, type: BspNodeType.BPnn, splittingPlane: planeOf(wall), posNode }
  ), LEAF);
  return { root };
}
