import { DatError } from "../base/errors.ts";
import type { HudLayer } from "../compositor/hud_layer.ts";
import type { Entities } from "../world/entities.ts";
import { type EntityFeed, MAX_CHAINED_EVENTS } from "./entity_feed.ts";
import type { Plugin, PluginContext, PluginLog } from "./plugin.ts";

/** A handler that fails for one entity tends to fail for thousands. */
const MAX_FAILURES_LOGGED = 20;
/** The viewer waits for a stage, so one that takes this long is named. */
const SLOW_STAGE_MS = 5000;

export interface Services {
  feed: EntityFeed;
  entities: Entities;
  log: PluginLog;
  openLayer(): HudLayer;
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

function textOf(value: unknown): string {
  try {
    return value instanceof Error ? value.message : String(value);
  } catch {
    return "a value that has no text";
  }
}

/** Takes one plugin through its life, and keeps its failures to itself. */
export class PluginRunner {
  readonly #plugin: Plugin;
  readonly #services: Services;
  readonly #log: PluginLog;
  readonly #subscriptions = new Set<() => void>();
  readonly #failures = new Set<string>();
  #layer: HudLayer | undefined;
  /** There while an `async` stage has yet to finish. */
  #pending: Promise<void> | undefined;
  #hasEnded = false;

  constructor(plugin: Plugin, services: Services) {
    const { name } = plugin;
    const logAs = (level: keyof PluginLog) => (message: unknown): void =>
      services.log[level](`[${name}] ${textOf(message)}`);
    this.#plugin = plugin;
    this.#services = services;
    this.#log = { info: logAs("info"), warn: logAs("warn"), error: logAs("error") };
  }

  /** Runs a stage at once, or after an `async` one before it. A plugin that fails in one is over. */
  run(stage: "initialize" | "enable" | "disable"): Promise<void> | undefined {
    const start = (): Promise<void> | undefined => {
      if (this.#hasEnded) return undefined;
      const running = this.#attempt(
        `${stage}()`,
        () =>
          stage === "initialize" ? this.#plugin.initialize(this.#context()) : this.#plugin[stage](),
        (hasFailed) => (hasFailed || stage === "disable") && this.#end(),
      );
      if (!running) return undefined;
      const timer = setTimeout(() => this.#log.warn(`still waiting for ${stage}()`), SLOW_STAGE_MS);
      return running.finally(() => clearTimeout(timer));
    };
    return this.#pending = this.#pending ? this.#pending.then(start) : start();
  }

  #attempt(
    what: string,
    action: () => unknown,
    done?: (hasFailed: boolean) => unknown,
  ): Promise<void> | undefined {
    const succeed = (): void => void done?.(false);
    const fail = (error: unknown): void => {
      this.#report(`${what} failed: ${textOf(error)}`, done !== undefined);
      done?.(true);
    };
    try {
      const result = action();
      if (isThenable(result)) return Promise.resolve(result).then(succeed, fail);
      succeed();
    } catch (error) {
      fail(error);
    }
  }

  #report(message: string, always: boolean): void {
    if (always) return this.#log.error(message);
    if (this.#failures.has(message) || this.#failures.size > MAX_FAILURES_LOGGED) return;
    const isLast = this.#failures.add(message).size > MAX_FAILURES_LOGGED;
    this.#log.error(isLast ? "further failures of its handlers are not shown" : message);
  }

  #end(): void {
    this.#hasEnded = true;
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#layer?.clear();
  }

  #on: PluginContext["events"]["on"] = (name, handler) => {
    if (typeof handler !== "function") {
      throw new DatError("invalid", `the handler of "${name}" is not a function`);
    }
    if (this.#hasEnded) return () => {};
    const what = `a handler of ${name}`;
    const cancel = this.#services.feed.subscribe(name, (entity) => {
      if (!this.#hasEnded) this.#attempt(what, () => handler(entity));
    });
    this.#subscriptions.add(cancel);
    return () => {
      this.#subscriptions.delete(cancel);
      cancel();
    };
  };

  #context(): PluginContext {
    const { feed, entities, openLayer } = this.#services;
    const world = (): Entities => {
      if (!feed.isRunningAway) return entities;
      const reason = `handlers have set off more than ${MAX_CHAINED_EVENTS} events in a row`;
      throw new DatError("limit", `${reason}; does one answer its own changes?`);
    };
    const layer = (): HudLayer => this.#layer ??= openLayer();
    return {
      log: { ...this.#log },
      state: {
        get entities() {
          return feed.entities;
        },
      },
      events: { on: this.#on },
      entities: {
        spawn: (options) => world().spawn(options),
        move: (id, at) => world().move(id, at),
        animate: (id, animation) => world().animate(id, animation),
        dress: (id, appearance) => world().dress(id, appearance),
        despawn: (id) => world().despawn(id),
      },
      get hud() {
        return layer();
      },
    };
  }
}
