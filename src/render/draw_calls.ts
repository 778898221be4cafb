/**
 * A town has well over a thousand groups in view, most with a few instances of a few triangles, and
 * a call for each would be most of a frame's work. So small draws that share a **state**, which is
 * a pipeline and a texture array, are merged into one call.
 *
 * A merged call is a run of **clusters**: a pick, and the first of {@link CLUSTER_INDICES} indices
 * of its batch. That does without the GPU's reuse of vertices, so large draws stay instanced.
 *
 * @module
 */
import type { Dispatcher } from "../dispatch/dispatcher.ts";
import type { Group } from "../dispatch/groups.ts";
import { CLUSTER_INDICES } from "../kernels/instance.generated.ts";
import { DRAW_WORDS, PICK_WORDS, SORTED_PICK_WORDS } from "../kernels/select.ts";
import { BlendOrder, END } from "./blend_order.ts";

/**
 * A call is a group that has its state, then `draw`'s first vertex and number of them and 0, or
 * `drawIndexed`'s first index and number of them and its number of picks; then its first pick.
 */
export const CALL_WORDS = 5;

const MOST_MERGED_INDICES = 1536;
/** A group's first index, index count and state. */
const FACT_WORDS = 3;
const NO_STATE = -1;

function withRoom(words: Uint32Array<ArrayBuffer>, length: number): Uint32Array<ArrayBuffer> {
  return length <= words.length ? words : new Uint32Array(words.buffer.transfer(8 * length));
}

/** Turns a dispatcher's draws into calls, between those of the sky and of the rain. */
export class DrawCalls {
  calls: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  callCount = 0;
  /** The selector's picks, the sky's, then the clusters, which take as many words each. */
  picks: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  pickWords = 0;
  /** By group id. Reading the groups themselves would miss the processor's cache for each. */
  #facts = new Uint32Array(0);
  readonly #blendOrder = new BlendOrder();
  /** The merged call that can still grow, and its state. */
  #open = 0;
  #openState = NO_STATE;

  /** Call it for each new group before a frame draws that. */
  learn({ id, firstIndex, indexCount, texture, translucencyKind }: Group): void {
    this.#facts = withRoom(this.#facts, FACT_WORDS * (id + 1));
    this.#facts.set([firstIndex, indexCount, texture << 4 | translucencyKind], FACT_WORDS * id);
  }

  plan({ heap: { u32 }, selector, sky }: Dispatcher, hasSky: boolean): void {
    const { pickCount, drawCount, firstSorted, sortedCount } = selector;
    const picksAt = selector.picks.address >> 2;
    this.pickWords = PICK_WORDS * (pickCount + sky.pickCount);
    this.picks = withRoom(this.picks, this.pickWords);
    this.picks.set(u32.subarray(picksAt, picksAt + PICK_WORDS * pickCount));
    for (let word = 0; word < PICK_WORDS * sky.pickCount; word++) {
      this.picks[PICK_WORDS * pickCount + word] = sky.picks[word];
    }
    this.calls = withRoom(this.calls, CALL_WORDS * (sky.pickCount + drawCount + sortedCount));
    this.callCount = 0;
    this.#openState = NO_STATE;

    if (hasSky) this.#addSky(pickCount, pickCount + sky.behindCount);
    const first = selector.draws.address >> 2;
    for (let at = first; at < first + DRAW_WORDS * drawCount; at += DRAW_WORDS) {
      const among = u32[at + 1] - firstSorted;
      if (among < 0 || among >= sortedCount) this.#add(u32[at], u32[at + 1], u32[at + 2]);
      else if (among === 0) this.#addSorted(u32, selector);
    }
    if (hasSky) this.#addSky(pickCount + sky.behindCount, pickCount + sky.pickCount);
  }

  #addSky(from: number, to: number): void {
    for (let pick = from; pick < to; pick++) {
      this.#merge(this.picks[PICK_WORDS * pick + 1], pick, 1);
    }
    this.#openState = NO_STATE;
  }

  #addSorted(u32: Uint32Array, { sorted, sortedCount, firstSorted }: Dispatcher["selector"]): void {
    const order = this.#blendOrder, first = sorted.address >> 2;
    order.start(sortedCount);
    for (let index = 0, at = first; index < sortedCount; index++, at += SORTED_PICK_WORDS) {
      order.add(index, this.#facts[FACT_WORDS * u32[at + 1] + 2], u32[at + 3]);
    }
    for (let run = 0; run < order.runCount; run++) {
      for (let index = order.firsts[run]; index !== END; index = order.nexts[index]) {
        const isMerged = this.#add(
          u32[first + SORTED_PICK_WORDS * index + 1],
          firstSorted + index,
          1,
        );
        // What follows must not join a call that comes before this one.
        if (!isMerged) this.#openState = NO_STATE;
      }
    }
  }

  /** Says whether it was merged. */
  #add(group: number, firstPick: number, pickCount: number): boolean {
    const at = FACT_WORDS * group, indexCount = this.#facts[at + 1];
    const isMerged = indexCount * pickCount <= MOST_MERGED_INDICES;
    if (isMerged) this.#merge(group, firstPick, pickCount);
    else this.#addCall(group, this.#facts[at], indexCount, pickCount, firstPick);
    return isMerged;
  }

  #addCall(group: number, first: number, count: number, picks: number, firstPick: number): number {
    const { calls } = this, at = CALL_WORDS * this.callCount++;
    calls[at] = group;
    calls[at + 1] = first;
    calls[at + 2] = count;
    calls[at + 3] = picks;
    calls[at + 4] = firstPick;
    return at;
  }

  #merge(group: number, firstPick: number, pickCount: number): void {
    const facts = this.#facts, from = FACT_WORDS * group, start = this.pickWords;
    const firstIndex = facts[from], indexCount = facts[from + 1], state = facts[from + 2];
    if (state !== this.#openState) {
      this.#open = this.#addCall(group, CLUSTER_INDICES * start / PICK_WORDS, 0, 0, 0);
      this.#openState = state;
    }
    const picks = this.picks = withRoom(this.picks, start + PICK_WORDS * pickCount * indexCount);
    let at = start;
    for (let pick = firstPick; pick < firstPick + pickCount; pick++) {
      for (let index = firstIndex; index < firstIndex + indexCount; index += CLUSTER_INDICES) {
        picks[at++] = pick;
        picks[at++] = index;
      }
    }
    this.pickWords = at;
    this.calls[this.#open + 2] += CLUSTER_INDICES * (at - start) / PICK_WORDS;
  }
}
