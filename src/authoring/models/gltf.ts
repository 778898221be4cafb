import type { GLTF } from "@gltf-transform/core";
import { mat4n } from "wgpu-matrix";
import { LIMITS } from "../../base/limits.ts";
import { Quota } from "../../base/quota.ts";
import { type Corner, normalOf } from "../geometry/polygon_mesh.ts";
import { GltfFile, malformed } from "./gltf_file.ts";
import { GltfMaterials } from "./gltf_materials.ts";
import { inGameAxes, localTransform, tracksOf } from "./gltf_poses.ts";
import {
  cornerTransform,
  isCollisionName,
  type ModelContext,
  type SourceAnimation,
  type SourceMaterial,
  type SourceModel,
  type SourceNode,
  toGameAxes,
  type Transform,
  transformed,
  type Triangle,
} from "./source_model.ts";

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
const MOST_NODES = 65_536;

/** These only change how the rest is stored, or are read. */
const KEPT_EXTENSIONS =
  /unlit|emissive_strength|pbrSpecularGlossiness|texture_transform|quantization|xmp|basisu|webp/;

/** The three indices of each triangle. */
function trianglesIn(indices: number[], mode: number): number[][] {
  const length = mode === TRIANGLES
    ? Math.floor(indices.length / 3)
    : Math.max(indices.length - 2, 0);
  return Array.from({ length }, (_, at) => {
    if (mode === TRIANGLES) return indices.slice(3 * at, 3 * at + 3);
    if (mode === FAN) return [indices[0], indices[at + 1], indices[at + 2]];
    return [indices[at], indices[at + 1 + at % 2], indices[at + 2 - at % 2]];
  });
}

function withFlatNormals({ material, corners }: Triangle): Triangle {
  const normal = normalOf(corners.map(({ at }) => at));
  return {
    material,
    corners: corners.map((corner) => corner.normal.some(Boolean) ? corner : { ...corner, normal }),
  };
}

class GltfReader {
  readonly #file: GltfFile;
  readonly #context: ModelContext;
  readonly #materials: GltfMaterials;
  readonly #triangles = new Quota(LIMITS.importTriangles, "it has", "triangles");
  /** By index, with parents first. */
  readonly #nodes = new Map<number, SourceNode>();
  readonly #root: Transform;

  constructor(file: GltfFile, context: ModelContext) {
    this.#file = file;
    this.#context = context;
    this.#materials = new GltfMaterials(file, context);
    this.#root = mat4n.uniformScaling(context.scale);
  }

