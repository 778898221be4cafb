// Model files, written by glTF-Transform, and what the dats draw for them.
import { Document, WebIO } from "@gltf-transform/core";
import { assert } from "@std/assert";
import { buildMesh, GfxObj, matrixOf, readModel } from "../../mod.ts";

/** A right triangle that faces +z, which is south in the game. */
export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 2, 0];

export class TestModel {
  document = new Document();
  buffer = this.document.createBuffer();
  scene = this.document.createScene();

  accessor(type, array) {
    return this.document.createAccessor().setType(type).setArray(array).setBuffer(this.buffer);
  }

  /** A node in the scene, with one primitive. */
  add(positions, { name = "", material = null, mode = 4, uvs, indices } = {}) {
    const primitive = this.document.createPrimitive().setMode(mode).setMaterial(material)
      .setAttribute("POSITION", this.accessor("VEC3", new Float32Array(positions)));
    if (uvs) primitive.setAttribute("TEXCOORD_0", this.accessor("VEC2", new Float32Array(uvs)));
    if (indices) primitive.setIndices(this.accessor("SCALAR", new Uint32Array(indices)));
    const node = this.document.createNode(name).setMesh(
      this.document.createMesh().addPrimitive(primitive),
    );
    this.scene.addChild(node);
    return node;
  }

  /** Takes triangles in the game's axes. */
  addTriangles(triangles, options) {
    return this.add(triangles.flat().flatMap(([x, y, z]) => [x, z, -y]), options);
  }

  animate(node, path, times, values) {
    const sampler = this.document.createAnimationSampler()
      .setInput(this.accessor("SCALAR", new Float32Array(times)))
      .setOutput(this.accessor(path === "rotation" ? "VEC4" : "VEC3", new Float32Array(values)));
    const channel = this.document.createAnimationChannel().setTargetNode(node).setTargetPath(path)
      .setSampler(sampler);
    this.document.createAnimation().addSampler(sampler).addChannel(channel);
  }

  async save(path) {
    Deno.writeFileSync(path, await new WebIO().writeBinary(this.document));
    return path;
  }
}

export const rounded = (numbers) =>
  Array.from(numbers, (value) => Math.round(value * 1000) / 1000 + 0);

/** Each triangle that a model draws at rest: `{ part, points, normal, uvs, material }`. */
export function drawn(dats, id) {
  return readModel(dats, id).parts.flatMap(({ levels: [level], frame, scale }, part) => {
    if (!level) return [];
    const { vertices, indices, batches } = buildMesh(dats, dats.get(GfxObj, level.gfxObjId));
    const m = matrixOf(frame, scale),
      numbers = (index, from, to) => vertices.subarray(8 * index + from, 8 * index + to);
    const place = ([x, y, z]) =>
      rounded([0, 1, 2].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]));
    return batches.flatMap(({ firstIndex, indexCount, material }) =>
      Array.from({ length: indexCount / 3 }, (_, at) => {
        const corners = [...indices.subarray(firstIndex + 3 * at, firstIndex + 3 * at + 3)];
        const points = corners.map((index) => place(numbers(index, 0, 3)));
        const uvs = corners.map((index) => rounded(numbers(index, 6, 8)));
        return { part, points, normal: rounded(numbers(corners[0], 3, 6)), uvs, material };
      })
    );
  });
}

/** The way that a triangle's counter-clockwise side faces. */
export function frontOf({ points: [a, b, c] }) {
  const [u, v] = [b, c].map((point) => point.map((value, at) => value - a[at]));
  const cross = [0, 1, 2].map((i) =>
    u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]
  );
  assert(Math.hypot(...cross) > 0);
  return rounded(cross.map((value) => value / Math.hypot(...cross)));
}
