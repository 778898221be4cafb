import { DatError, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { LIMITS } from "../base/limits.ts";
import type { BlockReader } from "./blocks.ts";
import {
  COUNT_WORD,
  type DatEntry,
  entryAt,
  idAt,
  isLeaf,
  lowerBound,
  MAX_ENTRIES,
  NODE_WORDS,
} from "./node.ts";

/** Consecutive entries of one node. The node's words are valid until the walk goes on. */
export interface Run {
  node: Uint32Array;
  from: number;
  to: number;
}

export interface Walk {
  firstId: number;
  lastId: number;
  /** Takes a bad node, so that the walk goes on around it. Without it the walk throws. */
  warn?: Warn;
  /** Whether to leave out the nodes that lie between two ids. */
  skips?(above: number, below: number): boolean;
  onNode?(offset: number, depth: number, node: Uint32Array): void;
}

const CACHED_NODES = 1024;

/** The B-tree of a dat. It reads nodes on demand: retail's cell directory alone is 48 MB. */
export class Directory {
  readonly #blocks: BlockReader;
  readonly #root: number;
  readonly #file: string;
  readonly #nodes = new Map<number, Uint32Array>();

  constructor(blocks: BlockReader, root: number, file: string) {
    this.#blocks = blocks;
    this.#root = root;
    this.#file = file;
  }

  find(id: number): DatEntry | undefined {
    if (this.#root === 0) return undefined;
    const path: number[] = [];
    for (let offset = this.#root;;) {
      this.#checkDescent(offset, path);
      path.push(offset);
      const node = this.#cachedNode(offset);
      const index = lowerBound(node, id);
      if (index < node[COUNT_WORD] && idAt(node, index) === id) return entryAt(node, index);
      if (isLeaf(node)) return undefined;
      offset = node[index];
    }
  }

  /** The entries within a range of ids, in ascending order. */
  *runs(walk: Walk): Generator<Run> {
    if (this.#root !== 0) yield* this.#runsBelow(this.#root, -1, 2 ** 32, walk, [], []);
  }

  /** Every id below `offset` must lie between `above` and `below`, so no node is visited twice. */
  *#runsBelow(
    offset: number,
    above: number,
    below: number,
    walk: Walk,
    path: number[],
    nodeOfDepth: Uint32Array[],
  ): Generator<Run> {
    const node = nodeOfDepth[path.length] ??= new Uint32Array(NODE_WORDS);
    try {
      this.#checkDescent(offset, path);
      this.#readNode(offset, node);
      const last = node[COUNT_WORD] - 1;
      if (last >= 0 && (idAt(node, 0) <= above || idAt(node, last) >= below)) {
        throw this.#corrupt(offset, "its ids do not belong at its place in the tree");
      }
    } catch (error) {
      if (!walk.warn || !(error instanceof DatError)) throw error;
      return walk.warn(error);
    }
    walk.onNode?.(offset, path.length, node);

    const [from, to] = [lowerBound(node, walk.firstId), lowerBound(node, walk.lastId + 1)];
    if (isLeaf(node)) return yield { node, from, to };
    const deeper = [...path, offset];
    for (let index = from; index <= to; index++) {
      const left = index > 0 ? idAt(node, index - 1) : above;
      const right = index < node[COUNT_WORD] ? idAt(node, index) : below;
      if (!walk.skips?.(left, right)) {
        yield* this.#runsBelow(node[index], left, right, walk, deeper, nodeOfDepth);
      }
      if (index < to) yield { node, from: index, to: index + 1 };
    }
  }

  #checkDescent(offset: number, path: number[]): void {
    if (path.includes(offset)) throw this.#corrupt(offset, "the directory loops back to it");
    if (path.length >= LIMITS.directoryDepth) {
      const reason = `the directory is deeper than the limit of ${LIMITS.directoryDepth} levels`;
      throw new DatError("limit", reason, { file: this.#file });
    }
  }

  #cachedNode(offset: number): Uint32Array {
    let node = this.#nodes.get(offset);
    if (!node) {
      if (this.#nodes.size >= CACHED_NODES) this.#nodes.clear();
      node = new Uint32Array(NODE_WORDS);
      this.#readNode(offset, node);
      this.#nodes.set(offset, node);
    }
    return node;
  }

  #readNode(offset: number, node: Uint32Array): void {
    try {
      new Uint8Array(node.buffer).set(this.#blocks.read(offset, node.byteLength));
    } catch (error) {
      throw error instanceof DatError && error.code === "corrupt"
        ? this.#corrupt(offset, error.reason)
        : error;
    }
    const count = node[COUNT_WORD];
    if (count > MAX_ENTRIES) {
      throw this.#corrupt(offset, `it counts ${count} entries, but holds at most ${MAX_ENTRIES}`);
    }
    for (let index = 1; index < count; index++) {
      if (idAt(node, index) <= idAt(node, index - 1)) {
        throw this.#corrupt(offset, "its ids are out of order");
      }
    }
  }

  #corrupt(offset: number, reason: string): DatError {
    const where = `directory node at ${formatId(offset)}`;
    return new DatError("corrupt", `${where}: ${reason}`, { file: this.#file });
  }
}
