/**
 * What programs and plugins see of a world's entities, and how they add their own.
 *
 * @module
 */
import type { AnimationChoice } from "../animation/choice.ts";
import type { HeldItem } from "../content/look/look.ts";
import type { EntityKind, WeenieFacts } from "../landblock/placement.ts";
import type { Appearance } from "../mesh/appearance.ts";
import type { Quat, Vec3 } from "../space/frame.ts";
import type { PlacedBy } from "../space/placed_by.ts";
import type { Place, Position } from "../space/places.ts";

/** What to spawn, and where. A weenie's or a character's `Look` can be spread into it. */
export interface SpawnOptions {
  /** A Setup or a GfxObj. */
  sourceId: number;
  /** A /loc, or any place that `parsePlace` reads or gives. With no height it is on the ground. */
  at: Place | string;
  /** Scales the whole model. The default is 1. */
  scale?: number;
  /** Other parts, textures and colours. */
  appearance?: Appearance;
  /** By default it plays what its Setup names. `null` holds it still. */
  animation?: AnimationChoice | null;
  /** Fades all of it: 0 is opaque and 1 invisible. */
  translucency?: number;
  /** Whether its Setup's lights shine, which they do only indoors. The default is true. */
  lightsOn?: boolean;
  /** What is in its hands, from a `Look`. */
  held?: HeldItem[];
}

/** An entity at one moment. It never changes. Only a weenie has a `wcid`, a `name` and so on. */
export interface EntitySnapshot extends Partial<WeenieFacts> {
  /** Unique in its world. */
  readonly id: number;
  /** Its GfxObj or Setup, or for a cell, the EnvCell. */
  readonly sourceId: number;
  /** What put it there. */
  readonly kind: EntityKind;
  /** In world metres, from the south-west corner of the map. */
  readonly position: Readonly<Vec3>;
  /** How it is turned. */
  readonly rotation: Readonly<Quat>;
  /** Scales the whole model. */
  readonly scale: number;
  /** Its cell and its frame within the landblock. `formatLoc` makes a /loc of it. */
  readonly location: Readonly<Position>;
  /** The record and entry that placed it. A spawn or a weenie has none, and nor has a cell. */
  readonly placedBy?: Readonly<PlacedBy>;
}

/**
 * Puts things in the world. What is spawned lives until it is despawned, and is drawn while its
 * landblock is near. Each method throws a `DatError` for a bad argument, and each but `despawn`
 * for an id that is not that of a living entity.
 */
export interface Entities {
  /** Returns the new entity's id at once. A model that turns out to be missing is a warning. */
  spawn(options: SpawnOptions): number;
  /** Moves an entity, which goes on with its animation. */
  move(id: number, at: Place | string): void;
  /** Starts another animation. `null` holds it still, and `undefined` plays its Setup's own. */
  animate(id: number, animation: AnimationChoice | null | undefined): void;
  /** Changes its appearance. Listeners see it despawn, and spawn again under the same id. */
  dress(id: number, appearance: Appearance | undefined): void;
  /** Removes an entity. An unknown id is harmless. */
  despawn(id: number): void;
}

/** Hears of every entity, from the dats or spawned, after the world has changed. */
export interface EntityListener {
  spawned(entity: EntitySnapshot): void;
  moved(entity: EntitySnapshot): void;
  despawned(id: number): void;
}
