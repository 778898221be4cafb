import type { GLTF } from "@gltf-transform/core";
import type { Preparer } from "../../assets/preparer.ts";
import type { Warn } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { Quota } from "../../base/quota.ts";
import type { RecordSource } from "../../records/record_type.ts";
import type { Frame, Vec3 } from "../../space/frame.ts";
import type { PngCache } from "../png_cache.ts";
import { transformOf } from "./axes.ts";

type Numbers = Float32Array | Uint16Array | Uint32Array;

/** A glTF node, placed in the game's axes. Its numbers are indices in the file's lists. */
export interface Node {
  name: string;
  frame?: Frame;
  scale?: Vec3;
  children?: Node[];
  mesh?: number;
  skin?: number;
  extensions?: Record<string, unknown>;
  extras?: Record<string, unknown>;
}

export interface Channel {
  node: Node;
  path: "translation" | "rotation";
  sampler: number;
}

/** The lists of a file. Those that name nodes get their numbers only at the end. */
interface Items {
  accessors: GLTF.IAccessor;
  animations: { name: string; samplers: GLTF.IAnimationSampler[]; channels: Channel[] };
  bufferViews: GLTF.IBufferView;
  images: GLTF.IImage;
  lights: object;
  materials: GLTF.IMaterial;
  meshes: GLTF.IMesh;
  samplers: GLTF.ISampler;
  skins: { name: string; joints: Node[]; inverseBindMatrices: number };
  textures: GLTF.ITexture;
}

/** Takes the next piece of a file's binary data, which nothing changes afterwards. */
export type Append = (piece: Uint8Array) => void;

/** Makes a file. It gives the head last, since that says where each piece lies. */
export type MakeGlb = (append: Append) => Uint8Array;

/** What a buffer view is for. */
export const Target = { Vertices: 34962, Indices: 34963 } as const;

export const LIGHTS = "KHR_lights_punctual", INSTANCING = "EXT_mesh_gpu_instancing";

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const [UINT16, UINT32, FLOAT] = [5123, 5125, 5126] as const;
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546C67, 0x4E4F534A, 0x4E4942];

const encoder = new TextEncoder();
const ZEROS = new Uint8Array(3), SPACES = encoder.encode("   ");

