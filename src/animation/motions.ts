// The motions of a MotionTable, by name.

import { DatError, ignore, tolerate } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { motionKey, MotionTable } from "../records/animation.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import { type MotionChoice, parseMotion } from "./choice.ts";
import {
  clipsOf,
  durationOf,
  findMotion,
  idleOf,
  isSameCommand,
  motionsIn,
  type TableMotion,
} from "./clips.ts";
import { commandName, isStance } from "./command_names.ts";

/** `NonCombat Ready` for a cycle, `NonCombat Wave` for an action, or `NonCombat Off to On`. */
export function motionName(table: MotionTable, { stance, from, motion }: TableMotion): string {
  const isPlain = from === undefined ||
    isSameCommand(from, idleOf(table, stance) ?? -1) && !isStance(motion) &&
      !table.cycles.has(motionKey(stance, motion));
  return `${commandName(stance)} ${isPlain ? "" : `${commandName(from)} to `}${
    commandName(motion)
  }`;
}

/** Whether a name starts as those of {@link motionName} do. Editors add to its end. */
export function isMotionName(name: string): boolean {
  return parseMotion(name.split(/[\s_.]/, 2).join(" "))?.stance !== undefined;
}

/** All that play something, in one stance or in all. The idle motion comes first. */
export function allMotions(table: MotionTable, stance?: number): TableMotion[] {
  const idle = findMotion(table, { stance })?.data;
  return motionsIn(table)
    .filter((found) =>
      found.data.anims.length > 0 && isSameCommand(found.stance, stance ?? found.stance)
    )
    .sort((a, b) => Number(b.data === idle) - Number(a.data === idle));
}

/** Throws a `DatError` that names the choice if the table lacks it. */
export function chosenMotion(table: MotionTable, choice: MotionChoice<number>): TableMotion {
  const found = findMotion(table, choice), { stance, from, motion } = choice;
  if (found) return found;
  const link = from === undefined ? "" : `${commandName(from)} to `;
  const what = motion === undefined
    ? "idle motion"
    : `motion ${link}${commandName(motion)} (${formatId(motion)})`;
  const reason = `it has no ${what}${
    stance === undefined ? "" : ` in stance ${commandName(stance)}`
  }`;
  throw new DatError("missing", reason, { type: MotionTable.name, id: table.id });
}

/** The MotionTable that a model names. Throws a `DatError` if there is none. */
export function ownMotionTable(source: RecordSource, modelId: number): number {
  const id = Setup.owns(modelId) && source.get(Setup, modelId).defaultMotionTable;
  if (id) return id;
  const reason = "it names no MotionTable, so give one, or a weenie that has one";
  throw new DatError("missing", reason, {
    type: Setup.owns(modelId) ? Setup.name : "model",
    id: modelId,
  });
}

/** One motion of a MotionTable. */
export interface ListedMotion {
  /** Such as `NonCombat WalkForward`. It is taken wherever a motion is. */
  name: string;
  /** Whether it is a cycle. Otherwise it is a link, which the game plays once. */
  loops: boolean;
  /** How long one pass takes, or `undefined` if an Animation of it cannot be read. */
  seconds: number | undefined;
}

/** The cycles and links of a MotionTable, or of the one that a Setup names, in one stance or in all. */
export function listMotions(source: RecordSource, id: number, stance?: number): ListedMotion[] {
  const table = source.get(MotionTable, MotionTable.owns(id) ? id : ownMotionTable(source, id));
  return allMotions(table, stance).map((found) => ({
    name: motionName(table, found),
    loops: found.from === undefined,
    seconds: tolerate(ignore, () => clipsOf(source, found.data.anims))
      ?.reduce((sum, clip) => sum + durationOf(clip), 0),
  }));
}
