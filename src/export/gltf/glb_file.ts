import {
  type Accessor,
  type Buffer,
  Document,
  type GLTF,
  Logger,
  type Node,
  WebIO,
} from "@gltf-transform/core";
import { Preparer } from "../../assets/preparer.ts";
import { type Warn, warnOnce } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { Quota } from "../../base/quota.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { PngCache } from "../png_cache.ts";

type Numbers = Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

/** A glTF document in the making, with the records that it is made from. */
export class GlbFile {
  readonly document: Document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  readonly preparer: Preparer;
  readonly source: RecordSource;
  readonly warn: Warn;
  readonly pngs: PngCache;
  readonly nodes = new Quota(LIMITS.exportNodes, "the file would have", "nodes and channels");
  readonly meshBytes = new Quota(LIMITS.meshBytes, "the file's meshes would have", "bytes");
  readonly pixels = new Quota(LIMITS.texturePixels, "the file's textures would have", "pixels");
  readonly #slowWork: (() => void)[] = [];
  readonly #shared = new Map<string, unknown>();

  /** Files that are made from the same records can share `pngs`. */
  constructor(source: RecordSource, warn: Warn = () => {}, pngs: PngCache = new PngCache()) {
    this.pngs = pngs;
    this.source = source;
    this.warn = warnOnce(warn);
    this.preparer = new Preparer(source, this.warn);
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

  node(name: string, children: readonly (Node | undefined)[] = []): Node {
    const node = this.document.createNode(name);
    for (const child of children) if (child) node.addChild(child);
    return node;
  }

  accessor(type: GLTF.AccessorType, numbers: Numbers): Accessor {
    return this.document.createAccessor().setType(type).setArray(numbers).setBuffer(this.buffer());
  }

  /** Made on demand, since an empty buffer is not valid. */
  buffer(): Buffer {
    return this.once("buffer", () => this.document.createBuffer());
  }

  finish(root: Node): Promise<Uint8Array> {
    for (const work of this.#slowWork) work();
    const scene = this.document.createScene(root.getName()).addChild(root);
    this.document.getRoot().setDefaultScene(scene).getAsset().generator = "acdat";
    return new WebIO().writeBinary(this.document);
  }
}
