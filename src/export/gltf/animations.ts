import type { AnimationSampler, Node } from "@gltf-transform/core";
import { formatId } from "../../base/ids.ts";
import { type Frame, isFiniteFrame } from "../../space/frame.ts";
import { DatError } from "../../base/errors.ts";
import { Animation } from "../../records/animation.ts";
import { type Clip, durationOf, frameAfter } from "../../animation/clips.ts";
import { rotationOf, vectorOf } from "./axes.ts";
import type { GlbFile } from "./glb_file.ts";

/** A part that an animation can move. */
export interface MovingPart {
  index: number;
  node: Node;
  rest: Frame;
}

interface Key {
  time: number;
  pose: Frame[];
}

/** A key for each frame, and one more at the end so that the last frame has its time. */
function keysOf(clips: readonly Clip[]): Key[] {
  const keys: Key[] = [];
  const add = (seconds: number, pose: Frame[]): void => {
    const time = Math.fround(seconds);
    if (time === keys.at(-1)?.time) keys.pop();
    if (time < Infinity) keys.push({ time, pose });
  };
  let start = 0;
  for (const clip of clips) {
    const duration = durationOf(clip), count = duration > 0 ? clip.high - clip.low + 1 : 1;
    for (let step = 0; step <= count; step++) {
      add(start + duration * step / count, clip.poses[frameAfter(clip, Math.min(step, count - 1))]);
    }
    start += duration;
  }
  return keys;
}

/** Adds parts to the glTF animation of that name. Instances of a model share its samplers. */
function addTracks(file: GlbFile, name: string, clips: readonly Clip[], parts: MovingPart[]): void {
  const { document } = file;
  const keys = file.once(`keys ${name}`, () => keysOf(clips));
  for (const { index, node, rest } of parts) {
    if (!clips.some(({ poses }) => index < poses[0].length)) continue;
    const animation = file.once(`animation ${name}`, () => document.createAnimation(name));
    const times = file.once(
      `times ${name}`,
      () => file.accessor("SCALAR", Float32Array.from(keys, ({ time }) => time)),
    );
    const samplers = file.once(`samplers ${name} ${index} ${JSON.stringify(rest)}`, () => {
      const frames = keys.map(({ pose: { [index]: frame = rest } }) => {
        if (isFiniteFrame(frame)) return frame;
        const location = { type: Animation.name, id: clips[0].animationId };
        file.warn(new DatError("corrupt", `a pose of part ${index} is not a number`, location));
        return rest;
      });
      const sampler = (type: "VEC3" | "VEC4", values: number[][]): AnimationSampler => {
        const made = document.createAnimationSampler().setInterpolation("STEP").setInput(times)
          .setOutput(file.accessor(type, new Float32Array(values.flat())));
        animation.addSampler(made);
        return made;
      };
      return {
        translation: sampler("VEC3", frames.map(({ origin }) => vectorOf(origin))),
        rotation: sampler("VEC4", frames.map(({ orientation }) => rotationOf(orientation))),
      };
    });
    for (const path of ["translation", "rotation"] as const) {
      animation.addChannel(
        document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(
          samplers[path],
        ),
      );
    }
  }
}

/** glTF loops only whole animations, so what plays once before the loop is a second one. */
export function animateParts(
  file: GlbFile,
  id: number,
  clips: readonly Clip[],
  parts: MovingPart[],
): void {
  addTracks(file, formatId(id), clips.slice(-1), parts);
  addTracks(file, `${formatId(id)} lead-in`, clips.slice(0, -1), parts);
}