function bytesIn({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function boundsOf(numbers: Numbers, width: number): { min: number[]; max: number[] } {
  const min = Array(width).fill(Infinity), max = Array(width).fill(-Infinity);
  for (let at = 0; at < numbers.length; at++) {
    const axis = at % width;
    if (numbers[at] < min[axis]) min[axis] = numbers[at];
    if (numbers[at] > max[axis]) max[axis] = numbers[at];
  }
  return { min, max };
}

/** Numbers the nodes, parents first. A name that comes again gets ` #2`, ` #3` and so on. */
function listNodes(roots: readonly Node[]): { nodes: GLTF.INode[]; indices: Map<Node, number> } {
  const nodes: GLTF.INode[] = [], indices = new Map<Node, number>();
  const counts = new Map<string, number>();
  function add(node: Node): number {
    const { mesh, skin, extensions, extras } = node;
    let name = node.name;
    while (counts.has(name)) {
      counts.set(node.name, counts.get(node.name)! + 1);
      name = `${node.name} #${counts.get(node.name)}`;
    }
    counts.set(name, 1);
    const listed: GLTF.INode = { name, ...transformOf(node), mesh, skin, extensions, extras };
    indices.set(node, nodes.push(listed) - 1);
    if (node.children?.length) listed.children = node.children.map(add);
    return indices.get(node)!;
  }
  roots.forEach(add);
  return { nodes, indices };
}

/** A binary glTF file in the making, with the records that it is made from. */
export class GlbFile {
  readonly preparer: Preparer;
  readonly source: RecordSource;
  readonly warn: Warn;
  readonly nodes = new Quota(LIMITS.exportNodes, "the file would have", "nodes and channels");
  readonly poses = new Quota(LIMITS.exportPoses, "the file's animations would have", "poses");
  readonly meshBytes = new Quota(LIMITS.meshBytes, "the file's meshes would have", "bytes");
  readonly pixels = new Quota(LIMITS.texturePixels, "the file's textures would have", "pixels");
  readonly #lists: { [List in keyof Items]?: Items[List][] } = {};
  readonly #pngs: PngCache | undefined;
  readonly #append: Append;
  #binaryLength = 0;
  readonly #slowWork: (() => void)[] = [];
  readonly #shared = new Map<string, unknown>();

  /** Files that are made from the same records can share `preparer` and `pngs`. */
  constructor(preparer: Preparer, append: Append, pngs?: PngCache) {
    this.preparer = preparer;
    this.source = preparer.source;
    this.warn = preparer.warn;
    this.#append = append;
    this.#pngs = pngs;
  }

  /** Adds an image. `key` names all that decides its pixels. */
  image(name: string, key: string, makePng: () => Uint8Array): number {
    const bufferView = this.view(this.#pngs?.get(key, makePng) ?? makePng());
    return this.add("images", { name, mimeType: "image/png", bufferView });
  }

  /** Makes what `key` names the first time, and gives the same thing ever after. */
  once<T>(key: string, make: () => T): T {
    if (!this.#shared.has(key)) this.#shared.set(key, make());
    return this.#shared.get(key) as T;
  }

  /** Puts slow work off until {@link finish}, so that a file past a limit is refused first. */
  later(work: () => void): void {
    this.#slowWork.push(work);
  }

  /** Gives the item's index. */
  add<List extends keyof Items>(list: List, item: Items[List]): number {
    return ((this.#lists[list] ??= []) as Items[List][]).push(item) - 1;
  }

  /** The data must stay as it is. */
  view(data: ArrayBufferView, target?: number): number {
    const { byteLength } = data, byteOffset = this.#binaryLength, padding = -byteLength & 3;
    this.#append(bytesIn(data));
    if (padding > 0) this.#append(ZEROS.subarray(0, padding));
    this.#binaryLength += byteLength + padding;
    return this.add("bufferViews", { buffer: 0, byteOffset, byteLength, target });
  }

  /** glTF wants `bounds` for positions and for times. */
  accessor(
    type: keyof typeof WIDTHS,
    numbers: Numbers,
    { target, bounds }: { target?: number; bounds?: boolean } = {},
  ): number {
    const whole = numbers instanceof Uint16Array ? UINT16 : UINT32;
    return this.add("accessors", {
      bufferView: this.view(numbers, target),
      componentType: numbers instanceof Float32Array ? FLOAT : whole,
      count: numbers.length / WIDTHS[type],
      type,
      ...bounds && boundsOf(numbers, WIDTHS[type]),
    });
  }

  /** Gives the bytes that go before all that was appended. The first root names the scene. */
  finish(...roots: Node[]): Uint8Array {
    for (const work of this.#slowWork) work();
    const { nodes, indices } = listNodes(roots), length = this.#binaryLength;
    const { lights, skins, animations, ...lists } = this.#lists;
    const required = nodes.some(({ extensions }) => extensions?.[INSTANCING]) ? [INSTANCING] : [];
    const used = lights ? [LIGHTS, ...required] : required;
    const json = encoder.encode(JSON.stringify({
      asset: { generator: "acdat", version: "2.0" },
      extensionsUsed: used.length > 0 ? used : undefined,
      extensionsRequired: required.length > 0 ? required : undefined,
      extensions: lights && { [LIGHTS]: { lights } },
      scene: 0,
      scenes: [{ name: roots[0].name, nodes: roots.map((root) => indices.get(root)) }],
      nodes,
      skins: skins?.map((skin) => ({ ...skin, joints: skin.joints.map((at) => indices.get(at)) })),
      animations: animations?.map((animation) => ({
        ...animation,
        channels: animation.channels.map(({ node, path, sampler }) => (
          { sampler, target: { node: indices.get(node), path } }
        )),
      })),
      ...lists,
      buffers: length > 0 ? [{ byteLength: length }] : undefined,
    }));
    const padding = -json.length & 3, jsonLength = json.length + padding;
    const total = 20 + jsonLength + (length > 0 ? 8 + length : 0);
    return joined([
      bytesIn(Uint32Array.of(MAGIC, 2, total, jsonLength, JSON_CHUNK)),
      json,
      SPACES.subarray(0, padding),
      ...length > 0 ? [bytesIn(Uint32Array.of(length, BINARY_CHUNK))] : [],
    ]);
  }
}

function joined(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

export function glbInMemory(make: MakeGlb): Uint8Array {
  const pieces: Uint8Array[] = [];
  const head = make((piece) => pieces.push(piece));
  return joined([head, ...pieces]);
}
