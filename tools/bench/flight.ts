// The viewer against its budgets. A ratio here is the budget over what was used.
import config from "../../deno.json" with { type: "json" };
import type { Benchmark } from "./measure.ts";
import { figuresOf, type Worlds } from "./worlds.ts";

const STREAMING_BUDGET_MS = 4;
const MEMORY_BUDGET_MEGABYTES = 700;

/** They bound the garbage of each thread, so a flight has those of `deno task view`. */
const V8_FLAGS = config.tasks.view.split(" ").filter((word) => word.startsWith("--v8-flags"));

type Figures = Record<string, number>;

export function flight(worlds: Worlds): Benchmark[] {
  const costs = new Map<string, Promise<Figures>>();
  const costOf = (job: string): Promise<Figures> =>
    costs.getOrInsertComputed(job, async () => {
      const flier = import.meta.resolve("./flier.ts");
      return await figuresOf<Figures>(flier, [job, await worlds.folder("full")], V8_FLAGS);
    });
  const inUnit = (figures: Figures, unit: string): Figures =>
    Object.fromEntries(Object.entries(figures).filter(([name]) => name.endsWith(unit)));
  const memory = (name: string, job: string): Benchmark => ({
    name,
    async run() {
      const figures = inUnit(await costOf(job), "Megabytes");
      const ratio = MEMORY_BUDGET_MEGABYTES / figures.peakMegabytes;
      return { ratio, target: 1, against: `a budget of ${MEMORY_BUDGET_MEGABYTES} MB`, figures };
    },
  });
  const streaming: Benchmark = {
    name: "flight-streaming",
    async run() {
      const figures = inUnit(await costOf("fly"), "Ms");
      const ratio = STREAMING_BUDGET_MS / (figures.flyingP99Ms - figures.flyingMedianMs);
      return { ratio, target: 1, against: `a budget of ${STREAMING_BUDGET_MS} ms`, figures };
    },
  };
  return [streaming, memory("flight-memory", "fly"), memory("flight-whole-map", "wholeMap")];
}
