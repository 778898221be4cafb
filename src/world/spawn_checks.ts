/**
 * Checks what programs pass to the spawner, and copies it. Plugins need not be TypeScript, and a
 * mistake must fail their own call, not the worker that reads the model later.
 *
 * @module
 */
import { checkedAnimation } from "../animation/choice.ts";
import { DatError } from "../base/errors.ts";
import {
  listOf,
  numberThat,
  objectOf,
  optional,
  type Read,
  wholeUpTo,
} from "../base/json_fields.ts";
import { asGiven, finite, optionalFlag, readScale } from "../base/option_fields.ts";
import type { HeldItem } from "../content/look/look.ts";
import { checkedAppearance } from "../mesh/appearance_checks.ts";
import { isModelId } from "../mesh/model.ts";
import type { Frame, Quat, Vec3 } from "../space/frame.ts";
import type { SpawnOptions } from "./entities.ts";

const whole = wholeUpTo(0xFFFFFFFF);

function checkedSourceId(given: unknown): number {
  const id = whole(given, "sourceId");
  if (isModelId(id)) return id;
  throw new DatError("invalid", "it is neither a GfxObj nor a Setup", { id });
}

const readFrame = objectOf<Frame>({
  origin: objectOf<Vec3>({ x: finite, y: finite, z: finite }),
  orientation: objectOf<Quat>({ w: finite, x: finite, y: finite, z: finite }),
});

export const readTranslucency: Read<number | undefined> = optional(
  numberThat((share) => share >= 0 && share <= 1, "a number from 0 to 1"),
);

const ignored = (): undefined => undefined;

/** A `Look` also has an icon, and names the script that its Setup starts anyway. */
const ITEM_FIELDS = {
  sourceId: checkedSourceId,
  scale: readScale,
  appearance: checkedAppearance,
  animation: checkedAnimation,
  translucency: readTranslucency,
  lightsOn: optionalFlag,
  ...{ icon: ignored, script: ignored, held: ignored },
};

const readHeld = objectOf({
  ...{ wcid: ignored, name: ignored, look: objectOf(ITEM_FIELDS) },
  ...{ partIndex: whole, frame: readFrame, placement: whole },
}) as Read<unknown> as Read<HeldItem>;

const MODEL_FIELDS = { ...ITEM_FIELDS, held: optional(listOf(readHeld)) };

/** A model to be shown by itself. */
export const checkedModel: Read<Omit<SpawnOptions, "at">> = objectOf(MODEL_FIELDS);

/** It checks all but the place, which is for `placeFrom`. */
export const checkedSpawn: Read<SpawnOptions> = objectOf<SpawnOptions>({
  // Messages list the fields in this order, with the two that are needed first.
  ...{ sourceId: checkedSourceId, at: asGiven },
  ...MODEL_FIELDS,
});
