import { ignore, tolerate } from "../base/errors.ts";
import { memoized } from "../dat/tracked_source.ts";
import { nearestGfxObjId, readModel } from "../mesh/model.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource } from "../records/record_type.ts";
import { placePoint, scaledBy, type Vec3 } from "../space/frame.ts";
import { cornerOf } from "../space/polygon.ts";
import { type Cell, mayHold } from "./interior.ts";
import type { EntityPlacement } from "./placement.ts";

/** Furniture is often sunk a little into a wall or a floor. This far, in metres, does not count. */
const SUNK = 0.15;

/** From the middle of a cube to its faces, edges and corners. */
const DIRECTIONS = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => ({ x, y, z })))
).filter(({ x, y, z }) => x || y || z);

const NUDGES = [{ x: 0, y: 0, z: 0 }, ...DIRECTIONS.filter(({ x, y, z }) => x && y && z)];

/** Of many points, as x, y and z, the farthest in each direction. They stand for the whole shape. */
function extremesOf(points: ArrayLike<number>): Vec3[] {
  const farthest = DIRECTIONS.map(({ x, y, z }) => {
    let [best, most] = [-1, -Infinity];
    for (let at = 0; at < points.length; at += 3) {
      const reach = x * points[at] + y * points[at + 1] + z * points[at + 2];
      if (reach > most && reach < Infinity) [best, most] = [at / 3, reach];
    }
    return best;
  });
  return [...new Set(farthest)].filter((index) => index >= 0)
    .map((index) => cornerOf(points, index));
}

/** Tells which statics of cells reach outdoors, as outside stairs, beams and porch roofs do. */
export class JuttingStatics {
  readonly #ofModel: (sourceId: number) => Vec3[];

  /** A bad model is reported by whoever draws it. */
  constructor(source: RecordSource) {
    const ofMesh = memoized(source, (id: number | undefined) => {
      const gfxObj = id === undefined ? id : tolerate(ignore, () => source.get(GfxObj, id));
      return extremesOf(gfxObj?.vertexArray.vertices.origin ?? []);
    });
    this.#ofModel = memoized(source, (id: number) => {
      const points = tolerate(ignore, () => readModel(source, id))?.parts.flatMap((part) =>
        ofMesh(nearestGfxObjId(part)).map((point) =>
          placePoint(part.frame, scaledBy(point, part.scale))
        )
      );
      return extremesOf(points?.flatMap(({ x, y, z }) => [x, y, z]) ?? []);
    });
  }

  /** The share of a static's extreme points, at rest, that lie in none of these cells. */
  shareOutside({ sourceId, frame }: EntityPlacement, cells: readonly Cell[]): number {
    const extremes = this.#ofModel(sourceId);
    const outside = extremes.filter((extreme) => {
      const { x, y, z } = placePoint(frame, extreme);
      return !NUDGES.some((by) => {
        const point = { x: x + SUNK * by.x, y: y + SUNK * by.y, z: z + SUNK * by.z };
        return cells.some((cell) => mayHold(cell, point));
      });
    });
    return outside.length && outside.length / extremes.length;
  }
}
