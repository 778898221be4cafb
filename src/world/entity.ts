import type { Behaviour } from "../animation/behaviour.ts";
import type { PrefabRequest } from "../assets/requests.ts";
import type { PointLight } from "../landblock/interior.ts";
import type { EntityPlacement } from "../landblock/placement.ts";
import { BLOCK_SIZE, blockX, blockY, cellId } from "../space/landblocks.ts";
import { outdoorPosition, type Place, type Position } from "../space/places.ts";
import type { Animator } from "./animator/animator.ts";
import type { LoadedModel } from "./drawable.ts";
import type { EntitySnapshot } from "./entities.ts";

/** A prefab whose meshes and textures have reached the render sink. */
export interface LoadedPrefab {
  model: LoadedModel | null;
  distantModel?: LoadedModel | undefined;
  behaviour: Behaviour | null;
  particles: (LoadedModel | null)[];
  lights: PointLight[];
  /** What one entity of it counts for against the limits on drawing. */
  pieces: number;
}

/** Keeps one prefab loaded, and hands it over when it has come, and again if it is reloaded. */
export interface PrefabHolder {
  /** Asks for another prefab. The one before stays loaded until that has come. */
  hold(request: PrefabRequest): void;
  release(): void;
}

export type NewPrefabHolder = (use: (prefab: LoadedPrefab) => void) => PrefabHolder;

/** Something that lives in a world, whether or not it shows. */
export interface Entity {
  /** Unique in its world, whatever the landblock. */
  readonly id: number;
  placement: EntityPlacement;
  request: PrefabRequest;
  /** Where a program put it. The height or cell that this leaves open is found from the landblock. */
  place?: Place | undefined;
  /** The time at which its behaviour began. */
  startedAt: number;
  /** These are there only while its landblock is near. */
  holder?: PrefabHolder | undefined;
  prefab?: LoadedPrefab | undefined;
  animator?: Animator | undefined;
}

function frozenPosition({ cellId, frame }: Position): Position {
  const origin = Object.freeze({ ...frame.origin });
  const orientation = Object.freeze({ ...frame.orientation });
  return Object.freeze({ cellId, frame: Object.freeze({ origin, orientation }) });
}

export function snapshotOf({ id, placement }: Entity): EntitySnapshot {
  const { kind, sourceId, landblock, cell, scale, placedBy, weenie } = placement;
  const location = frozenPosition(
    cell === undefined
      ? outdoorPosition(landblock, placement.frame)
      : { cellId: cellId(landblock, cell), frame: placement.frame },
  );
  const { origin } = placement.frame, rotation = location.frame.orientation;
  const position = Object.freeze({
    x: BLOCK_SIZE * blockX(landblock) + origin.x,
    y: BLOCK_SIZE * blockY(landblock) + origin.y,
    z: origin.z,
  });
  return Object.freeze({
    ...{ id, sourceId, kind, position, rotation, scale, location },
    ...weenie,
    ...weenie?.destination && { destination: frozenPosition(weenie.destination) },
    ...placedBy && { placedBy: Object.freeze(placedBy) },
  });
}
