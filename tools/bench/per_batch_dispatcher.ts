// The baseline: acdream's design. It culls landblocks and then entities, and for each cached batch
// of each frame looks up its group and multiplies its rest pose by the entity's matrix.
import type { Frustum } from "../../src/dispatch/frustum.ts";
import type { ResidentAssets, ResidentMesh } from "../../src/dispatch/shapes.ts";
import type { Frame } from "../../src/space/frame.ts";
import { BLOCK_SIZE, blockX, blockY } from "../../src/space/landblocks.ts";
import type { Drawable, LoadedModel } from "../../src/world/drawable.ts";

/**
 * For each batch, its key and its rest pose's four columns of three numbers. One packed array
 * misses the processor's cache far less than an object for each batch would.
 */
type CacheEntry = Float32Array;

const POSE_FLOATS = 12, BATCH_FLOATS = 1 + POSE_FLOATS;

interface Group {
  matrices: Float32Array;
  used: number;
  distance: number;
}

interface Member {
  entity: Drawable;
  /** In the same form as a rest pose. */
  world: Float32Array;
  radius: number;
}

const partPose = new Float32Array(POSE_FLOATS);

function setRotation(
  w: number,
  x: number,
  y: number,
  z: number,
  out: Float32Array,
): void {
  out[0] = 1 - 2 * (y * y + z * z), out[1] = 2 * (x * y + w * z), out[2] = 2 * (x * z - w * y);
  out[3] = 2 * (x * y - w * z), out[4] = 1 - 2 * (x * x + z * z), out[5] = 2 * (y * z + w * x);
  out[6] = 2 * (x * z + w * y), out[7] = 2 * (y * z - w * x), out[8] = 1 - 2 * (x * x + y * y);
}

function setFrame(
  { origin, orientation: { w, x, y, z } }: Frame,
  out: Float32Array,
): void {
  setRotation(w, x, y, z, out);
  out[9] = origin.x, out[10] = origin.y, out[11] = origin.z;
}

function setWorld({ entity: { frame, landblock }, world }: Member): void {
  setFrame(frame, world);
  world[9] += BLOCK_SIZE * blockX(landblock), world[10] += BLOCK_SIZE * blockY(landblock);
}

function setPose(poses: Float32Array, at: number, out: Float32Array): void {
  setRotation(poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6], out);
  out[9] = poses[at], out[10] = poses[at + 1], out[11] = poses[at + 2];
}

/** Both are affine, so the sums leave their last rows out. The product is a full 4 × 4 matrix. */
function multiply(
  a: Float32Array,
  b: Float32Array,
  from: number,
  out: Float32Array,
  to: number,
): void {
  const a0 = a[0], a1 = a[1], a2 = a[2], a3 = a[3], a4 = a[4], a5 = a[5];
  const a6 = a[6], a7 = a[7], a8 = a[8];
  for (let column = 0; column < 4; column++, from += 3, to += 4) {
    const x = b[from], y = b[from + 1], z = b[from + 2];
    out[to] = a0 * x + a3 * y + a6 * z;
    out[to + 1] = a1 * x + a4 * y + a7 * z;
    out[to + 2] = a2 * x + a5 * y + a8 * z;
  }
  out[to - 4] += a[9], out[to - 3] += a[10], out[to - 2] += a[11], out[to - 1] = 1;
}

function isInView({ planes }: Frustum, { world, radius }: Member): boolean {
  for (let at = 0; at < 16; at += 4) {
    const margin = planes[at] * world[9] + planes[at + 1] * world[10] + planes[at + 2] * world[11];
    if (margin + planes[at + 3] < -radius) return false;
  }
  return true;
}

export class PerBatchDispatcher {
  /** Every drawn batch's matrix, in the order of the draws. */
  upload = new Float32Array(0);
  instances = 0;
  readonly #assets: ResidentAssets;
  readonly #cache: Map<number, CacheEntry> | undefined;
  readonly #blocks: { box: Float64Array; members: Member[] }[] = [];
  readonly #animated: Member[] = [];
  /** A batch's first index stands for its whole key, which makes the look-up as cheap as can be. */
  readonly #groups = new Map<number, Group>();
  readonly #opaque: Group[] = [];
  readonly #blended: Group[] = [];

