import { DatError, type DatErrorLocation, type Warn } from "../base/errors.ts";
import { isFiniteThroughout } from "../base/math.ts";
import { type AnimationHook, HookType } from "../records/hooks.ts";

const CHANGE_PARTS: ReadonlySet<number> = new Set([
  HookType.Transparent,
  HookType.TransparentPart,
  HookType.Luminous,
  HookType.LuminousPart,
  HookType.Scale,
  HookType.NoDraw,
  HookType.SetOmega,
  HookType.TextureVelocity,
  HookType.TextureVelocityPart,
]);

// Diffuse and ReplaceObject are in neither set, since the final client shows no effect of them.
const LEAVE_PARTS: ReadonlySet<number> = new Set([
  HookType.SetLight,
  HookType.CreateParticle,
  HookType.CreateBlockingParticle,
  HookType.StopParticle,
  HookType.DestroyParticle,
  HookType.CallPES,
]);

export type CreateHook = Extract<AnimationHook, { emitterInfoId: number }>;

export function createsEmitter(hook: AnimationHook): hook is CreateHook {
  return "emitterInfoId" in hook;
}

export function changesParts({ hookType }: AnimationHook): boolean {
  return CHANGE_PARTS.has(hookType);
}

/** Whether a hook has an effect that can be seen. One with a bad number goes to `warn` instead. */
export function isVisible(hook: AnimationHook, where: DatErrorLocation, warn: Warn): boolean {
  if (!changesParts(hook) && !LEAVE_PARTS.has(hook.hookType)) return false;
  if (isFiniteThroughout(hook)) return true;
  const reason = `a hook of type ${hook.hookType} has a value that is not a number`;
  warn(new DatError("corrupt", reason, where));
  return false;
}
