/**
 * A town's surroundings hold thousands of weenies, most of them creatures, and many models have no
 * levels of detail. So from afar a weenie holds one pose, which can be cached, and then it is not
 * drawn. Each happens where it changes a few pixels at most.
 *
 * @module
 */
import { type Behaviour, onlyTrackOf } from "../animation/behaviour.ts";
import { frameIn } from "../animation/poses.ts";
import type { Track } from "../animation/tracks.ts";
import { distanceBetween, type Frame, lengthOf } from "../space/frame.ts";
import type { LoadedModel } from "../world/drawable.ts";
import type { LoadedPrefab } from "../world/entity.ts";

/** From this many times its length away, a movement spans two pixels of a picture 720 high. */
const MOVEMENTS_TO_STILL = 300;
/** From this many times its radius away, a model is four pixels across. */
const RADII_TO_HIDDEN = 300;
/** In metres. */
const NEAREST_STILL = 20, NEAREST_HIDDEN = 100;

/** The most that a point within `radius` of a part's origin moves from one pose to another. */
function movementBetween(from: Frame, to: Frame, radius: number): number {
  const [a, b] = [from.orientation, to.orientation];
  const cosine = a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;
  return distanceBetween(from.origin, to.origin) +
    2 * radius * Math.sqrt(Math.max(0, 1 - cosine ** 2));
}

function largestMovementIn({ poses, partCount, frameCount }: Track, radii: number[]): number {
  let most = 0;
  for (let part = 0; part < partCount; part++) {
    const first = frameIn(poses, part);
    for (let frame = 1; frame < frameCount && radii[part] > 0; frame++) {
      const pose = frameIn(poses, frame * partCount + part);
      most = Math.max(most, movementBetween(first, pose, radii[part]));
    }
  }
  return most;
}

/** A model that shows only between two distances, at a scale of 1. */
function between(parts: LoadedModel["parts"], from: number, to: number): LoadedModel {
  return {
    parts: parts.map((part) => {
      // A part's own height multiplies the distances of its levels.
      const height = Math.abs(part.scale.z) || 1;
      const levels = part.levels.map((level) => (
        {
          ...level,
          near: Math.max(level.near, from / height),
          far: Math.min(level.far, to / height),
        }
      ));
      return { ...part, levels: levels.filter(({ near, far }) => near < far) };
    }),
  };
}

/** `radii` says how far each part's vertices lie from its origin. */
export function forDistance(
  { parts }: LoadedModel,
  radii: number[],
  behaviour: Behaviour | null,
): Pick<LoadedPrefab, "model" | "distantModel"> {
  const reaches = parts.map(({ frame }, part) => lengthOf(frame.origin) + radii[part]);
  // Nearly all stand on their origin, so that what they reach from there is their whole height.
  const hidden = Math.max(NEAREST_HIDDEN, RADII_TO_HIDDEN * Math.max(0, ...reaches) / 2) *
    Math.max(1, behaviour?.largestScale ?? 0);
  const track = behaviour?.changesParts ? onlyTrackOf(behaviour) : undefined;
  const movement = track ? largestMovementIn(track, radii) : Infinity;
  const still = Math.max(NEAREST_STILL, MOVEMENTS_TO_STILL * movement);
  if (!track || !(still < hidden)) return { model: between(parts, 0, hidden) };
  const posed = parts.map((part, index) =>
    index < track.partCount ? { ...part, frame: frameIn(track.poses, index) } : part
  );
  // The two overlap by as much as a part can move, so that none is ever missing.
  return {
    model: between(parts, 0, still + movement),
    distantModel: between(posed, still, hidden),
  };
}
