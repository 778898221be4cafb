/** Actors move in whole steps, at the rate of the client's updates. */
export const STEPS_PER_SECOND = 30;

/** Later than any step that is simulated, yet a small integer. */
export const NEVER = 2 ** 29;

/**
 * Once its effects have settled, an animator repeats this many steps of them, 168 s, so that any time
 * is quick to reach. Most short periods divide it, which hides the seam.
 */
export const LOOP_STEPS = 5040;

/** Effects count as settled after ten minutes at the latest. */
export const MAX_SETTLING_STEPS = 600 * STEPS_PER_SECOND;

/** Allows for rounding, so that 0.1 s is three steps whether it was a float or a double. */
export const SLACK = 1e-4;

/** The last step at or before a time. */
export function stepAt(seconds: number): number {
  return Math.floor(seconds * STEPS_PER_SECOND + SLACK);
}

/** The fewest steps that last a time. */
export function stepsFor(seconds: number): number {
  return Math.min(NEVER, Math.max(0, Math.ceil(seconds * STEPS_PER_SECOND - SLACK))) | 0;
}

/** One entity's limits. A hook that would pass one is skipped, or in a script is put off. */
export const ANIMATOR_LIMITS = {
  /** Scripts that can be reached from one object. */
  knownScripts: 256,
  /** Scripts that run at once. */
  liveScripts: 64,
  /** Emitters that live at once. */
  liveEmitters: 64,
  /** Particles of one emitter. */
  particles: 1024,
  /** Hooks fired plus the initial particles that they make: this many at the start, */
  work: 8192,
  /** and this many more with each step. */
  workPerStep: 64,
} as const;
