// Where the nodes of a glTF file are, at rest and in its animations.

import type { GLTF } from "@gltf-transform/core";
import { mat4n, quatn } from "wgpu-matrix";
import { firstIndex } from "../../base/first_index.ts";
import type { GltfFile } from "./gltf_file.ts";
import type { ModelContext, Transform } from "./source_model.ts";

/** From y up to z up, and back. */
const TO_GAME = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1];
const FROM_GAME = mat4n.transpose(TO_GAME);

type Path = "translation" | "rotation" | "scale";

/** What an animation does to one node. */
export type Tracks = Partial<Record<Path, (seconds: number) => number[]>>;

export function inGameAxes(transform: Transform): Transform {
  return mat4n.multiply(TO_GAME, mat4n.multiply(transform, FROM_GAME));
}

/** From a node's space to its parent's. */
export function localTransform(
  node: GLTF.INode,
  tracks: Tracks = {},
  seconds: number = 0,
): Transform {
  const valueOf = (path: Path, usual: number[]): number[] =>
    tracks[path]?.(seconds) ?? node[path] ?? usual;
  if (node.matrix) return inGameAxes(node.matrix);
  const turned = mat4n.fromQuat(quatn.normalize(valueOf("rotation", [0, 0, 0, 1])));
  const scaled = mat4n.scale(turned, valueOf("scale", [1, 1, 1]));
  return inGameAxes(mat4n.setTranslation(scaled, valueOf("translation", [0, 0, 0])));
}

function trackOf(
  times: number[],
  values: number[][],
  interpolation: string,
  isRotation: boolean,
): (seconds: number) => number[] {
  const isCubic = interpolation === "CUBICSPLINE",
    valueAt = (key: number): number[] => values[isCubic ? 3 * key + 1 : key];
  return (seconds) => {
    // Times are stored with 32 bits, so a key can lie just after the frame that it is for.
    const next = firstIndex(times.length, (key) => times[key] > seconds + 1e-5),
      last = Math.max(next - 1, 0);
    if (next === 0 || next === times.length || interpolation === "STEP") return valueAt(last);
    const span = times[next] - times[last], t = Math.max(seconds - times[last], 0) / span;
    const [from, to] = [valueAt(last), valueAt(next)];
    if (!isCubic) {
      return isRotation
        ? quatn.slerp(from, to, t)
        : from.map((value, at) => value + t * (to[at] - value));
    }
    const [leaving, arriving] = [values[3 * last + 2], values[3 * next]];
    return from.map((value, at) =>
      value + t * t * (3 - 2 * t) * (to[at] - value) +
      span * t * (1 - t) * ((1 - t) * leaving[at] - t * arriving[at])
    );
  };
}

/** An animation's tracks by the index of their node, and the times of all its keys. */
export function tracksOf(
  file: GltfFile,
  { channels, samplers }: GLTF.IAnimation,
  { leaveOut }: ModelContext,
): { tracks: Map<number, Tracks>; times: number[] } {
  const tracks = new Map<number, Tracks>(), inputs = new Map<number, number[]>();
  for (const { target: { node, path }, sampler } of channels) {
    if (node === undefined || !["translation", "rotation", "scale"].includes(path)) {
      leaveOut("the animation of anything but nodes");
      continue;
    }
    const { input, output, interpolation = "LINEAR" } = samplers[sampler];
    const times = inputs.getOrInsertComputed(input, () => file.elements(input).flat()),
      values = file.elements(output);
    const varies = values.some((value) =>
      value.some((part, at) => Math.abs(part - values[0][at]) > 0.01)
    );
    if (path === "scale" && varies) leaveOut("the animation of scale");
    tracks.getOrInsert(node, {})[path as Path] = trackOf(
      times,
      values,
      interpolation,
      path === "rotation",
    );
  }
  return { tracks, times: [...new Set([...inputs.values()].flat())].sort((a, b) => a - b) };
}
