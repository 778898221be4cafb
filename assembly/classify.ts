// Turns entities into instances (a matrix for each part) and rows (what a frame selects among).
// The layouts are described in src/kernels/classify.ts.

import {
  INSTANCE_FLOATS,
  LANDBLOCK_AT,
  LIGHTING_AT,
  LOOK_AT,
  MODE_SHIFT,
  ORIGIN_AT,
  PAIR_STEPS,
  SCROLL_AT,
  X_AXIS_AT,
  Y_AXIS_AT,
  Z_AXIS_AT,
} from "../src/kernels/instance.generated";
import {
  JOB_WORDS,
  LOOK_FLOATS,
  PART_WORDS,
  PIECE_WORDS,
  POSE_FLOATS,
  ROW_WORDS,
} from "../src/kernels/layout";

export const ROW_BYTES: usize = 4 * ROW_WORDS;
export const FIRST_ROW_OF_ENTITY: u32 = 1 << 31;

const JOB_BYTES: usize = 4 * JOB_WORDS;
const INSTANCE_BYTES: usize = 4 * INSTANCE_FLOATS;
const STATE_BYTES: usize = 4 * (POSE_FLOATS + LOOK_FLOATS);
const PART_BYTES: usize = 4 * PART_WORDS;
const PIECE_BYTES: usize = 4 * PIECE_WORDS;
const BLOCK_SIZE: f32 = 192;
const AT_REST: u32 = 0xFFFFFFFF;
const STEPS = <f32> PAIR_STEPS;

// The columns of the rotation that `loadRotation` last read.
let axisX = f32x4.splat(0), axisY = f32x4.splat(0), axisZ = f32x4.splat(0);

function loadRotation(at: usize): void {
  const w = load<f32>(at), x = load<f32>(at, 4), y = load<f32>(at, 8), z = load<f32>(at, 12);
  axisX = f32x4(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0);
  axisY = f32x4(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0);
  axisZ = f32x4(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0);
}

function combine(x: v128, y: v128, z: v128, weights: v128): v128 {
  return f32x4.add(
    f32x4.add(
      f32x4.mul(x, v128.shuffle<f32>(weights, weights, 0, 0, 0, 0)),
      f32x4.mul(y, v128.shuffle<f32>(weights, weights, 1, 1, 1, 1)),
    ),
    f32x4.mul(z, v128.shuffle<f32>(weights, weights, 2, 2, 2, 2)),
  );
}

function length(vector: v128): f32 {
  const squares = f32x4.mul(vector, vector);
  return sqrt<f32>(
    f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) +
      f32x4.extract_lane(squares, 2),
  );
}

/** Two numbers from 0 to 1, in 12 bits each, as a whole number that a float holds exactly. */
function packPair(at: usize): f32 {
  const high = nearest<f32>(load<f32>(at) * (STEPS - 1));
  const low = nearest<f32>(load<f32>(at, 4) * (STEPS - 1));
  return (high > 0 ? min<f32>(high, STEPS - 1) * STEPS : 0) +
    (low > 0 ? min<f32>(low, STEPS - 1) : 0);
}

function writeInstances(job: usize, states: usize, instances: usize): void {
  const shape = load<usize>(job, 32), firstState = load<u32>(job, 36);
  loadRotation(job + 16);
  const scale = v128.load32_splat(job, 12);
  const x = f32x4.mul(axisX, scale), y = f32x4.mul(axisY, scale), z = f32x4.mul(axisZ, scale);
  for (let index: u32 = 0, count = load<u32>(shape); index < count; index++) {
    const part = shape + 8 + index * PART_BYTES;
    const pose = firstState == AT_REST ? part : states + (firstState + index) * STATE_BYTES;
    const out = instances + index * INSTANCE_BYTES;
    loadRotation(pose + 12);
    v128.store(out, f32x4.mul(combine(x, y, z, axisX), v128.load32_splat(part, 28)), X_AXIS_AT);
    v128.store(out, f32x4.mul(combine(x, y, z, axisY), v128.load32_splat(part, 32)), Y_AXIS_AT);
    v128.store(out, f32x4.mul(combine(x, y, z, axisZ), v128.load32_splat(part, 36)), Z_AXIS_AT);
    v128.store(out, f32x4.add(combine(x, y, z, v128.load(pose)), v128.load(job)), ORIGIN_AT);
    store<f32>(out, load<f32>(job, 48), LIGHTING_AT);
    store<f32>(out, firstState == AT_REST ? 0 : packPair(pose + 28), LOOK_AT);
    store<f32>(out, firstState == AT_REST ? 0 : packPair(pose + 36), SCROLL_AT);
    store<f32>(out, <f32> load<u32>(job, 40), LANDBLOCK_AT);
  }
}

function writeRows(job: usize, instances: usize, rows: usize): void {
  const shape = load<usize>(job, 32), landblock = load<u32>(job, 40);
  const corner = f32x4(
    <f32> (landblock >> 8) * BLOCK_SIZE,
    <f32> (landblock & 255) * BLOCK_SIZE,
    0,
    0,
  );
  const pieces = shape + 8 + load<u32>(shape) * PART_BYTES;
  for (let index: u32 = 0, count = load<u32>(shape, 4); index < count; index++) {
    const piece = pieces + index * PIECE_BYTES, row = rows + index * ROW_BYTES;
    const part = load<u32>(piece, 36), matrix = instances + part * INSTANCE_BYTES;
    const x = v128.load(matrix, X_AXIS_AT), y = v128.load(matrix, Y_AXIS_AT);
    const z = v128.load(matrix, Z_AXIS_AT);
    const origin = f32x4.add(v128.load(matrix, ORIGIN_AT), corner);
    const height = length(z);

    v128.store(row, f32x4.add(combine(x, y, z, v128.load(piece)), origin));
    store<f32>(row, load<f32>(piece, 12) * max(max(length(x), length(y)), height), 12);
    v128.store(row, f32x4.add(combine(x, y, z, v128.load(piece, 16)), origin), 16);
    const near = load<f32>(piece, 28) * height, far = load<f32>(piece, 32);
    store<f32>(row, near * near, 28);
    store<f32>(row, isFinite(far) ? far * height * (far * height) : far, 32);
    store<u32>(row, load<u32>(job, 44) + part | load<u32>(piece, 40) << MODE_SHIFT, 36);
    const isFaded = load<f32>(matrix, LOOK_AT) >= STEPS;
    store<u32>(row, shape + (isFaded ? load<u32>(piece, 52) : load<u32>(piece, 44)), 40);
    store<u32>(row, load<u32>(piece, 48) | (index == 0 ? FIRST_ROW_OF_ENTITY : 0), 44);
  }
}

/** Writes the instances and rows of each job, one job after another. */
export function classify(
  jobs: usize,
  count: u32,
  states: usize,
  instances: usize,
  rows: usize,
): void {
  for (let job = jobs; job < jobs + count * JOB_BYTES; job += JOB_BYTES) {
    const shape = load<usize>(job, 32);
    writeInstances(job, states, instances);
    writeRows(job, instances, rows);
    instances += load<u32>(shape) * INSTANCE_BYTES;
    rows += load<u32>(shape, 4) * ROW_BYTES;
  }
}
