// One frame's CPU work from a frustum to ordered draws, with the camera turning on the spot.
import { FlyCamera } from "../../src/camera/fly_camera.ts";
import { Dispatcher } from "../../src/dispatch/dispatcher.ts";
import { Frustum } from "../../src/dispatch/frustum.ts";
import type { Drawable } from "../../src/world/drawable.ts";
import { crowdedScene, type Scene, staticsToTheSouth } from "./dispatch_scene.ts";
import { type Benchmark, measure, type Result } from "./measure.ts";
import { PerBatchDispatcher } from "./per_batch_dispatcher.ts";
import { withTypeScriptKernels } from "./typescript_kernels.ts";

const STEPS = 120, FRAME_SECONDS = 1 / 60;
/** The baseline culls whole entities, so it keeps a few parts that acdat drops. */
const MOST_DISAGREEMENT = 0.02;

/** Gives each call the next frame's frustum. The camera sweeps `arc` radians, centred on north. */
function turning({ eye }: Scene, arc = 2 * Math.PI): () => Frustum {
  const camera = new FlyCamera();
  camera.aspect = 16 / 9;
  const frusta = Array.from({ length: STEPS }, (_, step) => {
    const frustum = new Frustum();
    camera.place(eye, arc * (step / STEPS - 0.5), -0.1);
    frustum.update(camera);
    return frustum;
  });
  let frame = 0;
  return () => frusta[frame++ % STEPS];
}

/** A dispatcher that has drawn its first frame, and a way to draw the next. */
function running(scene: Scene, entities: Drawable[], arc?: number): [Dispatcher, () => void] {
  const dispatcher = new Dispatcher(scene.assets), nextView = turning(scene, arc);
  const view = { outdoors: true, cells: [], cellCount: 0, seconds: FRAME_SECONDS };
  const frame = (): void => {
    view.seconds += FRAME_SECONDS;
    const frustum = nextView();
    dispatcher.cull(frustum, view);
    dispatcher.dispatch(frustum, view);
  };
  for (const entity of entities) dispatcher.add(entity);
  frame();
  dispatcher.cache.changed.length = 0;
  return [dispatcher, frame];
}

/** By how much the heap grows, from the median of several runs, since a collection spoils one. */
function garbageOf(frame: () => void): number {
  const growthOver = (frames: number): number => {
    const growths = Array.from({ length: 5 }, () => {
      const before = Deno.memoryUsage().heapUsed;
      for (let count = 0; count < frames; count++) frame();
      return Deno.memoryUsage().heapUsed - before;
    });
    return growths.sort((a, b) => a - b)[2];
  };
  return (growthOver(STEPS) - growthOver(0)) / STEPS;
}

export const dispatch: Benchmark = {
  name: "dispatch",
  run(seconds: number): Omit<Result, "name"> {
    const scene = crowdedScene();
    const [{ counters, cache }, frame] = running(scene, scene.entities);
    const { instances } = counters;
    const [cached, uncached] = [true, false].map((cached) => {
      const baseline = new PerBatchDispatcher(scene.assets, scene.entities, { cached });
      const nextView = turning(scene);
      baseline.dispatch(nextView());
      if (Math.abs(baseline.instances / instances - 1) > MOST_DISAGREEMENT) {
        throw new Error("The dispatchers draw different things");
      }
      return () => baseline.dispatch(nextView());
    });

    const [twin, inTypeScript] = withTypeScriptKernels(() => running(scene, scene.entities));
    if (Math.abs(twin.counters.instances / instances - 1) > MOST_DISAGREEMENT / 10) {
      throw new Error("The twin draws different things");
    }

    let staticsClassified = 0;
    const acdat = (): void => {
      frame();
      staticsClassified += counters.classified;
    };
    const times = measure({ acdat, inTypeScript, cached, uncached }, seconds);
    return {
      ratio: times.cached.median / times.acdat.median,
      target: 15,
      against: "acdream's design",
      figures: {
        medianMs: times.acdat.median,
        p95ToMedianRatio: times.acdat.p95 / times.acdat.median,
        baselineMedianMs: times.cached.median,
        designRatio: times.cached.median / times.inTypeScript.median,
        wasmRatio: times.inTypeScript.median / times.acdat.median,
        noCacheRatio: times.uncached.median / times.acdat.median,
        instances,
        staticsClassified,
        staticUploads: cache.changed.length / 2,
        garbageBytesPerFrame: garbageOf(frame),
      },
    };
  },
};

/** The camera keeps to the north, and the statics that it never sees are made ten times as many. */
export const dispatchUnseen: Benchmark = {
  name: "dispatch-unseen",
  run(seconds: number): Omit<Result, "name"> {
    const scene = crowdedScene(), arc = 1;
    const [few, frameOfFew] = running(scene, scene.entities, arc);
    const unseen = few.cache.size - few.counters.entitiesDrawn;
    const crowd = scene.entities.concat(staticsToTheSouth(scene, 9 * unseen));
    const [many, frameOfMany] = running(scene, crowd, arc);
    if (many.counters.instances !== few.counters.instances) {
      throw new Error("The statics that were added are in view");
    }
    const times = measure({ few: frameOfFew, many: frameOfMany }, seconds);
    return {
      ratio: times.few.median / times.many.median,
      target: 0.77,
      against: "a tenth of the statics out of view",
      figures: { medianMs: times.many.median, statics: many.cache.size },
    };
  },
};
