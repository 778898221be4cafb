import { type AssetKey, prefabKeyOf, type PrefabRequest } from "../assets/requests.ts";
import { cellOf } from "../landblock/interior.ts";
import type { EntityPlacement } from "../landblock/placement.ts";
import type { NearLandblock } from "../pak/land_reader.ts";
import type { EntityRegistry } from "../world/entity_registry.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { Visibility } from "../world/visibility.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";
import type { Loader } from "./loader_worker.ts";
import type { Prefabs } from "./prefabs.ts";
import { SharedAssets } from "./shared_assets.ts";

/** So that a dense landblock does not take a frame's whole budget in one step. */
const ENTITIES_PER_STEP = 128;

function requestOf({ interior }: NearLandblock, placement: EntityPlacement): PrefabRequest {
  const { kind, cell, sourceId } = placement;
  return kind === "cell" ? { cell: cellOf(interior!, cell!)!.shape } : { sourceId };
}

/** Landblocks as assets: each brings its rooms and entities when all that they need has loaded. */
export function nearLandblocks(
  { tasks, loader, sink, prefabs, registry, visibility }: {
    tasks: FrameTaskQueue;
    loader: Loader;
    sink: RenderSink;
    prefabs: Prefabs;
    registry: EntityRegistry;
    visibility: Visibility;
  },
): SharedAssets<{ landblock: number; dungeonOnly: boolean }, NearLandblock> {
  return new SharedAssets(tasks, {
    // One at a time, since the frame thread unpacks a whole message without a pause.
    batchSize: 1,
    keyOf: ({ landblock }) => landblock,
    load: (requests) => loader.run("landblocks", requests),
    needs(block): ReturnType<Prefabs["acquire"]>[] {
      const requests = new Map<AssetKey, PrefabRequest>();
      for (const placement of block.entities) {
        const request = requestOf(block, placement);
        requests.set(prefabKeyOf(request), request);
      }
      return Array.from(requests.values(), (request) => prefabs.acquire(request));
    },
    async install(block): Promise<() => void> {
      const { landblock, ground, interior, holes, entities } = block;
      if (interior) {
        sink.addInterior(interior, holes);
        visibility.add(interior);
      }
      registry.open({ landblock, ground, interior });
      for (let first = 0; first < entities.length; first += ENTITIES_PER_STEP) {
        await tasks.step(() =>
          registry.settle(
            entities.slice(first, first + ENTITIES_PER_STEP).map((placement) => (
              { placement, prefab: prefabs.get(prefabKeyOf(requestOf(block, placement)))! }
            )),
          )
        );
      }
      return () => {
        sink.demote(landblock);
        if (interior) visibility.remove(interior);
        registry.close(landblock);
      };
    },
  });
}
