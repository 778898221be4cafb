const PAUSE_EVERY_MS = 50;

/** Gives a function for a long job to await between its steps. Ctrl+C is heard only while it waits. */
export function pauser(): () => Promise<void> {
  let pausedAt = performance.now();
  return async () => {
    if (performance.now() - pausedAt < PAUSE_EVERY_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    pausedAt = performance.now();
  };
}