  read(): SourceModel {
    const file = this.#file, { json } = file, { leaveOut } = this.#context;
    for (const name of json.extensionsUsed ?? []) if (!KEPT_EXTENSIONS.test(name)) leaveOut(name);
    if (json.cameras?.length) leaveOut("cameras");
    if (json.scenes?.length! > 1) leaveOut("all scenes but one");
    const children = new Set(json.nodes?.flatMap(({ children = [] }) => children));
    const roots = json.scenes?.length
      ? file.item("scenes", json.scene ?? 0).nodes ?? []
      : [...json.nodes?.keys() ?? []].filter((index) => !children.has(index));
    const waiting = roots.map((index): [number, SourceNode?] => [index]).reverse();
    for (let next; (next = waiting.pop());) {
      const node = this.#addNode(...next);
      for (const child of file.item("nodes", next[0]).children?.toReversed() ?? []) {
        waiting.push([child, node]);
      }
    }
    const collisionNodes = new Set<SourceNode | undefined>();
    for (const [index, node] of this.#nodes) {
      const given = file.item("nodes", index),
        mesh = given.mesh === undefined ? undefined : file.item("meshes", given.mesh);
      const isCollision = isCollisionName(node.name) || isCollisionName(mesh?.name) ||
        collisionNodes.has(node.parent);
      if (isCollision) collisionNodes.add(node);
      for (const primitive of mesh?.primitives ?? []) {
        for (const [owner, triangle] of this.#read(primitive, given, node)) {
          if (isCollision) owner.collision.push(triangle.corners.map(({ at }) => at));
          else owner.triangles.push(withFlatNormals(triangle));
        }
      }
    }
    const animations = (json.animations ?? []).map((animation) => this.#animation(animation));
    return {
      nodes: [...this.#nodes.values()],
      animations: animations.filter(({ times }) => times.length > 0),
    };
  }

  #addNode(index: number, parent?: SourceNode): SourceNode {
    if (this.#nodes.has(index)) throw malformed(`nodes[${index}] has two parents, or is its own`);
    if (this.#nodes.size === MOST_NODES) throw malformed(`it has more than ${MOST_NODES} nodes`);
    const given = this.#file.item("nodes", index),
      rest = mat4n.multiply(parent?.rest ?? this.#root, localTransform(given));
    if (!rest.every(Number.isFinite)) {
      throw malformed(`the transform of nodes[${index}] is not a number`);
    }
    const node = {
      name: `${given.name ?? ""}`,
      parent,
      rest,
      isJoint: false,
      isAnimated: false,
      triangles: [],
      collision: [],
    };
    this.#nodes.set(index, node);
    return node;
  }

  /** Each triangle in the model's space, with the node that moves it. */
  #read(
    primitive: GLTF.IMeshPrimitive,
    given: GLTF.INode,
    node: SourceNode,
  ): [SourceNode, Triangle][] {
    const { attributes, mode = TRIANGLES } = primitive, { leaveOut } = this.#context;
    const elementsOf = (index?: number): number[][] | undefined =>
      index === undefined ? undefined : this.#file.elements(index);
    if (primitive.targets) leaveOut("morph targets");
    if (mode !== TRIANGLES && mode !== STRIP && mode !== FAN) {
      return leaveOut("points and lines"), [];
    }
    const { material: plain, attribute, mapUv } = this.#materials.get(primitive.material);
    const [positions = [], normals, uvs, colors] = ["POSITION", "NORMAL", attribute, "COLOR_0"].map(
      (name) => elementsOf(attributes[name]),
    );
    const indices = trianglesIn(
      elementsOf(primitive.indices)?.flat() ?? [...positions.keys()],
      mode,
    );
    this.#triangles.spend(Math.max(indices.length, 1));
    const material = colors ? this.#tinted(plain, colors) : plain,
      corners = new Map<number, Corner>();
    const skin = given.skin !== undefined && "JOINTS_0" in attributes
      ? this.#skin(given.skin, attributes)
      : undefined;
    const cornerOf = (vertex: number): Corner => {
      if (!positions[vertex]) throw malformed(`a primitive has no vertex ${vertex}`);
      const uv = uvs && (material.image ?? material.emissiveImage)
        ? mapUv(uvs[vertex])
        : uvs?.[vertex] ?? [0, 0];
      const corner = {
        at: toGameAxes(positions[vertex]),
        normal: toGameAxes(normals?.[vertex] ?? [0, 0, 0]),
        uv,
      };
      return skin ? cornerTransform(skin.transformOf(vertex))(corner) : corner;
    };
    const triangles = indices.map((three) => ({
      material,
      corners: three.map((vertex) => corners.getOrInsertComputed(vertex, cornerOf)),
    }));
    if (!skin) return transformed(triangles, node.rest).map((triangle) => [node, triangle]);
    return triangles.map((triangle, at) => [skin.jointOf(indices[at]), triangle]);
  }

  /** The game has one colour for a material, so it takes their mean. */
  #tinted(material: SourceMaterial, colors: number[][]): SourceMaterial {
    const mean = [0, 1, 2, 3].map((channel) =>
      colors.reduce((sum, color) => sum + (color[channel] ?? 1), 0) / colors.length
    );
    if (colors.some((color) => color.some((value, channel) => value !== colors[0][channel]))) {
      this.#context.leaveOut("vertex colours, but for their mean");
    }
    const color = material.color.map((value, channel) => value * mean[channel]);
    return mean.every((value) => value === 1) ? material : { ...material, color };
  }

  /** The game's parts are rigid, so a triangle goes to the joint that pulls it most. */
  #skin(
    index: number,
    attributes: Record<string, number>,
  ): { transformOf(vertex: number): Transform; jointOf(vertices: number[]): SourceNode } {
    const file = this.#file, { joints: indices, inverseBindMatrices } = file.item("skins", index);
    const [slots, weights] = [attributes.JOINTS_0, attributes.WEIGHTS_0].map((at) =>
      file.elements(at)
    );
    const joints = indices.map((index) => {
      if (!this.#nodes.has(index)) throw malformed(`the joint nodes[${index}] is not in the scene`);
      return Object.assign(this.#nodes.get(index)!, { isJoint: true });
    });
    const binds = joints.map(({ rest }, at) =>
      inverseBindMatrices === undefined
        ? rest
        : mat4n.multiply(rest, inGameAxes(file.elements(inverseBindMatrices)[at]))
    );
    if (file.json.animations?.length && weights.some((shares) => Math.max(...shares) < 0.99)) {
      this.#context.leaveOut("smooth skinning: each triangle moves with one joint");
    }
    return {
      transformOf(vertex): Transform {
        const total = weights[vertex].reduce((sum, weight) => sum + weight, 0) || 1;
        return binds[0].map((_, at) =>
          slots[vertex].reduce(
            (sum, slot, i) => sum + binds[slot][at] * weights[vertex][i] / total,
            0,
          )
        );
      },
      jointOf(vertices): SourceNode {
        const pulls = new Map<number, number>();
        for (const vertex of vertices) {
          slots[vertex].forEach((slot, at) =>
            pulls.set(slot, (pulls.get(slot) ?? 0) + weights[vertex][at])
          );
        }
        return joints[[...pulls].reduce((a, b) => b[1] > a[1] ? b : a)[0]];
      },
    };
  }

  #animation(animation: GLTF.IAnimation): SourceAnimation {
    const { tracks, times } = tracksOf(this.#file, animation, this.#context);
    for (const [index, node] of this.#nodes) node.isAnimated ||= tracks.has(index);
    const indices = new Map(Array.from(this.#nodes, ([index, node]) => [node, index]));
    return {
      name: `${animation.name ?? ""}`,
      times,
      poseAt: (seconds) => {
        const poses = new Map<SourceNode | undefined, Transform>([[undefined, this.#root]]);
        return (node) => {
          const way = [];
          for (let at: SourceNode | undefined = node; !poses.has(at); at = at!.parent) {
            way.push(at!);
          }
          for (const at of way.reverse()) {
            const index = indices.get(at)!,
              local = localTransform(this.#file.item("nodes", index), tracks.get(index), seconds);
            poses.set(at, mat4n.multiply(poses.get(at.parent)!, local));
          }
          return poses.get(node)!;
        };
      },
    };
  }
}

export function readGltf(bytes: Uint8Array, context: ModelContext): SourceModel {
  try {
    const model = new GltfReader(new GltfFile(bytes, context), context).read();
    // A bad track would otherwise show only when it is sampled.
    for (const { poseAt, times } of model.animations) model.nodes.forEach(poseAt(times.at(-1)!));
    return model;
  } catch (error) {
    // Checking the type of every field would take more code than reading it.
    const isMalformed = [TypeError, RangeError, SyntaxError, URIError].some((kind) =>
      error instanceof kind
    );
    throw isMalformed ? malformed((error as Error).message) : error;
  }
}
