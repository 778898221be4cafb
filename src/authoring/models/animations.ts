import { mat4n } from "wgpu-matrix";
import { DatError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { Animation } from "../../records/animation.ts";
import type { Frame } from "../../space/frame.ts";
import { DEFAULT_FRAMERATE } from "../../animation/clips.ts";
import type { Importer } from "./parts.ts";
import {
  frameOf,
  isNear,
  type SourceAnimation,
  type SourceNode,
  transformOf,
} from "./source_model.ts";

/** A part of a Setup, and the node of the file that moves it. */
export interface MovedPart {
  frame: Frame;
  owner?: SourceNode;
}

/**
 * A part moves as its node does from rest. Editors turn a joint's own axes as they please, so those
 * cannot be taken for the part's.
 */
function poseOf(animation: SourceAnimation, parts: MovedPart[], seconds: number): Frame[] {
  const transformAt = animation.poseAt(seconds);
  return parts.map(({ frame, owner }) => {
    if (!owner || mat4n.determinant(owner.rest) === 0) return frame;
    const move = mat4n.multiply(transformAt(owner), mat4n.inverse(owner.rest));
    return frameOf(mat4n.multiply(move, transformOf(frame)));
  });
}

/** The key at the very end is where the loop starts again. */
function frameCountOf({ times }: SourceAnimation): number {
  return Math.max(1, Math.round((times.at(-1)! - times[0]) * DEFAULT_FRAMERATE));
}

export function addAnimations(
  { ids }: Importer,
  animations: SourceAnimation[],
  parts: MovedPart[],
): number[] {
  const poses = animations.reduce(
    (sum, animation) => sum + frameCountOf(animation) * parts.length,
    0,
  );
  if (poses > LIMITS.importPoses) {
    const reason =
      `its animations have ${poses} poses of parts, past the limit of ${LIMITS.importPoses}`;
    throw new DatError("limit", reason);
  }
  return animations.map((animation) => {
    const partFrames = Array.from({ length: frameCountOf(animation) }, (_, at) => (
      { frames: poseOf(animation, parts, animation.times[0] + at / DEFAULT_FRAMERATE), hooks: [] }
    ));
    return ids.add(
      Animation,
      (id) => ({ id, flags: 0, numParts: parts.length, posFrames: [], partFrames }),
    );
  });
}

/** Whether it shows a stored Animation. An editor saves keys at its own rate, so each may be a little off. */
export function showsSame(
  animation: SourceAnimation,
  parts: MovedPart[],
  { partFrames }: Animation,
): boolean {
  const { times } = animation, slack = 3, count = partFrames.length;
  if (Math.abs(frameCountOf(animation) - count) > slack) return false;
  return times.every((seconds) => {
    const pose = poseOf(animation, parts, seconds).map((frame) => transformOf(frame));
    const nearest = Math.round((seconds - times[0]) * DEFAULT_FRAMERATE);
    return partFrames.slice(Math.max(nearest - slack, 0), nearest + slack).some(({ frames }) =>
      parts.every(({ frame, owner }, at) =>
        !owner || isNear(pose[at], transformOf(frames[at] ?? frame), 0.002)
      )
    );
  });
}
