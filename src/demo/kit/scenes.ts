import type { ObjectDesc } from "../../records/scene.ts";
import { frameAt } from "../../space/frame.ts";

/** An entry of a Scene: a model that may stand in a square, given by its corner from the vertex. */
export function growing(
  objectId: number,
  [x, y]: readonly number[],
  side: number,
  frequency: number,
  [minScale, maxScale]: readonly number[],
): ObjectDesc {
  return {
    objectId,
    baseLoc: frameAt(x, y, 0),
    frequency,
    displaceX: side,
    displaceY: side,
    minScale,
    maxScale,
    maxRotation: 360,
    minSlope: 0,
    maxSlope: 1,
    align: 0,
    orient: 0,
    weenieObj: 0,
  };
}
