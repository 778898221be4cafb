/**
 * Checks what programs pass to the spawner, and copies it. Plugins need not be TypeScript, and a
 * mistake must fail their own call, not the worker that reads the model later.
 *
 * @module
 */
import { checkedAnimation } from "../animation/choice.ts";
import { DatError } from "../base/errors.ts";
import { objectOf, type Read, wholeUpTo } from "../base/json_fields.ts";
import { readScale } from "../base/option_fields.ts";
import { checkedAppearance } from "../mesh/appearance_checks.ts";
import { isModelId } from "../mesh/model.ts";
import type { SpawnOptions } from "./entities.ts";

const whole = wholeUpTo(0xFFFFFFFF);

function checkedSourceId(given: unknown): number {
  const id = whole(given, "sourceId");
  if (isModelId(id)) return id;
  throw new DatError("invalid", "it is neither a GfxObj nor a Setup", { id });
}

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
