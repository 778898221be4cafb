import { HookType } from "../../records/hooks.ts";
import type { PartPoses } from "./part_poses.ts";
import type { EmitterInfo } from "../../animation/effects.ts";
import { Emitter } from "./emitter.ts";
import type { CreateHook } from "../../animation/hooks.ts";
import { ANIMATOR_LIMITS, NEVER } from "../../animation/steps.ts";

/** The emitters of one animator. Those that end are kept, so that their buffers can be reused. */
export class Emitters {
  /** Oldest first. */
  readonly live: Emitter[] = [];
  readonly #spare: Emitter[] = [];
  readonly #parts: PartPoses;

  constructor(parts: PartPoses) {
    this.#parts = parts;
  }

  reset(): void {
    while (this.live.length > 0) this.#remove(this.live.length - 1);
  }

  /** Returns how many particles it made. */
  create(info: EmitterInfo, hook: CreateHook, key: number, step: number): number {
    const sameId = this.#indexOf(hook.emitterId);
    if (sameId >= 0 && hook.hookType === HookType.CreateBlockingParticle) return 0;
    if (sameId >= 0) this.#remove(sameId);
    if (this.live.length === ANIMATOR_LIMITS.liveEmitters) return 0;
    const emitter = this.#spare.pop() ?? new Emitter(this.#parts);
    this.live.push(emitter);
    emitter.start(info, hook, key, step);
    return Math.max(0, Math.min(info.initialParticles, info.maxParticles));
  }

  stop(emitterId: number): void {
    const index = this.#indexOf(emitterId);
    if (index >= 0) this.live[index].stop();
  }

  destroy(emitterId: number): void {
    const index = this.#indexOf(emitterId);
    if (index >= 0) this.#remove(index);
  }

  /** Returns the next step at which any has something to do. */
  update(step: number): number {
    let due = NEVER;
    for (let i = this.live.length - 1; i >= 0; i--) {
      const emitter = this.live[i];
      if (emitter.due <= step) emitter.update(step);
      if (emitter.isSpent) this.#remove(i);
      else due = Math.min(due, emitter.due);
    }
    return due;
  }

  resolveParticles(): void {
    for (let i = 0; i < this.live.length; i++) this.live[i].resolveParticles();
  }

  show(step: number): void {
    for (let i = 0; i < this.live.length; i++) this.live[i].show(step);
  }

  /** An id of 0 names no emitter. */
  #indexOf(emitterId: number): number {
    for (let i = 0; emitterId !== 0 && i < this.live.length; i++) {
      if (this.live[i].hook.emitterId === emitterId) return i;
    }
    return -1;
  }

  #remove(index: number): void {
    const { live } = this;
    this.#spare.push(live[index]);
    for (let i = index + 1; i < live.length; i++) live[i - 1] = live[i];
    live.pop();
  }
}
