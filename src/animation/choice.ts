import { DatError } from "../base/errors.ts";
import { objectOf, optional, wholeUpTo } from "../base/json_fields.ts";
import { Animation, MotionTable } from "../records/animation.ts";

/** Which cycle of a MotionTable to play. */
export interface MotionChoice {
  /** A stance, such as 0x8000003D, NonCombat. By default, the table's own. */
  stance?: number;
  /** A motion, such as 0x45000005, WalkForward. By default, the idle motion of the stance. */
  motion?: number;
}

/** What an entity plays. */
export interface AnimationChoice extends MotionChoice {
  /** An Animation or a MotionTable. */
  id: number;
}

const whole = wholeUpTo(0xFFFFFFFF);

const animation = objectOf<AnimationChoice>({
  id: whole,
  stance: optional(whole),
  motion: optional(whole),
});

export function checkedAnimation(given: unknown): AnimationChoice | null | undefined {
  if (given === undefined || given === null) return given;
  const choice = animation(given, "animation"), { id } = choice;
  if (MotionTable.owns(id)) return choice;
  if (Animation.owns(id)) {
    if ((choice.stance ?? choice.motion) === undefined) return choice;
    const reason = "only a MotionTable has stances and motions";
    throw new DatError("invalid", reason, { type: Animation.name, id });
  }
  throw new DatError("invalid", "it is neither an Animation nor a MotionTable", { id });
}
