import type { EdgeLines } from "../mesh/edge_lines.ts";
import type { Mesh, MeshBatch } from "../mesh/mesh.ts";
import type { ModelPart } from "../mesh/model.ts";
import type { ParticleEmitter } from "../records/effects.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Sphere, Vec3 } from "../space/frame.ts";
import { readHead } from "../texture/image_facts.ts";

/** The batches whose images have one size and format. For plain colours all three are 0. */
export interface TextureGroup {
  width: number;
  height: number;
  /** The images' `PixelFormat`. */
  format: number;
  batches: MeshBatch[];
}

/**
 * All that drawing needs of a GfxObj, a Setup or the shape of a cell. A GfxObj has triangles and is
 * its own one part; a Setup has parts and no triangles; a cell has only its `cellGeometry`.
 */
export interface PreparedMesh extends Omit<Mesh, "batches"> {
  /** The GfxObj, the Setup or the Environment. */
  id: number;
  groups: TextureGroup[];
  /** In ascending order of the batches' slots. */
  edgeLines: EdgeLines;
  parts: ModelPart[];
  /** Whether its own animation or script changes anything. */
  isAnimated: boolean;
  /** Those that its own animation and script start. */
  emitters: ParticleEmitter[];
  sortCenter: Vec3;
  /** The GfxObjDegradeInfo, or 0. */
  degradeId: number;
  selectionSphere?: Sphere;
  cellGeometry?: PreparedMesh;
}

export function emptyMesh(id: number): PreparedMesh {
  return {
    id,
    vertices: new Float32Array(0),
    indices: new Uint32Array(0),
    groups: [],
    edgeLines: [],
    parts: [],
    isAnimated: false,
    emitters: [],
    bounds: { origin: { x: 0, y: 0, z: 0 }, radius: 0 },
    sortCenter: { x: 0, y: 0, z: 0 },
    degradeId: 0,
  };
}

export function sortedGroups(groups: readonly TextureGroup[]): TextureGroup[] {
  return groups.toSorted((a, b) => a.width - b.width || a.height - b.height || a.format - b.format);
}

export function groupBatches(source: RecordSource, batches: MeshBatch[]): TextureGroup[] {
  const groups = new Map<string, TextureGroup>();
  for (const batch of batches) {
    const { texture } = batch.material;
    const { width, height, format } = texture
      ? readHead(source, texture.imageId)
      : { width: 0, height: 0, format: 0 };
    const key = `${width} ${height} ${format}`;
    if (!groups.has(key)) groups.set(key, { width, height, format, batches: [] });
    groups.get(key)!.batches.push(batch);
  }
  return sortedGroups([...groups.values()]);
}

/** The triangles, as `buildMesh` or `buildCellMesh` gave them. */
export function meshIn({ vertices, indices, groups, bounds }: PreparedMesh): Mesh {
  const batches = groups.flatMap(({ batches }) => batches).sort((a, b) => a.slot - b.slot);
  return { vertices, indices, batches, bounds };
}
