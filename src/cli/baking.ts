import type { BakeOptions } from "../pak/bake.ts";
import { progressBar } from "./output.ts";

/** A bar for each stage of a bake. */
export function bakeProgress(): BakeOptions["onProgress"] {
  const bars: Record<string, ReturnType<typeof progressBar>> = {};
  return (stage, done, total) => (bars[stage] ??= progressBar(`bake ${stage}`))?.(done, total);
}
