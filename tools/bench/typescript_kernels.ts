// The dispatcher's kernels in quick TypeScript, on the same memory. With these in their place, the
// benchmark tells what the design gains from what WASM does. (The twins in tests/ are written to be
// plain, not quick.)
import { Core } from "../../src/kernels/core.ts";
import { INSTANCE_FLOATS, MODE_SHIFT } from "../../src/kernels/instance.generated.ts";
import { JOB_WORDS, PART_WORDS, PIECE_WORDS, ROW_WORDS } from "../../src/kernels/layout.ts";
import { BLOCK_SIZE } from "../../src/space/landblocks.ts";

const STATE_FLOATS = 11;
const [outer, inner] = [new Float32Array(9), new Float32Array(9)];

function setRotation(f32: Float32Array, at: number, scale: number, out: Float32Array): void {
  const w = f32[at], x = f32[at + 1], y = f32[at + 2], z = f32[at + 3], two = 2 * scale;
  out[0] = scale - two * (y * y + z * z), out[1] = two * (x * y + w * z);
  out[2] = two * (x * z - w * y), out[3] = two * (x * y - w * z);
  out[4] = scale - two * (x * x + z * z), out[5] = two * (y * z + w * x);
  out[6] = two * (x * z + w * y), out[7] = two * (y * z - w * x);
  out[8] = scale - two * (x * x + y * y);
}

/** It leaves out looks and the reach of sorted picks, which favours it a little. */
class TypeScriptKernels {
  readonly #core: Core;
  #f32 = new Float32Array(0);
  #i32 = new Int32Array(0);
  #view = 0;
  #counts = 0;
  #groups = 0;
  #picks = 0;
  #picksEnd = 0;
  #sorted = 0;
  #sortedEnd = 0;
  #firstSorted = 0;
  #keys = new Float64Array(1 << 16);

  constructor(core: Core) {
    this.#core = core;
  }

  classify(jobs: number, count: number, states: number, instances: number, rows: number): void {
    this.#look();
    const f32 = this.#f32, i32 = this.#i32;
    let out = instances >> 2, row = rows >> 2;
    for (let job = jobs >> 2; job < (jobs >> 2) + count * JOB_WORDS; job += JOB_WORDS) {
      const shape = i32[job + 8] >> 2, firstState = i32[job + 9], first = out;
      setRotation(f32, job + 4, f32[job + 3], outer);
      for (let index = 0; index < i32[shape]; index++, out += INSTANCE_FLOATS) {
        const part = shape + 2 + index * PART_WORDS;
        const pose = firstState < 0 ? part : (states >> 2) + (firstState + index) * STATE_FLOATS;
        setRotation(f32, pose + 3, 1, inner);
        for (let axis = 0; axis < 3; axis++) {
          const x = outer[axis], y = outer[3 + axis], z = outer[6 + axis];
          f32[out + axis] = (x * inner[0] + y * inner[1] + z * inner[2]) * f32[part + 7];
          f32[out + 4 + axis] = (x * inner[3] + y * inner[4] + z * inner[5]) * f32[part + 8];
          f32[out + 8 + axis] = (x * inner[6] + y * inner[7] + z * inner[8]) * f32[part + 9];
          f32[out + 12 + axis] = x * f32[pose] + y * f32[pose + 1] + z * f32[pose + 2] +
            f32[job + axis];
        }
        f32[out + 3] = f32[job + 12],
          f32[out + 7] = f32[out + 11] = 0,
          f32[out + 15] = i32[job + 10];
      }
      for (let index = 0; index < i32[shape + 1]; index++, row += ROW_WORDS) {
        const piece = shape + 2 + i32[shape] * PART_WORDS + index * PIECE_WORDS;
        this.#writeRow(row, piece, first + i32[piece + 9] * INSTANCE_FLOATS, i32[job + 10]);
        i32[row + 9] = i32[job + 11] + i32[piece + 9] | i32[piece + 10] << MODE_SHIFT;
        i32[row + 10] = 4 * shape + i32[piece + 11];
        i32[row + 11] = i32[piece + 12] | (index === 0 ? 1 << 31 : 0);
      }
    }
  }

  beginSelection(
    view: number,
    counts: number,
    groups: number,
    picks: number,
    _: number,
    sorted: number,
  ): void {
    this.#look();
    this.#view = view >> 2, this.#counts = counts >> 2, this.#groups = groups;
    this.#picks = this.#picksEnd = picks >> 2, this.#sorted = this.#sortedEnd = sorted >> 2;
    this.#i32.fill(0, this.#counts, this.#counts + groups);
  }

