import { DatError } from "../base/errors.ts";
import type { HudLayer } from "../compositor/hud_layer.ts";
import type { Entities, EntityListener, EntitySnapshot } from "../world/entities.ts";
import { EntityFeed } from "./entity_feed.ts";
import { checkPlugin, type Plugin, type PluginLog } from "./plugin.ts";
import { PluginRunner } from "./plugin_runner.ts";

/** What a {@link PluginHost} offers its plugins. */
export interface PluginHostOptions {
  /** The world that they may change. */
  entities: Entities;
  /** Takes their messages and their failures, each after the plugin's name. */
  log: PluginLog;
  /** Gives a plugin's HUD layer when it first asks for it. Plugins count from 0. */
  hudLayer(pluginIndex: number): HudLayer;
}

/** Runs plugins, once through, and passes on to them what it hears of a world's entities. */
export class PluginHost implements EntityListener {
  readonly #options: PluginHostOptions;
  readonly #feed = new EntityFeed();
  readonly #runners = new Map<string, PluginRunner>();
  #stage: "initialize" | "enable" | "disable" = "initialize";
  #ready: Promise<unknown> = Promise.resolve();

  /** Makes a host with no plugins. */
  constructor(options: PluginHostOptions) {
    this.#options = options;
  }

  /**
   * Initializes a plugin, and enables it if the others are enabled. Throws a `DatError` if it is not
   * a plugin, if its id is taken, or after `disable`.
   */
  add(plugin: Plugin): void {
    const { id, name } = checkPlugin(plugin);
    const { entities, log } = this.#options;
    const refusal = this.#stage === "disable"
      ? "plugins have been disabled"
      : this.#runners.has(id) && `another plugin has the id "${id}"`;
    if (refusal) throw new DatError("invalid", `"${name}" cannot be added: ${refusal}`);
    const index = this.#runners.size;
    const openLayer = (): HudLayer => this.#options.hudLayer(index);
    const runner = new PluginRunner(plugin, { feed: this.#feed, entities, log, openLayer });
    this.#runners.set(id, runner);
    runner.run("initialize");
    if (this.#stage === "enable") runner.run("enable");
  }

  /** Enables the plugins in order, at once. The promise waits for `async` ones, and never rejects. */
  async enable(): Promise<void> {
    if (this.#stage === "initialize") {
      this.#stage = "enable";
      this.#ready = Promise.all([...this.#runners.values()].map((each) => each.run("enable")));
    }
    await this.#ready;
  }

  /** The same for disabling, in reverse order. Their subscriptions end and their layers are cleared. */
  async disable(): Promise<void> {
    if (this.#stage === "enable") {
      this.#stage = "disable";
      const runners = [...this.#runners.values()].reverse();
      this.#ready = Promise.all(runners.map((each) => each.run("disable")));
    }
    await this.#ready;
  }

  /** Hears that an entity has come. */
  spawned(entity: EntitySnapshot): void {
    this.#feed.spawned(entity);
  }

  /** Hears that it has moved. */
  moved(entity: EntitySnapshot): void {
    this.#feed.moved(entity);
  }

  /** Hears that it has gone. */
  despawned(id: number): void {
    this.#feed.despawned(id);
  }
}
