// A steady frame of the town, from the portals to the finished commands, with the camera turning.
import { openDats } from "../../mod.ts";
import { Frustum } from "../../src/dispatch/frustum.ts";
import { type ResidentAssets, resolve } from "../../src/dispatch/shapes.ts";
import { Gpu } from "../../src/render/gpu.ts";
import { WorldScene } from "../../src/viewer/scene.ts";
import type { Drawable, LoadedModel } from "../../src/world/drawable.ts";
import { type Benchmark, measure, type Result } from "./measure.ts";
import { PerBatchDispatcher } from "./per_batch_dispatcher.ts";
import { withoutDrawing } from "./screen.ts";
import { PIXELS_DRAGGED_PER_FRAME, townCamera, turningFrames } from "./town.ts";
import type { Worlds } from "./worlds.ts";

/** The baseline has no levels of detail, so each part gets its nearest. */
function withoutLevels(
  { model, motion, ...entity }: Drawable,
  assets: ResidentAssets,
  models: Map<unknown, LoadedModel>,
): Drawable {
  const nearest = (): LoadedModel => {
    const { parts, pieces } = resolve(assets, model)!;
    return { parts: pieces.filter(({ near }) => near === 0).map(({ part }) => parts[part]) };
  };
  return {
    ...entity,
    model: models.getOrInsertComputed(model, nearest),
    motion: motion?.behaviour.changesParts ? motion : undefined,
  };
}

async function compare(folder: string, seconds: number): Promise<Omit<Result, "name">> {
  using dats = openDats(folder);
  using gpu = await Gpu.request();
  using scene = new WorldScene(gpu, dats);
  const { renderer: { sink, assets, dispatcher } } = scene;
  const entities: Drawable[] = [];
  const { addEntity } = sink;
  sink.addEntity = (entity) => (entities.push(entity), addEntity(entity));
  const acdat = await turningFrames(gpu, scene);

  // It is spared the rooms, the particles and the playing of animations, which acdat's frame has.
  const models = new Map<unknown, LoadedModel>();
  const outdoors = entities.filter(({ cell, model }) => cell === undefined && model)
    .map((entity) => withoutLevels(entity, assets, models));
  const baseline = new PerBatchDispatcher(assets, outdoors, { cached: true });
  const theirs = await townCamera(scene), frustum = new Frustum();
  using _ = withoutDrawing();
  const times = measure({
    acdat,
    baseline(): void {
      theirs.drag(PIXELS_DRAGGED_PER_FRAME, 0);
      frustum.update(theirs);
      baseline.dispatch(frustum);
    },
  }, seconds);
  const { dispatchTime, draws, calls } = scene.renderer.stats;
  return {
    ratio: times.baseline.median / times.acdat.median,
    target: 1,
    against: "acdream's design, dispatch alone",
    figures: {
      medianMs: times.acdat.median,
      p95Ms: times.acdat.p95,
      dispatchMs: dispatchTime!.median,
      baselineMedianMs: times.baseline.median,
      instances: dispatcher.counters.instances,
      baselineInstances: baseline.instances,
      draws,
      calls,
    },
  };
}

export function frame(worlds: Worlds): Benchmark {
  return { name: "frame", run: async (seconds) => compare(await worlds.folder("full"), seconds) };
}
