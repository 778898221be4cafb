// The container and the accessors of glTF. glTF-Transform reads only asynchronously, and a mod's
// files are read by functions that do not wait.

import type { GLTF } from "@gltf-transform/core";
import { DatError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { Quota } from "../../base/quota.ts";
import type { ModelContext } from "./source_model.ts";

const [GLB_MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546C67, 0x4E4F534A, 0x004E4942];

const WIDTHS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/** By `componentType`: its bytes, the value that stands for 1 if it is normalised, and its reader. */
const COMPONENTS: Record<number, [number, number, (view: DataView, at: number) => number]> = {
  5120: [1, 127, (view, at) => view.getInt8(at)],
  5121: [1, 255, (view, at) => view.getUint8(at)],
  5122: [2, 32767, (view, at) => view.getInt16(at, true)],
  5123: [2, 65535, (view, at) => view.getUint16(at, true)],
  5125: [4, 1, (view, at) => view.getUint32(at, true)],
  5126: [4, 1, (view, at) => view.getFloat32(at, true)],
};

/** Without these the file has no geometry or no images that can be read. */
const COMPRESSIONS = /draco|meshopt|basisu|webp|avif/;

/** A skinned, coloured vertex has 20, and there are at most three vertices for each triangle. */
const NUMBERS_PER_TRIANGLE = 64;

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const malformed = (reason: string): DatError =>
  new DatError("corrupt", `the glTF is not valid: ${reason}`);

function chunksOf(file: Uint8Array): Map<number, Uint8Array> {
  const view = viewOf(file), chunks = new Map<number, Uint8Array>();
  if (file.length < 12 || view.getUint32(0, true) !== GLB_MAGIC) {
    return chunks.set(JSON_CHUNK, file);
  }
  const end = view.getUint32(8, true);
  if (end > file.length) throw malformed("it is cut short");
  for (let at = 12; at + 8 <= end; at += 8 + view.getUint32(at, true)) {
    chunks.set(
      view.getUint32(at + 4, true),
      file.subarray(at + 8, at + 8 + view.getUint32(at, true)),
    );
  }
  return chunks;
}

export class GltfFile {
  readonly json: GLTF.IGLTF;
  readonly #context: ModelContext;
  readonly #buffers = new Map<number, Uint8Array>();
  readonly #binary: Uint8Array | undefined;
  readonly #accessors = new Map<number, number[][]>();
  readonly #numbers = new Quota(NUMBERS_PER_TRIANGLE * LIMITS.importTriangles, "it has", "numbers");

  /** Takes a `.glb` or a `.gltf`. */
  constructor(file: Uint8Array, context: ModelContext) {
    const chunks = chunksOf(file);
    this.#context = context;
    this.#binary = chunks.get(BINARY_CHUNK);
    try {
      this.json = JSON.parse(new TextDecoder().decode(chunks.get(JSON_CHUNK)));
    } catch (error) {
      throw malformed((error as Error).message);
    }
    if (!`${this.json?.asset?.version}`.startsWith("2.")) throw malformed("it is not of version 2");
    const compression = this.json.extensionsRequired?.find((name) => COMPRESSIONS.test(name));
    if (compression) {
      throw new DatError("unsupported", `it needs ${compression}; export it without compression`);
    }
  }

  /** An item of one of the file's lists, which must be there. */
  item<List extends keyof GLTF.IGLTF>(
    list: List,
    index: number,
  ): NonNullable<GLTF.IGLTF[List]> extends (infer Item)[] ? Item : never {
    const item = (this.json[list] as never[] | undefined)?.[index];
    if (item) return item;
    throw malformed(`it has no ${list}[${index}]`);
  }

  /** The bytes of a buffer or an image. */
  bytesOf({ uri, bufferView }: { uri?: string; bufferView?: number }): Uint8Array {
    if (bufferView !== undefined) {
      const { buffer, byteOffset = 0, byteLength } = this.item("bufferViews", bufferView);
      const bytes = this.#buffers.getOrInsertComputed(
        buffer,
        () => this.bytesOf({ uri: this.item("buffers", buffer).uri }),
      );
      if (byteOffset + byteLength > bytes.length) {
        throw malformed(`buffers[${buffer}] is cut short`);
      }
      return bytes.subarray(byteOffset, byteOffset + byteLength);
    }
    if (uri === undefined) return this.#binary ?? new Uint8Array();
    if (uri.startsWith("data:")) return Uint8Array.fromBase64(uri.slice(uri.indexOf(",") + 1));
    return this.#context.readBeside(uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent));
  }

  /** An accessor's elements, each a list of numbers. */
  elements(index: number): number[][] {
    return this.#accessors.getOrInsertComputed(index, () => {
      const accessor = this.item("accessors", index), { count, type, sparse } = accessor;
      this.#numbers.spend(count * (WIDTHS[type] ?? 1));
      const elements = this.#read(accessor, count, WIDTHS[type]);
      if (sparse) {
        const values = this.#read(
          { ...accessor, byteOffset: 0, ...sparse.values },
          Math.min(sparse.count, count),
          WIDTHS[type],
        );
        this.#read(sparse.indices, values.length, 1).forEach(([at], from) =>
          at < count && (elements[at] = values[from])
        );
      }
      if (elements.every((element) => element.every(Number.isFinite))) return elements;
      throw malformed(`accessors[${index}] holds something that is not a number`);
    });
  }

  #read(
    { bufferView, byteOffset = 0, componentType, normalized }: Omit<
      GLTF.IAccessor,
      "count" | "type"
    >,
    count: number,
    width: number,
  ): number[][] {
    if (bufferView === undefined) return Array.from({ length: count }, () => Array(width).fill(0));
    const [size, one, read] = COMPONENTS[componentType],
      view = viewOf(this.bytesOf({ bufferView }));
    const stride = this.item("bufferViews", bufferView).byteStride ?? size * width;
    return Array.from({ length: count }, (_, element) => {
      const numbers = new Array<number>(width);
      for (let at = 0; at < width; at++) {
        const value = read(view, byteOffset + element * stride + at * size);
        numbers[at] = normalized ? Math.max(value / one, -1) : value;
      }
      return numbers;
    });
  }
}
