/**
 * Scenery is most of a landblock's entities. As objects in a message it would be unpacked at once,
 * outside a frame's budget, so it travels as rows of numbers.
 *
 * @module
 */
import type { EntityPlacement } from "../landblock/placement.ts";

/** The model, its frame and scale, and the Scene and the entry that place it. */
const ROW = 11;

export function packScenery(scenery: readonly EntityPlacement[]): Float64Array<ArrayBuffer> {
  const rows = new Float64Array(ROW * scenery.length);
  scenery.forEach(({ sourceId, frame: { origin, orientation }, scale, placedBy }, row) => {
    const { w, x, y, z } = orientation, { id, index } = placedBy!;
    rows.set([sourceId, origin.x, origin.y, origin.z, w, x, y, z, scale, id, index], ROW * row);
  });
  return rows;
}

export function* unpackScenery(rows: Float64Array, landblock: number): Generator<EntityPlacement> {
  for (let at = 0; at < rows.length; at += ROW) {
    yield {
      kind: "scenery",
      sourceId: rows[at] >>> 0,
      landblock,
      frame: {
        origin: { x: rows[at + 1], y: rows[at + 2], z: rows[at + 3] },
        orientation: { w: rows[at + 4], x: rows[at + 5], y: rows[at + 6], z: rows[at + 7] },
      },
      scale: rows[at + 8],
      placedBy: { id: rows[at + 9] >>> 0, list: "objects", index: rows[at + 10] >>> 0 },
    };
  }
}
