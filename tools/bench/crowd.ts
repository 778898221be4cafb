// Content for benchmarks: weenies that stand outdoors, where no wall culls them.
import { type Dats, MotionTable, Setup } from "../../mod.ts";
import { Preparer } from "../../src/assets/preparer.ts";
import { ignore } from "../../src/base/errors.ts";
import { Random } from "../../src/demo/kit/random.ts";
import { frameAt } from "../../src/space/frame.ts";
import { BLOCK_SIZE, neighbourhood } from "../../src/space/landblocks.ts";
import { DEFAULT_LANDBLOCK, outdoorPosition } from "../../src/space/places.ts";
import { groundAt } from "../../src/terrain/ground.ts";

/** Puts one weenie in each of `landblocks`, which may repeat, and takes all others away. */
export function instancesSql(dats: Dats, wcids: number[], landblocks: number[]): string {
  const random = new Random(1), { ground } = new Preparer(dats, ignore);
  const counts = new Map<number, number>();
  const rows = landblocks.filter(ground).map((landblock, index) => {
    const [x, y] = [random.range(0, BLOCK_SIZE), random.range(0, BLOCK_SIZE)];
    const { z } = groundAt(ground(landblock)!, x, y);
    const { cellId } = outdoorPosition(landblock, frameAt(x, y, z));
    counts.set(landblock, (counts.get(landblock) ?? 0) + 1);
    const guid = 0x70000000 + (landblock << 12) + counts.get(landblock)!;
    return `(${[guid, wcids[index % wcids.length], cellId, x, y, z]}, 1, 0, 0, 0, false)`;
  });
  return `DELETE FROM landblock_instance; DELETE FROM encounter;
    INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z,
      angles_W, angles_X, angles_Y, angles_Z, is_Link_Child) VALUES ${rows};`;
}

const KINDS = 100, PER_LANDBLOCK = 9, RINGS = 40;
const CREATURE = 10, SETUP_PROPERTY = 1, MOTION_TABLE_PROPERTY = 2;

/** Animated creatures all around the town, as many as stand around those of ACE's database. */
export function creaturesSql(dats: Dats): string {
  const random = new Random(1), wcids = Array.from({ length: KINDS }, (_, index) => index + 1);
  const [setups, tables] = [[...dats.ids(Setup)], [...dats.ids(MotionTable)]];
  const weenies = wcids.map((wcid) => `(${wcid}, 'creature${wcid}', ${CREATURE})`);
  const properties = wcids.flatMap((wcid) => [
    `(${wcid}, ${SETUP_PROPERTY}, ${random.pick(setups)})`,
    `(${wcid}, ${MOTION_TABLE_PROPERTY}, ${random.pick(tables)})`,
  ]);
  const landblocks = neighbourhood(DEFAULT_LANDBLOCK, RINGS)
    .flatMap((landblock) => Array(PER_LANDBLOCK).fill(landblock));
  return `INSERT INTO weenie (class_Id, class_Name, type) VALUES ${weenies};
    INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES ${properties};
    ${instancesSql(dats, wcids, landblocks)}`;
}
