import { DatError, locate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { refuse } from "../base/json_fields.ts";
import { optionalFunction } from "../base/option_fields.ts";
import { triangulate } from "../kernels/triangulate.ts";
import {
  cellEnvironmentId,
  type CellStruct,
  cellSurfaceIds,
  Environment,
} from "../records/env_cell.ts";
import { SurfaceType } from "../records/images.ts";
import type { RecordSource } from "../records/record_type.ts";
import { type Material, readMaterial } from "./material.ts";
import { checkTriangleCount, type Mesh, meshOf } from "./mesh.ts";

/** All that a cell's mesh depends on. An `EnvCell` is one. */
export interface CellShape {
  /** The Environment, with or without its 0x0D000000. */
  environmentId: number;
  /** The key of the shape in the Environment's `cells`. */
  cellStructure: number;
  /** The Surface of each slot, with or without its 0x08000000. */
  surfaces: number[];
}

/** The bits of the mask that the client keeps for each slot of a cell. */
export const CellMask = {
  /** Its texture repeats. */
  Wraps: 1,
  /** It is blended by alpha, or added. */
  Blended: 2,
  /** It has a constant translucency. */
  Translucent: 4,
  /** It is a clip map. */
  Cutout: 8,
} as const;

/** Only the first kind that matches counts. */
function cellMaskOf(surfaceType: number, wraps: boolean): number {
  const { Alpha, InvAlpha, Additive, Base1ClipMap, Translucent } = SurfaceType;
  const wrapBit = wraps ? CellMask.Wraps : 0;
  if (surfaceType & (Alpha | InvAlpha | Additive)) return CellMask.Blended | wrapBit;
  if (surfaceType & Base1ClipMap) return CellMask.Cutout | wrapBit;
  return surfaceType & Translucent ? CellMask.Translucent | wrapBit : wrapBit;
}

/** In the client, the light that is baked into a cell's walls takes the place of their luminosity. */
function withoutGlow(material: Material): Material {
  return material.isPlaceholder ? material : { ...material, luminosity: 0 };
}

/** Text that is equal for cells that share a mesh. */
export function cellMeshKey(shape: CellShape): string {
  return `${formatId(cellEnvironmentId(shape))}/${shape.cellStructure}/${cellSurfaceIds(shape)}`;
}

/** The one CellStruct that a cell shows. Throws a `DatError` if it is missing. */
export function readCellStruct(source: RecordSource, shape: CellShape): CellStruct {
  const id = cellEnvironmentId(shape);
  const struct = source.get(Environment, id).cells.get(shape.cellStructure);
  if (struct) return struct;
  const reason = `it has no cell structure ${shape.cellStructure}`;
  throw new DatError("missing", reason, { type: Environment.name, id });
}

/**
 * The mesh of a cell, in the cell's own space, as the client builds it. Every polygon takes part,
 * so draw only the batches that pass `isTextured`: the others fill the doorways. Throws a
 * `DatError` if the shape is missing. A missing Surface or texture goes to `warn`, and is magenta.
 */
export function buildCellMesh(source: RecordSource, shape: CellShape, warn: Warn = () => {}): Mesh {
  if (!shape?.surfaces) refuse(shape, "shape", "an EnvCell, or the shape of a Cell");
  optionalFunction(warn, "warn");
  const { vertexArray, polygons } = readCellStruct(source, shape);
  const surfaces = cellSurfaceIds(shape);
  try {
    checkTriangleCount(polygons);
    const triangles = triangulate(vertexArray.vertices, polygons, surfaces.length, false);
    const mesh = meshOf(
      triangles,
      (slot) => withoutGlow(readMaterial(source, surfaces[slot], warn)),
    );
    for (const batch of mesh.batches) {
      const { surfaceType } = batch.material;
      batch.cellShell = { mask: cellMaskOf(surfaceType, batch.wraps), surfaceType };
    }
    return mesh;
  } catch (error) {
    throw locate(error, { type: Environment.name, id: cellEnvironmentId(shape) });
  }
}
