import { checkedAnimation, type MotionChoice } from "../animation/choice.ts";
import { readClips } from "../animation/clips.ts";
import { checkId } from "../base/checks.ts";
import type { Warn } from "../base/errors.ts";
import { objectOf } from "../base/json_fields.ts";
import { asGiven, optionalFunction, readScale } from "../base/option_fields.ts";
import type { Appearance } from "../mesh/appearance.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource, RecordType } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import { GlbFile } from "./gltf/glb_file.ts";
import { defaultPlaying, modelNode } from "./gltf/models.ts";
import type { PngCache } from "./png_cache.ts";

/** Options of {@link toGlb}. */
export interface ModelGlbOptions {
  /** Receives each problem that costs only a piece, such as a missing part or texture. */
  warn?: Warn;
  /** An Animation, or a cycle of a MotionTable, to play in place of the Setup's own. `null` is none. */
  animation?:
    | null
    | MotionChoice & {
      /** The Animation or the MotionTable. */
      id: number;
    };
  /** Clothing, and parts, textures and colours to change. */
  appearance?: Appearance;
  /** Scales the whole model. The default is 1. */
  scale?: number;
}

const readOptions = objectOf<ModelGlbOptions>({
  warn: optionalFunction,
  animation: checkedAnimation,
  appearance: asGiven,
  scale: readScale,
});

/** Lays a decoded model over the stored one, so that a script's changes to it count. */
function withModel(source: RecordSource, model: GfxObj | Setup): RecordSource {
  const isModel = (type: RecordType, id: number): boolean =>
    id === model.id && type === ("parts" in model ? Setup : GfxObj);
  // A GfxObj that is asked for is itself. Its levels of detail may all be others, or hide it.
  const shown = "parts" in model ? model : { ...model, didDegrade: 0 };
  return {
    has: (type, id) => isModel(type, id) || source.has(type, id),
    get: <T>(type: RecordType<T>, id: number): T =>
      isModel(type, id) ? shown as T : source.get(type, id),
  };
}

/**
 * A GfxObj or a Setup, given by id or decoded, as a binary glTF file. It is Y-up and in metres,
 * with a node for each part. Throws a `DatError` if that record is missing or bad.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { toGlb } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * await Deno.writeFile("human.glb", await toGlb(dats, 0x02000001));
 * ```
 */
export function toGlb(
  source: RecordSource,
  model: number | GfxObj | Setup,
  options: ModelGlbOptions = {},
): Promise<Uint8Array> {
  return toGlbSharing(undefined, source, model, options);
}

/** {@link toGlb} for one of many models from the same source. */
export async function toGlbSharing(
  pngs: PngCache | undefined,
  source: RecordSource,
  model: number | GfxObj | Setup,
  options: ModelGlbOptions,
): Promise<Uint8Array> {
  const { warn, appearance, animation, scale = 1 } = readOptions(options, "options");
  const id = checkId(typeof model === "object" ? model?.id : model);
  const record = typeof model === "number" && GfxObj.owns(id) ? source.get(GfxObj, id) : model;
  const file = new GlbFile(
    typeof record === "number" ? source : withModel(source, record),
    warn,
    pngs,
  );
  const parts = file.preparer.model({ sourceId: id, appearance });
  const playing = animation
    ? { id: animation.id, clips: readClips(source, animation.id, animation) }
    : animation === null
    ? undefined
    : defaultPlaying(file, id);
  return await file.finish(modelNode(file, parts, playing).setScale([scale, scale, scale]));
}
