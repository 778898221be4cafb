// Models as trees of rigid nodes.

import type { AnimationChoice } from "../../animation/choice.ts";
import { defaultAnimationId } from "../../animation/clips.ts";
import type { PreparedModel, PreparedPart } from "../../assets/prepared.ts";
import { meshKeyOf, meshRequestOf, type ModelRequest, prefabKeyOf } from "../../assets/requests.ts";
import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { HeldItem } from "../../content/look/look.ts";
import type { CellShape } from "../../mesh/cell_mesh.ts";
import { nearestGfxObjId } from "../../mesh/model.ts";
import { cellEnvironmentId } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { Setup } from "../../records/setup.ts";
import {
  inverseOf,
  isFiniteFrame,
  isSameFrame,
  placePoint,
  scaledBy,
  UNIT_SCALE,
  type Vec3,
} from "../../space/frame.ts";
import { animate, type Key, keysOf, poseAt, type Take, trackOf } from "./animations.ts";
import { uniform, unitFrame } from "./axes.ts";
import { cellCollision, partCollision, roundCollision } from "./collision.ts";
import type { GlbFile, Node } from "./glb_file.ts";
import { addMesh, type Geometry, geometryOf } from "./meshes.ts";
import { takesOf } from "./takes.ts";

/** What a model has besides its parts. */
export interface Trimmings {
  translucency?: number;
  held?: readonly HeldItem[];
  collision?: boolean;
  lights?: Node[];
}

/** A take with its keys read. */
export type Playing = { take: Take; keys: Key[] };

export function setupOf(file: GlbFile, id: number): Setup | undefined {
  return Setup.owns(id) ? file.once(`setup ${id}`, () => file.source.get(Setup, id)) : undefined;
}

/** One that cannot be read goes to `warn`. */
export function modelOf(file: GlbFile, request: ModelRequest): PreparedModel | undefined {
  return file.once(
    `model ${prefabKeyOf(request)}`,
    () => tolerate(file.warn, () => file.preparer.model(request)),
  );
}

/** What a part shows from close by. */
export function partGeometry(
  file: GlbFile,
  part: PreparedPart,
  translucency: number = 0,
  lights: readonly Vec3[] = [],
): Geometry | undefined {
  const id = nearestGfxObjId(part);
  const mesh = id !== undefined && file.preparer.mesh(meshRequestOf(part, id));
  return mesh ? geometryOf(file, mesh, translucency, lights) : undefined;
}

function partMesh(
  file: GlbFile,
  part: PreparedPart,
  { translucency = 0, lights = [] }: Trimmings = {},
): number | undefined {
  const id = nearestGfxObjId(part), { cell, frame: pose, scale: { x, y, z } } = part;
  if (id === undefined) return undefined;
  const points = lights.map(({ frame }) =>
    scaledBy(placePoint(inverseOf(unitFrame(pose)), frame!.origin), {
      x: 1 / x,
      y: 1 / y,
      z: 1 / z,
    })
  );
  const key = `mesh ${meshKeyOf(meshRequestOf(part, id))} ${translucency} ${
    JSON.stringify(points)
  }`;
  return file.once(key, () => {
    const geometry = partGeometry(file, part, translucency, points);
    const name = cell ? `${formatId(cellEnvironmentId(cell))} ${cell.cellStructure}` : formatId(id);
    return geometry && addMesh(file, lights.length > 0 ? `${name} lit` : name, geometry);
  });
}

/** A cell's walls and floors, in its own space. A shape that cannot be read leaves the node empty. */
export function cellNode(file: GlbFile, id: number, cell: CellShape, collision?: boolean): Node {
  const [part] = file.preparer.model({ cell }).parts;
  const children = collision ? cellCollision(file, cell) : [];
  file.nodes.spend(1 + children.length);
  return { name: formatId(id), mesh: partMesh(file, part), children };
}

function heldNodes(file: GlbFile, { wcid, name, look, frame, placement }: HeldItem): Node[] {
  const { sourceId, appearance, translucency, scale } = look;
  const model = modelOf(file, { sourceId, appearance });
  if (!model || !isFiniteFrame(frame)) return [];
  const poses = setupOf(file, sourceId)?.placementFrames.get(placement)?.frames ?? [];
  const parts = model.parts.map((part, at) =>
    poses[at] && isFiniteFrame(poses[at]) ? { ...part, frame: poses[at] } : part
  );
  const node = modelNode(file, { ...model, parts }, { translucency });
  // `part N` is kept for the holder's own.
  for (const child of node.children!) child.name = `${name} ${child.name}`;
  const extras = { id: formatId(sourceId), wcid, name };
  return [{ ...node, name: name || node.name, frame, scale: uniform(scale), extras }];
}

