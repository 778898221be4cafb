import { tolerate } from "../base/errors.ts";
import type { CameraController } from "../camera/camera_controller.ts";
import type { WorldRectangle } from "../camera/top_down_camera.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Region } from "../records/region.ts";
import { headingOf } from "../space/frame.ts";
import { BLOCK_SIZE, blockX, blockY } from "../space/landblocks.ts";
import { type Place, placeAt } from "../space/places.ts";
import { groundAt, readGround } from "../terrain/ground.ts";

const OVERVIEW = { distance: 150, heading: 0.35, elevation: 0.45 };
const STEEPEST_OVERVIEW = 1.5;
const OVERVIEW_CLEARANCE = 15;

/** A /loc is at a player's feet, from where nothing could be seen. */
const EYE_HEIGHT = 1.7;
const DISTANCE_TO_PIVOT = 20;

/** Looks down on a place, or with a /loc, stands there and faces its way. */
export function aimAt(
  cameras: CameraController,
  place: Place,
  source: RecordSource,
  region: Region,
): void {
  const groundHeight = (x: number, y: number): number => {
    const under = placeAt(x, y);
    // The loader reports a bad landblock.
    const ground = under && tolerate(() => {}, () => readGround(source, region, under.landblock));
    return ground ? groundAt(ground, under.point.x, under.point.y).z : 0;
  };
  const { orbit, fly } = cameras;
  const point = place.point ?? { x: BLOCK_SIZE / 2, y: BLOCK_SIZE / 2 };
  const x = BLOCK_SIZE * blockX(place.landblock) + point.x;
  const y = BLOCK_SIZE * blockY(place.landblock) + point.y;

  if (point.z === undefined) {
    for (let elevation = OVERVIEW.elevation; elevation < STEEPEST_OVERVIEW; elevation += 0.1) {
      orbit.place([x, y, groundHeight(x, y)], OVERVIEW.distance, OVERVIEW.heading, elevation);
      if (orbit.eye[2] > groundHeight(orbit.eye[0], orbit.eye[1]) + OVERVIEW_CLEARANCE) break;
    }
    return;
  }
  const q = place.orientation ?? { w: 1, x: 0, y: 0, z: 0 };
  const rise = 2 * (q.y * q.z + q.w * q.x) / (q.w ** 2 + q.x ** 2 + q.y ** 2 + q.z ** 2 || 1);
  const eye = [x, y, Math.max(point.z, groundHeight(x, y) + EYE_HEIGHT)];
  fly.place(eye, headingOf(q) * Math.PI / 180, Math.asin(Math.max(-1, Math.min(1, rise))));
  orbit.place(eye, DISTANCE_TO_PIVOT, 0, 0);
  orbit.takeOver(fly);
}

/** The landblocks within `radius` of `centre`, widened along one axis to an aspect ratio. */
export function rectangleAround(centre: number, radius: number, aspect = 1): WorldRectangle {
  const [x, y] = [BLOCK_SIZE * (blockX(centre) + 0.5), BLOCK_SIZE * (blockY(centre) + 0.5)];
  const half = BLOCK_SIZE * (radius + 0.5);
  const [across, along] = [half * Math.max(1, aspect), half * Math.max(1, 1 / aspect)];
  return { west: x - across, east: x + across, south: y - along, north: y + along };
}
