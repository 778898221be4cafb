// The plain TypeScript twin of the classification kernel. It computes in doubles, with quaternions
// where the kernel has matrices, and gives objects where the kernel gives words.
import type { Placed } from "../../src/kernels/classify.ts";
import type { Piece } from "../../src/kernels/shape.ts";
import type { Frame } from "../../src/space/frame.ts";

type Triple = Frame["origin"];

/** One entity, as `Classifier.add` takes it, but with its shape spelt out. */
export interface Job extends Placed {
  parts: { frame: Frame; scale: Triple }[];
  pieces: Piece[];
  firstInstance: number;
  lighting: number;
  posed?: { scale: number; poses: Float32Array; looks: Float32Array };
}

export interface Row {
  centre: number[];
  radius: number;
  sortCenter: number[];
  nearSquared: number;
  farSquared: number;
  /** With the level's mode in its top bits. */
  instance: number;
  groups: number[];
  startsEntity: boolean;
}

const AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

const xyz = ({ x, y, z }: Triple): number[] => [x, y, z];
const plus = (a: number[], b: number[]): number[] => a.map((value, axis) => value + b[axis]);
const times = (vector: number[], factor: number): number[] => vector.map((value) => value * factor);

function cross([a, b, c]: number[], [x, y, z]: number[]): number[] {
  return [b * z - c * y, c * x - a * z, a * y - b * x];
}

function rotate([w, ...axis]: number[], vector: number[]): number[] {
  const twice = times(cross(axis, vector), 2);
  return plus(vector, plus(times(twice, w), cross(axis, twice)));
}

function poseOf({ origin, orientation }: Frame): number[] {
  return [...xyz(origin), orientation.w, ...xyz(orientation)];
}

/** A share, out of 4095. The kernel multiplies in single precision, and rounds a half to even. */
function stepsOf(share = 0): number {
  const steps = Math.fround(Math.min(share, 1) * 4095);
  if (!(steps > 0)) return 0;
  return steps % 2 === 0.5 ? steps - 0.5 : Math.round(steps);
}

function instanceOf(job: Job, index: number): number[] {
  const { frame, scale } = job.parts[index], { poses = [], looks = [] } = job.posed ?? {};
  const own = [...poses.slice(7 * index, 7 * index + 7)];
  const pose = own.length === 7 ? own : poseOf(frame), placing = poseOf(job.frame);
  const intoBlock = (vector: number[]): number[] =>
    times(rotate(placing.slice(3), vector), job.posed?.scale ?? job.scale);
  const [x, y, z] = xyz(scale).map((factor, axis) =>
    times(intoBlock(rotate(pose.slice(3), AXES[axis])), factor)
  );
  const origin = plus(intoBlock(pose.slice(0, 3)), placing);
  const pair = (at: number): number => 4096 * stepsOf(looks[at]) + stepsOf(looks[at + 1]);
  return [x, job.lighting, y, pair(4 * index), z, pair(4 * index + 2), origin, job.landblock]
    .flat();
}

function rowOf(job: Job, piece: Piece, matrix: number[]): Omit<Row, "startsEntity"> {
  const [x, y, z, origin] = [0, 4, 8, 12].map((at) => matrix.slice(at, at + 3));
  const corner = [192 * (job.landblock >> 8), 192 * (job.landblock & 255), 0];
  const intoWorld = (point: Triple): number[] =>
    [times(x, point.x), times(y, point.y), times(z, point.z), origin, corner].reduce(plus);
  const lengths = [x, y, z].map((axis) => Math.hypot(...axis));
  return {
    centre: intoWorld(piece.bounds.origin),
    radius: piece.bounds.radius * Math.max(...lengths),
    sortCenter: intoWorld(piece.sortCenter),
    nearSquared: (piece.near * lengths[2]) ** 2,
    farSquared: piece.far === Infinity ? Infinity : (piece.far * lengths[2]) ** 2,
    instance: job.firstInstance + piece.part + piece.mode * 2 ** 28,
    groups: matrix[7] >= 4096 && piece.fadedGroups || piece.groups,
  };
}

/** Sixteen numbers for each part, and a row for each piece. */
export function classifyTwin(jobs: Job[]): { instances: number[][]; rows: Row[] } {
  const instances: number[][] = [], rows: Row[] = [];
  for (const job of jobs) {
    const matrices = job.parts.map((_, index) => instanceOf(job, index));
    instances.push(...matrices);
    for (const [index, piece] of job.pieces.entries()) {
      rows.push({ ...rowOf(job, piece, matrices[piece.part]), startsEntity: index === 0 });
    }
  }
  return { instances, rows };
}
