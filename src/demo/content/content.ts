// The demo world's content: who and what stands where.
import type { HeritageGroupCG } from "../../records/char_gen.ts";
import type { Point } from "../../space/frame.ts";
import type { Position } from "../../space/places.ts";
import { HOME } from "../land/grid.ts";
import { DEEP } from "../models/crypt.ts";
import { CELLAR, DOORWAY, FLOOR } from "../models/inn.ts";
import type { Workshop } from "../models/workshop.ts";
import {
  encountersSql,
  type InstanceSpec,
  landblockSql,
  pointOfInterestSql,
  weenieSql,
} from "./sql.ts";
import { addWeenies } from "./weenies.ts";

/** Each gives the position of something at a point, facing a compass heading. */
export interface Grounds {
  /** From the village square, with its height above the ground. */
  outdoors(at: Point, heading: number): Position;
  /** In the floor plan. */
  inn(at: Point, heading: number): Position;
  /** In the floor plan. */
  crypt(at: Point, heading: number): Position;
}

/** The square's paving lies this far above the ground. */
const PAVED = 0.08;

/** Adds the models that content needs. Gives its SQL, and the heritage that its faces come from. */
export function addContent(
  workshop: Workshop,
  { outdoors, inn, crypt }: Grounds,
): { sql: string; heritage: HeritageGroupCG } {
  const { all, named, heritage } = addWeenies(workshop, {
    crypt: crypt([0, -0.5, 0], 180),
    village: outdoors([0.5, -13, PAVED], 350),
  });
  const put = (name: keyof typeof named, at: Position, children?: InstanceSpec[]): InstanceSpec => (
    { weenie: named[name], at, children }
  );
  const instances = [
    put("cryptPortal", outdoors([-5.8, -9.6, PAVED], 140)),
    put("guard", outdoors([-3.2, -8.4, PAVED], 160)),
    put("lifestone", outdoors([5.4, -7.8, PAVED], 200)),
    put("reeve", outdoors([1.6, -7.4, PAVED], 195)),
    put("pedlar", outdoors([-1, -2.2, PAVED], 170)),
    put("fisher", outdoors([-2.4, -23.5, 0], 150)),
    put("ratNest", outdoors([-27, -21, 0], 0)),
    put("door", inn(DOORWAY, 0)),
    put("innkeeper", inn([-0.8, 1.2, FLOOR], 150)),
    put("lamp", inn([0.4, -1.2, CELLAR], 90)),

    put("surfacePortal", crypt([0, 2.6, 0], 180)),
    put("lamp", crypt([-1.1, -40.5, DEEP], 0)),
    put("ghost", crypt([-2.6, -45.6, DEEP], 30)),
    ...[-1, 1].map((side) => put("cryptDoor", crypt([8.5 * side, -30.25, DEEP], 90))),
    put(
      "linkable",
      crypt([0, -26, DEEP], 0),
      [[-1.6, -24, 40], [1.8, -27, 330], [-0.5, -32, 10], [12, -29, 250]]
        .map(([x, y, heading]) => put("cryptRat", crypt([x, y, DEEP], heading))),
    ),
  ];
  const byLandblock = Map.groupBy(instances, ({ at }) => at.cellId >>> 16);
  const sql = [
    ...all.map(weenieSql),
    ...Array.from(byLandblock, ([landblock, here]) => landblockSql(landblock, here)),
    encountersSql(HOME, named.ratNest, [[1, 6], [7, 7]]),
    pointOfInterestSql("Market Square", named.surfacePortal),
  ];
  return { sql: sql.join(""), heritage };
}
