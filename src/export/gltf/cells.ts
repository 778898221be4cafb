import type { Node } from "@gltf-transform/core";
import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import { buildCellMesh, cellMeshKey } from "../../mesh/cell_mesh.ts";
import { isTextured } from "../../mesh/material.ts";
import { cellEnvironmentId, type EnvCell } from "../../records/env_cell.ts";
import type { GlbFile } from "./glb_file.ts";
import { gltfMesh } from "./meshes.ts";

/** A cell's walls and floors, in its own space. A shape that cannot be read leaves the node empty. */
export function cellNode(file: GlbFile, cell: EnvCell): Node {
  const { source, warn } = file;
  const mesh = file.once(`cell ${cellMeshKey(cell)}`, () => {
    const built = tolerate(warn, () => buildCellMesh(source, cell, warn));
    const name = `${formatId(cellEnvironmentId(cell))} ${cell.cellStructure}`;
    const batches = built?.batches.filter(({ material }) => isTextured(material));
    return built && gltfMesh(file, name, built, batches!);
  });
  return file.node(formatId(cell.id)).setMesh(mesh ?? null);
}
