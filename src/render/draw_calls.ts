/**
 * A town has well over a thousand groups in view, most with a few instances of a few triangles, and
 * a call for each would be most of a frame's work. So small draws that share a pipeline and a
 * texture array are merged into one call, whose vertex shader finds its own vertices.
 *
 * A merged call is a run of **clusters**: a pick, and the first of {@link CLUSTER_INDICES} indices
 * of its batch. That does without the GPU's reuse of vertices, so large draws stay instanced.
 *
 * @module
 */
import type { Dispatcher } from "../dispatch/dispatcher.ts";
import type { Group } from "../dispatch/groups.ts";
import { DRAW_WORDS, PICK_WORDS } from "../kernels/select.ts";

export const CLUSTER_INDICES = 24;
export const CLUSTER_WORDS = 2;
/** A call is a group, whether it is merged, and the first and number of its picks or clusters. */
export const CALL_WORDS = 4;

const MOST_MERGED_INDICES = 1536;

function withRoom(words: Uint32Array<ArrayBuffer>, length: number): Uint32Array<ArrayBuffer> {
  return length <= words.length ? words : new Uint32Array(words.buffer.transfer(8 * length));
}

/** Turns a dispatcher's draws into calls, with the sky's first. */
export class DrawCalls {
  calls: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  callCount = 0;
  clusters: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  clusterCount = 0;
  /** A group of the last call, if that is merged. */
  #merging: Group | undefined;

  /** The sky's picks follow the selector's. */
  plan({ heap: { u32 }, selector, groups, sky }: Dispatcher, hasSky: boolean): void {
    this.callCount = this.clusterCount = 0;
    this.calls = withRoom(this.calls, CALL_WORDS * (sky.pickCount + selector.drawCount));
    this.#merging = undefined;
    for (let pick = 0; hasSky && pick < sky.pickCount; pick++) {
      this.#merge(groups.get(sky.picks[PICK_WORDS * pick + 1]), selector.pickCount + pick, 1);
    }
    const first = selector.draws.address >> 2, end = first + DRAW_WORDS * selector.drawCount;
    // The large opaque draws go ahead, or each would cut a merged call in two.
    for (let sweep = 0; sweep < 2; sweep++) {
      for (let at = first; at < end; at += DRAW_WORDS) {
        const group = groups.get(u32[at]);
        const isLarge = group.indexCount * u32[at + 2] > MOST_MERGED_INDICES;
        if ((isLarge && group.material.blend === "opaque") !== (sweep === 0)) continue;
        if (isLarge) this.#addCall(group, false, u32[at + 1], u32[at + 2]);
        else this.#merge(group, u32[at + 1], u32[at + 2]);
      }
    }
  }

  #addCall(group: Group, isMerged: boolean, first: number, count: number): void {
    const { calls } = this, at = CALL_WORDS * this.callCount++;
    calls[at] = group.id;
    calls[at + 1] = Number(isMerged);
    calls[at + 2] = first;
    calls[at + 3] = count;
    this.#merging = isMerged ? group : undefined;
  }

  #merge(group: Group, firstPick: number, pickCount: number): void {
    const { firstIndex, indexCount, texture, translucencyKind } = group;
    if (texture !== this.#merging?.texture || translucencyKind !== this.#merging.translucencyKind) {
      this.#addCall(group, true, this.clusterCount, 0);
    }
    const added = pickCount * Math.ceil(indexCount / CLUSTER_INDICES);
    let at = CLUSTER_WORDS * this.clusterCount;
    const clusters = this.clusters = withRoom(this.clusters, at + CLUSTER_WORDS * added);
    for (let pick = firstPick; pick < firstPick + pickCount; pick++) {
      for (let index = firstIndex; index < firstIndex + indexCount; index += CLUSTER_INDICES) {
        clusters[at++] = pick;
        clusters[at++] = index;
      }
    }
    this.clusterCount += added;
    this.calls[CALL_WORDS * this.callCount - 1] += added;
  }
}
