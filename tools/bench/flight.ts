// The viewer in a script, against its budgets. A ratio here is the budget over what was used.
import { openDats } from "../../mod.ts";
import { creaturesSql } from "./crowd.ts";
import type { Benchmark } from "./measure.ts";
import { figuresOf, type Worlds } from "./worlds.ts";

const SPREAD_BUDGET_MS = 3;
const WHOLE_MAP_BUDGET_MS = 3000;
const MEMORY_BUDGET_MEGABYTES = 600;

type Job = "fly" | "flyWithContent" | "wholeMap";
type Figures = Record<string, number>;

async function costOf(worlds: Worlds, job: Job): Promise<Figures> {
  const folder = await worlds.folder("full"), args = [job, folder];
  if (job === "flyWithContent") {
    using dats = openDats(folder);
    args.push(worlds.scratchPath("creatures.sql"));
    Deno.writeTextFileSync(args[2], creaturesSql(dats));
  }
  return await figuresOf<Figures>(import.meta.resolve("./flier.ts"), args);
}

export function flight(worlds: Worlds): Benchmark[] {
  const costs = new Map<Job, Promise<Figures>>();
  const within = (
    name: string,
    job: Job,
    budget: number,
    unit: "Ms" | "Megabytes",
    usedIn: (figures: Figures) => number,
  ): Benchmark => ({
    name,
    async run() {
      const all = await costs.getOrInsertComputed(job, () => costOf(worlds, job));
      return {
        ratio: budget / usedIn(all),
        target: 1,
        against: `a budget of ${budget} ${unit === "Ms" ? "ms" : "MB"}`,
        figures: Object.fromEntries(Object.entries(all).filter(([name]) => name.endsWith(unit))),
      };
    },
  });
  const spread = (figures: Figures): number => figures.flyingP99Ms - figures.flyingMedianMs;
  const peak = (figures: Figures): number => figures.peakMegabytes;
  return [
    within("flight-streaming", "fly", SPREAD_BUDGET_MS, "Ms", spread),
    within("flight-content", "flyWithContent", SPREAD_BUDGET_MS, "Ms", spread),
    within("flight-memory", "fly", MEMORY_BUDGET_MEGABYTES, "Megabytes", peak),
    within("flight-map-time", "wholeMap", WHOLE_MAP_BUDGET_MS, "Ms", (all) => all.completeMs),
    within("flight-map-memory", "wholeMap", MEMORY_BUDGET_MEGABYTES, "Megabytes", peak),
  ];
}
