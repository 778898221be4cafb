import type { BakeOptions } from "../jobs/bake.ts";
import { progressBar } from "./output.ts";

/** A bar for each stage of a bake. */
export function bakeProgress(): BakeOptions["onProgress"] {
  const bars: Record<string, ReturnType<typeof progressBar>> = {};
  return (stage, done, total) => (bars[stage] ??= progressBar(`bake ${stage}`))(done, total);
}

/** Makes Ctrl+C an orderly exit while `job` runs, on which a bake removes its unfinished file. */
export async function exitingOnInterrupt<T>(job: () => Promise<T>): Promise<T> {
  const exit = (): never => Deno.exit(130);
  Deno.addSignalListener("SIGINT", exit);
  try {
    return await job();
  } finally {
    Deno.removeSignalListener("SIGINT", exit);
  }
}
