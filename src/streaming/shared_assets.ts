import type { Loaded, Loader, Provenance } from "./loader.ts";

/** Whatever claims an asset: an {@link AssetHolder}, or another asset that needs it. */
export interface AssetUser {
  /** The asset stays usable until it is released. Asking for it again gives a new one. */
  onOutdated(): void;
}

/** An asset that is in use, and the way to take it out again. */
export interface Installed<Value> {
  value: Value;
  remove?(): void;
}

/** How one kind of asset is fetched and put to use. */
export interface AssetRecipe<Request, Data, Value, Need = never> {
  keyOf(request: Request): unknown;
  load(request: Request): Promise<Loaded<Data>>;
  /** Claims what it depends on, which is installed before it and removed after it. */
  needs?(data: Data, user: AssetUser): SharedAsset<Need>[];
  install(data: Data, needs: Need[], request: Request): Installed<Value>;
}

/** An asset that is loaded or loading, and stays so until its last user has released it. */
export class SharedAsset<Value> implements AssetUser {
  ready!: Promise<void>;
  installed: Installed<Value> | undefined;
  /** Whether a record behind it, or behind something that it needs, has changed. */
  isOutdated = false;
  readonly users: Set<AssetUser> = new Set();
  readonly #loader: Loader;
  /** Stops it from being handed out. */
  readonly #withdraw: () => void;
  #needs: SharedAsset<unknown>[] = [];
  #provenance: Provenance | undefined;

  constructor(loader: Loader, withdraw: () => void) {
    this.#loader = loader;
    this.#withdraw = withdraw;
  }

  async load<Request, Data, Need>(
    recipe: AssetRecipe<Request, Data, Value, Need>,
    request: Request,
  ): Promise<void> {
    const { tasks } = this.#loader, { value: data, provenance } = await recipe.load(request);
    this.#loader.watch(this.#provenance = provenance, this.onOutdated.bind(this));
    const needs = this.#needs = recipe.needs
      ? await tasks.step(() => recipe.needs!(data, this))
      : [];
    await Promise.all(needs.map(({ ready }) => ready));
    await tasks.step(() => {
      this.installed = recipe.install(
        data,
        needs.map(({ installed }) => installed!.value),
        request,
      );
    });
  }

  onOutdated(): void {
    if (this.isOutdated) return;
    this.isOutdated = true;
    this.#withdraw();
    for (const user of [...this.users]) user.onOutdated();
  }

  release(user: AssetUser): void {
    if (!this.users.delete(user) || this.users.size > 0) return;
    const { tasks } = this.#loader;
    tasks.track(this.ready.then(() => tasks.step(() => this.#freeIfUnused())));
  }

  #freeIfUnused(): void {
    if (this.users.size > 0 || !this.installed) return;
    if (!this.isOutdated) this.#withdraw();
    this.isOutdated = true;
    this.#loader.unwatch(this.#provenance!);
    this.installed.remove?.();
    this.installed = undefined;
    for (const need of this.#needs) need.release(this);
  }
}

/** Loads each asset of a kind once, however many users it has. */
export class SharedAssets<Request, Value> {
  readonly #assets = new Map<unknown, SharedAsset<Value>>();

  constructor(
    readonly loader: Loader,
    readonly recipe: AssetRecipe<Request, unknown, Value, unknown>,
  ) {}

  acquire(request: Request, user: AssetUser): SharedAsset<Value> {
    const key = this.recipe.keyOf(request);
    let asset = this.#assets.get(key);
    if (!asset) {
      this.#assets.set(key, asset = new SharedAsset(this.loader, () => this.#assets.delete(key)));
      asset.ready = this.loader.tasks.track(asset.load(this.recipe, request));
    }
    asset.users.add(user);
    return asset;
  }
}
