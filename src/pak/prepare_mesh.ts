import type { Warn } from "../base/errors.ts";
import { buildCellMesh } from "../mesh/cell_mesh.ts";
import { edgeLinesOf } from "../mesh/edge_lines.ts";
import { buildMesh, type Mesh } from "../mesh/mesh.ts";
import { readModel } from "../mesh/model.ts";
import type { MeshSubject } from "./names.ts";
import { emptyMesh, groupBatches, type PreparedMesh } from "./prepared_mesh.ts";
import { ParticleEmitter } from "../records/effects.ts";
import { cellEnvironmentId } from "../records/env_cell.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import { readBehaviour } from "../animation/behaviour.ts";

function withTriangles(source: RecordSource, id: number, mesh: Mesh): PreparedMesh {
  const { batches, ...rest } = mesh;
  const groups = groupBatches(source, batches);
  return { ...emptyMesh(id), ...rest, groups, edgeLines: edgeLinesOf(mesh) };
}

/** Gathers what a `Preparer` would make piece by piece. It throws and warns as those pieces do. */
export function prepareMesh(source: RecordSource, subject: MeshSubject, warn: Warn): PreparedMesh {
  if (typeof subject !== "number") {
    const id = cellEnvironmentId(subject);
    const cellGeometry = withTriangles(source, id, buildCellMesh(source, subject, warn));
    return { ...emptyMesh(id), cellGeometry };
  }
  const { id, parts } = readModel(source, subject, warn);
  if (GfxObj.owns(id)) {
    const gfxObj = source.get(GfxObj, id);
    const mesh = withTriangles(source, id, buildMesh(source, gfxObj, warn));
    return { ...mesh, parts, sortCenter: gfxObj.sortCenter, degradeId: gfxObj.didDegrade };
  }
  const behaviour = readBehaviour(source, id, warn);
  return {
    ...emptyMesh(id),
    parts,
    isAnimated: behaviour !== null,
    emitters: [...behaviour?.emitters.keys() ?? []].map((id) => source.get(ParticleEmitter, id)),
    selectionSphere: source.get(Setup, id).selectionSphere,
  };
}
