// The whole-dat commands at a tenth of retail's size and at all of it, each in a process of its own.
import { readdirSync } from "node:fs";
import process from "node:process";
import { openDats } from "../../src/dat/open.ts";
import { countRecords } from "../../src/dat/stored_records.ts";
import { MOST_DEFAULT_WORKERS } from "../../src/platform/worker_pool.ts";
import { writeDump } from "./content_dump.ts";
import type { Benchmark } from "./measure.ts";
import { peakMegabytes } from "./usage.ts";
import { figuresOf, type Size, type Worlds } from "./worlds.ts";

/** The time for a record may grow by 30%. */
const GROWTH_TARGET = 0.77;
const TWO_WORKERS_TARGET = 1.7;

interface Cost {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

/** Runs an acdat command, and drops what it prints. */
async function costOf(...args: string[]): Promise<Cost> {
  const started = performance.now();
  const used = await figuresOf<Omit<Cost, "seconds">>(import.meta.url, args);
  return { seconds: (performance.now() - started) / 1000, ...used };
}

function recordsIn(folder: string): number {
  using dats = openDats(folder);
  return countRecords(dats);
}

/** Makes each run once, however many benchmarks ask for it. */
class Runs {
  readonly worlds: Worlds;
  readonly #costs = new Map<string, Promise<Cost>>();

  constructor(worlds: Worlds) {
    this.worlds = worlds;
  }

  /** `output` names the file of a command that writes one. */
  cost(command: string, size: Size, output?: string, workers?: number): Promise<Cost> {
    return this.#costs.getOrInsertComputed(`${command} ${size} ${workers}`, async () => {
      const [name, ...options] = command.split(" "), folder = await this.worlds.folder(size);
      if (workers) options.push("--workers", `${workers}`);
      if (!output) return await costOf(name, folder, ...options);
      const path = this.worlds.scratchPath(output);
      const cost = await costOf(name, folder, ...options, "-o", path);
      Deno.removeSync(path);
      return cost;
    });
  }
}

/** `at` runs the smaller job or the larger, and gives its amount of work too. */
function growthBetween(
  name: string,
  against: string,
  at: (size: Size) => Promise<Cost & { work: number }>,
): Benchmark {
  return {
    name: `growth-${name}`,
    async run() {
      const [small, large] = [await at("tenth"), await at("full")];
      return {
        ratio: (small.seconds / small.work) / (large.seconds / large.work),
        target: GROWTH_TARGET,
        against,
        figures: {
          smallSeconds: small.seconds,
          largeSeconds: large.seconds,
          largeCpuSeconds: large.cpuSeconds,
          smallMegabytes: small.peakMegabytes,
          largeMegabytes: large.peakMegabytes,
        },
      };
    },
  };
}

/** With as many workers as the largest machine gets by default, so that the memory holds for all. */
function growthOf(runs: Runs, command: string, output?: string): Benchmark {
  const name = command.split(" ")[0], workers = name === "lint" ? undefined : MOST_DEFAULT_WORKERS;
  return growthBetween(name, "a record at a tenth of the size", async (size) => ({
    ...await runs.cost(command, size, output, workers),
    work: recordsIn(await runs.worlds.folder(size)),
  }));
}

function contentGrowthOf(worlds: Worlds): Benchmark {
  return growthBetween("content", "a row at a tenth of the size", async (size) => {
    const path = worlds.scratchPath(`${size}.sql`), work = size === "full" ? 1 : 0.1;
    writeDump(path, work);
    return { ...await costOf("content", path), work };
  });
}

function workersOf(runs: Runs, command: string, size: Size, output: string): Benchmark {
  return {
    name: `workers-${command}-${size}`,
    async run() {
      const two = await runs.cost(command, size, output, 2);
      const one = await runs.cost(command, size, output, 1);
      return {
        ratio: one.seconds / two.seconds,
        target: TWO_WORKERS_TARGET,
        against: "one worker, not two",
        figures: {
          oneSeconds: one.seconds,
          twoSeconds: two.seconds,
          oneCpuSeconds: one.cpuSeconds,
          twoCpuSeconds: two.cpuSeconds,
          oneMegabytes: one.peakMegabytes,
          twoMegabytes: two.peakMegabytes,
        },
      };
    },
  };
}

/** Tiles to a level, around the town at two radii of which the larger has about nine times the land. */
function tileGrowthOf(worlds: Worlds, name: string, zoom: number, radii: number[]): Benchmark {
  return growthBetween(name, "a tile in a ninth of the area", async (size) => {
    const path = worlds.scratchPath("tiles"), folder = await worlds.folder("full");
    const place = [folder, "A9B4", "--radius", `${radii[size === "full" ? 1 : 0]}`];
    const map = (zoom: number): Promise<Cost> =>
      costOf("map", ...place, "--tiles", "--zoom", `${zoom}`, "-o", path);
    // The levels that every map of a place has would count as work for nothing.
    await map(3);
    const tilesIn = (): number =>
      readdirSync(path, { recursive: true }).filter((name) => `${name}`.endsWith(".png")).length;
    const before = tilesIn(), cost = await map(zoom), work = tilesIn() - before;
    Deno.removeSync(path, { recursive: true });
    return { ...cost, work };
  });
}

export function growth(worlds: Worlds): Benchmark[] {
  const runs = new Runs(worlds);
  return [
    growthOf(runs, "dump"),
    growthOf(runs, "verify"),
    growthOf(runs, "extract", "all.zip"),
    growthOf(runs, "bake", "all.pak"),
    growthOf(runs, "lint --all"),
    contentGrowthOf(worlds),
    tileGrowthOf(worlds, "tiles-cpu", 6, [42, 255]),
    tileGrowthOf(worlds, "tiles-gpu", 7, [10, 31]),
    workersOf(runs, "extract", "tenth", "all.zip"),
    workersOf(runs, "extract", "full", "all.zip"),
    workersOf(runs, "bake", "full", "all.pak"),
  ];
}

if (import.meta.main) {
  const { main } = await import("../../cli.ts");
  const status = await main(Deno.args);
  const { user, system } = process.cpuUsage();
  const cpuSeconds = (user + system) / 1e6;
  console.error(JSON.stringify({ cpuSeconds, peakMegabytes: peakMegabytes() }));
  // Generated dats break some of lint's rules.
  Deno.exit(Deno.args[0] === "lint" && status === 1 ? 0 : status);
}
