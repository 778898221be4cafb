import type { Mesh as GltfMesh, Node } from "@gltf-transform/core";
import { type Clip, defaultAnimationId, readClips } from "../../animation/clips.ts";
import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { EntityPlacement } from "../../landblock/placement.ts";
import { skinKey } from "../../mesh/appearance.ts";
import { isTextured } from "../../mesh/material.ts";
import { buildMesh } from "../../mesh/mesh.ts";
import { type Model, type ModelPart, nearestGfxObjId, readModel } from "../../mesh/model.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { Setup } from "../../records/setup.ts";
import { animateParts, type MovingPart } from "./animations.ts";
import { placeNode, scaleOf } from "./axes.ts";
import type { GlbFile } from "./glb_file.ts";
import { gltfMesh } from "./meshes.ts";

/** What a model plays. */
export interface Playing {
  /** An Animation or a MotionTable. */
  id: number;
  clips: Clip[];
}

function partMesh(file: GlbFile, part: ModelPart, isBuilding: boolean): GltfMesh | undefined {
  const { source, warn } = file;
  const id = nearestGfxObjId(part);
  if (id === undefined) return undefined;
  return file.once(`mesh ${id} ${isBuilding} ${skinKey(part.skin)}`, () => {
    const mesh = tolerate(warn, () => buildMesh(source, source.get(GfxObj, id), warn, part.skin));
    const batches = mesh?.batches.filter(({ material }) => !isBuilding || isTextured(material));
    return mesh && gltfMesh(file, formatId(id), mesh, batches!);
  });
}

/** A node with a child for each part, which is empty if that is hidden. A still GfxObj has no child. */
export function modelNode(
  file: GlbFile,
  model: Model,
  playing: Playing | undefined,
  isBuilding = false,
): Node {
  const meshes = model.parts.map((part) => partMesh(file, part, isBuilding) ?? null);
  if (GfxObj.owns(model.id) && !playing) return file.node(formatId(model.id)).setMesh(meshes[0]);
  const parts = model.parts.map(({ gfxObjId, frame, scale }, index): MovingPart => {
    const node = file.node(`part ${index} ${formatId(gfxObjId)}`).setMesh(meshes[index]);
    return { index, node: placeNode(node, frame).setScale(scaleOf(scale)), rest: frame };
  });
  if (playing) animateParts(file, playing.id, playing.clips, parts);
  return file.node(formatId(model.id), parts.map(({ node }) => node));
}

/** What a model plays on its own. If that cannot be read it goes to `warn`, and the model is still. */
export function defaultPlaying(file: GlbFile, modelId: number): Playing | undefined {
  return file.once(`playing ${modelId}`, () => {
    const id = Setup.owns(modelId) && defaultAnimationId(file.source.get(Setup, modelId));
    return id ? tolerate(file.warn, () => ({ id, clips: readClips(file.source, id) })) : undefined;
  });
}

function modelOf(file: GlbFile, id: number): Model | undefined {
  const { source, warn } = file;
  return file.once(`model ${id}`, () => tolerate(warn, () => readModel(source, id, warn)));
}

/** Throws if placing these models would give too many nodes. A part that moves has two channels. */
export function countNodes(file: GlbFile, sourceIds: Iterable<number>): void {
  for (const id of sourceIds) {
    const parts = Setup.owns(id) && modelOf(file, id)?.parts.length || 0;
    file.nodes.spend(1 + parts * (parts > 0 && defaultPlaying(file, id) ? 3 : 1));
  }
}

/** A model that stands somewhere, or `undefined` if it is missing or shows nothing. */
export function placedNode(
  file: GlbFile,
  { kind, sourceId, frame, scale }: Omit<EntityPlacement, "landblock">,
): Node | undefined {
  const isBuilding = kind === "building", model = modelOf(file, sourceId);
  if (!model?.parts.some((part) => partMesh(file, part, isBuilding))) return undefined;
  const node = modelNode(file, model, defaultPlaying(file, sourceId), isBuilding);
  return placeNode(node, frame).setScale([scale, scale, scale]);
}
