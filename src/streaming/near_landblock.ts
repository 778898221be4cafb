import { unpackScenery } from "../assets/packed_scenery.ts";
import type { PopulatedLandblock, PreparedEntity, PreparedLandblock } from "../assets/prepared.ts";
import {
  type NearRequest,
  prefabKeyOf,
  type PrefabRequest,
  prefabRequestOf,
} from "../assets/requests.ts";
import { mixBits } from "../base/mix_bits.ts";
import type { EntityPlacement } from "../landblock/placement.ts";
import type { Entity, LoadedPrefab } from "../world/entity.ts";
import type { EntityRegistry } from "../world/entity_registry.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { Visibility } from "../world/visibility.ts";
import { type AssetHolder, soleHolder } from "./asset_holder.ts";
import type { Loader } from "./loader.ts";
import type { SharedAsset, SharedAssets } from "./shared_assets.ts";

/** About a quarter of a millisecond's work. */
const ENTITIES_PER_STEP = 32;

/** What a {@link NearLandblock} works with. */
export interface WorldParts {
  loader: Loader;
  sink: RenderSink;
  prefabs: SharedAssets<PrefabRequest, LoadedPrefab>;
  registry: EntityRegistry;
  visibility: Visibility;
}

/** Text that is equal for those that are drawn alike. */
function keyOf({ placement, request }: PreparedEntity): string {
  const { kind, sourceId, cell, frame, scale, outdoorShare, weenie } = placement;
  return [
    kind,
    sourceId,
    cell,
    Object.values(frame).flatMap(Object.values),
    scale,
    outdoorShare,
    JSON.stringify(weenie),
    prefabKeyOf(request),
  ].join();
}

/** Each weenie starts up to four seconds early, so that a crowd does not breathe in step. */
function startOf({ weenie }: EntityPlacement): number {
  return weenie ? -(mixBits(weenie.guid, 0) & 0xFFF) / 1024 : 0;
}

/** An entity as the landblock asks for it. A program may have changed the living one since. */
interface Member extends PreparedEntity {
  entity: Entity | undefined;
}

function* membersOf(block: PopulatedLandblock): Generator<Member> {
  const { entities, interior, weenies } = block, sceneryRequests = new Map<number, PrefabRequest>();
  for (const placement of entities) {
    yield { placement, request: prefabRequestOf(placement, interior), entity: undefined };
  }
  for (const placement of unpackScenery(block.scenery, block.landblock)) {
    const request = sceneryRequests.getOrInsert(
      placement.sourceId,
      prefabRequestOf(placement, null),
    );
    yield { placement, request, entity: undefined };
  }
  for (const { placement, request } of weenies) yield { placement, request, entity: undefined };
}

/**
 * Brings a landblock's cells and entities into the world once all that they need has loaded. After
 * a reload it replaces only the entities that differ, and the rest keep their ids.
 */
export class NearLandblock {
  /** Resolves when it first shows. */
  readonly ready: Promise<void>;
  readonly #parts: WorldParts;
  readonly #holder: AssetHolder<NearRequest, PopulatedLandblock | undefined>;
  readonly #request: NearRequest;
  #shown: PreparedLandblock | undefined;
  readonly #members: Member[] = [];
  /** What is under way. Each piece of work waits for the one before. */
  #work: Promise<void> = Promise.resolve();
  #isReleased = false;

  constructor(parts: WorldParts, request: NearRequest) {
    this.#parts = parts;
    this.#request = request;
    const holder = this.#holder = soleHolder(parts.loader, "populatedLandblock", (block) => {
      this.#work = parts.loader.tasks.track(this.#work.then(() => this.#show(block)));
    }).hold(request);
    this.ready = holder.ready!.then(() => this.#work);
  }

  showMarkers(markers: boolean): void {
    this.#holder.hold({ ...this.#request, markers });
  }

  release(): void {
    this.#isReleased = true;
    this.#holder.release();
    this.#parts.loader.tasks.steps(this.#close());
  }

  *#close(): Generator<void> {
    const { registry, visibility } = this.#parts;
    if (!this.#shown) return;
    if (this.#shown.interior) visibility.remove(this.#shown.interior);
    let count = 0;
    for (const { entity } of this.#members) {
      registry.remove(entity!.id);
      if (++count % ENTITIES_PER_STEP === 0) yield;
    }
    registry.close(this.#shown.landblock);
  }

  /** The work is dropped if the landblock is released. */
  #steps(work: Generator<void>): Promise<void> {
    return this.#parts.loader.tasks.steps({
      next: () => this.#isReleased ? work.return(undefined) : work.next(),
    });
  }

  async #show(block: PopulatedLandblock): Promise<void> {
    const { prefabs } = this.#parts, user = { onOutdated(): void {} };
    const needs = new Set<SharedAsset<LoadedPrefab>>(), wanted: Member[] = [];
    await this.#steps(function* (): Generator<void> {
      for (const one of membersOf(block)) {
        needs.add(prefabs.acquire(one.request, user));
        if (wanted.push(one) % ENTITIES_PER_STEP === 0) yield;
      }
    }());
    await Promise.all(Array.from(needs, ({ ready }) => ready));
    await this.#steps(this.#replace(block, wanted));
    for (const need of needs) need.release(user);
  }

  *#replace(block: PreparedLandblock, wanted: Member[]): Generator<void> {
    const { sink, registry } = this.#parts, missing = this.#removeAllBut(wanted);
    this.#open(block);
    for (const member of missing) {
      const { placement, request } = member;
      member.entity = registry.add({ placement, request, startedAt: startOf(placement) });
      if (this.#members.push(member) % ENTITIES_PER_STEP > 0) continue;
      sink.flush();
      yield;
    }
    sink.flush();
  }

  #open(block: PreparedLandblock): void {
    const { sink, registry, visibility } = this.#parts, { landblock, ground, interior } = block;
    if (this.#shown?.interior) visibility.remove(this.#shown.interior);
    if (interior) visibility.add(interior);
    this.#shown = block;
    sink.setHoles(landblock, block.holes);
    registry.open({ landblock, ground, interior });
  }

  /** Removes the entities that are no longer wanted, and gives what is wanted and not yet there. */
  #removeAllBut(wanted: Member[]): Member[] {
    if (this.#members.length === 0) return wanted;
    const { registry } = this.#parts, old = Map.groupBy(this.#members.splice(0).reverse(), keyOf);
    const missing = wanted.filter((one) => {
      const entity = old.get(keyOf(one))?.pop()?.entity, { placedBy } = one.placement;
      if (entity) {
        this.#members.push({ ...one, entity });
        // An entry before its own may have gone.
        if (placedBy) registry.renumber(entity, placedBy);
      }
      return !entity;
    });
    for (const { entity } of [...old.values()].flat()) registry.remove(entity!.id);
    return missing;
  }
}
