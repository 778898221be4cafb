import type { AssetKey } from "../asset_requests.ts";
import type { EntityPlacement } from "../entity.ts";
import { cellOf } from "../interior.ts";
import type { Roster } from "../roster.ts";
import type { Stage } from "../stage.ts";
import type { Visibility } from "../visibility.ts";
import { castKeyOf, type CastRequest, type Casts } from "./casts.ts";
import type { Chores } from "./chores.ts";
import type { NearLandblock } from "./land_reader.ts";
import type { Loader } from "./loader_worker.ts";
import { SharedAssets } from "./shared_assets.ts";

/** So that a dense landblock does not take a frame's whole budget in one step. */
const ENTITIES_PER_STEP = 128;

function requestOf({ interior }: NearLandblock, placement: EntityPlacement): CastRequest {
  const { kind, cell, sourceId } = placement;
  return kind === "cell" ? { cell: cellOf(interior!, cell!)!.shape } : { sourceId };
}

/** Landblocks as assets: each brings its rooms and entities when all that they need has loaded. */
export function nearLandblocks(
  { chores, loader, stage, casts, roster, visibility }: {
    chores: Chores;
    loader: Loader;
    stage: Stage;
    casts: Casts;
    roster: Roster;
    visibility: Visibility;
  },
): SharedAssets<{ landblock: number; alone: boolean }, NearLandblock> {
  return new SharedAssets(chores, {
    // One at a time, since the frame thread unpacks a whole message without a pause.
    batchSize: 1,
    keyOf: ({ landblock }) => landblock,
    load: (requests) => loader.run("landblocks", requests),
    needs(block): ReturnType<Casts["acquire"]>[] {
      const requests = new Map<AssetKey, CastRequest>();
      for (const placement of block.entities) {
        const request = requestOf(block, placement);
        requests.set(castKeyOf(request), request);
      }
      return Array.from(requests.values(), (request) => casts.acquire(request));
    },
    async install(block): Promise<() => void> {
      const { landblock, ground, interior, holes, entities } = block;
      if (interior) {
        stage.addInterior(interior, holes);
        visibility.add(interior);
      }
      roster.open({ landblock, ground, interior });
      for (let first = 0; first < entities.length; first += ENTITIES_PER_STEP) {
        await chores.step(() =>
          roster.settle(
            entities.slice(first, first + ENTITIES_PER_STEP).map((placement) => (
              { placement, cast: casts.get(castKeyOf(requestOf(block, placement)))! }
            )),
          )
        );
      }
      return () => {
        stage.demote(landblock);
        if (interior) visibility.remove(interior);
        roster.close(landblock);
      };
    },
  });
}
