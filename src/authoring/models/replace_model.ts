// Changes a model to what a file has, and nothing in it that the file has as it was exported.

import { mat4n } from "wgpu-matrix";
import { isMotionName } from "../../animation/motions.ts";
import { DatError, tolerate } from "../../base/errors.ts";
import { usesOfAny } from "../../inspect/refs.ts";
import { type ModelPart, nearestGfxObjId, readModel } from "../../mesh/model.ts";
import { Animation } from "../../records/animation.ts";
import { GfxObj, GfxObjDegradeInfo } from "../../records/gfx_obj.ts";
import { Placement, Setup, SetupFlags } from "../../records/setup.ts";
import { type Frame, UNIT_SCALE, type Vec3 } from "../../space/frame.ts";
import { sphereAround, toPoint, toVec3 } from "../geometry/polygon_mesh.ts";
import { posedPoints, type SetupPart } from "../geometry/records.ts";
import { addAnimations, type MovedPart, showsSame } from "./animations.ts";
import { addGroup, hasNamedCollision } from "./new_model.ts";
import { type Group, groupsOf, type Importer, roundShapesOf } from "./parts.ts";
import {
  collidesSame,
  drawsSame,
  type PartEdit,
  replacePart,
  type StoredPart,
} from "./replace_part.ts";
import {
  frameOf,
  isNear,
  type SourceAnimation,
  type SourceModel,
  type SourceNode,
  type Transform,
  transformed,
  transformedPolygons,
  transformOf,
} from "./source_model.ts";

interface Part extends MovedPart {
  id: number;
  scale: Vec3;
}

/** The name that `export` gives a part's node, also after an editor has changed its spaces. */
const partIndexOf = (node?: SourceNode): number =>
  Number(/^part[ _](\d+)/i.exec(node?.name ?? "")?.[1]);

/** A MotionTable's motions are not read back. An edited one has to be given another name. */
const isMotion = ({ name }: SourceAnimation): boolean =>
  /^0x09[\da-f]{6}/i.test(name) || isMotionName(name);

/** The group of each part, and those that are new. Without the export's names, order decides. */
function matchGroups(
  model: SourceModel,
  partCount: number,
): { matched: (Group | undefined)[]; added: Group[] } {
  const isPart = (node?: SourceNode): boolean => partIndexOf(node) < partCount;
  if (!model.nodes.some(isPart)) {
    const groups = groupsOf(
      model,
      ({ triangles, isAnimated }) => partCount > 1 && triangles.length > 0 || isAnimated,
    )
      .filter(({ triangles, collision }) => triangles.length + collision.length > 0);
    return { matched: groups.slice(0, partCount), added: groups.slice(partCount) };
  }
  const groups = groupsOf(model, (node) => isPart(node) || node.isAnimated && !isPart(node.parent));
  const byIndex = Map.groupBy(
    groups.filter(({ owner }) => isPart(owner)),
    ({ owner }) => partIndexOf(owner),
  );
  const matched = Array.from({ length: partCount }, (_, index): Group | undefined => {
    const same = byIndex.get(index);
    return same &&
      {
        owner: same[0].owner,
        triangles: same.flatMap((group) => group.triangles),
        collision: same.flatMap((group) => group.collision),
      };
  });
  return { matched, added: groups.filter(({ owner }) => !isPart(owner)) };
}

function editIn(
  { triangles = [], collision = [] }: Partial<Group>,
  space: Transform,
  isNamed: boolean,
): PartEdit {
  const toPart = mat4n.inverse(space);
  return {
    triangles: transformed(triangles, toPart),
    named: isNamed ? transformedPolygons(collision, toPart) : undefined,
  };
}

function storedPartOf({ dats }: Importer, part: ModelPart): StoredPart {
  const [gfxObj, shown] = [part.gfxObjId, nearestGfxObjId(part)].map((id) =>
    id ? tolerate(() => {}, () => dats.get(GfxObj, id)) : undefined
  );
  return { gfxObj, shown, degradeMode: part.levels[0]?.mode };
}

/** The GfxObjs that something else uses too, and that therefore have to stay as they are. */
function sharedAmong({ dats }: Importer, parts: GfxObj[]): Set<number> {
  const counts = new Map(parts.map(({ id }) => [id, 0])),
    tables = new Map(parts.map(({ id, didDegrade }) => [id, didDegrade]));
  for (const { user, used } of usesOfAny(dats, new Set(counts.keys()), () => {})) {
    for (const id of used) {
      if (user.type !== GfxObjDegradeInfo || user.id !== tables.get(id)) {
        counts.set(id, counts.get(id)! + 1);
      }
    }
  }
  return new Set(counts.keys().filter((id) => counts.get(id)! > 1));
}

