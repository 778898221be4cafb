import { DatError } from "../base/errors.ts";
import { objectOf, optional, type Read, refuse, wholeUpTo } from "../base/json_fields.ts";
import { Animation, MotionTable } from "../records/animation.ts";
import { commandNamed, isStance } from "./command_names.ts";

/** Which motion of a MotionTable to play. Each field takes the game's name or number. */
export interface MotionChoice<Command = number | string> {
  /** Such as `"NonCombat"` or 0x8000003D. By default the table's own, or any that has the motion. */
  stance?: Command;
  /**
   * Such as `"WalkForward"` or 0x45000005, or a whole name, such as `"NonCombat Ready to Sitting"`.
   * By default, the idle motion of the stance.
   */
  motion?: Command;
  /** Chooses the link that leads to `motion` from this one, in place of its cycle. */
  from?: Command;
}

/** What an entity plays. */
export interface AnimationChoice<Command = number | string> extends MotionChoice<Command> {
  /** An Animation or a MotionTable. */
  id: number;
}

const whole = wholeUpTo(0xFFFFFFFF);

/** Reads `Ready` or `NonCombat Ready`, in which either name may have spaces too. */
function motionAfterStance(words: string[]): MotionChoice<number> | undefined {
  for (let split = 0; split < words.length; split++) {
    const [stance, motion] = [words.slice(0, split), words.slice(split)]
      .map((some) => commandNamed(some.join(" ")));
    if (motion === undefined) continue;
    if (split === 0) return { motion };
    if (stance !== undefined && isStance(stance)) return { stance, motion };
  }
}

/** Reads a motion's name, with or without its stance, as `motionName` writes it. */
export function parseMotion(text: string): MotionChoice<number> | undefined {
  const words = text.slice(0, 200).trim().split(/[\s_]+/);
  const simple = motionAfterStance(words), to = words.findIndex((word) => /^to$/i.test(word));
  if (simple || to < 0) return simple;
  const start = motionAfterStance(words.slice(0, to));
  const motion = commandNamed(words.slice(to + 1).join(" "));
  return start && motion !== undefined ? { ...start, from: start.motion, motion } : undefined;
}

const command: Read<number> = (given, path) =>
  typeof given !== "string"
    ? whole(given, path)
    : commandNamed(given) ?? refuse(given, path, 'a name such as "NonCombat", or its number');

const motion: Read<MotionChoice<number>> = (given, path) =>
  typeof given !== "string"
    ? { motion: whole(given, path) }
    : parseMotion(given) ?? refuse(given, path, 'a name such as "WalkForward", or its number');

/** Gives the reader of a choice whose `id` is read by `readId`. It turns names into numbers. */
export function choiceReader(readId: Read<number>): Read<AnimationChoice<number>> {
  const read = objectOf({
    id: readId,
    stance: optional(command),
    motion: optional(motion),
    from: optional(command),
  });
  return (given, path) => {
    const { motion, ...rest } = read(given, path);
    return { ...rest, ...motion };
  };
}

const animation = choiceReader(whole);

export function checkedAnimation(given: unknown): AnimationChoice<number> | null | undefined {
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
