import { SORTED } from "../kernels/shape.ts";
import { type BlendMode, isAdditive, type Material } from "../mesh/material.ts";

/** One batch of a mesh, as it lies on the GPU. */
export interface ResidentBatch {
  firstIndex: number;
  indexCount: number;
  baseVertex: number;
  /** The renderer's number for a texture array together with a sampler. */
  texture: number;
  layer: number;
  material: Material;
}

/** Batches with one key, which share a draw. */
export interface Group extends ResidentBatch {
  /** Small, and reused once the group is gone. */
  id: number;
  key: string;
  /** A number for its blend mode and cut-out together. */
  translucencyKind: number;
  users: number;
}

/** In drawing order. */
const BLEND_MODES: BlendMode[] = [
  "opaque",
  "alpha",
  "inverseAlpha",
  "additive",
  "alphaAdditive",
  "inverseAlphaAdditive",
];

function translucencyKindOf({ blend, cutout }: Material): number {
  return 2 * BLEND_MODES.indexOf(blend) + Number(cutout);
}

export function groupKeyOf(batch: ResidentBatch): string {
  const { firstIndex, indexCount, baseVertex, texture, layer, material } = batch;
  return [firstIndex, indexCount, baseVertex, texture, layer, translucencyKindOf(material)].join();
}

/** Sums come out the same in any order, so additive batches stay instanced, after the sorted ones. */
function needsSorting({ blend }: Material): boolean {
  return blend !== "opaque" && !isAdditive(blend);
}

/** Sorts groups into an order that changes little state. It is exact, being below 2 ** 53. */
function rankOf(translucencyKind: number, texture: number, firstIndex: number): number {
  return (translucencyKind * 2 ** 16 + texture % 2 ** 16) * 2 ** 32 + firstIndex;
}

const FIRST_ADDITIVE_RANK = rankOf(2 * BLEND_MODES.indexOf("additive"), 0, 0);

/** Gives each group key a number while something uses it. */
export class GroupTable {
  readonly byId: (Group | undefined)[] = [];
  /** Goes up whenever a group is added. */
  version = 0;
  /** The ids that have a new group. Whoever uploads their materials clears it. */
  readonly added: number[] = [];
  /** By id. One that is free keeps its rank, and its place in the order, until it is used again. */
  readonly #ranks: number[] = [];
  #order: number[] = [];
  /** The ids that have yet to find their place in the order. */
  readonly #unplaced = new Set<number>();
  readonly #byKey = new Map<string, Group>();
  readonly #freeIds: number[] = [];

  get size(): number {
    return this.#byKey.size;
  }

  /** Returns the group's id as the kernels want it, marked if its instances must be sorted. */
  acquire(batch: ResidentBatch): number {
    const key = groupKeyOf(batch);
    let group = this.#byKey.get(key);
    if (!group) {
      const id = this.#freeIds.pop() ?? this.byId.length;
      group = { ...batch, id, key, translucencyKind: translucencyKindOf(batch.material), users: 0 };
      this.#byKey.set(key, this.byId[id] = group);
      this.#ranks[id] = rankOf(group.translucencyKind, batch.texture, batch.firstIndex);
      this.#unplaced.add(id);
      this.added.push(id);
      this.version++;
    }
    group.users++;
    return needsSorting(group.material) ? SORTED + group.id : group.id;
  }

  /** The group of a number that {@link acquire} gave. */
  get(marked: number): Group {
    return this.byId[marked & ~SORTED]!;
  }

  release(marked: number): void {
    const group = this.get(marked);
    if (--group.users > 0) return;
    this.#byKey.delete(group.key);
    this.byId[group.id] = undefined;
    this.#freeIds.push(group.id);
  }

  /**
   * Every id in drawing order, and how many go before the sorted batches. Streaming changes a few
   * groups of thousands in frame after frame, so only those are sorted, and merged with the rest.
   */
  drawingOrder(): [order: readonly number[], before: number] {
    const ranks = this.#ranks, order: number[] = [];
    const fresh = [...this.#unplaced].sort((a, b) => ranks[b] - ranks[a]);
    const hasMoved = new Uint8Array(ranks.length);
    for (const id of fresh) hasMoved[id] = 1;
    for (const id of this.#order) {
      if (hasMoved[id]) continue;
      while (fresh.length > 0 && ranks[fresh.at(-1)!] < ranks[id]) order.push(fresh.pop()!);
      order.push(id);
    }
    while (fresh.length > 0) order.push(fresh.pop()!);
    this.#unplaced.clear();
    this.#order = order;
    return [order, order.findLastIndex((id) => ranks[id] < FIRST_ADDITIVE_RANK) + 1];
  }
}
