// The whole-dat commands at a tenth of retail's size and at all of it, each in a process of its own.
import process from "node:process";
import { openDats } from "../../src/dat/open.ts";
import { countRecords } from "../../src/jobs/records.ts";
import type { Benchmark } from "./measure.ts";

/** The time for a record may grow by 30%. */
const GROWTH_TARGET = 0.77;
const TWO_WORKERS_TARGET = 1.7;

const SCALES = { tenth: "0.1", full: "retail" };
type Size = keyof typeof SCALES;

interface Cost {
  seconds: number;
  cpuSeconds: number;
  /** On Linux, no less than the peak of the process that asked, so ask for these alone. */
  peakMegabytes: number;
}

/** Runs an acdat command, and drops what it prints. */
async function costOf(...args: string[]): Promise<Cost> {
  const started = performance.now();
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--allow-read", "--allow-write", "--allow-env", import.meta.url, ...args],
    stdout: "null",
  }).output();
  const seconds = (performance.now() - started) / 1000;
  const text = new TextDecoder().decode(stderr).trimEnd();
  if (!success) throw new Error(`acdat ${args.join(" ")} failed: ${text}`);
  return { seconds, ...JSON.parse(text.split("\n").at(-1)!) };
}

function recordsIn(folder: string): number {
  using dats = openDats(folder);
  return countRecords(dats);
}

/** Makes each run once, however many benchmarks ask for it. */
class Runs {
  readonly #folders: Partial<Record<Size, string>>;
  readonly #costs = new Map<string, Promise<Cost>>();
  #scratch: string | undefined;

  constructor(folders: Partial<Record<Size, string>>) {
    this.#folders = { ...folders };
  }

  async folder(size: Size): Promise<string> {
    if (this.#folders[size]) return this.#folders[size];
    await costOf("demo", this.#path(size), "--scale", SCALES[size]);
    return this.#folders[size] = this.#path(size);
  }

  /** `output` names the file of a command that writes one, and so has workers. */
  cost(command: string, size: Size, output?: string, workers = 2): Promise<Cost> {
    return this.#costs.getOrInsertComputed(`${command} ${size} ${workers}`, async () => {
      const folder = await this.folder(size);
      if (!output) return await costOf(command, folder);
      const path = this.#path(output);
      const cost = await costOf(command, folder, "-o", path, "--workers", `${workers}`);
      Deno.removeSync(path);
      return cost;
    });
  }

  #path(name: string): string {
    if (!this.#scratch) {
      const scratch = this.#scratch = Deno.makeTempDirSync({ prefix: "acdat-bench-" });
      addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));
    }
    return `${this.#scratch}/${name}`;
  }
}

function growthOf(runs: Runs, command: string, output?: string): Benchmark {
  async function at(size: Size): Promise<Cost & { perRecord: number }> {
    const cost = await runs.cost(command, size, output);
    return { ...cost, perRecord: cost.seconds / recordsIn(await runs.folder(size)) };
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

/** They take minutes. Without a folder of dats for a size, they generate a demo of that size. */
export function growth(folders: { tenth?: string; full?: string }): Benchmark[] {
  const runs = new Runs(folders);
  return [
    growthOf(runs, "dump"),
    growthOf(runs, "verify"),
    growthOf(runs, "extract", "all.zip"),
    growthOf(runs, "bake", "all.pak"),
    workersOf(runs, "extract", "tenth", "all.zip"),
    workersOf(runs, "extract", "full", "all.zip"),
    workersOf(runs, "bake", "full", "all.pak"),
  ];
}

if (import.meta.main) {
  const { main } = await import("../../cli.ts");
  const status = await main(Deno.args);
  const { user, system } = process.cpuUsage();
  const peakMegabytes = process.resourceUsage().maxRSS * 1024 / 1e6;
  console.error(JSON.stringify({ cpuSeconds: (user + system) / 1e6, peakMegabytes }));
  Deno.exit(status);
}
