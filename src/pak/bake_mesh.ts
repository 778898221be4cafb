import type { Preparer } from "../assets/preparer.ts";
import type { MeshRequest } from "../assets/requests.ts";
import { edgeLinesOf } from "../mesh/edge_lines.ts";
import { ParticleEmitter } from "../records/effects.ts";
import { cellEnvironmentId } from "../records/env_cell.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { Setup } from "../records/setup.ts";
import type { MeshSubject } from "./names.ts";
import { emptyMesh, groupBatches, type PreparedMesh } from "./prepared_mesh.ts";

/** Gathers a model's or a cell's assets into the form that a pak stores. Throws for a bad model. */
export function bakeMesh(preparer: Preparer, subject: MeshSubject): PreparedMesh {
  const { source } = preparer;
  const triangles = (id: number, request: MeshRequest): PreparedMesh => {
    const mesh = preparer.wholeMesh(request);
    if (!mesh) return emptyMesh(id);
    const { batches, ...rest } = mesh, groups = groupBatches(source, batches);
    return { ...emptyMesh(id), ...rest, groups, edgeLines: edgeLinesOf(mesh) };
  };
  if (typeof subject !== "number") {
    const id = cellEnvironmentId(subject);
    return { ...emptyMesh(id), cellGeometry: triangles(id, { gfxObjId: 0, cell: subject }) };
  }
  const { id, parts } = preparer.model({ sourceId: subject });
  if (GfxObj.owns(id)) {
    const { sortCenter, didDegrade } = source.get(GfxObj, id);
    return { ...triangles(id, { gfxObjId: id }), parts, sortCenter, degradeId: didDegrade };
  }
  const behaviour = preparer.behaviour({ sourceId: id });
  return {
    ...emptyMesh(id),
    parts,
    isAnimated: behaviour !== null,
    emitters: [...behaviour?.emitters.keys() ?? []].map((id) => source.get(ParticleEmitter, id)),
    selectionSphere: source.get(Setup, id).selectionSphere,
  };
}
