// One frame's CPU work from a frustum to ordered draws, with the camera turning on the spot.
import { FlyCamera } from "../../src/camera/fly_camera.ts";
import { Dispatcher } from "../../src/dispatch/dispatcher.ts";
import { Frustum } from "../../src/dispatch/frustum.ts";
import { crowdedScene } from "./dispatch_scene.ts";
import { type Benchmark, measure, type Result } from "./measure.ts";
import { PerBatchDispatcher } from "./per_batch_dispatcher.ts";

const OUTDOORS = { outdoors: true, rooms: [], roomCount: 0, seconds: 0 };
const RADIANS_PER_FRAME = 0.05;
/** The baseline culls whole entities, so it keeps a few parts that acdat drops. */
const MOST_DISAGREEMENT = 0.02;

/** Gives each call the frustum of the next frame. */
function turning(eye: number[]): () => Frustum {
  const camera = new FlyCamera(), frustum = new Frustum();
  camera.aspect = 16 / 9;
  return () => {
    camera.place(eye, camera.heading + RADIANS_PER_FRAME, -0.1);
    frustum.update(camera);
    return frustum;
  };
}

export const dispatch: Benchmark = {
  name: "dispatch",
  run(seconds: number): Omit<Result, "name"> {
    const { assets, entities, eye } = crowdedScene();
    const acdat = new Dispatcher(assets);
    const cached = new PerBatchDispatcher(assets, entities, { cached: true });
    const uncached = new PerBatchDispatcher(assets, entities, { cached: false });
    for (const entity of entities) acdat.add(entity);
    const first = turning(eye)();
    acdat.dispatch(first, OUTDOORS);
    for (const baseline of [cached, uncached]) baseline.dispatch(first);
    const { instances } = acdat.counters;
    if (
      [cached, uncached].some((other) =>
        Math.abs(other.instances / instances - 1) > MOST_DISAGREEMENT
      )
    ) {
      throw new Error("The dispatchers draw different things");
    }
    acdat.cache.changed.length = 0;

    const views = [turning(eye), turning(eye), turning(eye)];
    let staticsClassified = 0;
    const times = measure({
      acdat() {
        acdat.dispatch(views[0](), OUTDOORS);
        staticsClassified += acdat.counters.classified;
      },
      cached: () => cached.dispatch(views[1]()),
      uncached: () => uncached.dispatch(views[2]()),
    }, seconds);
    const changed = acdat.cache.changed.reduce(
      (sum, edge, at) => at % 2 ? sum + edge : sum - edge,
      0,
    );
    return {
      ratio: times.cached.median / times.acdat.median,
      target: 10,
      against: "acdream's design",
      figures: {
        medianMs: times.acdat.median,
        p95ToMedianRatio: times.acdat.p95 / times.acdat.median,
        baselineMedianMs: times.cached.median,
        noCacheRatio: times.uncached.median / times.acdat.median,
        instances,
        staticsClassified,
        staticMatricesChanged: changed,
      },
    };
  },
};
