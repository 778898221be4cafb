// Each load has a new device and new workers, and finds the files in the system's cache.
import process from "node:process";
import { bakePak, openDats } from "../../mod.ts";
import { Viewer } from "../../render.ts";
import { identityOf } from "../../src/pak/identity.ts";
import { DEFAULT_LANDBLOCK } from "../../src/space/places.ts";
import { DEFAULT_RADIUS } from "../../src/viewer/options.ts";
import type { Benchmark, Result } from "./measure.ts";
import type { Worlds } from "./worlds.ts";

const LEAST_TURNS = 5;

/** In milliseconds. `cpu` is that of all threads. */
interface Cost {
  wall: number;
  cpu: number;
}

async function costOf(action: () => unknown): Promise<Cost> {
  const [started, usage] = [performance.now(), process.cpuUsage()];
  await action();
  const { user, system } = process.cpuUsage(usage);
  return { wall: performance.now() - started, cpu: (user + system) / 1000 };
}

function median(costs: Cost[], of: keyof Cost): number {
  return costs.map((cost) => cost[of]).sort((a, b) => a - b)[costs.length >> 1];
}

async function compare(
  folder: string,
  pak: string,
  seconds: number,
): Promise<Omit<Result, "name">> {
  using dats = openDats(folder);
  const scope = { landblock: DEFAULT_LANDBLOCK, radius: DEFAULT_RADIUS };
  const bake = await costOf(() => bakePak(dats, pak, { scope }));
  const identity = await costOf(() => identityOf(dats, scope));
  async function load(pak?: string): Promise<Cost> {
    await using viewers = new AsyncDisposableStack();
    return await costOf(async () => await viewers.use(await Viewer.open(dats, { pak })).loaded());
  }

  await load();
  const live: Cost[] = [], baked: Cost[] = [];
  const end = performance.now() + 1000 * seconds;
  while (live.length < LEAST_TURNS || performance.now() < end) {
    baked.push(await load(pak));
    live.push(await load());
  }
  return {
    ratio: median(live, "wall") / median(baked, "wall"),
    target: 2,
    against: "loading the town from the dats",
    figures: {
      pakMilliseconds: median(baked, "wall"),
      datsMilliseconds: median(live, "wall"),
      cpuRatio: median(live, "cpu") / median(baked, "cpu"),
      identityMilliseconds: identity.wall,
      bakeSeconds: bake.wall / 1000,
      pakMegabytes: Deno.statSync(pak).size / 1e6,
    },
  };
}

export function pak(worlds: Worlds): Benchmark {
  return {
    name: "pak",
    run: async (seconds) =>
      compare(await worlds.folder("full"), worlds.scratchPath("town.pak"), seconds),
  };
}
