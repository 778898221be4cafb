import { type Piece, Shape } from "../kernels/classify.ts";
import type { Heap } from "../kernels/heap.ts";
import { isTextured } from "../mesh/material.ts";
import type { Model, ModelPart } from "../mesh/model.ts";
import { DegradeMode } from "../records/gfx_obj.ts";
import type { Sphere } from "../space/frame.ts";
import type { Entity } from "../world/entity.ts";
import type { GroupTable, ResidentBatch } from "./groups.ts";

export interface ResidentMesh {
  bounds: Sphere;
  batches: ResidentBatch[];
}

/** What has been loaded. An id that is absent is still loading, and `null` will never come. */
export interface ResidentAssets {
  readonly models: ReadonlyMap<number, Model | null>;
  readonly meshes: ReadonlyMap<number, ResidentMesh | null>;
  /** Goes up whenever something arrives. */
  readonly version: number;
}

/** An entity's model, down to the batches of every level of every part. */
export interface Resolution {
  parts: ModelPart[];
  pieces: (Omit<Piece, "groups"> & { batches: ResidentBatch[] })[];
  /** The model or meshes that could not be read. */
  missing: number;
}

/** A billboard turns about its part's origin, so its sphere must cover every way it can face. */
function sweptBounds({ origin: { x, y, z }, radius }: Sphere): Sphere {
  return { origin: { x: 0, y: 0, z: 0 }, radius: Math.hypot(x, y, z) + radius };
}

/** Gives `undefined` while anything is still loading, since a part of it would be cached for good. */
export function resolve(
  assets: ResidentAssets,
  { sourceId, kind }: Entity,
): Resolution | undefined {
  const model = assets.models.get(sourceId);
  if (model === undefined) return undefined;
  const resolution: Resolution = { parts: model?.parts ?? [], pieces: [], missing: model ? 0 : 1 };
  for (const [part, { levels, sortCenter }] of resolution.parts.entries()) {
    for (const { gfxObjId, near, far, mode } of levels) {
      const mesh = assets.meshes.get(gfxObjId);
      if (mesh === undefined) return undefined;
      if (mesh === null) resolution.missing++;
      const batches = mesh?.batches.filter(({ material }) =>
        kind !== "building" || isTextured(material)
      );
      if (!mesh || !batches?.length) continue;
      const turns = mode >= DegradeMode.FaceEye && mode <= DegradeMode.TurnAboutZ;
      const bounds = turns ? sweptBounds(mesh.bounds) : mesh.bounds;
      resolution.pieces.push({
        part,
        bounds,
        sortCenter,
        near,
        far,
        mode: turns ? mode : DegradeMode.Posed,
        batches,
      });
    }
  }
  return resolution;
}

/** A {@link Shape}, and what it was made from. */
export interface SharedShape {
  key: string;
  shape: Shape;
  parts: ModelPart[];
  pieces: Piece[];
  missing: number;
  users: number;
}

/** Resolves each model once for all the entities that show it. */
export class ShapeTable {
  readonly #shapes = new Map<string, SharedShape>();
  readonly #heap: Heap;
  readonly #assets: ResidentAssets;
  readonly #groups: GroupTable;

  constructor(heap: Heap, assets: ResidentAssets, groups: GroupTable) {
    this.#heap = heap;
    this.#assets = assets;
    this.#groups = groups;
  }

  /** Gives `undefined` while the entity's assets are still loading. */
  acquire(entity: Entity): SharedShape | undefined {
    const key = `${entity.kind} ${entity.sourceId}`;
    let shared = this.#shapes.get(key);
    if (!shared) {
      const resolution = resolve(this.#assets, entity);
      if (!resolution) return undefined;
      const { parts, missing } = resolution;
      const pieces = resolution.pieces.map(({ batches, ...piece }) => ({
        ...piece,
        groups: batches.map((batch) => this.#groups.acquire(batch)),
      }));
      shared = {
        key,
        shape: new Shape(this.#heap, parts, pieces),
        parts,
        pieces,
        missing,
        users: 0,
      };
      this.#shapes.set(key, shared);
    }
    shared.users++;
    return shared;
  }

  release(shared: SharedShape): void {
    if (--shared.users > 0) return;
    this.#shapes.delete(shared.key);
    shared.shape.free();
    for (const group of shared.pieces.flatMap(({ groups }) => groups)) this.#groups.release(group);
  }
}
