// The townsfolk's body. It has the game's 17 parts in the game's order, since a face goes on part 16.
import type { LocationType } from "../../records/setup.ts";
import { type Frame, placePoint, rotateAfter } from "../../space/frame.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { TURN } from "../kit/curves.ts";
import { type Material, Mesh, type Pose, toFrame } from "../kit/mesh.ts";
import { addMotionTable, Motion, WAVE } from "../kit/motions.ts";
import { lathe } from "../kit/shapes.ts";

/** The parts of each name: the left one, then the right. */
export const PARTS = {
  hips: [0],
  thigh: [1, 5],
  shin: [2, 6],
  foot: [3, 7],
  toes: [4, 8],
  chest: [9],
  upperArm: [10, 13],
  forearm: [11, 14],
  hand: [12, 15],
  head: [16],
} as const;

const PARENTS = [0xFFFFFFFF, 0, 1, 2, 3, 0, 5, 6, 7, 0, 9, 10, 11, 9, 13, 14, 9];

export type PartName = keyof typeof PARTS;

/** Pairs of radius and height, from the bottom up. A limb hangs from its joint. */
export const OUTLINES = {
  hips: [[0, -0.12], [0.15, -0.1], [0.17, 0], [0.145, 0.13]],
  thigh: [[0, -0.47], [0.062, -0.43], [0.088, -0.1], [0.08, 0.02]],
  shin: [[0.042, -0.42], [0.062, -0.14], [0.058, 0], [0, 0.04]],
  chest: [[0.145, 0], [0.165, 0.18], [0.18, 0.34], [0.14, 0.43], [0, 0.47]],
  upperArm: [[0, -0.31], [0.044, -0.28], [0.056, -0.02], [0, 0.05]],
  forearm: [[0.031, -0.25], [0.045, -0.04], [0, 0.03]],
  hand: [[0, -0.12], [0.04, -0.09], [0.043, -0.04], [0.028, 0.01]],
  foot: [[0, -0.07], [0.05, -0.05], [0.05, 0.06], [0.042, 0.11]],
  toes: [[0.042, 0], [0.036, 0.05], [0, 0.08]],
} satisfies Record<Exclude<PartName, "head">, number[][]>;

/** How far the right forearm is raised, to hold something upright. */
const GRIP_TILT = 70;

/** Returns the id of a GfxObj for a part: its own shape, made `thicker`, or another outline. */
export function addPart(
  catalogue: Catalogue,
  name: keyof typeof OUTLINES,
  material: Material,
  thicker = 0,
  outline: number[][] = OUTLINES[name],
): number {
  const mesh = new Mesh(), lies = name === "foot" || name === "toes";
  const grown = outline.map(([radius, z]) => [radius && radius + thicker, z]);
  mesh.posed({ tilt: lies ? -90 : 0 }, () => lathe(mesh, material, grown, 10));
  return catalogue.gfxObj(mesh);
}

function from(parent: Frame, pose: Pose): Frame {
  const { origin, orientation } = toFrame(pose);
  return {
    origin: placePoint(parent, origin),
    orientation: rotateAfter(parent.orientation, orientation),
  };
}

/** The frames of the parts, with legs that swing by `stride` degrees. Like every creature it faces +y. */
function pose(share: number, stride: number, waves = false): Frame[] {
  const swing = Math.sin(TURN * share), glance = stride || waves ? 0 : 25 * swing ** 3;
  const hips = toFrame({ at: [0, 0, 0.92 + (0.004 + stride / 1500) * Math.cos(2 * TURN * share)] });
  const chest = from(hips, { at: [0, 0, 0.1], turn: 0.2 * glance });
  const leg = (side: number): Frame[] => {
    const thigh = from(hips, { at: [0.085 * side, 0, -0.03], tilt: side * stride * swing });
    const bend = stride * Math.max(0, side * Math.cos(TURN * share));
    const shin = from(thigh, { at: [0, 0, -0.43], tilt: -1.6 * bend });
    const foot = from(shin, { at: [0, 0.01, -0.41], turn: -8 * side });
    return [thigh, shin, foot, from(foot, { at: [0, 0.11, 0] })];
  };
  const arm = (side: number): Frame[] => {
    const tilt = -side * (0.6 * stride + 2) * swing;
    const raised = waves && side < 0 ? Math.min(1, 2 * Math.sin(Math.PI * share)) : 0;
    const upper = from(chest, { at: [0.2 * side, 0, 0.37], tilt, roll: -10 * side + 90 * raised });
    const lower = from(upper, {
      at: [0, 0, -0.28],
      tilt: side > 0 ? GRIP_TILT : 14,
      roll: 8 * side + raised * (70 + 25 * Math.sin(3 * TURN * share)),
    });
    return [upper, lower, from(lower, { at: [0, 0, -0.25] })];
  };
  const head = from(chest, { at: [0, 0, 0.47], turn: glance });
  return [hips, ...leg(-1), ...leg(1), chest, ...arm(-1), ...arm(1), head];
}

/** Gives the ids of a bare body's Setup and of its MotionTable. */
export function addBody(
  catalogue: Catalogue,
  skin: Material,
  linen: Material,
  head: number,
): { setup: number; motionTable: number } {
  const ids: number[] = [];
  for (const name of Object.keys(PARTS) as PartName[]) {
    const isCovered = name === "hips" || name === "chest";
    const id = name === "head" ? head : addPart(catalogue, name, isCovered ? linen : skin);
    for (const index of PARTS[name]) ids[index] = id;
  }
  const [idle, walk] = [[60, 0], [24, 26]]
    .map(([length, stride]) => catalogue.animation(length, (share) => pose(share, stride)));
  const motionTable = addMotionTable(
    catalogue,
    [[Motion.Ready, idle, 10], [Motion.WalkForward, walk, 24, 1.45]],
    Motion.Ready,
    [[Motion.Ready, WAVE, catalogue.animation(48, (share) => pose(share, 0, true)), 24]],
  );
  const grip = (partId: number, pose: Pose): LocationType => ({ partId, frame: toFrame(pose) });
  const holdingLocations = new Map([
    [1, grip(PARTS.hand[1], { at: [0, 0, -0.06], tilt: -GRIP_TILT })],
    [2, grip(PARTS.hand[0], { at: [0, 0, -0.06] })],
    [3, grip(PARTS.forearm[0], { at: [-0.06, 0.02, -0.12], turn: 60 })],
  ]);
  const parts = pose(0, 0).map((frame, index) => ({ id: ids[index], frame }));
  return { setup: catalogue.setup(parts, { holdingLocations, parentIndex: PARENTS }), motionTable };
}
