import type { AssetKey } from "../assets/requests.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";

/** How one kind of asset is fetched and put to use. */
export interface AssetKind<Request, Asset> {
  /** A message to a worker costs about as much as preparing a small asset. */
  batchSize: number;
  /** A large asset is loaded by itself, so that it does not wait in memory for the others. */
  isLarge?(request: Request): boolean;
  keyOf(request: Request): AssetKey;
  load(requests: Request[]): Promise<Asset[]>;
  /** Claims what it depends on, which is installed before it and removed after it. */
  needs?(asset: Asset): Lease[];
  /** Puts it to use, and gives the way to take it out again. */
  install(asset: Asset, key: AssetKey, request: Request): Promise<() => void> | (() => void);
}

/** A claim on an asset, which stays loaded until every claim is released. */
export interface Lease {
  ready: Promise<unknown>;
  release(): void;
}

/** Loads each asset once, however many users it has, and frees it after the last. */
export class SharedAssets<Request, Asset> {
  readonly #tasks: FrameTaskQueue;
  readonly #kind: AssetKind<Request, Asset>;
  readonly #entries = new Map<AssetKey, { users: number; ready: Promise<() => void> }>();
  #batch: { requests: Request[]; assets: Promise<Asset[]> } | undefined;

  constructor(tasks: FrameTaskQueue, kind: AssetKind<Request, Asset>) {
    this.#tasks = tasks;
    this.#kind = kind;
  }

  acquire(request: Request): Lease {
    const key = this.#kind.keyOf(request);
    const entry = this.#entries.get(key) ??
      { users: 0, ready: this.#tasks.track(this.#install(request, key)) };
    this.#entries.set(key, entry);
    entry.users++;
    const freeIfUnused = (uninstall: () => void): Promise<void> =>
      this.#tasks.step(() => {
        if (entry.users > 0 || this.#entries.get(key) !== entry) return;
        this.#entries.delete(key);
        uninstall();
      });
    return {
      ready: entry.ready,
      release: () => {
        if (--entry.users === 0) this.#tasks.track(entry.ready.then(freeIfUnused));
      },
    };
  }

  async #install(request: Request, key: AssetKey): Promise<() => void> {
    const tasks = this.#tasks, kind = this.#kind;
    const asset = await this.#load(request);
    const needs = kind.needs ? await tasks.step(() => kind.needs!(asset)) : [];
    await Promise.all(needs.map(({ ready }) => ready));
    return releasing(needs, await tasks.step(() => kind.install(asset, key, request)));
  }

  /** Requests made in one turn of the event loop share a message. */
  async #load(request: Request): Promise<Asset> {
    if (this.#kind.isLarge?.(request)) return (await this.#kind.load([request]))[0];
    if (!this.#batch || this.#batch.requests.length === this.#kind.batchSize) {
      const requests: Request[] = [];
      const assets = Promise.resolve().then(() => {
        if (this.#batch?.requests === requests) this.#batch = undefined;
        return this.#kind.load(requests);
      });
      this.#batch = { requests, assets };
    }
    const index = this.#batch.requests.push(request) - 1;
    return (await this.#batch.assets)[index];
  }
}

/** Made here, where the closure cannot keep the asset's bytes alive after their upload. */
function releasing(needs: Lease[], uninstall: () => void): () => void {
  return () => {
    uninstall();
    for (const lease of needs) lease.release();
  };
}
