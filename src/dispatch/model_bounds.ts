import { frameIn } from "../animation/poses.ts";
import { distanceBetween, placePoint, type Sphere } from "../space/frame.ts";
import type { LoadedModel } from "../world/drawable.ts";
import { type ResidentAssets, resolve } from "./shapes.ts";

const AXES = ["x", "y", "z"] as const;

/** Around what a loaded model shows from close by, at rest or in `poses`, if that is anything. */
export function modelBounds(
  assets: ResidentAssets,
  model: LoadedModel | null,
  poses?: Float32Array,
): Sphere | undefined {
  const { parts = [], pieces = [] } = resolve(assets, model) ?? {};
  const spheres = pieces.filter(({ near }) => near === 0).map(({ part, bounds }): Sphere => {
    const { frame, scale } = parts[part];
    const [x, y, z] = AXES.map((axis) => scale[axis] * bounds.origin[axis]);
    return {
      origin: placePoint(poses ? frameIn(poses, part) : frame, { x, y, z }),
      radius: bounds.radius * Math.max(...AXES.map((axis) => Math.abs(scale[axis]))),
    };
  });
  if (spheres.length === 0) return undefined;
  const [x, y, z] = AXES.map((axis) => {
    const low = Math.min(...spheres.map(({ origin, radius }) => origin[axis] - radius));
    const high = Math.max(...spheres.map(({ origin, radius }) => origin[axis] + radius));
    return (low + high) / 2;
  });
  const reaches = spheres.map(({ origin, radius }) =>
    distanceBetween(origin, { x, y, z }) + radius
  );
  return { origin: { x, y, z }, radius: Math.max(...reaches) };
}