/** Hangs held items, lights and collision shapes on a model's node, and on the nodes or joints of its parts. */
export function addTrimmings(
  file: GlbFile,
  { id, parts }: PreparedModel,
  { held = [], collision, lights = [] }: Trimmings,
  whole: Node,
  partNodes: readonly Node[],
): void {
  const hang = (parent: Node, nodes: Node[]): void => {
    file.nodes.spend(nodes.length);
    parent.children = (parent.children ?? []).concat(nodes);
  };
  for (const item of held) {
    const hand = partNodes[item.partIndex] ?? whole, { x, y, z } = hand.scale ?? UNIT_SCALE;
    const children = heldNodes(file, item);
    // A part's scale is for its own vertices.
    const scale = { x: x && 1 / x, y: y && 1 / y, z: z && 1 / z };
    hang(hand, x === 1 && y === 1 && z === 1 ? children : [{ name: "grip", scale, children }]);
  }
  hang(whole, lights);
  if (!collision) return;
  parts.forEach(({ gfxObjId, scale }, at) => {
    // A joint has no scale, since that is in its vertices.
    const own = partNodes[at].scale ? undefined : scale;
    hang(partNodes[at], partCollision(file, gfxObjId).map((node) => ({ ...node, scale: own })));
  });
  const setup = setupOf(file, id);
  if (setup) hang(whole, roundCollision(file, setup));
}

/** A node with a child for each part, which is empty if that is hidden. A GfxObj is one node. */
export function modelNode(file: GlbFile, model: PreparedModel, trimmings: Trimmings = {}): Node {
  const isBare = GfxObj.owns(model.id);
  file.nodes.spend(isBare ? 1 : 1 + model.parts.length);
  const parts = model.parts.map((part, index): Node => ({
    name: `part ${index} ${formatId(part.gfxObjId)}`,
    mesh: partMesh(file, part, trimmings),
    frame: part.frame,
    scale: part.scale,
  }));
  const name = formatId(model.id);
  const node = isBare ? { name, mesh: parts[0].mesh, children: [] } : { name, children: parts };
  addTrimmings(file, model, trimmings, node, isBare ? [node] : parts);
  return node;
}

/** Takes with no frames are left out. It throws if an Animation cannot be read. */
export function playingOf(file: GlbFile, takes: readonly Take[], travels?: boolean): Playing[] {
  return takes.map((take) => ({ take, keys: keysOf(file, take, travels) }))
    .filter(({ keys }) => keys.length > 0);
}

/** What a model plays on its own. */
export function defaultChoice(file: GlbFile, modelId: number): AnimationChoice<number> | undefined {
  const setup = setupOf(file, modelId), id = setup && defaultAnimationId(setup);
  return id ? { id } : undefined;
}

/** The loop of a choice, for a place. If that cannot be read it goes to `warn`, and the model is still. */
export function loopOf(file: GlbFile, choice?: AnimationChoice<number>): Playing | undefined {
  return choice && file.once(`loop ${JSON.stringify(choice)}`, () =>
    tolerate(file.warn, () => {
      // A place has many tables, each with its own `NonCombat Ready`.
      const id = formatId(choice.id),
        takes = takesOf(file.source, choice).slice(0, 1)
          .map((take) => ({ ...take, name: take.name === id ? id : `${id} ${take.name}` }));
      return playingOf(file, takes)[0];
    }));
}

/**
 * Moves the parts of a Setup's node, and leaves them at the first key for programs that play nothing.
 * Instances share their tracks.
 */
export function animateParts(
  file: GlbFile,
  { parts }: PreparedModel,
  node: Node,
  { take, keys }: Playing,
): void {
  parts.slice(0, keys[0].pose.length).forEach(({ frame: rest }, index) => {
    const { first, track } = file.once(`track ${take.name} ${index}`, () => {
      file.poses.spend(keys.length);
      const frames = keys.map((key) => poseAt(file, take, key, index, rest)), [first] = frames;
      const moves = frames.some((frame) => !isSameFrame(frame, first));
      return { first, track: moves && trackOf(file, keys, frames) };
    });
    node.children![index].frame = first;
    if (track) animate(file, take.name, node.children![index], track);
  });
}
