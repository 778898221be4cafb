// Contenders take turns, so that a noisy machine slows them all alike.
import { cpuUsage } from "node:process";

/** One row of the table. */
export interface Result {
  name: string;
  /** How many times faster acdat is than the baseline. */
  ratio: number;
  /** The ratio that acdat aims for. */
  target: number;
  /** What the baseline is. */
  against: string;
  /** Further figures of the same run, by a name that ends in their unit. */
  figures: Record<string, number>;
}

export interface Benchmark {
  name: string;
  /** `seconds` is how long it may spend measuring. */
  run(seconds: number): Omit<Result, "name"> | Promise<Omit<Result, "name">>;
}

/** Milliseconds of CPU a call. */
export interface Timing {
  median: number;
  p95: number;
}

/** Long enough to warm the caches again after the others, and far shorter than a spell of noise. */
const TURN_MS = 20;
const WARM_UP_SHARE = 0.2;

/** What the process has used. It takes microseconds to ask, so this is read outside the timing. */
function cpuMilliseconds(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

function takeTurns(actions: (() => unknown)[], milliseconds: number): number[][] {
  const samples = actions.map((): number[] => []);
  const end = performance.now() + milliseconds;
  do {
    actions.forEach((action, index) => {
      const turnEnd = performance.now() + TURN_MS;
      for (let now = 0, used = cpuMilliseconds(); now < turnEnd;) {
        const usedBefore = used, start = performance.now();
        action();
        now = performance.now();
        used = cpuMilliseconds();
        // Waiting for a busy processor would count against the slower contender more often.
        samples[index].push(Math.min(now - start, used - usedBefore));
      }
    });
  } while (performance.now() < end);
  return samples;
}

function summarize(samples: number[]): Timing {
  const sorted = Float64Array.from(samples).sort();
  const at = (share: number): number => sorted[Math.floor(share * sorted.length)];
  return { median: at(0.5), p95: at(0.95) };
}

/** Times every call of each contender on its own, after a warm-up. */
export function measure<Name extends string>(
  contenders: Record<Name, () => unknown>,
  seconds: number,
): Record<Name, Timing> {
  const actions = Object.values<() => unknown>(contenders);
  takeTurns(actions, seconds * 1000 * WARM_UP_SHARE);
  const timings = takeTurns(actions, seconds * 1000 * (1 - WARM_UP_SHARE)).map(summarize);
  const entries = Object.keys(contenders).map((name, index) => [name, timings[index]]);
  return Object.fromEntries(entries);
}
