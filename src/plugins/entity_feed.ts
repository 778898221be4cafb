import { DatError } from "../base/errors.ts";
import type { EntityListener, EntitySnapshot } from "../world/entities.ts";
import type { PluginEventName } from "./plugin.ts";

/** How many events handlers may set off, one from another, before the world gets its turn again. */
export const MAX_CHAINED_EVENTS = 100_000;

interface Subscription {
  /** Never throws. It is gone once the subscription has ended. */
  deliver?: (entity: EntitySnapshot) => void;
}

/**
 * Keeps the living entities, and tells subscribers of changes. What a handler causes waits until the
 * event in hand has reached everyone, so all hear the same story in the same order.
 */
export class EntityFeed implements EntityListener {
  readonly #living = new Map<number, EntitySnapshot>();
  #list: readonly EntitySnapshot[] | undefined;
  /** The lists are replaced, never changed: an event goes to those who listened when it happened. */
  readonly #subscriptions = new Map<PluginEventName, readonly Subscription[]>([
    ["entitySpawned", []],
    ["entityMoved", []],
    ["entityDespawned", []],
  ]);
  readonly #queue: { entity: EntitySnapshot; audience: readonly Subscription[] }[] = [];
  #delivered = 0;
  #isBusy = false;

  get entities(): readonly EntitySnapshot[] {
    return this.#list ??= Object.freeze([...this.#living.values()]);
  }

  /** Whether handlers keep answering events with more events. */
  get isRunningAway(): boolean {
    return this.#delivered > 0 && this.#queue.length > MAX_CHAINED_EVENTS;
  }

  spawned(entity: EntitySnapshot): void {
    this.#change("entitySpawned", entity);
  }

  moved(entity: EntitySnapshot): void {
    if (this.#living.has(entity.id)) this.#change("entityMoved", entity);
  }

  despawned(id: number): void {
    const entity = this.#living.get(id);
    if (entity) this.#change("entityDespawned", entity);
  }

  /** Returns the way to unsubscribe. */
  subscribe(name: PluginEventName, deliver: (entity: EntitySnapshot) => void): () => void {
    const others = this.#subscriptions.get(name);
    if (!others) {
      const names = [...this.#subscriptions.keys()].join(", ");
      throw new DatError("invalid", `there is no event "${name}"; the events are ${names}`);
    }
    const subscription: Subscription = { deliver };
    this.#subscriptions.set(name, [...others, subscription]);
    if (name === "entitySpawned") {
      const wasBusy = this.#isBusy;
      this.#isBusy = true;
      for (const entity of this.entities) deliver(entity);
      if (!wasBusy) this.#drain();
    }
    return () => {
      subscription.deliver = undefined;
      this.#subscriptions.set(name, this.#subscriptions.get(name)!.filter((each) => each.deliver));
    };
  }

  #change(name: PluginEventName, entity: EntitySnapshot): void {
    if (name === "entityDespawned") this.#living.delete(entity.id);
    else this.#living.set(entity.id, entity);
    this.#list = undefined;
    this.#queue.push({ entity, audience: this.#subscriptions.get(name)! });
    if (!this.#isBusy) this.#drain();
  }

  #drain(): void {
    this.#isBusy = true;
    try {
      while (this.#delivered < this.#queue.length) {
        const { entity, audience } = this.#queue[this.#delivered++];
        for (const { deliver } of audience) deliver?.(entity);
      }
    } finally {
      this.#queue.length = this.#delivered = 0;
      this.#isBusy = false;
    }
  }
}
