/**
 * Checks what programs pass to the spawner, and copies it. Plugins need not be TypeScript, and a
 * mistake must fail their own call, not the worker that reads the model later.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";
import { numberThat, objectOf, optional, type Read, wholeUpTo } from "../base/json_fields.ts";
import { checkedAppearance } from "../mesh/appearance_checks.ts";
import { isModelId } from "../mesh/model.ts";
import { Animation, MotionTable } from "../records/animation.ts";
import type { AnimationChoice, SpawnOptions } from "./entities.ts";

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

function checkedSourceId(given: unknown): number {
  const id = whole(given, "sourceId");
  if (isModelId(id)) return id;
  throw new DatError("invalid", "it is neither a GfxObj nor a Setup", { id });
}

export const readScale: Read<number | undefined> = optional(
  numberThat((scale) => scale > 0 && scale < Infinity, "a number above 0"),
);

const spawnOptions = objectOf<SpawnOptions>({
  sourceId: checkedSourceId,
  at: (given) => given as SpawnOptions["at"],
  scale: readScale,
  appearance: checkedAppearance,
  animation: checkedAnimation,
});

/** A model to be shown by itself. */
export const checkedModel: Read<Omit<SpawnOptions, "at" | "scale">> = objectOf({
  sourceId: checkedSourceId,
  appearance: checkedAppearance,
  animation: checkedAnimation,
});

/** All but the place, which is for `placeFrom`. */
export function checkedSpawn(given: unknown): SpawnOptions {
  return spawnOptions(given, "");
}
