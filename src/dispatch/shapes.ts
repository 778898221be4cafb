import type { Heap } from "../kernels/heap.ts";
import { type Piece, Shape } from "../kernels/shape.ts";
import { isTextured } from "../mesh/material.ts";
import type { ModelPart } from "../mesh/model.ts";
import { DegradeMode } from "../records/gfx_obj.ts";
import { lengthOf, type Sphere } from "../space/frame.ts";
import { type AssetKey, meshKeyOf, meshRequestOf, type ShownModel } from "../assets/requests.ts";
import type { Entity } from "../world/entity.ts";
import type { GroupTable, ResidentBatch } from "./groups.ts";

export interface ResidentMesh {
  bounds: Sphere;
  batches: ResidentBatch[];
}

/** What has been loaded. A key that is absent is still loading, and `null` will never come. */
export interface ResidentAssets {
  readonly models: ReadonlyMap<AssetKey, ShownModel | null>;
  readonly meshes: ReadonlyMap<AssetKey, ResidentMesh | null>;
  /** Goes up whenever something arrives. */
  readonly version: number;
  /** The renderer's number for the light that falls on an entity. */
  lightingOf(entity: Entity): number;
}

/** A model and the way that it is used, which together decide its batches. */
export interface ModelUse {
  modelKey: AssetKey;
  /** Whether its untextured slots are left out. */
  isShell?: boolean;
  /** Whether its parts can become translucent. */
  fades?: boolean;
}

/** A model, down to the batches of every level of every part. */
export interface Resolution {
  parts: ModelPart[];
  pieces: (Omit<Piece, "groups"> & { batches: ResidentBatch[] })[];
  /** The model or meshes that could not be read. */
  missing: number;
}

export function bodyOf({ modelKey, sourceId, kind, motion }: Entity): ModelUse {
  return {
    modelKey: modelKey ?? sourceId,
    isShell: kind === "building" || kind === "cell",
    fades: motion?.behaviour.changesParts,
  };
}

/** A billboard turns about its part's origin, so its sphere must cover every way it can face. */
function sweptBounds({ origin, radius }: Sphere): Sphere {
  return { origin: { x: 0, y: 0, z: 0 }, radius: lengthOf(origin) + radius };
}

/** Gives `undefined` while anything is still loading, since a part of it would be cached for good. */
export function resolve(assets: ResidentAssets, use: ModelUse): Resolution | undefined {
  const model = assets.models.get(use.modelKey);
  if (model === undefined) return undefined;
  const resolution: Resolution = { parts: model?.parts ?? [], pieces: [], missing: model ? 0 : 1 };
  for (const [index, part] of resolution.parts.entries()) {
    for (const level of part.levels) {
      const mesh = assets.meshes.get(meshKeyOf(meshRequestOf(part, level)));
      if (mesh === undefined) return undefined;
      if (mesh === null) resolution.missing++;
      const batches = mesh?.batches.filter(({ material }) => !use.isShell || isTextured(material));
      if (!mesh || !batches?.length) continue;
      const turns = level.mode >= DegradeMode.FaceEye && level.mode <= DegradeMode.TurnAboutZ;
      resolution.pieces.push({
        part: index,
        bounds: turns ? sweptBounds(mesh.bounds) : mesh.bounds,
        sortCenter: part.sortCenter,
        near: level.near,
        far: level.far,
        mode: turns ? level.mode : DegradeMode.Posed,
        batches,
      });
    }
  }
  return resolution;
}

/** While a part is translucent, its opaque and cut-out batches blend by alpha instead. */
function faded(batch: ResidentBatch): ResidentBatch {
  const { material } = batch;
  if (material.blend !== "opaque" && !material.cutout) return batch;
  return { ...batch, material: { ...material, blend: "alpha", cutout: false } };
}

/** A {@link Shape}, and what it was made from. */
export interface SharedShape {
  key: string;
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
  readonly #shapes = new Map<string, SharedShape>();
  readonly #heap: Heap;
  readonly #assets: ResidentAssets;
  readonly #groups: GroupTable;

  constructor(heap: Heap, assets: ResidentAssets, groups: GroupTable) {
    this.#heap = heap;
    this.#assets = assets;
    this.#groups = groups;
  }

  /** Gives `undefined` while the model's assets are still loading. */
  acquire(use: ModelUse): SharedShape | undefined {
    const key = `${use.modelKey}${use.isShell ? " shell" : ""}${use.fades ? " fading" : ""}`;
    const shared = this.#shapes.get(key) ?? this.#create(key, use);
    if (shared) shared.users++;
    return shared;
  }

  release(shared: SharedShape): void {
    if (--shared.users > 0) return;
    this.#shapes.delete(shared.key);
    shared.shape.free();
    for (const { groups, fadedGroups = [] } of shared.pieces) {
      for (const group of [...groups, ...fadedGroups]) this.#groups.release(group);
    }
  }

  #create(key: string, use: ModelUse): SharedShape | undefined {
    const resolution = resolve(this.#assets, use);
    if (!resolution) return undefined;
    const { parts, missing } = resolution;
    const groupsOf = (batches: ResidentBatch[]): number[] =>
      batches.map((batch) => this.#groups.acquire(batch));
    const pieces = resolution.pieces.map(({ batches, ...piece }) => ({
      ...piece,
      groups: groupsOf(batches),
      fadedGroups: use.fades ? groupsOf(batches.map(faded)) : undefined,
    }));
    let [partRadius, farthest] = [0, 0];
    for (const { part, bounds, sortCenter, far } of pieces) {
      const stretch = Math.max(...Object.values(parts[part].scale).map(Math.abs));
      partRadius = Math.max(partRadius, stretch * sweptBounds(bounds).radius);
      farthest = Math.max(farthest, stretch * (far + lengthOf(sortCenter)));
    }
    const shape = new Shape(this.#heap, parts, pieces);
    const shared = { key, shape, pieces, partRadius, farthest, missing, users: 0 };
    this.#shapes.set(key, shared);
    return shared;
  }
}
