// What a mod breaks of a server's content.

import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Content } from "../../content/content.ts";
import { isIndoors } from "../../content/positions.ts";
import { usesOf } from "../../content/uses.ts";
import type { Dats } from "../../dat/dats.ts";
import type { RecordKey } from "../../dat/stored_records.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { recordTypeOf } from "../../records/registry.ts";
import { cellId } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL, type Position } from "../../space/places.ts";
import { groundAt } from "../../terrain/ground.ts";
import { readInterior } from "../../landblock/read_interior.ts";
import { cellsJoinedToOutdoors } from "../../landblock/cell_groups.ts";
import { cellOf, mayHold } from "../../landblock/interior.ts";
import { groundIn } from "../edits/blocks.ts";
import type { RuleName } from "./rules.ts";

type Problem = [rule: RuleName, problem: string];

/** In metres. Many things stand a little into the ground or the floor. */
const SLACK = 0.5;

/** Gives the test of a position in one landblock. */
function positionCheck(dats: Dats, landblock: number): (position: Position) => Problem | undefined {
  const ground = tolerate(() => {}, () => groundIn(dats, landblock));
  const interior = tolerate(() => {}, () => readInterior(dats, landblock));
  const reached = interior && !interior.isDungeon && new Set(cellsJoinedToOutdoors(interior));
  return (position) => {
    const { origin } = position.frame, name = formatId(position.cellId);
    if (!isIndoors(position)) {
      const depth = ground &&
        tolerate(() => {}, () => groundAt(ground, origin.x, origin.y).z - origin.z);
      return depth! > SLACK
        ? ["instance-buried", `it is ${depth!.toFixed(1)} m under the ground`]
        : undefined;
    }
    if (!dats.has(EnvCell, cellId(landblock, position.cellId & 0xFFFF))) {
      return ["instance-cell", `its cell ${name} does not exist`];
    }
    const cell = interior && cellOf(interior, position.cellId & 0xFFFF);
    if (cell && !mayHold(cell, { ...origin, z: origin.z + SLACK })) {
      return ["instance-cell", `its cell ${name} is no longer around it`];
    }
    if (cell && reached && !reached.has(cell)) {
      return ["instance-buried", `no building leads to its cell ${name}`];
    }
  };
}

/** Weenies whose records are missing, and instances that a change to their landblock left astray. */
export function* contentProblems(
  before: Dats,
  after: Dats,
  changed: RecordKey[],
  content: Content,
): Generator<[subject: string, ...Problem]> {
  const nameOf = (wcid: number): string =>
    `weenie ${wcid} ${JSON.stringify(content.summary(wcid)?.name ?? "")}`;
  for (const { wcid } of content.weenies()) {
    for (const { id, as } of usesOf(content, wcid).records) {
      // Some data ids are keys of the server's own tables.
      const type = recordTypeOf("portal", id);
      if (!type || tolerate(() => {}, () => after.has(type, id)) !== false) continue;
      yield [
        nameOf(wcid),
        "weenie-record",
        `its ${as} is ${type.name} ${formatId(id)}, which does not exist`,
      ];
    }
  }
  for (
    const landblock of new Set(
      changed.filter(({ dat }) => dat === "cell").map(({ id }) => id >>> 16),
    )
  ) {
    const { instances } = content.landblock(landblock);
    if (instances.length === 0) continue;
    const [was, is] = [before, after].map((dats) => positionCheck(dats, landblock));
    const firstCell = cellId(landblock, FIRST_INDOOR_CELL);
    const isNewDungeon = !before.has(EnvCell, firstCell) && after.has(EnvCell, firstCell);
    for (const { guid, wcid, position } of instances) {
      const problem = is(position);
      // That its cell was missing before too excuses nothing, if all cells were.
      const isAstray = isNewDungeon && isIndoors(position) && !after.has(EnvCell, position.cellId);
      if (problem && (isAstray || !was(position))) {
        yield [`instance ${formatId(guid)} of ${nameOf(wcid)}`, ...problem];
      }
    }
  }
}
