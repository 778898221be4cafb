import { checkId } from "../base/checks.ts";
import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { optionalFunction } from "../base/option_fields.ts";
import { DegradeMode, GfxObj, GfxObjDegradeInfo, type GfxObjInfo } from "../records/gfx_obj.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Placement, Setup } from "../records/setup.ts";
import { type Frame, frameAt, isFiniteFrame, UNIT_SCALE, type Vec3 } from "../space/frame.ts";
import { type Appearance, readChanges, type Skin, skinOfPart } from "./appearance.ts";
import { checkedAppearance } from "./appearance_checks.ts";

/** What a part shows over a range of distances from the eye, in metres at a scale of 1. */
export interface DetailLevel {
  /** The GfxObj to draw. */
  gfxObjId: number;
  /** From this distance on. */
  near: number;
  /** Up to this one, which may be `Infinity`. */
  far: number;
  /** A `DegradeMode`: how it turns toward the eye. */
  mode: number;
}

/** One rigid piece of a {@link Model}. */
export interface ModelPart {
  /** The GfxObj that the Setup names. What is drawn is in `levels`. */
  gfxObjId: number;
  /** Its resting pose, relative to the object. */
  frame: Frame;
  /** Scales its vertices, but not its position. */
  scale: Vec3;
  /** The point, in the part's own space, whose distance picks the level. */
  sortCenter: Vec3;
  /** Nearest first. A hidden marker or a missing GfxObj has none. */
  levels: DetailLevel[];
  /** What an appearance does to its surfaces, at every level. Pass it to `buildMesh`. */
  skin?: Skin;
}

/** A GfxObj or a Setup, flattened to posed parts. */
export interface Model {
  /** The record that it comes from. */
  id: number;
  /** In the Setup's order, hidden ones included, so that animations line up. */
  parts: ModelPart[];
}

/** The client starts counting a level's distance from here. */
const FULL_DETAIL_DISTANCE = 50;

/** The client shows the first level whose reach the distance is under, or else the last. */
function detailLevelsOf(degrades: readonly GfxObjInfo[]): DetailLevel[] {
  const levels: DetailLevel[] = [];
  let near = 0;
  degrades.forEach(({ id, degradeMode, maxDist }, index) => {
    // A reach of 0 is never met, which is how editors' markers are hidden.
    const reach = maxDist > 0 ? maxDist + FULL_DETAIL_DISTANCE : 0;
    const far = index === degrades.length - 1 ? Infinity : reach;
    if (far <= near) return;
    if (id !== 0) levels.push({ gfxObjId: id, near, far, mode: degradeMode });
    near = far;
  });
  return levels;
}

/** The GfxObj that a part shows from close by, if any. */
export function nearestGfxObjId({ levels }: ModelPart): number | undefined {
  return levels[0]?.near === 0 ? levels[0].gfxObjId : undefined;
}

/** The fields of a part that follow from its GfxObj. */
export type PartShape = Pick<ModelPart, "gfxObjId" | "sortCenter" | "levels">;

function readLevels(source: RecordSource, id: number): GfxObjInfo[] {
  const { degrades } = source.get(GfxObjDegradeInfo, id);
  if (degrades.length <= LIMITS.modelLevels) return degrades;
  const reason = `its ${degrades.length} levels are past the limit of ${LIMITS.modelLevels}`;
  throw new DatError("limit", reason, { type: GfxObjDegradeInfo.name, id });
}

function shapeOf(source: RecordSource, gfxObjId: number, warn: Warn): PartShape {
  const { sortCenter, didDegrade } = source.get(GfxObj, gfxObjId);
  const degrades = didDegrade ? tolerate(warn, () => readLevels(source, didDegrade)) : undefined;
  const levels = degrades?.length
    ? detailLevelsOf(degrades)
    : [{ gfxObjId, near: 0, far: Infinity, mode: DegradeMode.Posed }];
  if (Number.isFinite(sortCenter.x + sortCenter.y + sortCenter.z)) {
    return { gfxObjId, sortCenter, levels };
  }
  const location = { type: GfxObj.name, id: gfxObjId };
  warn(new DatError("corrupt", "its sort centre is not a number", location));
  return { gfxObjId, sortCenter: { x: 0, y: 0, z: 0 }, levels };
}

/** The shape of a Setup's part. One whose GfxObj is missing or bad goes to `warn`, and is hidden. */
export function readPartShape(source: RecordSource, gfxObjId: number, warn: Warn): PartShape {
  return tolerate(warn, () => shapeOf(source, gfxObjId, warn)) ??
    { gfxObjId, sortCenter: { x: 0, y: 0, z: 0 }, levels: [] };
}

function partsOf(source: RecordSource, setup: Setup, warn: Warn): ModelPart[] {
  if (setup.parts.length > LIMITS.modelParts) {
    const reason = `its ${setup.parts.length} parts are past the limit of ${LIMITS.modelParts}`;
    throw new DatError("limit", reason, { type: Setup.name, id: setup.id });
  }
  const poses = setup.placementFrames;
  const pose = poses.get(Placement.Resting) ?? poses.get(Placement.Default);
  const shapes = new Map(
    Array.from(new Set(setup.parts), (id) => [id, readPartShape(source, id, warn)]),
  );
  return setup.parts.map((gfxObjId, index) => {
    const frame = pose?.frames[index] ?? frameAt(0, 0, 0);
    const scale = setup.defaultScale[index] ?? UNIT_SCALE;
    const shape = shapes.get(gfxObjId)!;
    if (isFiniteFrame(frame) && Number.isFinite(scale.x + scale.y + scale.z)) {
      return { ...shape, frame, scale };
    }
    const reason = `the pose of part ${index} is not a number`;
    warn(new DatError("corrupt", reason, { type: Setup.name, id: setup.id }));
    return { ...shape, levels: [], frame: frameAt(0, 0, 0), scale: UNIT_SCALE };
  });
}

function dressed(
  source: RecordSource,
  { id, parts }: Model,
  appearance: Appearance,
  warn: Warn,
): Model {
  const changes = readChanges(source, { id, partCount: parts.length }, appearance, warn);
  const replacements = new Map(changes.parts.map(({ partIndex, partId }) => [partIndex, partId]));
  return {
    id,
    parts: parts.map((part, index) => {
      const [partId, skin] = [replacements.get(index), skinOfPart(changes, index)];
      return {
        ...part,
        ...partId === undefined ? {} : readPartShape(source, partId, warn),
        ...skin && { skin },
      };
    }),
  };
}

/** Whether an id is that of a GfxObj or a Setup. */
export function isModelId(id: number): boolean {
  return GfxObj.owns(id) || Setup.owns(id);
}

/**
 * Reads a GfxObj or a Setup as parts in their resting pose. It throws if that record, or a
 * ClothingTable of `appearance`, is missing or bad. A problem further down goes to `warn`, and
 * costs only the part concerned.
 */
export function readModel(
  source: RecordSource,
  id: number,
  warn: Warn = () => {},
  appearance?: Appearance,
): Model {
  optionalFunction(warn, "warn");
  const changes = checkedAppearance(appearance);
  if (changes) return dressed(source, readModel(source, id, warn), changes, warn);
  if (!isModelId(checkId(id))) {
    throw new DatError("invalid", "it is neither a GfxObj nor a Setup", { id });
  }
  if (Setup.owns(id)) return { id, parts: partsOf(source, source.get(Setup, id), warn) };
  return {
    id,
    parts: [{ ...shapeOf(source, id, warn), frame: frameAt(0, 0, 0), scale: UNIT_SCALE }],
  };
}
