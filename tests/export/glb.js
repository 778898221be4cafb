import { assertEquals } from "@std/assert";
import { WebIO } from "@gltf-transform/core";
import { decode } from "fast-png";
import validator from "gltf-validator";
import { mat4 } from "wgpu-matrix";

/** Fails on any error or warning from Khronos's validator. */
export async function assertValid(bytes, what) {
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  assertEquals(issues.messages.filter(({ severity }) => severity <= 1), [], what);
}

/** Validates a file, and gives the root of its document. */
export async function readGlb(glb) {
  const bytes = await glb;
  await assertValid(bytes);
  return (await new WebIO().readBinary(bytes)).getRoot();
}

export const named = (root, name) => root.listNodes().find((node) => node.getName() === name);

export const namesIn = (node) => node.listChildren().map((child) => child.getName());

const Z_UP_TO_Y_UP = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];

/** A node's matrix in the game's axes. */
export function gameMatrix(node) {
  return mat4.multiply(
    mat4.transpose(Z_UP_TO_Y_UP),
    mat4.multiply(node.getWorldMatrix(), Z_UP_TO_Y_UP),
  );
}

/** A primitive's triangles, each as three values of an attribute. */
export function trianglesOf(primitive, attribute = "POSITION") {
  const corners = Array.from(
    primitive.getIndices().getArray(),
    (vertex) => primitive.getAttribute(attribute).getElement(vertex, []),
  );
  return Array.from({ length: corners.length / 3 }, (_, at) => corners.slice(3 * at, 3 * at + 3));
}

/** A PNG's size, and `at(x, y)`, which gives RGBA. */
export function picture(png) {
  const { width, height, channels, data } = decode(png);
  const at = (x, y) =>
    [...data.subarray(channels * (y * width + x), channels * (y * width + x + 1)), 255].slice(0, 4);
  return { width, height, channels, at };
}

export const pictureOf = (material) => picture(material.getBaseColorTexture().getImage());
