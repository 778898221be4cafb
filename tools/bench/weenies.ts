// What 2,000 weenies add to a steady frame of the demo's village, with the camera turning.
import { type Content, loadContent } from "../../content.ts";
import { writeDemo } from "../../demo.ts";
import { type Dats, LandBlock, openDats } from "../../mod.ts";
import { CONTENT_FILE_NAME } from "../../src/demo/demo.ts";
import { Random } from "../../src/demo/kit/random.ts";
import { Gpu } from "../../src/render/gpu.ts";
import { landBlockId, neighbourhood, ringDistance } from "../../src/space/landblocks.ts";
import { DEFAULT_LANDBLOCK } from "../../src/space/places.ts";
import { DEFAULT_RADIUS } from "../../src/viewer/options.ts";
import { WorldScene } from "../../src/viewer/scene.ts";
import { instancesSql } from "./crowd.ts";
import { type Benchmark, measure, type Result } from "./measure.ts";
import { withoutDrawing } from "./screen.ts";
import { turningFrames } from "./town.ts";
import type { Worlds } from "./worlds.ts";

const COUNT = 2000;
const ALLOWED_MS = 1;

// The shares are those around four towns of ACE's database, which have 600 to 900 weenies each.
/** Of every 40: 32 creatures, of which 8 are dressed people, a portal, 2 doors, and other things. */
const MIX = {
  wharfrat: 24,
  watchmanaldous: 3,
  tobinthepedlar: 3,
  reeveisolde: 2,
  portaltosunkencrypt: 1,
  door: 2,
  standinglamp: 3,
  tankard: 2,
};
/** Of every 8: one in the town's landblock, one in the ring around it, and the rest beyond. */
const RINGS = [0, 1, 2, 2, 2, 2, 2, 2];

function crowdSql(dats: Dats, content: Content): string {
  const random = new Random(1);
  const wcids = content.weenies().flatMap(({ wcid, className }) =>
    Array(MIX[className as keyof typeof MIX] ?? 0).fill(wcid)
  );
  const blocks = Map.groupBy(
    neighbourhood(DEFAULT_LANDBLOCK, DEFAULT_RADIUS)
      .filter((landblock) => dats.has(LandBlock, landBlockId(landblock))),
    (landblock) => Math.min(2, ringDistance(landblock, DEFAULT_LANDBLOCK)),
  );
  const pick = (): number => random.pick(blocks.get(random.pick(RINGS))!);
  return instancesSql(dats, wcids, Array.from({ length: COUNT }, pick));
}

async function compare(folder: string, seconds: number): Promise<Omit<Result, "name">> {
  writeDemo(folder);
  using dats = openDats(folder);
  const paths = [`${folder}/${CONTENT_FILE_NAME}`, `${folder}/crowd.sql`];
  Deno.writeTextFileSync(paths[1], crowdSql(dats, loadContent(paths[0])));
  using gpu = await Gpu.request();
  using full = new WorldScene(gpu, dats, { content: loadContent(paths) });
  using empty = new WorldScene(gpu, dats);
  const frames = { full: await turningFrames(gpu, full), empty: await turningFrames(gpu, empty) };
  using _ = withoutDrawing();
  const times = measure(frames, seconds), addedMs = times.full.median - times.empty.median;
  return {
    ratio: ALLOWED_MS / Math.max(addedMs, 0.01),
    target: 1,
    against: `${ALLOWED_MS} ms more than without them`,
    figures: {
      addedMs,
      medianMs: times.full.median,
      p95Ms: times.full.p95,
      withoutMedianMs: times.empty.median,
      withoutP95Ms: times.empty.p95,
      instances: full.renderer.stats.instances,
      withoutInstances: empty.renderer.stats.instances,
      animatedInView: full.renderer.dispatcher.animated.inViewCount,
      withoutAnimatedInView: empty.renderer.dispatcher.animated.inViewCount,
      weenies: full.world.registry.weenies.size,
    },
  };
}

export function weenies(worlds: Worlds): Benchmark {
  return { name: "weenies", run: (seconds) => compare(worlds.scratchPath("village"), seconds) };
}
