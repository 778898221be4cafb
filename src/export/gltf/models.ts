import type { Mesh as GltfMesh, Node } from "@gltf-transform/core";
import { type Clip, defaultAnimationId, readClips } from "../../animation/clips.ts";
import type { PreparedModel, PreparedPart } from "../../assets/prepared.ts";
import {
  meshKeyOf,
  meshRequestOf,
  type ModelRequest,
  prefabKeyOf,
  prefabRequestOf,
} from "../../assets/requests.ts";
import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Interior } from "../../landblock/interior.ts";
import type { EntityPlacement } from "../../landblock/placement.ts";
import type { CellShape } from "../../mesh/cell_mesh.ts";
import { nearestGfxObjId } from "../../mesh/model.ts";
import { cellEnvironmentId } from "../../records/env_cell.ts";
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

/** What a part shows from close by. */
function partMesh(file: GlbFile, part: PreparedPart): GltfMesh | undefined {
  const id = nearestGfxObjId(part), { cell } = part;
  if (id === undefined) return undefined;
  const request = meshRequestOf(part, id);
  return file.once(`mesh ${meshKeyOf(request)}`, () => {
    const mesh = file.preparer.mesh(request);
    const name = cell ? `${formatId(cellEnvironmentId(cell))} ${cell.cellStructure}` : formatId(id);
    return mesh ? gltfMesh(file, name, mesh) : undefined;
  });
}

/** A cell's walls and floors, in its own space. A shape that cannot be read leaves the node empty. */
export function cellNode(file: GlbFile, id: number, cell: CellShape): Node {
  const [part] = file.preparer.model({ cell }).parts;
  return file.node(formatId(id)).setMesh(partMesh(file, part) ?? null);
}

/** A node with a child for each part, which is empty if that is hidden. A still GfxObj has no child. */
export function modelNode(
  file: GlbFile,
  model: PreparedModel,
  playing: Playing | undefined,
): Node {
  const meshes = model.parts.map((part) => partMesh(file, part) ?? null);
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

function modelOf(file: GlbFile, request: ModelRequest): PreparedModel | undefined {
  return file.once(
    `model ${prefabKeyOf(request)}`,
    () => tolerate(file.warn, () => file.preparer.model(request)),
  );
}

/** Throws if placing these models would give too many nodes. A part that moves has two channels. */
export function countNodes(file: GlbFile, sourceIds: Iterable<number>): void {
  for (const id of sourceIds) {
    const parts = Setup.owns(id) && modelOf(file, { sourceId: id })?.parts.length || 0;
    file.nodes.spend(1 + parts * (parts > 0 && defaultPlaying(file, id) ? 3 : 1));
  }
}

/** An entity of a landblock with this interior, or `undefined` if it is missing or shows nothing. */
export function placedNode(
  file: GlbFile,
  placement: EntityPlacement,
  interior: Interior | null,
): Node | undefined {
  const { sourceId, frame, scale } = placement, request = prefabRequestOf(placement, interior);
  if ("cell" in request) return placeNode(cellNode(file, sourceId, request.cell), frame);
  const model = modelOf(file, request);
  if (!model?.parts.some((part) => partMesh(file, part))) return undefined;
  const node = modelNode(file, model, defaultPlaying(file, sourceId));
  return placeNode(node, frame).setScale([scale, scale, scale]);
}
