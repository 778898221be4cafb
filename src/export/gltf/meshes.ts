import type { Material as GltfMaterial, Mesh as GltfMesh } from "@gltf-transform/core";
import { vec3 } from "wgpu-matrix";
import { DatError } from "../../base/errors.ts";
import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";
import { bytesOf, type Mesh } from "../../mesh/mesh.ts";
import type { GlbFile } from "./glb_file.ts";
import { gltfMaterial } from "./materials.ts";
import { pairTwins } from "./twins.ts";

const NORMAL = 3;
const UV = 6;
const UP = [0, 1, 0];

/** In 16-bit indices this value is reserved, to restart a strip. */
const RESTART_INDEX = 0xFFFF;

/** Triangles that share a material. */
export interface Piece {
  indices: Uint32Array;
  material: GltfMaterial;
}

/** One vector of each vertex, Y-up. */
function vectorsAt(vertices: Float32Array, offset: number): Float32Array<ArrayBuffer> {
  const vectors = new Float32Array(3 * vertices.length / VERTEX_FLOATS);
  for (let from = offset, to = 0; to < vectors.length; from += VERTEX_FLOATS, to += 3) {
    vectors[to] = vertices[from];
    vectors[to + 1] = vertices[from + 2];
    vectors[to + 2] = 0 - vertices[from + 1];
  }
  return vectors;
}

const vectorAt = (vectors: Float32Array, vertex: number): Float32Array =>
  vectors.subarray(3 * vertex, 3 * vertex + 3);

/** glTF demands unit normals, and some in the dats are zero. Those follow their triangles. */
function repairNormals(normals: Float32Array, positions: Float32Array, pieces: Piece[]): void {
  const lengthOf = (vertex: number): number =>
    Math.hypot(normals[3 * vertex], normals[3 * vertex + 1], normals[3 * vertex + 2]);
  const isZero = Array.from({ length: normals.length / 3 }, (_, vertex) => lengthOf(vertex) === 0);
  for (const { indices } of isZero.includes(true) ? pieces : []) {
    for (let at = 0; at < indices.length; at += 3) {
      const corners = [...indices.subarray(at, at + 3)];
      const [a, b, c] = corners.map((vertex) => vectorAt(positions, vertex));
      const face = vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a));
      for (const vertex of corners.filter((vertex) => isZero[vertex])) {
        vec3.add(vectorAt(normals, vertex), face, vectorAt(normals, vertex));
      }
    }
  }
  for (let vertex = 0; vertex < isZero.length; vertex++) {
    const length = lengthOf(vertex);
    for (let axis = 0, at = 3 * vertex; axis < 3; axis++, at++) {
      normals[at] = length > 0 && length < Infinity ? normals[at] / length : UP[axis];
    }
  }
}

/** A glTF mesh with a primitive for each piece. `vertices` are finite, and laid out as in a Mesh. */
export function meshOfPieces(
  file: GlbFile,
  name: string,
  vertices: Float32Array,
  pieces: Piece[],
): GltfMesh {
  const count = vertices.length / VERTEX_FLOATS;
  const [positions, normals] = [vectorsAt(vertices, 0), vectorsAt(vertices, NORMAL)];
  repairNormals(normals, positions, pieces);
  const uvs = new Float32Array(2 * count).map((_, at) =>
    vertices[(at >> 1) * VERTEX_FLOATS + UV + (at & 1)]
  );
  const position = file.accessor("VEC3", positions);
  const normal = file.accessor("VEC3", normals);
  const uv = file.accessor("VEC2", uvs);
  const mesh = file.document.createMesh(name);
  for (const { indices, material } of pieces) {
    const packed = count <= RESTART_INDEX ? new Uint16Array(indices) : new Uint32Array(indices);
    mesh.addPrimitive(
      file.document.createPrimitive()
        .setAttribute("POSITION", position)
        .setAttribute("NORMAL", normal)
        .setAttribute("TEXCOORD_0", uv)
        .setIndices(file.accessor("SCALAR", packed))
        .setMaterial(material),
    );
  }
  return mesh;
}

/** The vertices that the pieces use, made finite. It renumbers the pieces' indices to match. */
function keepUsed(vertices: Float32Array, pieces: Piece[]): Float32Array {
  const numbers = new Int32Array(vertices.length / VERTEX_FLOATS).fill(-1);
  const used = new Float32Array(vertices.length);
  let end = 0;
  for (const { indices } of pieces) {
    indices.forEach((vertex, at) => {
      if (numbers[vertex] < 0) {
        numbers[vertex] = end / VERTEX_FLOATS;
        for (let from = vertex * VERTEX_FLOATS; from < (vertex + 1) * VERTEX_FLOATS; from++) {
          used[end++] = Number.isFinite(vertices[from]) ? vertices[from] : 0;
        }
      }
      indices[at] = numbers[vertex];
    });
  }
  return used.subarray(0, end);
}

/** A mesh in glTF's terms, or `undefined` if it has no triangle. */
export function gltfMesh(
  file: GlbFile,
  name: string,
  { vertices, indices, batches }: Mesh,
): GltfMesh | undefined {
  file.meshBytes.spend(bytesOf({ vertices, indices }));
  const isPlaced = (vertex: number): boolean => {
    const at = vertex * VERTEX_FLOATS;
    return Number.isFinite(vertices[at] + vertices[at + 1] + vertices[at + 2]);
  };
  const pieces = batches.flatMap(({ firstIndex, indexCount, material, wraps }): Piece[] => {
    let kept = indices.subarray(firstIndex, firstIndex + indexCount);
    if (!kept.every(isPlaced)) {
      file.warn(
        new DatError(
          "corrupt",
          `a vertex of ${name} is not a number, so its triangles are left out`,
        ),
      );
      kept = kept.filter((_, at, all) =>
        all.subarray(at - at % 3, at - at % 3 + 3).every(isPlaced)
      );
    }
    const { oneSided, twoSided } = pairTwins(vertices, kept);
    return [oneSided, twoSided].filter(({ length }) => length > 0).map((indices) => (
      { indices, material: gltfMaterial(file, material, wraps, indices === twoSided) }
    ));
  });
  return pieces.length > 0
    ? meshOfPieces(file, name, keepUsed(vertices, pieces), pieces)
    : undefined;
}
