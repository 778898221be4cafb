const SIGNALS: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
const PAUSE_EVERY_MS = 50;

/** Makes Ctrl+C an orderly exit while `job` runs, on which unfinished files are removed. */
export async function exitingOnInterrupt<T>(job: () => Promise<T>): Promise<T> {
  const exit = (): never => Deno.exit(130);
  for (const signal of SIGNALS) Deno.addSignalListener(signal, exit);
  try {
    return await job();
  } finally {
    for (const signal of SIGNALS) Deno.removeSignalListener(signal, exit);
  }
}

/** The same for a job that never waits. It cannot be interrupted within a step, but for the first. */
export function stepsExitingOnInterrupt<T>(steps: Generator<void, T>): Promise<T> {
  let step = steps.next();
  return exitingOnInterrupt(async () => {
    for (let pausedAt = performance.now(); !step.done; step = steps.next()) {
      if (performance.now() - pausedAt < PAUSE_EVERY_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      pausedAt = performance.now();
    }
    return step.value;
  });
}
