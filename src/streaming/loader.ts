import { ALL_CONTENT, contentNumber, type Preparer } from "../assets/preparer.ts";
import type { Warn } from "../base/errors.ts";
import { changedOverlay, type OverlayChange } from "../dat/overlay.ts";
import { recordNumber, type Tracked, UNKNOWN_RECORDS } from "../dat/tracked_source.ts";
import { MOST_DEFAULT_WORKERS, WorkerPool } from "../platform/worker_pool.ts";
import { FrameTaskQueue } from "./frame_task_queue.ts";
import {
  type AssetKind,
  type LoaderSetup,
  type LoaderTasks,
  loaderWorker,
} from "./loader_worker.ts";

export type RequestOf<Kind extends AssetKind> = Parameters<Preparer[Kind]>[0];
export type ValueOf<Kind extends AssetKind> = ReturnType<Preparer[Kind]> | undefined;

/** What an asset was made from, and when. */
export interface Provenance {
  kind: AssetKind;
  request: unknown;
  /** As `TrackedSource` numbers them. */
  sources: number[];
  /** How many times the dats or the content had changed. */
  version: number;
}

export interface Loaded<Value> {
  value: Value;
  provenance: Provenance;
}

/** The stated memory of a tile map must hold on any machine. */
const MOST_AERIAL_WORKERS = 2;

/**
 * A message to a worker costs about as much as preparing a small asset, so those go in batches.
 * Large ones go alone, since the frame thread unpacks a whole message without a pause.
 */
const BATCH_SIZES: Partial<Record<AssetKind, number>> = {
  prefab: 32,
  sizedMesh: 32,
  edgeLines: 64,
  texture: 16,
};

/** Asks workers for assets, passes changes of the dats on to them, and tells what those outdate. */
export class Loader implements Disposable {
  readonly tasks: FrameTaskQueue = new FrameTaskQueue();
  readonly pool: WorkerPool<LoaderSetup, LoaderTasks>;
  #setup: LoaderSetup;
  #version = 0;
  /** For each record that has changed, the version that last changed it. */
  readonly #changedAt = new Map<number, number>();
  readonly #watched = new Map<Provenance, () => void>();
  readonly #batches = new Map<
    AssetKind,
    { requests: unknown[]; results: Promise<Tracked<unknown>[]> }
  >();

  constructor(setup: LoaderSetup, warn: Warn) {
    // With a pak the frame thread has the most to do, so it keeps a core.
    const cores = Math.max(1, navigator.hardwareConcurrency - (setup.pak ? 1 : 0));
    const size = Math.min(setup.aerial ? MOST_AERIAL_WORKERS : MOST_DEFAULT_WORKERS, cores);
    this.pool = new WorkerPool(loaderWorker, setup, { size, warn });
    this.#setup = setup;
  }

  /** Requests that are made together share a message, unless one `isLarge`. */
  async load<Kind extends AssetKind>(
    kind: Kind,
    request: RequestOf<Kind>,
    isLarge = false,
  ): Promise<Loaded<ValueOf<Kind>>> {
    const version = this.#version;
    let batch = isLarge ? undefined : this.#batches.get(kind);
    if (!batch || batch.requests.length >= (BATCH_SIZES[kind] ?? 1)) {
      const requests: unknown[] = [];
      const results = Promise.resolve().then(() => {
        if (this.#batches.get(kind)?.requests === requests) this.#batches.delete(kind);
        return this.pool.run("prepare", { kind, requests });
      });
      batch = { requests, results };
      if (!isLarge) this.#batches.set(kind, batch);
    }
    const index = batch.requests.push(request) - 1;
    const { value, sources } = (await batch.results)[index];
    return { value: value as ValueOf<Kind>, provenance: { kind, request, sources, version } };
  }

  /** The provenance of something that is made on this thread, now. */
  provenanceOf(kind: AssetKind, sources: number[]): Provenance {
    return { kind, request: undefined, sources, version: this.#version };
  }

  /** Whether an asset may have been made from a record that has changed since. */
  isOutdated({ sources, version }: Provenance): boolean {
    return version < this.#version &&
      sources.some((source) => this.#changedAt.get(source)! > version);
  }

  /** Calls `onOutdated` once, when the asset is outdated, which it may be already. */
  watch(provenance: Provenance, onOutdated: () => void): void {
    if (this.isOutdated(provenance)) onOutdated();
    else this.#watched.set(provenance, onOutdated);
  }

  unwatch(provenance: Provenance): void {
    this.#watched.delete(provenance);
  }

  applyChanges(changes: readonly OverlayChange[]): void {
    const { origin } = this.#setup, overlay = changedOverlay(origin.overlay, changes);
    this.#setup = { ...this.#setup, origin: { ...origin, overlay }, pak: undefined };
    this.pool.update("applyChanges", changes, this.#setup);
    const outdated = this.#noteChanged([
      UNKNOWN_RECORDS,
      ...changes.map(({ dat, id }) => recordNumber(dat, id)),
    ]);
    const isFromPak = ({ sources }: Provenance): boolean => sources.includes(UNKNOWN_RECORDS);
    for (const asset of outdated) if (!isFromPak(asset)) this.#report(asset);
    this.tasks.track(this.#findSources(outdated.filter(isFromPak)));
  }

  /** `landblocks` are those that it may populate otherwise than the content before. By default, all. */
  setContent(content: LoaderSetup["content"], landblocks?: readonly number[]): void {
    this.pool.update("setContent", content, this.#setup = { ...this.#setup, content });
    const sources = landblocks?.map(contentNumber) ?? [ALL_CONTENT];
    for (const asset of this.#noteChanged(sources)) this.#report(asset);
  }

  [Symbol.dispose](): void {
    this.pool[Symbol.dispose]();
  }

  /** Gives the watched assets that this outdates. */
  #noteChanged(sources: number[]): Provenance[] {
    this.#version++;
    for (const source of sources) this.#changedAt.set(source, this.#version);
    return this.#watched.keys().filter((asset) => this.isOutdated(asset)).toArray();
  }

  #report(provenance: Provenance): void {
    const onOutdated = this.#watched.get(provenance);
    this.#watched.delete(provenance);
    onOutdated?.();
  }

  /**
   * A pak does not say what its assets were made from, so they are prepared again to see. That goes
   * a batch for each worker at a time, so that what is known to be outdated need not wait for it.
   */
  async #findSources(assets: Provenance[]): Promise<void> {
    for (const asset of assets) asset.sources = [];
    for (const [kind, waiting] of Map.groupBy(assets, ({ kind }) => kind)) {
      while (waiting.length > 0) {
        await Promise.all(
          waiting.splice(0, this.pool.size * (BATCH_SIZES[kind] ?? 1)).map(async (asset) => {
            asset.sources = (await this.load(kind, asset.request as never)).provenance.sources;
            if (this.isOutdated(asset)) this.#report(asset);
          }),
        );
      }
    }
  }
}
