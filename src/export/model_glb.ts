import { checkedAnimation, type MotionChoice } from "../animation/choice.ts";
import { allMotions, chosenMotion, ownMotionTable } from "../animation/motions.ts";
import { Preparer } from "../assets/preparer.ts";
import { checkId } from "../base/checks.ts";
import { ignore, tolerate, type Warn, warnOnce } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { listOf, numberThat, objectOf, optional, refuse } from "../base/json_fields.ts";
import { asGiven, optionalFlag, optionalFunction, readScale } from "../base/option_fields.ts";
import type { HeldItem, Look } from "../content/look/look.ts";
import type { Appearance } from "../mesh/appearance.ts";
import { MotionTable } from "../records/animation.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource, RecordType } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import type { Take } from "./gltf/animations.ts";
import { uniform } from "./gltf/axes.ts";
import { GlbFile, glbInMemory } from "./gltf/glb_file.ts";
import { defaultChoice, modelNode, type Playing, playingOf } from "./gltf/models.ts";
import { riggedNodes } from "./gltf/rig.ts";
import { takesOf, takesOfMotion } from "./gltf/takes.ts";
import type { PngCache } from "./png_cache.ts";

/** The animations of an exported model. */
export interface ExportedMotions extends Omit<MotionChoice, "motion"> {
  /** An Animation or a MotionTable. By default, the Setup's own MotionTable. */
  id?: number;
  /** One motion, several, or `"all"` for every cycle and link, of one `stance` or of all. */
  motion?: number | string | (number | string)[];
}

/** Options of {@link toGlb}. The look of a weenie or a character can be given as it is. */
export interface ModelGlbOptions {
  /** Receives each problem that costs only a piece, such as a missing part or texture. */
  warn?: Warn;
  /** What to play in place of the Setup's own animation. `null` is nothing. */
  animation?: ExportedMotions | null;
  /** Whether the joint `root` moves as the whole object does. By default a walk stays on the spot. */
  rootMotion?: boolean;
  /** Clothing, and parts, textures and colours to change. */
  appearance?: Appearance;
  /** Scales the whole model. The default is 1. */
  scale?: number;
  /** Fades the whole model: 0, the default, is opaque and 1 invisible. */
  translucency?: number;
  /** What is in its hands. */
  held?: HeldItem[];
  /** Adds the shapes that others collide with. */
  collision?: boolean;
  /** Names the model's node. By default, its id does. */
  name?: string;
}

const unused = (): undefined => undefined;

const readOptions = objectOf<ModelGlbOptions & Partial<Omit<Look, keyof ModelGlbOptions>>>({
  warn: optionalFunction,
  animation: (given, path) =>
    given === null ? null : optional(objectOf<ExportedMotions>(
      { id: asGiven, stance: asGiven, from: asGiven, motion: asGiven },
    ))(given, path),
  rootMotion: optionalFlag,
  appearance: asGiven,
  scale: readScale,
  translucency: optional(numberThat((share) => share >= 0 && share <= 1, "a number from 0 to 1")),
  held: optional(
    listOf((item, path) =>
      (item as HeldItem)?.look ? item as HeldItem : refuse(item, path, "a held item of a look")
    ),
  ),
  collision: optionalFlag,
  name: optional((given, path) => typeof given === "string" ? given : refuse(given, path, "text")),
  ...{ sourceId: unused, script: unused, lightsOn: unused, icon: unused },
});

/**
 * Reads the takes one by one, since all of a player's are large. What is named has to be there.
 * Anything else that cannot be read goes to `warn`.
 */
function* playingFor(
  file: GlbFile,
  modelId: number,
  animation: ExportedMotions | undefined,
  travels?: boolean,
): Generator<Playing> {
  const { source } = file, names = new Set<string>();
  const isNew = ({ name }: Take): boolean => names.size < names.add(name).size;
  const read = (takes: Take[]): Playing[] => playingOf(file, takes.filter(isNew), travels);
  const readUnlessBad = (takes: () => Take[]): Playing[] =>
    tolerate((problem) => {
      if (problem.code === "limit") throw problem;
      file.warn(problem);
    }, () => read(takes())) ?? [];
  if (!animation) {
    const choice = defaultChoice(file, modelId);
    return yield* choice ? readUnlessBad(() => takesOf(source, choice)) : [];
  }
  const id = animation.id ?? ownMotionTable(source, modelId);
  for (const motion of [animation.motion].flat()) {
    const isAll = typeof motion === "string" && /^\s*all\s*$/i.test(motion);
    const choice = checkedAnimation({ ...animation, id, motion: isAll ? 0 : motion })!;
    if (!isAll) {
      yield* read(takesOf(source, choice));
      continue;
    }
    const table = source.get(MotionTable, choice.id), all = allMotions(table, choice.stance);
    // This says that the table lacks the stance.
    if (all.length === 0) chosenMotion(table, { stance: choice.stance });
    for (const found of all) yield* readUnlessBad(() => takesOfMotion(table, found));
  }
}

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
 * with a node for each part, or if it is animated, with one skin and a joint for each part. Throws a
 * `DatError` if that record is missing or bad.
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
// deno-lint-ignore require-await
export async function toGlbSharing(
  pngs: PngCache | undefined,
  source: RecordSource,
  model: number | GfxObj | Setup,
  options: ModelGlbOptions,
): Promise<Uint8Array> {
  const { warn = ignore, appearance, animation, rootMotion: travels, scale = 1, ...rest } =
    readOptions(
      options,
      "options",
    );
  const id = checkId(typeof model === "object" ? model?.id : model);
  const record = typeof model === "number" && GfxObj.owns(id) ? source.get(GfxObj, id) : model;
  const preparer = new Preparer(
    typeof record === "number" ? source : withModel(source, record),
    warnOnce(warn),
  );
  const parts = preparer.model({ sourceId: id, appearance }), name = rest.name || formatId(id);
  return glbInMemory((append) => {
    const file = new GlbFile(preparer, append, pngs);
    const playing = animation === null ? [] : playingFor(file, id, animation, travels);
    const [node, ...others] = riggedNodes(file, parts, playing, { ...rest, name, travels }) ??
      [modelNode(file, parts, rest)];
    return file.finish(
      { ...node, name, scale: uniform(scale), extras: { id: formatId(id) } },
      ...others,
    );
  });
}
