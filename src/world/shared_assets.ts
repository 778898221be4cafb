/** How one kind of asset is fetched and put to use. */
export interface AssetKind<Request, Asset> {
  /** A message to a worker costs about as much as preparing a small asset. */
  batchSize: number;
  keyOf(request: Request): string | number;
  load(requests: Request[]): Promise<Asset[]>;
  /** Puts an asset to use, and gives the way to take it out again. */
  install(asset: Asset, request: Request): Promise<() => void> | (() => void);
}

/** A claim on an asset, which stays loaded until every claim is released. */
export interface Lease {
  ready: Promise<unknown>;
  release(): void;
}

/** One claim made of several. */
export function joinLeases(leases: Lease[]): Lease {
  return {
    ready: Promise.all(leases.map(({ ready }) => ready)),
    release: () => leases.forEach((lease) => lease.release()),
  };
}

/** Loads each asset once, however many users it has, and frees it after the last. */
export class SharedAssets<Request, Asset> {
  readonly #kind: AssetKind<Request, Asset>;
  readonly #entries = new Map<string | number, { users: number; ready: Promise<() => void> }>();
  #batch: { requests: Request[]; assets: Promise<Asset[]> } | undefined;

  constructor(kind: AssetKind<Request, Asset>) {
    this.#kind = kind;
  }

  acquire(request: Request): Lease {
    const key = this.#kind.keyOf(request);
    const entry = this.#entries.get(key) ??
      { users: 0, ready: this.#load(request).then((asset) => this.#kind.install(asset, request)) };
    this.#entries.set(key, entry);
    entry.users++;
    const freeIfUnused = (uninstall: () => void): void => {
      if (entry.users > 0 || this.#entries.get(key) !== entry) return;
      this.#entries.delete(key);
      uninstall();
    };
    return {
      ready: entry.ready,
      release(): void {
        // A failure has already reached whoever waited for `ready`.
        if (--entry.users === 0) entry.ready.then(freeIfUnused, () => {});
      },
    };
  }

  /** Requests made in one turn of the event loop share a message. */
  async #load(request: Request): Promise<Asset> {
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
