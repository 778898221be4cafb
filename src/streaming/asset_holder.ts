import type { Loader, RequestOf, ValueOf } from "./loader.ts";
import type { AssetKind } from "./loader_worker.ts";
import { type AssetUser, type SharedAsset, SharedAssets } from "./shared_assets.ts";

/**
 * Keeps one asset loaded and up to date. It hands the asset over when that has come, and again
 * after each reload, and only then releases the one before.
 */
export class AssetHolder<Request, Value> implements AssetUser {
  /** Resolves when what was last asked for has come. */
  ready: Promise<void> | undefined;
  readonly #assets: SharedAssets<Request, Value>;
  readonly #use: (value: Value) => void;
  #request!: Request;
  #current: SharedAsset<Value> | undefined;
  #coming: SharedAsset<Value> | undefined;

  constructor(assets: SharedAssets<Request, Value>, use: (value: Value) => void) {
    this.#assets = assets;
    this.#use = use;
  }

  /** An asset that is loaded already is handed over before this returns. */
  hold(request: Request): this {
    const abandoned = this.#coming;
    const asset = this.#coming = this.#assets.acquire(this.#request = request, this);
    if (abandoned !== asset) abandoned?.release(this);
    if (asset.installed) this.#receive(asset);
    else this.ready = this.#assets.loader.tasks.track(asset.ready.then(() => this.#receive(asset)));
    return this;
  }

  release(): void {
    this.#current?.release(this);
    this.#coming?.release(this);
    this.#current = this.#coming = undefined;
  }

  /** One that is on its way is shown first, so that a stream of changes cannot put off all of them. */
  onOutdated(): void {
    if (this.#current && !this.#coming) this.hold(this.#request);
  }

  #receive(asset: SharedAsset<Value>): void {
    if (this.#coming !== asset) return;
    const before = this.#current;
    [this.#current, this.#coming] = [asset, undefined];
    this.#use(asset.installed!.value);
    if (before !== asset) before?.release(this);
    if (asset.isOutdated) this.onOutdated();
  }
}

/**
 * A holder for an asset that has no other user. If it cannot be made, as without a Region, `use` is
 * not called, so that the last good one stays.
 */
export function soleHolder<Kind extends AssetKind>(
  loader: Loader,
  kind: Kind,
  use: (value: NonNullable<ValueOf<Kind>>) => void,
): AssetHolder<RequestOf<Kind>, ValueOf<Kind>> {
  const assets = new SharedAssets<RequestOf<Kind>, ValueOf<Kind>>(loader, {
    keyOf: () => Symbol(),
    load: (request) => loader.load(kind, request),
    install: (value: ValueOf<Kind>) => ({ value }),
  });
  return new AssetHolder(assets, (value) => value && use(value));
}