/** A node that was moved, turned or scaled as a whole gives its part a new pose and no new mesh. */
function poseOf({ rest, isJoint }: SourceNode): { frame: Frame; scale: Vec3 } | undefined {
  const frame = frameOf(rest), scale = mat4n.getScaling(rest);
  return !isJoint && isNear(transformOf(frame, scale), rest, 1e-4)
    ? { frame, scale: toVec3(scale) }
    : undefined;
}

function withParts(importer: Importer, setup: Setup, parts: Part[]): Setup {
  const posed = parts.flatMap(({ id, frame, scale }): SetupPart[] => {
    return tolerate(() => {}, () => [{ gfxObj: importer.dats.get(GfxObj, id), frame, scale }]) ??
      [];
  });
  const sphere = sphereAround(posedPoints(posed)),
    count = setup.parts.length,
    added = parts.slice(count);
  const restKey = setup.placementFrames.has(Placement.Resting)
    ? Placement.Resting
    : Placement.Default;
  const placementFrames = new Map(Array.from(setup.placementFrames, ([key, { frames, hooks }]) => {
    return [key, {
      frames: parts.map(({ frame }, at) => key === restKey || at >= count ? frame : frames[at]),
      hooks,
    }];
  }));
  if (!placementFrames.has(restKey)) {
    placementFrames.set(restKey, { frames: parts.map(({ frame }) => frame), hooks: [] });
  }
  const isScaled = setup.defaultScale.length > 0 ||
    parts.some(({ scale }) => !isNear(toPoint(scale), [1, 1, 1], 1e-6));
  const hasPhysics = posed.some(({ gfxObj }) => gfxObj.physicsBSP);
  return {
    ...setup,
    flags: setup.flags & ~SetupFlags.HasPhysicsBSP | (isScaled ? SetupFlags.HasDefaultScale : 0) |
      (hasPhysics ? SetupFlags.HasPhysicsBSP : 0),
    parts: parts.map(({ id }) => id),
    parentIndex: setup.flags & SetupFlags.HasParent
      ? [...setup.parentIndex, ...added.map(() => 0xFFFFFFFF)]
      : [],
    defaultScale: isScaled ? parts.map(({ scale }) => scale) : [],
    placementFrames,
    sortingSphere: sphere,
    selectionSphere: sphere,
  };
}

/** The Setup's own round shapes, unless others are asked for or the file has others. */
function withRoundShapes(importer: Importer, setup: Setup, model: SourceModel): Setup {
  if (!importer.collision && !hasNamedCollision(model)) return setup;
  const numbersOf = ({ cylSpheres, spheres }: Pick<Setup, "cylSpheres" | "spheres">): number[][] =>
    [...cylSpheres, ...spheres].map((
      { origin, ...sizes },
    ) => [...toPoint(origin), ...Object.values(sizes)]);
  // Editors put nodes in the order of their names.
  const areAmong = (some: number[][], others: number[][]): boolean =>
    some.every((a) => others.some((b) => a.length === b.length && isNear(a, b, 0.002)));
  const shapes = roundShapesOf(model, importer.collision),
    [before, now] = [setup, shapes].map(numbersOf);
  if (before.length === now.length && areAmong(before, now) && areAmong(now, before)) return setup;
  // A creature moves by its own spheres, whatever others collide with.
  const keepsSpheres = importer.collision !== undefined && importer.collision !== "none";
  return { ...setup, ...shapes, ...keepsSpheres && { spheres: setup.spheres } };
}

function onTheSpot(animation: SourceAnimation, root: SourceNode): SourceAnimation {
  const poseAt: SourceAnimation["poseAt"] = (seconds) => {
    const pose = animation.poseAt(seconds),
      back = mat4n.multiply(root.rest, mat4n.inverse(pose(root)));
    return (node) => mat4n.multiply(back, pose(node));
  };
  return { ...animation, poseAt };
}

