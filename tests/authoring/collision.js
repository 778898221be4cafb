// Meshes to collide with, and ACE's queries of a tree, written from their description alone.
import { assertEquals } from "@std/assert";
import { BspNodeType, PolygonTable, VertexTable } from "../../mod.ts";

const EPSILON = 0.0002;
const sub = (a, b) => a.map((value, at) => value - b[at]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const length = (a) => Math.hypot(...a);
const listed = ({ x, y, z }) => [x, y, z];

export function seeded(seed) {
  return () => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32;
}

/** The triangles of a surface over a grid. */
export function sheet(columns, rows, pointAt) {
  const points = Array.from({ length: (columns + 1) * (rows + 1) }, (_, at) => {
    return pointAt(at % (columns + 1), Math.floor(at / (columns + 1)));
  });
  return points.flatMap((point, at) => {
    if (at % (columns + 1) === columns || at >= (columns + 1) * rows) return [];
    const [right, up, far] = [1, columns + 1, columns + 2].map((step) => points[at + step]);
    return [[point, right, far], [point, far, up]];
  });
}

/** A closed ball, with dents as deep as `roughness`. */
export function ball(random, sides, roughness, [x, y, z] = [0, 0, 0]) {
  const radii = Array.from({ length: sides * (sides + 1) }, () => 1 - roughness * random());
  return sheet(sides, sides, (column, row) => {
    const radius = radii[row * sides + (row % sides ? column % sides : 0)];
    const [turn, rise] = [2 * Math.PI * (column % sides) / sides, Math.PI * row / sides];
    const reach = row % sides ? radius * Math.sin(rise) : 0;
    return [x + reach * Math.cos(turn), y + reach * Math.sin(turn), z - radius * Math.cos(rise)];
  });
}

function distanceTo(point, corners) {
  const normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
  const edges = corners.map((
    from,
    at,
  ) => [sub(corners[(at + 1) % corners.length], from), sub(point, from)]);
  if (edges.every(([edge, way]) => dot(cross(edge, way), normal) > 0)) {
    return Math.abs(dot(edges[0][1], normal)) / length(normal);
  }
  return Math.min(...edges.map(([edge, way]) => {
    const share = Math.min(Math.max(dot(way, edge) / dot(edge, edge) || 0, 0), 1);
    return length(sub(way, edge.map((value) => value * share)));
  }));
}

/** By the solid angle that the triangles fill. */
function isInside(point, triangles) {
  return triangles.reduce((sum, corners) => {
    const [a, b, c] = corners.map((corner) => sub(corner, point)),
      [la, lb, lc] = [a, b, c].map(length);
    const spread = la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb;
    return sum + 2 * Math.atan2(dot(a, cross(b, c)), spread);
  }, 0) > 2 * Math.PI;
}

function query(node, polygons, centre, radius, checksCentre) {
  const { origin, radius: bound } = node.boundingSphere;
  const meets = length(sub(listed(origin), centre)) < bound + radius, reach = radius - EPSILON;
  if (node.type === BspNodeType.LEAF) {
    if (node.polygons.length === 0) return false;
    if (checksCentre && node.solid) return true;
    return meets && node.polygons.some((key) => distanceTo(centre, polygons.get(key)) < reach);
  }
  if (!meets) return false;
  const side = dot(listed(node.splittingPlane.normal), centre) + node.splittingPlane.d;
  const down = (child, checks) => query(child, polygons, centre, radius, checksCentre && checks);
  if (side >= reach) return down(node.posNode, true);
  if (side <= -reach) return down(node.negNode, true);
  return down(node.posNode, side >= 0) || down(node.negNode, side < 0);
}

/** Tries random spheres on a GfxObj, which must block as `triangles` do and be solid within `closed`. */
export function assertCollidesAs(gfxObj, triangles, closed, random, spheres = 300) {
  const vertices = VertexTable.toRows(gfxObj.vertexArray.vertices), polygons = new Map();
  for (const [key, { vertexIds }] of PolygonTable.toRows(gfxObj.physicsPolygons)) {
    polygons.set(key, vertexIds.map((id) => listed(vertices.get(id).origin)));
  }
  const { root } = gfxObj.physicsBSP, { origin, radius: bound } = root.boundingSphere;
  for (let count = 0; count < spheres; count++) {
    const centre = listed(origin).map((value) => value + bound * (1.8 * random() - 0.9));
    const radius = 0.001 + 0.3 * bound * random() ** 3;
    const gap = Math.min(...triangles.map((corners) => distanceTo(centre, corners))) - radius +
      EPSILON;
    if (Math.abs(gap) < 1e-4) continue;
    assertEquals(
      [false, true].map((solid) => query(root, polygons, centre, radius, solid)),
      [gap < 0, gap < 0 || isInside(centre, closed)],
      `a sphere of ${radius} at ${centre}`,
    );
  }
}
