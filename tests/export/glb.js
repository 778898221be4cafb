import { assertEquals } from "@std/assert";
import { Logger, WebIO } from "@gltf-transform/core";
import { decode } from "fast-png";
import validator from "gltf-validator";
import { mat4, vec3 } from "wgpu-matrix";

/** Fails on any error or warning from Khronos's validator. */
export async function assertValid(bytes, what) {
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  assertEquals(issues.messages.filter(({ severity }) => severity <= 1), [], what);
}

/** Validates a file, and gives the root of its document. */
export async function readGlb(glb) {
  const bytes = await glb;
  await assertValid(bytes);
  return (await new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readBinary(bytes))
    .getRoot();
}

/** A file's JSON, for the extensions that the reader above drops. */
export function jsonOf(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length)));
}

/** Poses the nodes as an animation has them at the last key before a time. */
export function seek(animation, seconds) {
  for (const channel of animation.listChannels()) {
    const sampler = channel.getSampler(), node = channel.getTargetNode();
    const key = sampler.getInput().getArray().findLastIndex((time) => time <= seconds + 1e-5);
    const value = sampler.getOutput().getElement(key, []);
    node[channel.getTargetPath() === "rotation" ? "setRotation" : "setTranslation"](value);
  }
}

/** Where the vertices of a file's skinned mesh are, in the game's axes, by the name of their joint. */
export function skinnedPoints(root) {
  const node = root.listNodes().find((node) => node.getSkin()), skin = node.getSkin();
  const [primitive] = node.getMesh().listPrimitives(), points = new Map();
  for (let vertex = 0; vertex < primitive.getAttribute("POSITION").getCount(); vertex++) {
    const [position, [slot]] = ["POSITION", "JOINTS_0"]
      .map((name) => primitive.getAttribute(name).getElement(vertex, []));
    const joint = skin.listJoints()[slot],
      bind = skin.getInverseBindMatrices().getElement(slot, []);
    const [x, y, z] = vec3.transformMat4(position, mat4.multiply(joint.getWorldMatrix(), bind));
    points.getOrInsert(joint.getName(), []).push([x, -z, y]);
  }
  return points;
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
