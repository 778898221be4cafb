// The whole-dat commands at a tenth of retail's size and at all of it, each in a process of its own.
import { readdirSync } from "node:fs";
import process from "node:process";
import { openDats } from "../../src/dat/open.ts";
import { countRecords } from "../../src/dat/stored_records.ts";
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

  /** `output` names the file of a command that writes one, and so has workers. */
  cost(command: string, size: Size, output?: string, workers = 2): Promise<Cost> {
    return this.#costs.getOrInsertComputed(`${command} ${size} ${workers}`, async () => {
      const folder = await this.worlds.folder(size);
      if (!output) return await costOf(command, folder);
      const path = this.worlds.scratchPath(output);
      const cost = await costOf(command, folder, "-o", path, "--workers", `${workers}`);
      Deno.removeSync(path);
      return cost;
    });
  }
}

function growthOf(runs: Runs, command: string, output?: string): Benchmark {
  async function at(size: Size): Promise<Cost & { perRecord: number }> {
    const cost = await runs.cost(command, size, output);
    return { ...cost, perRecord: cost.seconds / recordsIn(await runs.worlds.folder(size)) };
  }
  return {
    name: `growth-${command}`,
    async run() {
      const [tenth, full] = [await at("tenth"), await at("full")];
      return {
        ratio: tenth.perRecord / full.perRecord,
        target: GROWTH_TARGET,
        against: "a record at a tenth of the size",
        figures: {
          tenthSeconds: tenth.seconds,
          fullSeconds: full.seconds,
          fullCpuSeconds: full.cpuSeconds,
          tenthMegabytes: tenth.peakMegabytes,
          fullMegabytes: full.peakMegabytes,
        },
      };
    },
  };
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
  async function at(radius: number): Promise<Cost & { perTile: number }> {
    const path = worlds.scratchPath("tiles"), folder = await worlds.folder("full");
    const map = (zoom: number): Promise<Cost> =>
      costOf(
        "map",
        folder,
        "A9B4",
        "--radius",
        `${radius}`,
        "--tiles",
        "--zoom",
        `${zoom}`,
        "-o",
        path,
      );
    // The levels that every map of a place has would count as work for nothing.
    await map(3);
    const tilesIn = (): number =>
      readdirSync(path, { recursive: true }).filter((name) => `${name}`.endsWith(".png")).length;
    const before = tilesIn(), cost = await map(zoom), perTile = cost.seconds / (tilesIn() - before);
    Deno.removeSync(path, { recursive: true });
    return { ...cost, perTile };
  }
  return {
    name: `growth-${name}`,
    async run() {
      const [small, large] = [await at(radii[0]), await at(radii[1])];
      return {
        ratio: small.perTile / large.perTile,
        target: GROWTH_TARGET,
        against: "a tile in a ninth of the area",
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

export function growth(worlds: Worlds): Benchmark[] {
  const runs = new Runs(worlds);
  return [
    growthOf(runs, "dump"),
    growthOf(runs, "verify"),
    growthOf(runs, "extract", "all.zip"),
    growthOf(runs, "bake", "all.pak"),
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
  Deno.exit(status);
}
