import type { EmitterInfo } from "../../animation/effects.ts";
import type { CreateHook } from "../../animation/hooks.ts";
import { rotate, ROTATION } from "../../animation/poses.ts";
import { LOOP_STEPS, NEVER, stepAt, stepsFor } from "../../animation/steps.ts";
import { PARTICLE_FLOATS, POSE_FLOATS } from "../../kernels/layout.ts";
import { EmitterType } from "../../records/effects.ts";
import type { Particles } from "../drawable.ts";
import type { PartPoses } from "./part_poses.ts";
import { CONSTANTS_SIZE, lifeInSteps, randomizeParticle, showParticle } from "./particle.ts";
import { keyOf } from "./random.ts";

const [BIRTH, DEATH, KEY, IS_RESOLVED, SLOT_SIZE] = [0, 1, 2, 3, 4];

const pose = new Float64Array(POSE_FLOATS);
const livePose = new Float64Array(POSE_FLOATS);

/**
 * A running emitter, which can be reused for another. Emitting only notes a particle's random key,
 * birth and death. The rest is worked out when it is shown, so catching up is cheap.
 */
export class Emitter implements Particles {
  gfxObjId = 0;
  count = 0;
  readonly origin = new Float64Array(3);
  drawDistance = 0.5;
  particles = new Float32Array(0);
  /** The next step at which `update` has anything to do. */
  due = 0;
  hook!: CreateHook;
  readonly #parts: PartPoses;
  #info!: EmitterInfo;
  #key = 0;
  #slots = new Int32Array(0);
  #constants = new Float32Array(0);
  /** Every slot once: from `#head` on the living, in order of death, and then the free ones. */
  #ring = new Int32Array(0);
  #head = 0;
  #births = 0;
  #interval = 0;
  #nextBirth = 0;
  #end = 0;
  readonly #lastEmitPose = new Float64Array(POSE_FLOATS);

  constructor(parts: PartPoses) {
    this.#parts = parts;
  }

  /** Whether it has stopped and its last particle has died. */
  get isSpent(): boolean {
    return this.#end < 0 && this.count === 0;
  }

  start(info: EmitterInfo, hook: CreateHook, key: number, step: number): void {
    const { maxParticles, emitterType, totalSeconds } = info;
    if (maxParticles > this.#ring.length) this.#grow(maxParticles);
    this.#info = info;
    this.hook = hook;
    this.gfxObjId = info.hwGfxObjId;
    this.drawDistance = info.drawDistance;
    this.#key = key;
    this.count = this.#births = 0;
    this.#end = totalSeconds > 0 ? step + stepsFor(totalSeconds) : NEVER;
    if (emitterType & EmitterType.BirthratePerSec) {
      this.#interval = Math.min(NEVER, Math.max(0, stepAt(info.birthrate)) + 1) | 0;
    } else this.#interval = emitterType & EmitterType.BirthratePerMeter ? 1 : NEVER;
    this.#nextBirth = step + this.#interval;
    this.due = step;
    this.#parts.writeWorldPose(hook.partIndex, step, this.#lastEmitPose);
    for (let i = 0; i < Math.min(info.initialParticles, maxParticles); i++) this.#emit(step, i + 1);
  }

  stop(): void {
    this.#end = -1;
    this.due = 0;
  }

  update(step: number): void {
    const { maxParticles, totalParticles } = this.#info;
    while (this.count > 0 && this.#slots[this.#slotOf(0) * SLOT_SIZE + DEATH] <= step) {
      this.#head = (this.#head + 1) % this.#ring.length;
      this.count--;
    }
    if (step >= this.#end || totalParticles > 0 && this.#births >= totalParticles) this.#end = -1;
    const emits = this.#end >= 0;
    if (emits && step >= this.#nextBirth && this.count < maxParticles && this.#hasGoneFar(step)) {
      this.#emit(step, 0);
      this.#nextBirth = step + this.#interval;
    }
    const death = this.count > 0 ? this.#slots[this.#slotOf(0) * SLOT_SIZE + DEATH] : NEVER;
    const birth = this.count < maxParticles ? this.#nextBirth : NEVER;
    this.due = emits ? Math.min(death, birth, this.#end) : death;
  }

  /** Works out the constants of new particles. Call it before the object's scale or spin changes. */
  resolveParticles(): void {
    const slots = this.#slots, { partIndex, offset } = this.hook;
    for (let i = 0; i < this.count; i++) {
      const slot = this.#slotOf(i), at = slot * SLOT_SIZE;
      if (slots[at + IS_RESOLVED]) continue;
      slots[at + IS_RESOLVED] = 1;
      this.#parts.writeWorldPose(partIndex, slots[at + BIRTH], pose);
      randomizeParticle(
        this.#info,
        offset.origin,
        slots[at + KEY],
        pose,
        this.#constants,
        slot * CONSTANTS_SIZE,
      );
    }
  }

  /** Fills `particles`. */
  show(step: number): void {
    this.resolveParticles();
    const { particleType, isParentLocal } = this.#info;
    const parent = isParentLocal ? livePose : undefined;
    this.#parts.writeWorldPose(this.hook.partIndex, step, livePose);
    const { origin, hook: { offset } } = this;
    origin[0] = offset.origin.x;
    origin[1] = offset.origin.y;
    origin[2] = offset.origin.z;
    rotate(livePose, ROTATION, origin, 0);
    for (let i = 0; i < 3; i++) origin[i] += livePose[i];
    for (let i = 0; i < this.count; i++) {
      const slot = this.#slotOf(i), age = step - this.#slots[slot * SLOT_SIZE + BIRTH];
      const from = slot * CONSTANTS_SIZE, to = i * PARTICLE_FLOATS;
      showParticle(particleType, this.#constants, from, age, parent, this.particles, to);
    }
  }

  #slotOf(index: number): number {
    return this.#ring[(this.#head + index) % this.#ring.length];
  }

  #hasGoneFar(step: number): boolean {
    if (this.#info.emitterType & EmitterType.BirthratePerSec) return true;
    this.#parts.writeWorldPose(this.hook.partIndex, step, pose);
    let squared = 0;
    for (let i = 0; i < 3; i++) squared += (pose[i] - this.#lastEmitPose[i]) ** 2;
    if (Math.sqrt(squared) <= this.#info.birthrate) return false;
    this.#lastEmitPose.set(pose);
    return true;
  }

  #emit(step: number, sibling: number): void {
    this.#births++;
    const key = keyOf(this.#key, step % LOOP_STEPS + sibling * LOOP_STEPS);
    const death = step + lifeInSteps(this.#info, key);
    if (death === step) return;
    const ring = this.#ring, slots = this.#slots, slot = this.#slotOf(this.count);
    let index = this.count++;
    for (; index > 0 && slots[this.#slotOf(index - 1) * SLOT_SIZE + DEATH] > death; index--) {
      ring[(this.#head + index) % ring.length] = this.#slotOf(index - 1);
    }
    ring[(this.#head + index) % ring.length] = slot;
    const at = slot * SLOT_SIZE;
    slots[at + BIRTH] = step;
    slots[at + DEATH] = death;
    slots[at + KEY] = key;
    slots[at + IS_RESOLVED] = 0;
  }

  #grow(capacity: number): void {
    this.particles = new Float32Array(capacity * PARTICLE_FLOATS);
    this.#constants = new Float32Array(capacity * CONSTANTS_SIZE);
    this.#slots = new Int32Array(capacity * SLOT_SIZE);
    this.#ring = new Int32Array(capacity).map((_, slot) => slot);
    this.#head = 0;
  }
}
