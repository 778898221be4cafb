import { DatError, locate, type Warn } from "../base/errors.ts";
import { refuse } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { optionalFunction } from "../base/option_fields.ts";
import {
  type PolygonColumns,
  SLOT_WORDS,
  type Triangles,
  triangulate,
  VERTEX_FLOATS,
} from "../kernels/triangulate.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Sphere, Vec3 } from "../space/frame.ts";
import type { Skin } from "./appearance.ts";
import { type Material, readMaterial, recolored } from "./material.ts";

/** The triangles of one surface slot. */
export interface MeshBatch {
  /** The index in the owner's list of surfaces. */
  slot: number;
  /** Where its triangles start in the mesh's `indices`. */
  firstIndex: number;
  /** Three for each triangle. */
  indexCount: number;
  /** Whether its texture repeats. Otherwise it is clamped. */
  wraps: boolean;
  /** What it looks like. */
  material: Material;
  /** Only in a cell's mesh. */
  cellShell?: {
    /** The client's bits for this slot: 1 wraps, 2 is blended, 4 translucent and 8 a cut-out. */
    mask: number;
    /** The Surface's raw `type`. */
    surfaceType: number;
  };
}

/** Triangles that are ready for a GPU. Only their counter-clockwise side shows. */
export interface Mesh {
  /** Eight numbers for each vertex: position, normal (which may be zero), u and v. */
  vertices: Float32Array<ArrayBuffer>;
  /** Three for each triangle. */
  indices: Uint32Array<ArrayBuffer>;
  /** One for each slot that has triangles, in ascending order of slot. */
  batches: MeshBatch[];
  /** Around every vertex. */
  bounds: Sphere;
}

function boundsOf(vertices: Float32Array): Sphere {
  const middleAlong = (axis: number): number => {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < vertices.length; at += VERTEX_FLOATS) {
      if (vertices[at] < low) low = vertices[at];
      if (vertices[at] > high) high = vertices[at];
    }
    return Number.isFinite(low + high) ? (low + high) / 2 : 0;
  };
  const origin: Vec3 = { x: middleAlong(0), y: middleAlong(1), z: middleAlong(2) };
  let farthest = 0;
  for (let at = 0; at < vertices.length; at += VERTEX_FLOATS) {
    const squared = (vertices[at] - origin.x) ** 2 + (vertices[at + 1] - origin.y) ** 2 +
      (vertices[at + 2] - origin.z) ** 2;
    if (squared > farthest) farthest = squared;
  }
  return { origin, radius: Math.sqrt(farthest) };
}

/**
 * What a GPU does with values that are not numbers is undefined. They become 0, and a triangle with
 * such a position loses its area. Returns whether there were any.
 */
function zeroBadVertices(vertices: Float32Array, indices: Uint32Array): boolean {
  let sum = 0;
  for (let at = 0; at < vertices.length; at++) sum += vertices[at];
  if (Number.isFinite(sum)) return false;
  const isLost = (index: number): boolean =>
    !vertices.subarray(VERTEX_FLOATS * index, VERTEX_FLOATS * index + 3).every(Number.isFinite);
  for (let at = 0; at < indices.length; at += 3) {
    if (indices.subarray(at, at + 3).some(isLost)) indices.fill(indices[at], at, at + 3);
  }
  vertices.set(vertices.map((value) => Number.isFinite(value) ? value : 0));
  return true;
}

/** Throws if polygons would give too many triangles. A polygon of 255 corners is 253 of them. */
export function checkTriangleCount({ vertexIdsStart: starts }: PolygonColumns): void {
  let count = 0;
  for (let at = 1; at < starts.length; at++) count += Math.max(0, starts[at] - starts[at - 1] - 2);
  if (count <= LIMITS.meshTriangles) return;
  throw new DatError(
    "limit",
    `its ${count} triangles are past the limit of ${LIMITS.meshTriangles}`,
  );
}

/** What a mesh takes in memory. */
export function bytesOf({ vertices, indices }: Pick<Mesh, "vertices" | "indices">): number {
  return vertices.byteLength + indices.byteLength;
}

/** Copies triangles out of WASM memory, and gives each slot that has some its material. */
export function meshOf(
  triangles: Triangles,
  materialOfSlot: (slot: number) => Material,
  onBadVertex?: () => void,
): Mesh {
  const [vertices, indices, slots] = [
    triangles.vertices.slice(),
    triangles.indices.slice(),
    triangles.slots.slice(),
  ];
  if (zeroBadVertices(vertices, indices)) onBadVertex?.();
  const batches: MeshBatch[] = [];
  for (let slot = 0; slot * SLOT_WORDS < slots.length; slot++) {
    const [firstIndex, indexCount, wraps] = slots.subarray(slot * SLOT_WORDS);
    if (indexCount === 0) continue;
    batches.push({
      slot,
      firstIndex,
      indexCount,
      wraps: wraps !== 0,
      material: materialOfSlot(slot),
    });
  }
  return { vertices, indices, batches, bounds: boundsOf(vertices) };
}

/**
 * The mesh of a GfxObj. A polygon with fewer than three corners, an unknown vertex or a slot out of
 * range is skipped. A missing Surface or texture goes to `warn`, and its batch is magenta.
 * `skin` is that of the model's part which shows this GfxObj.
 */
export function buildMesh(
  source: RecordSource,
  gfxObj: GfxObj,
  warn: Warn = () => {},
  skin?: Skin,
): Mesh {
  if (!gfxObj?.polygons) refuse(gfxObj, "gfxObj", "a GfxObj, as dats.get(GfxObj, id) gives");
  optionalFunction(warn, "warn");
  const { id, surfaces, vertexArray, polygons } = gfxObj;
  try {
    checkTriangleCount(polygons);
    const read = (surfaceId: number): Material =>
      readMaterial(source, surfaceId, warn, skin?.textures);
    const skinned = skin && recolored(surfaces.map(read), skin);
    const triangles = triangulate(vertexArray.vertices, polygons, surfaces.length, true);
    return meshOf(triangles, (slot) => skinned?.[slot] ?? read(surfaces[slot]), () => {
      const reason = "it has a vertex that is not a number";
      warn(new DatError("corrupt", reason, { type: GfxObj.name, id }));
    });
  } catch (error) {
    throw locate(error, { type: GfxObj.name, id });
  }
}
