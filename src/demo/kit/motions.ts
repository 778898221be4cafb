import {
  type MotionData,
  MotionDataFlags,
  motionKey,
  MotionTable,
} from "../../records/animation.ts";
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

export const WAVE = 0x13000087;

type Played = [animation: number, framerate: number, metresPerSecond?: number];

function motionData([animId, framerate, speed = 0]: Played): MotionData {
  return {
    bitfield: 0,
    flags: speed && MotionDataFlags.HasVelocity,
    anims: [{ animId, lowFrame: 0, highFrame: -1, framerate }],
    velocity: toVec3([0, speed, 0]),
    omega: toVec3([0, 0, 0]),
  };
}

/** A MotionTable of one stance, from its loops and links. Returns its id. */
export function addMotionTable(
  catalogue: Catalogue,
  loops: [motion: number, ...Played][],
  idle: number = Motion.Ready,
  links: [from: number, to: number, ...Played][] = [],
): number {
  const byStart = Map.groupBy(links, ([from]) => motionKey(NON_COMBAT, from));
  return catalogue.add(MotionTable, (id) => ({
    id,
    defaultStyle: NON_COMBAT,
    styleDefaults: new Map([[NON_COMBAT, idle]]),
    cycles: new Map(
      loops.map(([motion, ...played]) => [motionKey(NON_COMBAT, motion), motionData(played)]),
    ),
    modifiers: new Map(),
    links: new Map(Array.from(byStart, ([key, ways]) => [key, {
      motionData: new Map(ways.map(([, to, ...played]) => [to, motionData(played)])),
    }])),
  }));
}
