import { type AnimationHook, HookType } from "../../records/hooks.ts";
import type { Behaviour } from "../../animation/behaviour.ts";
import type { PartPoses } from "./part_poses.ts";
import { fillRandom, keyOf } from "./random.ts";
import type { Script } from "../../animation/effects.ts";
import type { Emitters } from "./emitters.ts";
import { LUMINOSITY, type PartSurfaces, TRANSLUCENCY } from "./part_surfaces.ts";
import { ANIMATOR_LIMITS, LOOP_STEPS, NEVER, stepsFor } from "../../animation/steps.ts";
import { framesPassed } from "../../animation/tracks.ts";

interface ScriptRun {
  script: Script;
  /** The step at which it is called, and once it is queued, the step at which it begins. */
  start: number;
  isQueued: boolean;
  /** The index of the next hook. */
  next: number;
}

const random = new Float64Array(1);

/** Fires the hooks of an entity's animation and scripts, and keeps its emitters going. */
export class HookRunner {
  hidden = false;
  lightsOn = true;
  readonly #behaviour: Behaviour;
  readonly #seed: number;
  readonly #parts: PartPoses;
  readonly #looks: PartSurfaces;
  readonly #emitters: Emitters;
  /** The first `#runCount` are running, and the others are kept for later. */
  readonly #runs: ScriptRun[] = [];
  #runCount = 0;
  /** An object plays one script at a time. This is when the last in its queue ends. */
  #queueEnd = 0;
  /** The next step at which anything can happen. */
  #due = 0;
  /** Hooks fired and particles made so far, which `ANIMATOR_LIMITS` bounds. */
  #work = 0;
  /** Random numbers used in this step. */
  #randomCount = 0;

  constructor(
    behaviour: Behaviour,
    seed: number,
    parts: PartPoses,
    looks: PartSurfaces,
    emitters: Emitters,
  ) {
    this.#behaviour = behaviour;
    this.#seed = keyOf(seed, 0);
    this.#parts = parts;
    this.#looks = looks;
    this.#emitters = emitters;
  }

  /** Goes back to just before step 0. */
  reset(): void {
    this.hidden = false;
    this.lightsOn = true;
    this.#runCount =
      this.#queueEnd =
      this.#due =
      this.#work =
        0;
    this.#parts.reset();
    this.#looks.reset();
    this.#emitters.reset();
    this.#call(this.#behaviour.scriptId, 0);
  }

  runTo(last: number): void {
    while (this.#due <= last) {
      const step = this.#due;
      this.#randomCount = 0;
      const frames = this.#passFrames(step);
      const scripts = this.#runScripts(step);
      const emitters = this.#emitters.update(step);
      this.#due = Math.max(step + 1, Math.min(frames, scripts, emitters));
    }
  }

  /** This and `#runScripts` return the next step at which they may have work. */
  #passFrames(step: number): number {
    const { tracks } = this.#behaviour;
    let due = NEVER;
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index], { hooks, frameCount } = track;
      if (hooks.length === 0) continue;
      const now = this.#parts.trueStep(step);
      const first = framesPassed(track, now - 1);
      const loops = index === tracks.length - 1;
      if (!loops && first >= frameCount) continue;
      due = step + 1;
      const end = Math.min(framesPassed(track, now), loops ? first + frameCount : frameCount);
      for (let passed = 0; passed < end - first && this.#mayFire(step); passed++) {
        const list = hooks[(first + passed) % frameCount];
        for (let i = 0; i < list.length && this.#mayFire(step); i++) this.#fire(list[i], step, 0);
      }
    }
    return due;
  }

  #runScripts(step: number): number {
    const runs = this.#runs;
    let due = NEVER;
    for (let index = 0; index < this.#runCount;) {
      const run = runs[index], { script: { hooks, length }, start } = run;
      if (!run.isQueued && start <= step) {
        run.isQueued = true;
        run.start = Math.max(start, this.#queueEnd);
        this.#queueEnd = Math.min(NEVER, run.start + length);
        this.#moveToEnd(index);
        continue;
      }
      // A script that has only just begun calls others a step later, which ends any recursion.
      const delay = start === step ? 1 : 0;
      while (run.next < hooks.length && start + hooks[run.next].step <= step) {
        if (!this.#mayFire(step)) return step + 1;
        this.#fire(hooks[run.next++].hook, step, delay);
      }
      if (run.isQueued && run.next === hooks.length) {
        this.#moveToEnd(index);
        this.#runCount--;
      } else {
        due = Math.min(due, run.isQueued ? start + hooks[run.next].step : start);
        index++;
      }
    }
    return due;
  }

  #moveToEnd(index: number): void {
    const runs = this.#runs, run = runs[index];
    for (let i = index + 1; i < this.#runCount; i++) runs[i - 1] = runs[i];
    runs[this.#runCount - 1] = run;
  }

  #mayFire(step: number): boolean {
    return this.#work < ANIMATOR_LIMITS.work + step * ANIMATOR_LIMITS.workPerStep;
  }

  #nextKey(step: number): number {
    return keyOf(keyOf(this.#seed, step % LOOP_STEPS), this.#randomCount++);
  }

  #call(scriptId: number, start: number): void {
    const script = this.#behaviour.scripts.get(scriptId);
    if (!script || this.#runCount === ANIMATOR_LIMITS.liveScripts) return;
    const run = this.#runs[this.#runCount++] ??= { script, start, isQueued: false, next: 0 };
    run.script = script;
    run.start = start;
    run.isQueued = false;
    run.next = 0;
  }

  #fire(hook: AnimationHook, step: number, leastDelay: number): void {
    this.#work++;
    switch (hook.hookType) {
      case HookType.Transparent:
      case HookType.TransparentPart:
        return this.#looks.ramp(TRANSLUCENCY, hook, step);
      case HookType.Luminous:
      case HookType.LuminousPart:
        return this.#looks.ramp(LUMINOSITY, hook, step);
      case HookType.TextureVelocity:
      case HookType.TextureVelocityPart:
        return this.#looks.scroll(hook);
      case HookType.Scale:
        this.#emitters.resolveParticles();
        return this.#parts.scaleTo(hook, step);
      case HookType.SetOmega:
        this.#emitters.resolveParticles();
        return this.#parts.spinAt(hook.axis, step);
      case HookType.NoDraw:
        this.hidden = hook.noDraw;
        return;
      case HookType.SetLight:
        this.lightsOn = hook.lightsOn;
        return;
      case HookType.CreateParticle:
      case HookType.CreateBlockingParticle: {
        const info = this.#behaviour.emitters.get(hook.emitterInfoId);
        if (info) this.#work += this.#emitters.create(info, hook, this.#nextKey(step), step);
        return;
      }
      case HookType.StopParticle:
        return this.#emitters.stop(hook.emitterId);
      case HookType.DestroyParticle:
        return this.#emitters.destroy(hook.emitterId);
      case HookType.CallPES:
        fillRandom(this.#nextKey(step), random);
        return this.#call(hook.pes, step + Math.max(leastDelay, stepsFor(random[0] * hook.pause)));
    }
  }
}
