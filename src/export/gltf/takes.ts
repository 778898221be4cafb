// Which glTF animations a choice of motions gives.

import type { AnimationChoice } from "../../animation/choice.ts";
import { type TableMotion, wholeAnimation } from "../../animation/clips.ts";
import { chosenMotion, motionName } from "../../animation/motions.ts";
import { formatId } from "../../base/ids.ts";
import { MotionTable } from "../../records/animation.ts";
import type { RecordSource } from "../../records/record_type.ts";
import type { Take } from "./animations.ts";

/** glTF loops only whole animations, so what a cycle plays once before its loop is a second one. */
export function takesOfMotion(table: MotionTable, found: TableMotion): Take[] {
  const name = motionName(table, found), { anims, velocity, omega } = found.data;
  const loopStart = found.from === undefined ? -1 : 0;
  return [
    { name, anims: anims.slice(loopStart), velocity, omega },
    { name: `${name} lead-in`, anims: anims.slice(0, loopStart), velocity, omega },
  ].filter(({ anims }) => anims.length > 0);
}

/** Throws a `DatError` if the MotionTable, or that motion of it, is missing. */
export function takesOf(source: RecordSource, choice: AnimationChoice<number>): Take[] {
  const { id } = choice;
  if (!MotionTable.owns(id)) return [{ name: formatId(id), anims: [wholeAnimation(id)] }];
  const table = source.get(MotionTable, id);
  return takesOfMotion(table, chosenMotion(table, choice));
}