  selectRows(rows: number, count: number): number {
    const f32 = this.#f32, i32 = this.#i32, view = this.#view, counts = this.#counts;
    let out = this.#picksEnd, drawn = 0, isUncounted = 0;
    rows:
    for (let row = rows >> 2, end = row + count * ROW_WORDS; row < end; row += ROW_WORDS) {
      const x = f32[row], y = f32[row + 1], z = f32[row + 2], radius = f32[row + 3];
      isUncounted |= i32[row + 11] >>> 31;
      for (let at = view; at < view + 4; at++) {
        if (f32[at] * x + f32[at + 4] * y + f32[at + 8] * z + f32[at + 12] < -radius) continue rows;
      }
      const east = f32[row + 4] - f32[view + 16], north = f32[row + 5] - f32[view + 17];
      const up = f32[row + 6] - f32[view + 18], distance = east * east + north * north + up * up;
      const level = distance * f32[view + 19];
      if (level < f32[row + 7] || level >= f32[row + 8]) continue;
      drawn += isUncounted, isUncounted = 0;
      for (let at = i32[row + 10] >> 2, last = at + (i32[row + 11] & 0xFFFF); at < last; at++) {
        const group = i32[at];
        if (group >= 0) i32[out++] = i32[row + 9], i32[out++] = group, i32[counts + group]++;
        else {
          const to = (this.#sortedEnd += 4) - 4;
          i32[to] = i32[row + 9], i32[to + 1] = group & 0xFFFFFF, f32[to + 2] = distance;
        }
      }
    }
    this.#picksEnd = out;
    return drawn;
  }

  finishSelection(order: number, before: number, selection: number, draws: number): number {
    const i32 = this.#i32, counts = this.#counts, picks = selection >> 2;
    let draw = draws >> 2, placed = 0;
    for (let index = 0; index <= this.#groups; index++) {
      if (index === before) {
        this.#firstSorted = placed;
        for (const key of this.#farToNear()) {
          const from = this.#sorted + 4 * (key % 0x10000);
          i32[picks + 2 * placed] = i32[from], i32[picks + 2 * placed + 1] = i32[from + 1];
          i32[draw++] = i32[from + 1], i32[draw++] = placed++, i32[draw++] = 1;
        }
      }
      if (index === this.#groups) break;
      const group = i32[(order >> 2) + index], count = i32[counts + group];
      i32[counts + group] = placed;
      if (count > 0) i32[draw++] = group, i32[draw++] = placed, i32[draw++] = count;
      placed += count;
    }
    for (let at = this.#picks, end = this.#picksEnd; at < end; at += 2) {
      const to = picks + 2 * i32[counts + i32[at + 1]]++;
      i32[to] = i32[at], i32[to + 1] = i32[at + 1];
    }
    return (draw - (draws >> 2)) / 3;
  }

  firstSortedPick(): number {
    return this.#firstSorted;
  }

  sortedPickCount(): number {
    return (this.#sortedEnd - this.#sorted) / 4;
  }

  /** Each ends in its pick's index. */
  #farToNear(): Float64Array {
    const keys = this.#keys.subarray(0, this.sortedPickCount());
    for (let at = 0; at < keys.length; at++) {
      keys[at] = (0x7FFFFFFF - this.#i32[this.#sorted + 4 * at + 2]) * 0x10000 + at;
    }
    return keys.sort();
  }

  #writeRow(row: number, piece: number, matrix: number, landblock: number): void {
    const f32 = this.#f32;
    let widest = 0, height = 0;
    for (let axis = 0; axis < 3; axis++) {
      const x = f32[matrix + axis], y = f32[matrix + 4 + axis], z = f32[matrix + 8 + axis];
      const origin = f32[matrix + 12 + axis] +
        (axis < 2 ? BLOCK_SIZE * (landblock >> 8 - 8 * axis & 255) : 0);
      f32[row + axis] = x * f32[piece] + y * f32[piece + 1] + z * f32[piece + 2] + origin;
      f32[row + 4 + axis] = x * f32[piece + 4] + y * f32[piece + 5] + z * f32[piece + 6] + origin;
      const at = matrix + 4 * axis;
      height = Math.sqrt(f32[at] * f32[at] + f32[at + 1] * f32[at + 1] + f32[at + 2] * f32[at + 2]);
      widest = Math.max(widest, height);
    }
    f32[row + 3] = f32[piece + 3] * widest;
    f32[row + 7] = (f32[piece + 7] * height) ** 2, f32[row + 8] = (f32[piece + 8] * height) ** 2;
  }

  #look(): void {
    const { buffer } = this.#core.bytes;
    if (this.#f32.buffer === buffer) return;
    this.#f32 = new Float32Array(buffer), this.#i32 = new Int32Array(buffer);
  }
}

/** Whatever `make` makes has these kernels in place of the core's. */
export function withTypeScriptKernels<T>(make: () => T): T {
  const { kernels } = Core.prototype;
  Core.prototype.kernels = function <Signatures>(this: Core): Signatures {
    const twin = Object.assign(new TypeScriptKernels(this), {
      heapBase: (kernels.call(this) as { heapBase(): number }).heapBase,
    });
    this.kernels = <Wanted>() => twin as Wanted;
    return twin as Signatures;
  };
  try {
    return make();
  } finally {
    Core.prototype.kernels = kernels;
  }
}
