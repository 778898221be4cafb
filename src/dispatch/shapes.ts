import type { Heap } from "../kernels/heap.ts";
import { type Piece, Shape } from "../kernels/shape.ts";
import { blended } from "../mesh/material.ts";
import { DegradeMode } from "../records/gfx_obj.ts";
import { lengthOf, type Sphere } from "../space/frame.ts";
import type { Drawable, LoadedModel } from "../world/drawable.ts";
import type { GroupTable, ResidentBatch } from "./groups.ts";

export interface ResidentMesh {
  bounds: Sphere;
  batches: ResidentBatch[];
}

/** What has been loaded. */
export interface ResidentAssets {
  /** An id that is absent is still loading, and `null` will never come. */
  readonly meshes: ReadonlyMap<number, ResidentMesh | null>;
  /** Goes up whenever something arrives. */
  readonly version: number;
  /** The renderer's number for the light that falls on an entity. */
  lightingOf(entity: Drawable): number;
}

/** A model, down to the batches of every level of every part. */
export interface Resolution {
  parts: LoadedModel["parts"];
  pieces: (Omit<Piece, "groups"> & { batches: ResidentBatch[] })[];
  /** The model or meshes that could not be read. */
  missing: number;
}

/** A billboard turns about its part's origin, so its sphere must cover every way it can face. */
function sweptBounds({ origin, radius }: Sphere): Sphere {
  return { origin: { x: 0, y: 0, z: 0 }, radius: lengthOf(origin) + radius };
}

/** Gives `undefined` while anything is still loading, since a part of it would be cached for good. */
export function resolve(assets: ResidentAssets, model: LoadedModel | null): Resolution | undefined {
  const resolution: Resolution = { parts: model?.parts ?? [], pieces: [], missing: model ? 0 : 1 };
  for (const [index, part] of resolution.parts.entries()) {
    for (const level of part.levels) {
      const mesh = assets.meshes.get(level.meshId);
      if (mesh === undefined) return undefined;
      if (mesh === null) resolution.missing++;
      if (!mesh?.batches.length) continue;
      const turns = level.mode >= DegradeMode.FaceEye && level.mode <= DegradeMode.TurnAboutZ;
      resolution.pieces.push({
        part: index,
        bounds: turns ? sweptBounds(mesh.bounds) : mesh.bounds,
        sortCenter: part.sortCenter,
        near: level.near,
        far: level.far,
        mode: turns ? level.mode : DegradeMode.Posed,
        batches: mesh.batches,
      });
    }
  }
  return resolution;
}

/** A {@link Shape}, and what it was made from. */
export interface SharedShape {
  model: LoadedModel | null;
  /** Whether its parts can become translucent. */
  fades: boolean;
  shape: Shape;
  pieces: Piece[];
  /** At a scale of 1: how far anything lies from its part's origin, and from where it shows. */
  partRadius: number;
  farthest: number;
  missing: number;
  users: number;
}

/** Resolves each model once for all the entities that show it. */
export class ShapeTable {
  /** Those that cannot fade, and those that can. */
  readonly #shapes = [0, 1].map(() => new Map<LoadedModel | null, SharedShape>());
  readonly #heap: Heap;
  readonly #assets: ResidentAssets;
  readonly #groups: GroupTable;

  constructor(heap: Heap, assets: ResidentAssets, groups: GroupTable) {
    this.#heap = heap;
    this.#assets = assets;
    this.#groups = groups;
  }

  /** Gives `undefined` while the model's assets are still loading. */
  acquire(model: LoadedModel | null, fades: boolean): SharedShape | undefined {
    const shared = this.#shapes[Number(fades)].get(model) ?? this.#create(model, fades);
    if (shared) shared.users++;
    return shared;
  }

  release(shared: SharedShape): void {
    if (--shared.users > 0) return;
    this.#shapes[Number(shared.fades)].delete(shared.model);
    shared.shape.free();
    for (const { groups, fadedGroups = [] } of shared.pieces) {
      for (const group of [...groups, ...fadedGroups]) this.#groups.release(group);
    }
  }

  #create(model: LoadedModel | null, fades: boolean): SharedShape | undefined {
    const resolution = resolve(this.#assets, model);
    if (!resolution) return undefined;
    const { parts, missing } = resolution;
    const groupsOf = (batches: ResidentBatch[]): number[] =>
      batches.map((batch) => this.#groups.acquire(batch));
    const pieces = resolution.pieces.map(({ batches, ...piece }) => ({
      ...piece,
      groups: groupsOf(batches),
      fadedGroups: fades
        ? groupsOf(batches.map((batch) => ({ ...batch, material: blended(batch.material) })))
        : undefined,
    }));
    let [partRadius, farthest] = [0, 0];
    for (const { part, bounds, sortCenter, far } of pieces) {
      const stretch = Math.max(...Object.values(parts[part].scale).map(Math.abs));
      partRadius = Math.max(partRadius, stretch * sweptBounds(bounds).radius);
      farthest = Math.max(farthest, stretch * (far + lengthOf(sortCenter)));
    }
    const shape = new Shape(this.#heap, parts, pieces);
    const shared = { model, fades, shape, pieces, partRadius, farthest, missing, users: 0 };
    this.#shapes[Number(fades)].set(model, shared);
    return shared;
  }
}
