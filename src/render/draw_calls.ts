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
import { CLUSTER_INDICES } from "../kernels/instance.generated.ts";
import { DRAW_WORDS, PICK_WORDS } from "../kernels/select.ts";

export const CLUSTER_WORDS = 2;
/** A call is a group, whether it is merged, and the first and number of its picks or clusters. */
export const CALL_WORDS = 4;

const MOST_MERGED_INDICES = 1536;
/** A group's first index, index count, texture and pipeline together, and whether it is opaque. */
const FACT_WORDS = 4;
const NOT_MERGING = -1;

function withRoom(words: Uint32Array<ArrayBuffer>, length: number): Uint32Array<ArrayBuffer> {
  return length <= words.length ? words : new Uint32Array(words.buffer.transfer(8 * length));
}

/** Turns a dispatcher's draws into calls, between those of the sky and of the rain. */
export class DrawCalls {
  calls: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  callCount = 0;
  clusters: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  clusterCount = 0;
  /** By group id. Reading the groups themselves would miss the processor's cache for each. */
  #facts = new Uint32Array(0);
  /** The state of the last call, if that is merged. */
  #merging = NOT_MERGING;

  /** Call it for each new group before a frame draws that. */
  learn({ id, firstIndex, indexCount, texture, translucencyKind, material }: Group): void {
    this.#facts = withRoom(this.#facts, FACT_WORDS * (id + 1));
    const state = texture << 8 | translucencyKind;
    this.#facts.set(
      [firstIndex, indexCount, state, Number(material.blend === "opaque")],
      FACT_WORDS * id,
    );
  }

  /** The sky's picks follow the selector's. */
  plan({ heap: { u32 }, selector, sky }: Dispatcher, hasSky: boolean): void {
    this.callCount = this.clusterCount = 0;
    this.calls = withRoom(this.calls, CALL_WORDS * (sky.pickCount + selector.drawCount));
    this.#merging = NOT_MERGING;
    for (let pick = 0; hasSky && pick < sky.behindCount; pick++) {
      this.#merge(sky.picks[PICK_WORDS * pick + 1], selector.pickCount + pick, 1);
    }
    const facts = this.#facts;
    const first = selector.draws.address >> 2, end = first + DRAW_WORDS * selector.drawCount;
    // The large opaque draws go ahead, or each would cut a merged call in two.
    for (let sweep = 0; sweep < 2; sweep++) {
      for (let at = first; at < end; at += DRAW_WORDS) {
        const group = u32[at], firstPick = u32[at + 1], pickCount = u32[at + 2];
        const isLarge = facts[FACT_WORDS * group + 1] * pickCount > MOST_MERGED_INDICES;
        if ((isLarge && facts[FACT_WORDS * group + 3] === 1) !== (sweep === 0)) continue;
        if (isLarge) this.#addCall(group, NOT_MERGING, firstPick, pickCount);
        else this.#merge(group, firstPick, pickCount);
      }
    }
    for (let pick = sky.behindCount; hasSky && pick < sky.pickCount; pick++) {
      this.#merge(sky.picks[PICK_WORDS * pick + 1], selector.pickCount + pick, 1);
    }
  }

  #addCall(group: number, merging: number, first: number, count: number): void {
    const { calls } = this, at = CALL_WORDS * this.callCount++;
    calls[at] = group;
    calls[at + 1] = merging === NOT_MERGING ? 0 : 1;
    calls[at + 2] = first;
    calls[at + 3] = count;
    this.#merging = merging;
  }

  #merge(group: number, firstPick: number, pickCount: number): void {
    const facts = this.#facts, from = FACT_WORDS * group;
    const firstIndex = facts[from], indexCount = facts[from + 1], state = facts[from + 2];
    if (state !== this.#merging) this.#addCall(group, state, this.clusterCount, 0);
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
