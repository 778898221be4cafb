/**
 * What a plugin is, and what it is given.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";
import type { HudLayer } from "../compositor/hud_layer.ts";
import type { Entities, EntitySnapshot } from "../world/entities.ts";

/** Takes messages. `console` is one. */
export interface PluginLog {
  /** Something worth knowing. */
  info(message: string): void;
  /** Something that may be wrong. */
  warn(message: string): void;
  /** Something that failed. */
  error(message: string): void;
}

/** What can happen to an entity. */
export type PluginEventName = "entitySpawned" | "entityMoved" | "entityDespawned";

/** What a plugin is given to work with. */
export interface PluginContext {
  /** Puts the plugin's name before each message. */
  readonly log: PluginLog;
  /** The world as it is now. */
  readonly state: {
    /** Every living entity, oldest first. The array is frozen, so read it again for a newer one. */
    readonly entities: readonly EntitySnapshot[];
  };
  /** Tells of changes, in the order in which they happened. */
  readonly events: {
    /**
     * Subscribes, and returns the way to unsubscribe. For `entitySpawned` it first replays every
     * living entity, before it returns. `entityDespawned` gives the entity as it last was.
     */
    on(name: PluginEventName, handler: (entity: EntitySnapshot) => unknown): () => void;
  };
  /** Spawns, moves, animates, dresses and despawns. */
  readonly entities: Entities;
  /** The plugin's own part of the HUD. */
  readonly hud: HudLayer;
}

/** The default export of a plugin's module. Each method may be `async`, and is called once. */
export interface Plugin {
  /** Unique among the plugins that are loaded. */
  readonly id: string;
  /** Names it in the log. */
  readonly name: string;
  /** Called first. */
  initialize(host: PluginContext): unknown;
  /** Called before the world loads. */
  enable(): unknown;
  /** Called before the world is torn down. */
  disable(): unknown;
}

const SHAPE = "a plugin is an object with id, name, initialize(host), enable() and disable()";

function faultsOf(value: unknown): string[] {
  if (typeof value === "function") return ["this is a class or function, not an instance"];
  if (typeof value !== "object" || value === null) return [`this is ${String(value)}`];
  const plugin = value as Plugin;
  return [
    ...(["id", "name"] as const)
      .filter((key) => typeof plugin[key] !== "string" || plugin[key].trim() === "")
      .map((key) => `"${key}" is not some text`),
    ...(["initialize", "enable", "disable"] as const)
      .filter((key) => typeof plugin[key] !== "function")
      .map((key) => `"${key}" is not a function`),
  ];
}

/** Gives back a value that has the shape of a plugin. Otherwise a `DatError` says what it lacks. */
export function checkPlugin(value: unknown): Plugin {
  const faults = faultsOf(value);
  if (faults.length === 0) return value as Plugin;
  throw new DatError("invalid", `${SHAPE}, but ${faults.join(", and ")}`);
}
