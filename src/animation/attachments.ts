/**
 * What an object holds becomes more parts of it, so that the two move, and are culled, as one.
 *
 * @module
 */
import type { Warn } from "../base/errors.ts";
import { type AnimationHook, HookType } from "../records/hooks.ts";
import type { RecordSource } from "../records/record_type.ts";
import { type Frame, placeFrame } from "../space/frame.ts";
import { type Effects, readEffects } from "./effects.ts";

/** Parts that follow one part of an object. */
export interface Attachment {
  /** One that the object lacks stands for the object itself. */
  partIndex: number;
  /** Relative to that part. If there is a script, the last stands for the attachment as a whole. */
  frames: Frame[];
  /** The PhysicsScript that it starts, such as a sword's flames, or 0. */
  scriptId: number;
}

/** Past every id, so that two things can run one script, each on its own parts. */
const ID_STEP = 2 ** 32;

/** The key of the script that starts all the others. */
const STARTER = -1;

/** The poses of an object's own parts, and then those of what is attached. */
export function withAttached(own: readonly Frame[], attachments: readonly Attachment[]): Frame[] {
  return own.concat(
    attachments.flatMap(({ partIndex, frames }) =>
      own[partIndex] ? frames.map((frame) => placeFrame(own[partIndex], frame)) : frames
    ),
  );
}

/** Only hooks for particles are kept, since the others would change the holder too. */
function renumbered(hook: AnimationHook, first: number, count: number): AnimationHook | undefined {
  if (hook.hookType === HookType.CallPES) return { ...hook, pes: hook.pes + ID_STEP * first };
  if (!("emitterId" in hook)) return undefined;
  const emitterId = hook.emitterId && hook.emitterId + ID_STEP * first;
  return "partIndex" in hook
    ? { ...hook, emitterId, partIndex: first + Math.min(hook.partIndex, count - 1) }
    : { ...hook, emitterId };
}

/** Adds the attachments' effects to those of an object, and gives the script that starts them all. */
export function addAttachedEffects(
  source: RecordSource,
  own: Effects & { scriptId: number; partCount: number },
  attachments: readonly Attachment[],
  warn: Warn,
): number {
  const started: number[] = [];
  let end = own.partCount;
  for (const { frames: { length }, scriptId } of attachments) {
    const first = end, { scripts, emitters } = readEffects(source, scriptId, [], warn);
    end += length;
    if (emitters.size === 0) continue;
    started.push(scriptId + ID_STEP * first);
    for (const [id, emitter] of emitters) own.emitters.set(id, emitter);
    for (const [id, script] of scripts) {
      const hooks = script.hooks.flatMap(({ step, hook: given }) => {
        const hook = renumbered(given, first, length);
        return hook ? { step, hook } : [];
      });
      own.scripts.set(id + ID_STEP * first, { ...script, hooks });
    }
  }
  if (started.length === 0) return own.scriptId;
  const hooks = [own.scriptId, ...started].map((pes) => ({
    step: 0,
    hook: { hookType: HookType.CallPES, direction: 0, pes, pause: 0 },
  }));
  own.scripts.set(STARTER, { hooks, length: 0 });
  return STARTER;
}
