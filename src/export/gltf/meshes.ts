import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";
import { bytesOf, type Mesh } from "../../mesh/mesh.ts";
import type { Vec3 } from "../../space/frame.ts";
import { drawWallsIn, faceNormal, pairTwins, partBackToBack } from "./back_faces.ts";
import { type GlbFile, Target } from "./glb_file.ts";
import { faded, gltfMaterial } from "./materials.ts";

const NORMAL = 3, UV = 6;

/** In 16-bit indices this value is reserved, to restart a strip. */
const RESTART_INDEX = 0xFFFF;

/** Triangles that share a material. */
export interface Piece {
  indices: number[];
  material: number;
}

/** Triangles in the game's axes. */
export interface Geometry {
  /** Finite, and laid out as in a Mesh. */
  vertices: Float32Array;
  pieces: Piece[];
  /** In a skinned mesh, the joint that moves each vertex. */
  joints?: Uint16Array;
}

/** glTF demands unit normals, and some in the dats are zero. Those follow their triangles. */
function fillNormals({ vertices, pieces }: Geometry): void {
  const zeros = new Set<number>(), normal = [0, 0, 0];
  for (let at = NORMAL; at < vertices.length; at += VERTEX_FLOATS) {
    if (vertices[at] === 0 && vertices[at + 1] === 0 && vertices[at + 2] === 0) zeros.add(at);
  }
  for (const { indices } of zeros.size > 0 ? pieces : []) {
    for (let corner = 0; corner < indices.length; corner++) {
      const at = VERTEX_FLOATS * indices[corner] + NORMAL;
      if (!zeros.has(at)) continue;
      faceNormal(vertices, indices, corner - corner % 3, normal);
      for (let axis = 0; axis < 3; axis++) vertices[at + axis] += normal[axis];
    }
  }
}

/** The vertices that the pieces use, in order of use, and the new number of each. */
function usedVertices({ vertices, pieces }: Geometry): { used: number[]; numbers: Int32Array } {
  const used: number[] = [], numbers = new Int32Array(vertices.length / VERTEX_FLOATS).fill(-1);
  for (const { indices } of pieces) {
    for (const vertex of indices) if (numbers[vertex] < 0) numbers[vertex] = used.push(vertex) - 1;
  }
  return { used, numbers };
}

/** Adds a mesh with a primitive for each piece, unless it has none. */
export function addMesh(file: GlbFile, name: string, geometry: Geometry): number | undefined {
  const { vertices, pieces, joints } = geometry;
  if (pieces.length === 0) return undefined;
  fillNormals(geometry);
  const { used, numbers } = usedVertices(geometry), count = used.length;
  const floats = new Float32Array(VERTEX_FLOATS * count);
  const positions = floats.subarray(0, NORMAL * count), uvs = floats.subarray(UV * count);
  const normals = floats.subarray(NORMAL * count, UV * count);
  for (let to = 0; to < count; to++) {
    const at = VERTEX_FLOATS * used[to];
    positions[3 * to] = vertices[at];
    positions[3 * to + 1] = vertices[at + 2];
    positions[3 * to + 2] = 0 - vertices[at + 1];
    const x = vertices[at + NORMAL], y = vertices[at + NORMAL + 1], z = vertices[at + NORMAL + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    normals[3 * to] = x / length || 0;
    normals[3 * to + 1] = length > 0 ? z / length : 1;
    normals[3 * to + 2] = -y / length || 0;
    uvs[2 * to] = vertices[at + UV];
    uvs[2 * to + 1] = vertices[at + UV + 1];
  }
  const target = Target.Vertices;
  const attributes: Record<string, number> = {
    POSITION: file.accessor("VEC3", positions, { target, bounds: true }),
    NORMAL: file.accessor("VEC3", normals, { target }),
    TEXCOORD_0: file.accessor("VEC2", uvs, { target }),
  };
  if (joints) {
    const slots = new Uint16Array(4 * count), weights = new Float32Array(4 * count);
    used.forEach((vertex, to) => {
      slots[4 * to] = joints[vertex];
      weights[4 * to] = 1;
    });
    attributes.JOINTS_0 = file.accessor("VEC4", slots, { target });
    attributes.WEIGHTS_0 = file.accessor("VEC4", weights, { target });
  }
  const primitives = pieces.map(({ indices, material }) => {
    const packed = new (count <= RESTART_INDEX ? Uint16Array : Uint32Array)(indices.length);
    for (let at = 0; at < indices.length; at++) packed[at] = numbers[indices[at]];
    return {
      attributes,
      indices: file.accessor("SCALAR", packed, { target: Target.Indices }),
      material,
    };
  });
  return file.add("meshes", { name, primitives });
}

/** Whether a point lies within the box around some of the vertices. */
function surrounds(vertices: Float32Array, indices: Uint32Array, { x, y, z }: Vec3): boolean {
  return [x, y, z].every((value, axis) =>
    [-1, 1].every((side) =>
      indices.some((at) => side * (vertices[VERTEX_FLOATS * at + axis] - value) > 0)
    )
  );
}

/**
 * A mesh's triangles, with their materials. It changes the mesh's vertices. The game has no shadows,
 * so its `lights` often sit inside a solid that glows. Such a one becomes half clear, to let them out.
 */
export function geometryOf(
  file: GlbFile,
  { vertices, indices, batches }: Mesh,
  translucency: number,
  lights: readonly Vec3[],
): Geometry {
  file.meshBytes.spend(bytesOf({ vertices, indices }));
  const pieces: Piece[] = [], oneSidedLists: number[][] = [];
  for (const { firstIndex, indexCount, material, wraps } of batches) {
    const all = indices.subarray(firstIndex, firstIndex + indexCount);
    const { oneSided, twoSided } = pairTwins(vertices, all);
    const isLampshade = material.luminosity > 0 && material.blend === "opaque" &&
      lights.some((light) => surrounds(vertices, all, light));
    const look = faded(material, Math.max(translucency, isLampshade ? 0.5 : 0));
    oneSidedLists.push(oneSided);
    for (const indices of [oneSided, twoSided].filter(({ length }) => length > 0)) {
      pieces.push({ indices, material: gltfMaterial(file, look, wraps, indices === twoSided) });
    }
  }
  if (batches[0]?.cellShell) drawWallsIn(vertices, oneSidedLists);
  return { vertices: partBackToBack(vertices, oneSidedLists), pieces };
}