function withAnimations(
  importer: Importer,
  setup: Setup,
  model: SourceModel,
  parts: Part[],
): Setup {
  const edited = model.animations.filter((animation) => {
    const id = parseInt(/^0x(03[\da-f]{6})/i.exec(animation.name)?.[1] ?? "", 16);
    const stored = id && tolerate(() => {}, () => importer.dats.get(Animation, id));
    // With root motion, the file also has how the whole object moves.
    const root = stored && stored.posFrames.length > 0 &&
      model.nodes.find(({ name }) => name === "root");
    return !isMotion(animation) &&
      !(stored && showsSame(root ? onTheSpot(animation, root) : animation, parts, stored));
  });
  const [first] = addAnimations(importer, edited, parts);
  if (first && setup.defaultMotionTable) {
    importer.leaveOut("the use of its new Animations: name them in its MotionTable");
  }
  return first && !setup.defaultMotionTable ? { ...setup, defaultAnimation: first } : setup;
}

export function replaceSetup(importer: Importer, model: SourceModel, id: number): void {
  const { dats, ids } = importer,
    original = dats.get(Setup, id),
    isNamed = hasNamedCollision(model);
  const modelParts = readModel(dats, id, () => {}).parts,
    { matched, added } = matchGroups(model, modelParts.length);
  const edits: { part: Part; stored: StoredPart; edit: PartEdit }[] = [];
  let isPosedAnew = false;
  const parts = modelParts.map((modelPart, index): Part => {
    const group: Partial<Group> = matched[index] ?? {}, stored = storedPartOf(importer, modelPart);
    const part = {
      id: modelPart.gfxObjId,
      frame: modelPart.frame,
      scale: modelPart.scale,
      owner: group.owner,
    };
    const isSame = ({ triangles, named }: PartEdit): boolean =>
      !(importer.simplify && stored.shown) && drawsSame(importer, stored, triangles) &&
      collidesSame(importer, stored, named);
    // A part with a scale of 0 shows nothing, and no file can say what its mesh is.
    if (toPoint(part.scale).includes(0)) return part;
    const edit = editIn(group, transformOf(part.frame, toPoint(part.scale)), isNamed);
    if (
      isSame(edit) ||
      !stored.shown && !isNamed && edit.triangles.length === 0 && importer.collision !== "none"
    ) return part;
    // An animation would pose the part as before, so there a move has to go into the mesh.
    const pose = group.owner && !original.defaultAnimation && !original.defaultMotionTable &&
      poseOf(group.owner);
    if (pose && isSame(editIn(group, group.owner!.rest, isNamed))) {
      return isPosedAnew = true, { ...part, ...pose };
    }
    edits.push({ part, stored, edit });
    return part;
  });
  const shared = sharedAmong(importer, edits.flatMap(({ stored }) => stored.gfxObj ?? []));
  for (const { part, stored, edit } of edits) {
    if (!stored.gfxObj || shared.has(part.id)) part.id = ids.next(GfxObj);
    const [, ...more] = replacePart(importer, part.id, stored, edit);
    parts.push(...more.map(({ id }) => ({ ...part, id })));
  }
  // New parts would otherwise take the place of the Setup's round shapes.
  const forAdded: Importer = importer.collision || isNamed
    ? importer
    : { ...importer, collision: "none" };
  for (
    const { gfxObj, frame, owner } of added.flatMap((group) => addGroup(forAdded, group, isNamed))
  ) {
    parts.push({ id: gfxObj.id, frame, scale: UNIT_SCALE, owner });
  }
  if (parts.length > modelParts.length && original.defaultMotionTable) {
    importer.leaveOut("the motion of its new parts, which its MotionTable does not know");
  }
  const isChanged = isPosedAnew || edits.length > 0 || parts.length > modelParts.length;
  const shaped = withRoundShapes(
    importer,
    isChanged ? withParts(importer, original, parts) : original,
    model,
  );
  const setup = withAnimations(importer, shaped, model, parts);
  if (setup !== original) dats.put(Setup, id, setup);
}

export function replaceGfxObj(importer: Importer, model: SourceModel, id: number): void {
  if (importer.collision === "cylinder") {
    throw new DatError("invalid", "only a Setup can have a cylinder");
  }
  const gfxObj = importer.dats.get(GfxObj, id), [group] = groupsOf(model, () => false);
  const edit = editIn(group, mat4n.identity(), hasNamedCollision(model));
  const stored = {
    ...storedPartOf(importer, readModel(importer.dats, id, () => {}).parts[0]),
    gfxObj,
    shown: gfxObj,
  };
  if (
    !importer.simplify && drawsSame(importer, stored, edit.triangles) &&
    collidesSame(importer, stored, edit.named)
  ) return;
  if (model.animations.length > 0) importer.leaveOut("its animations, which only a Setup can have");
  if (replacePart(importer, id, stored, edit).length > 1) {
    throw new DatError("limit", "it is too large for one GfxObj; import it as a new Setup");
  }
}
