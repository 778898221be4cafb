import { motionKey, MotionTable } from "../../records/animation.ts";
import type { Catalogue } from "./catalogue.ts";
import { toVec3 } from "../../authoring/geometry/polygon_mesh.ts";

const NON_COMBAT = 0x8000003D;

/** The game's numbers for the motions that the demo has. */
export const Motion = {
  Ready: 0x41000003,
  On: 0x4000000B,
  Off: 0x4000000C,
  WalkForward: 0x45000005,
  RunForward: 0x44000007,
} as const;

/** A MotionTable of one stance, from its loops. Returns its id. */
export function addMotionTable(
  catalogue: Catalogue,
  loops: [motion: number, animation: number, framerate: number][],
  idle: number = Motion.Ready,
): number {
  const still = toVec3([0, 0, 0]);
  return catalogue.add(MotionTable, (id) => ({
    id,
    defaultStyle: NON_COMBAT,
    styleDefaults: new Map([[NON_COMBAT, idle]]),
    cycles: new Map(loops.map(([motion, animId, framerate]) => [motionKey(NON_COMBAT, motion), {
      bitfield: 0,
      flags: 0,
      anims: [{ animId, lowFrame: 0, highFrame: -1, framerate }],
      velocity: still,
      omega: still,
    }])),
    modifiers: new Map(),
    links: new Map(),
  }));
}
