/**
 * Classification turns an entity into what a frame needs, in 32-bit words:
 *
 * - an **instance** for each part, as wgsl/instance.wgsl lays it out;
 * - a **row** for each level of each part: its sphere and sort centre in world metres, the squares
 *   of its near and far distance, its instance (with the level's mode in bits 28 to 30), and the
 *   address and number of its batches' groups.
 *
 * @module
 */
import type { Frame } from "../space/frame.ts";
import { type Heap, HeapBuffer } from "./heap.ts";
import { INSTANCE_FLOATS } from "./instance.generated.ts";
import {
  JOB_WORDS,
  LOOK_FLOATS,
  PART_WORDS,
  PARTICLE_FLOATS,
  POSE_FLOATS,
  ROW_WORDS,
  SHAPE_HEADER_WORDS,
} from "./layout.ts";
import { poseOf } from "./pose.ts";
import type { Shape } from "./shape.ts";

const STATE_FLOATS = POSE_FLOATS + LOOK_FLOATS;
const AT_REST = 0xFFFFFFFF;
const NOTHING = new Float32Array(0);

const scratchPose = new Float32Array(POSE_FLOATS);

/** The fields of an entity that classification reads. */
export interface Placed {
  readonly landblock: number;
  readonly frame: Frame;
  /** The frame's {@link poseOf}, for what is classified in every frame: reading objects makes garbage. */
  readonly pose?: Float32Array;
  readonly scale: number;
}

/** What replaces an entity's rest. Parts past the end of an array keep their pose or look. */
export interface Posed {
  readonly scale: number;
  readonly poses: Float32Array;
  readonly looks: Float32Array;
}

interface Kernels {
  classify(jobs: number, count: number, states: number, instances: number, rows: number): void;
}

/** Classifies any number of entities in one call. The results lie in the heap until the next. */
export class Classifier {
  readonly instances: HeapBuffer;
  readonly rows: HeapBuffer;
  instanceCount = 0;
  rowCount = 0;
  /** The most picks of each sort that the rows can give. */
  unsortedCount = 0;
  sortedCount = 0;
  readonly #heap: Heap;
  readonly #jobs: HeapBuffer;
  readonly #states: HeapBuffer;
  #jobCount = 0;
  #stateCount = 0;

  constructor(heap: Heap) {
    this.#heap = heap;
    this.instances = new HeapBuffer(heap);
    this.rows = new HeapBuffer(heap);
    this.#jobs = new HeapBuffer(heap);
    this.#states = new HeapBuffer(heap);
  }

  begin(): void {
    this.#jobCount =
      this.#stateCount =
      this.instanceCount =
      this.rowCount =
        0;
    this.unsortedCount = this.sortedCount = 0;
  }

  /**
   * Its rows will name its instances by numbers that count up from `firstInstance`. `lighting` is
   * only passed on to them.
   */
  add(entity: Placed, shape: Shape, firstInstance: number, lighting: number, posed?: Posed): void {
    const firstState = posed ? this.#addStates(shape, posed.poses, posed.looks) : -1;
    const at = this.#addJob(shape, firstState, entity.landblock, firstInstance, lighting);
    const { f32 } = this.#heap;
    this.#setPose(at, entity.pose ?? poseOf(entity.frame, scratchPose), 0);
    if (posed) f32[at + 3] = posed.scale;
    else f32[at + 3] = entity.scale;
  }

  /** Adds the particle at `index` of an array of them. */
  addParticle(
    landblock: number,
    shape: Shape,
    firstInstance: number,
    lighting: number,
    particles: Float32Array,
    index: number,
  ): void {
    const firstState = this.#addStates(shape, NOTHING, NOTHING);
    const at = this.#addJob(shape, firstState, landblock, firstInstance, lighting);
    const { f32 } = this.#heap;
    const from = PARTICLE_FLOATS * index;
    this.#setPose(at, particles, from);
    f32[at + 3] = particles[from + POSE_FLOATS];
    for (let state = firstState; state < this.#stateCount; state++) {
      const look = (this.#states.address >> 2) + STATE_FLOATS * state + POSE_FLOATS;
      f32[look] = particles[from + POSE_FLOATS + 1];
    }
  }

  run(): void {
    this.instances.reserve(4 * INSTANCE_FLOATS * this.instanceCount);
    this.rows.reserve(4 * ROW_WORDS * this.rowCount);
    this.#heap.core.kernels<Kernels>().classify(
      this.#jobs.address,
      this.#jobCount,
      this.#states.address,
      this.instances.address,
      this.rows.address,
    );
  }

  #setPose(job: number, poses: Float32Array, from: number): void {
    const { f32 } = this.#heap;
    for (let axis = 0; axis < 3; axis++) f32[job + axis] = poses[from + axis];
    for (let term = 0; term < 4; term++) f32[job + 4 + term] = poses[from + 3 + term];
  }

  /** Returns the word where the job's origin, scale and quaternion go. */
  #addJob(
    shape: Shape,
    firstState: number,
    landblock: number,
    firstInstance: number,
    lighting: number,
  ): number {
    this.#jobs.reserve(4 * JOB_WORDS * (this.#jobCount + 1), 4 * JOB_WORDS * this.#jobCount);
    const { u32, f32 } = this.#heap;
    const at = (this.#jobs.address >> 2) + JOB_WORDS * this.#jobCount++;
    u32[at + 8] = shape.address;
    u32[at + 9] = firstState < 0 ? AT_REST : firstState;
    u32[at + 10] = landblock;
    u32[at + 11] = firstInstance;
    f32[at + 12] = lighting;
    this.instanceCount += shape.partCount;
    this.rowCount += shape.rowCount;
    this.unsortedCount += shape.unsortedCount;
    this.sortedCount += shape.sortedCount;
    return at;
  }

  #addStates({ address, partCount }: Shape, poses: Float32Array, looks: Float32Array): number {
    const first = this.#stateCount;
    this.#stateCount += partCount;
    this.#states.reserve(4 * STATE_FLOATS * this.#stateCount, 4 * STATE_FLOATS * first);
    const { f32 } = this.#heap;
    let at = (this.#states.address >> 2) + STATE_FLOATS * first;
    for (let part = 0; part < partCount; part++) {
      const isPosed = POSE_FLOATS * (part + 1) <= poses.length;
      const source = isPosed ? poses : f32;
      const pose = isPosed
        ? POSE_FLOATS * part
        : (address >> 2) + SHAPE_HEADER_WORDS + PART_WORDS * part;
      for (let index = 0; index < POSE_FLOATS; index++) f32[at++] = source[pose + index];
      for (let index = LOOK_FLOATS * part; index < LOOK_FLOATS * (part + 1); index++) {
        f32[at++] = index < looks.length ? looks[index] : 0;
      }
    }
    return first;
  }
}
