/**
 * Builds the tree that the client and servers collide with. Only leaves list polygons, and a leaf
 * with none is never hit. Every point of a polygon has to lie in a leaf that lists it, so polygons are
 * clipped on the way down, though the record keeps them whole.
 *
 * @module
 */
import { vec3n } from "wgpu-matrix";
import { DatError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { BspNodeType, type BspTree, type PhysicsNode } from "../../records/bsp.ts";
import { dot, type Plane, type Point, type Sphere } from "../../space/frame.ts";
import {
  areaVector,
  boxAround,
  heightOver,
  middleOf,
  planeOf,
  sphereAround,
  toPoint,
  toVec3,
  weldedPoints,
} from "./polygon_mesh.ts";
import { Solid } from "./solid.ts";
import { LEAF } from "./trees.ts";

export interface Collision {
  /** In the order of their keys. */
  polygons: Point[][];
  tree: BspTree<PhysicsNode>;
}

/** What is left of a polygon within a node's space. */
interface Piece {
  key: number;
  points: Point[];
  plane: Plane;
  /** Whether a node above has split on its plane, so that it no longer divides the space. */
  isUsed: boolean;
}

/** In metres. The game's own tolerance is twenty times this. */
const ON_PLANE = 1e-5;

/** In square metres. A smaller polygon has no normal to speak of. */
export const LEAST_AREA = 1e-9;

/** Splitting only on faces would make a convex mesh a chain as long as it has faces. */
const MOST_CHAINED = 12;
const CANDIDATES = 12;
const MOST_NODES = 200_000;

const areaOf = (points: Point[]): number => vec3n.length(areaVector(points)) / 2;

/** The part of a convex polygon where `heights` are not negative. */
function clip(points: Point[], heights: number[]): Point[] {
  return points.flatMap((point, at) => {
    const next = (at + 1) % points.length, [from, to] = [heights[at], heights[next]];
    const crossing = from * to < 0 ? [vec3n.lerp(point, points[next], from / (from - to))] : [];
    return from >= 0 ? [point, ...crossing] : crossing;
  });
}

function heightsOf({ points }: Piece, plane: Plane): number[] {
  return points.map((point) => heightOver(plane, point))
    .map((height) => Math.abs(height) < ON_PLANE ? 0 : height);
}

/** The pieces in front of a plane, and those behind it. */
function split(pieces: Piece[], plane: Plane): [Piece[], Piece[]] {
  const [front, back]: Piece[][] = [[], []];
  for (const piece of pieces) {
    const heights = heightsOf(piece, plane);
    const [isFront, isBack] = [heights.some((h) => h > 0), heights.some((h) => h < 0)];
    if (piece.plane === plane || !isFront && !isBack) {
      (dot(piece.plane.normal, plane.normal) > 0 ? back : front).push({ ...piece, isUsed: true });
    } else if (isFront && isBack) {
      front.push({ ...piece, points: clip(piece.points, heights) });
      back.push({ ...piece, points: clip(piece.points, heights.map((height) => -height)) });
    } else (isFront ? front : back).push(piece);
  }
  return [front, back];
}

/** How many pieces lie on the fuller side, with a penalty for each that is cut. */
function costOf(pieces: Piece[], plane: Plane): number {
  let [front, back] = [0, 0];
  for (const piece of pieces) {
    const heights = heightsOf(piece, plane);
    if (heights.some((height) => height > 0)) front++;
    if (heights.some((height) => height < 0)) back++;
  }
  return Math.max(front, back) + 2 * (front + back);
}

/** Across the longest axis, with half of the pieces on either side. */
function halvingPlane(pieces: Piece[]): Plane {
  const middles = pieces.map(({ points }) => middleOf(points)), { low, high } = boxAround(middles);
  const sizes = vec3n.sub(high, low), axis = sizes.indexOf(Math.max(...sizes));
  const median = Float64Array.from(middles, (middle) => middle[axis]).sort()[middles.length >> 1];
  return { normal: toVec3([0, 0, 0].with(axis, 1)), d: -Math.fround(median) };
}

const unusedOf = (pieces: Piece[]): Piece[] =>
  pieces.filter(({ isUsed, points }) => !isUsed && areaOf(points) > LEAST_AREA / 10);

function treeOf(all: Piece[], solid: Solid, boundingSphere: Sphere): PhysicsNode {
  let [nodes, leaves] = [0, 0];

  /** No polygon passes through a leaf, so the point just off its last divider speaks for all of it. */
  function leaf(pieces: Piece[], divider: Piece, side: number): PhysicsNode {
    const beside = vec3n.addScaled(
      middleOf(divider.points),
      toPoint(divider.plane.normal),
      side * 2 * ON_PLANE,
    );
    const isSolid = solid.holds(beside), listed = isSolid ? [...pieces, divider] : pieces;
    return {
      ...LEAF,
      leafIndex: leaves++,
      solid: Number(isSolid),
      boundingSphere: sphereAround(listed.flatMap(({ points }) => points)),
      polygons: [...new Set(listed.map(({ key }) => key))],
    };
  }

  function inner(pieces: Piece[], unused: Piece[], depth: number): PhysicsNode {
    if (++nodes > MOST_NODES || depth >= LIMITS.nesting - 2) {
      throw new DatError("limit", "its collision is too intricate for a tree; use a simpler shape");
    }
    // The root's sphere holds the solid space under any node.
    const node = { ...LEAF, type: BspNodeType.BPnN, boundingSphere };
    if (unused.length > MOST_CHAINED) {
      const splittingPlane = halvingPlane(unused), sides = split(pieces, splittingPlane);
      const rests = sides.map(unusedOf);
      if (rests.every(({ length }) => length > 0 && length < 0.9 * unused.length)) {
        const [posNode, negNode] = sides.map((side, at) => inner(side, rests[at], depth + 1));
        return { ...node, splittingPlane, posNode, negNode };
      }
    }
    const stride = Math.ceil(unused.length / CANDIDATES);
    const [{ piece: divider }] = unused.filter((_, at) => at % stride === 0)
      .map((piece) => ({ piece, cost: costOf(unused, piece.plane), area: areaOf(piece.points) }))
      .sort((a, b) => a.cost - b.cost || b.area - a.area);
    const [posNode, negNode] = split(pieces, divider.plane).map((side, at) => {
      const rest = unusedOf(side);
      return rest.length > 0 ? inner(side, rest, depth + 1) : leaf(side, divider, at ? -1 : 1);
    });
    return { ...node, splittingPlane: divider.plane, posNode, negNode };
  }
  return inner(all, unusedOf(all), 0);
}

/**
 * The collision of some convex polygons, or `undefined` if none has an area. What a closed shell
 * encloses is solid. A polygon of an open one gets a reversed copy, so that it blocks from both sides.
 */
export function collisionOf(given: Point[][]): Collision | undefined {
  if (given.length > LIMITS.collisionPolygons) {
    const reason = `its collision has ${given.length} polygons, past the limit of ` +
      `${LIMITS.collisionPolygons}; use a hull, or a simpler mesh that is named "collision"`;
    throw new DatError("limit", reason);
  }
  const welded = weldedPoints();
  const stored = given.map((points) =>
    points.map((at) => welded.values[welded.of(at.map(Math.fround))])
  );
  const solid = new Solid(stored);
  const polygons = stored.flatMap((points, at) =>
    areaOf(points) <= LEAST_AREA
      ? []
      : solid.isClosed[at]
      ? [points]
      : [points, points.toReversed()]
  );
  if (polygons.length === 0) return undefined;
  const pieces = polygons.map((points, key) => ({
    key,
    points,
    plane: planeOf(points),
    isUsed: false,
  }));
  return { polygons, tree: { root: treeOf(pieces, solid, sphereAround(polygons.flat())) } };
}