  constructor(assets: ResidentAssets, entities: Drawable[], { cached }: { cached: boolean }) {
    this.#assets = assets;
    for (
      const { firstIndex, material } of [...assets.meshes.values()].flatMap((mesh) =>
        mesh?.batches ?? []
      )
    ) {
      const group = { matrices: new Float32Array(16), used: 0, distance: 0 };
      this.#groups.set(firstIndex, group);
      (material.blend === "opaque" ? this.#opaque : this.#blended).push(group);
    }
    for (const neighbours of Map.groupBy(entities, ({ landblock }) => landblock).values()) {
      const members = neighbours.map((entity) => this.#memberOf(entity));
      const edges = (axis: number): number[] =>
        members.flatMap((
          { world, radius },
        ) => [world[9 + axis] - radius, world[9 + axis] + radius]);
      const box = [Math.min, Math.max].flatMap((pick) =>
        [0, 1, 2].map((axis) => pick(...edges(axis)))
      );
      this.#blocks.push({
        box: new Float64Array(box),
        members: members.filter(({ entity }) => !entity.motion),
      });
      this.#animated.push(...members.filter(({ entity }) => entity.motion));
    }
    if (cached) this.#cache = new Map(entities.map((entity) => [entity.id, this.#entryOf(entity)]));
  }

  dispatch(frustum: Frustum): void {
    this.instances = 0;
    for (const { box, members } of this.#blocks) {
      if (!frustum.touches(box)) continue;
      for (const member of members) {
        if (!isInView(frustum, member)) continue;
        const entry = this.#cache?.get(member.entity.id);
        if (entry) this.#replay(entry, member);
        else this.#classify(member);
      }
    }
    for (const member of this.#animated) {
      setWorld(member);
      if (isInView(frustum, member)) this.#classify(member);
    }
    this.#gather(frustum);
  }

  #partsOf({ model }: Drawable): LoadedModel["parts"] {
    return model!.parts;
  }

  #meshOf({ levels }: LoadedModel["parts"][0]): ResidentMesh {
    return this.#assets.meshes.get(levels[0].meshId)!;
  }

  #memberOf(entity: Drawable): Member {
    const reaches = this.#partsOf(entity).map((part) =>
      Math.hypot(...Object.values(part.frame.origin)) + this.#meshOf(part).bounds.radius
    );
    const member = { entity, world: new Float32Array(POSE_FLOATS), radius: Math.max(...reaches) };
    setWorld(member);
    return member;
  }

  #entryOf(entity: Drawable): CacheEntry {
    return new Float32Array(
      this.#partsOf(entity).flatMap((part) => {
        setFrame(part.frame, partPose);
        return this.#meshOf(part).batches.flatMap(({ firstIndex }) => [firstIndex, ...partPose]);
      }),
    );
  }

  #replay(entry: CacheEntry, { world }: Member): void {
    for (let at = 0; at < entry.length; at += BATCH_FLOATS) {
      this.#append(entry[at] | 0, world, entry, at + 1);
    }
  }

  #classify({ entity, world }: Member): void {
    const parts = this.#partsOf(entity);
    for (let index = 0; index < parts.length; index++) {
      if (entity.motion) setPose(entity.motion.poses, 7 * index, partPose);
      else setFrame(parts[index].frame, partPose);
      for (const { firstIndex } of this.#meshOf(parts[index]).batches) {
        this.#append(firstIndex, world, partPose, 0);
      }
    }
  }

  #append(key: number, world: Float32Array, poses: Float32Array, at: number): void {
    const group = this.#groups.get(key)!;
    if (group.used === group.matrices.length) {
      const larger = new Float32Array(2 * group.used);
      larger.set(group.matrices);
      group.matrices = larger;
    }
    multiply(world, poses, at, group.matrices, group.used);
    group.used += 16;
    this.instances++;
  }

  /** It orders whole blended groups, which is less work than ordering their instances. */
  #gather({ eye }: Frustum): void {
    if (this.upload.length < 16 * this.instances) {
      this.upload = new Float32Array(32 * this.instances);
    }
    for (const group of this.#blended) {
      group.distance = (group.matrices[12] - eye[0]) ** 2 + (group.matrices[13] - eye[1]) ** 2;
    }
    let at = 0;
    for (const groups of [this.#opaque, this.#blended.sort((a, b) => b.distance - a.distance)]) {
      for (const group of groups) {
        this.upload.set(group.matrices.subarray(0, group.used), at);
        at += group.used;
        group.used = 0;
      }
    }
  }
}
