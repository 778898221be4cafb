import type { Material as GltfMaterial, Node } from "@gltf-transform/core";
import { DatError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";
import { TerrainType, type TexMerge } from "../../records/region_terrain.ts";
import { CELL_SIZE, CELLS_PER_SIDE, formatLandblock } from "../../space/landblocks.ts";
import { type CellBlend, cellBlend, palCodeOf } from "../../terrain/blend.ts";
import { CORNERS, cornersOf, type Ground, splitsSwNe, trianglesOf } from "../../terrain/ground.ts";
import { vertexNormals } from "../../terrain/normals.ts";
import type { GroundPainter } from "../ground_painter.ts";
import { toPng } from "../png.ts";
import type { GlbFile } from "./glb_file.ts";
import { matteMaterial, pngTexture, setSampling } from "./materials.ts";
import { meshOfPieces } from "./meshes.ts";

const TYPE_NAMES = new Map<number, string>(
  Object.entries(TerrainType).map(([name, type]) => [type, name]),
);

/** glTF cannot blend layers, so each distinct blend is painted into a texture of its own. */
function groundMaterial(file: GlbFile, painter: GroundPainter, blend: CellBlend): GltfMaterial {
  return file.once(`ground ${JSON.stringify(blend)}`, () => {
    const layers = [...blend.overlays, ...blend.roads];
    const name = [
      TYPE_NAMES.get(blend.base),
      ...layers.map(({ type, code }) => `${TYPE_NAMES.get(type)}:${code}`),
    ].join(" ");
    const material = matteMaterial(file, name)
      .setBaseColorTexture(pngTexture(file, name, toPng(painter.paint(blend))));
    setSampling(material.getBaseColorTextureInfo(), layers.length === 0);
    return material;
  });
}

/** Refuses land whose textures would not fit in memory, before any is painted. */
export function checkGroundPixels(
  texMerge: TexMerge,
  grounds: readonly Ground[],
  side: number,
): void {
  const palCodes = new Set(
    grounds.flatMap(({ words }) =>
      Array.from(
        { length: CELLS_PER_SIDE ** 2 },
        (_, cell) => palCodeOf(words, cell >> 3, cell & 7),
      )
    ),
  );
  const { size } = new Set(
    Array.from(palCodes, (code) => JSON.stringify(cellBlend(texMerge, code))),
  );
  const fitting = Math.floor(Math.sqrt(LIMITS.exportGroundPixels / size));
  if (side <= fitting) return;
  const reason =
    `this land needs ${size} ground textures, which is too many at ${side} pixels a side: choose a smaller radius, or a ground size up to ${fitting}`;
  throw new DatError("limit", reason);
}

/** The land of one landblock. `neighbours` smooth the light along its edges. */
export function groundNode(
  file: GlbFile,
  { texMerge, painter }: { texMerge: TexMerge; painter: GroundPainter },
  ground: Ground,
  neighbours: readonly Ground[],
): Node {
  const { landblock, heights, words } = ground;
  const normals = vertexNormals(ground, neighbours);
  const vertices: number[] = [];
  const indices = new Map<GltfMaterial, number[]>();
  for (let x = 0; x < CELLS_PER_SIDE; x++) {
    for (let y = 0; y < CELLS_PER_SIDE; y++) {
      const first = vertices.length / VERTEX_FLOATS;
      cornersOf(x, y).forEach((vertex, corner) => {
        const [east, north] = CORNERS[corner];
        vertices.push(CELL_SIZE * (x + east), CELL_SIZE * (y + north), heights[vertex]);
        vertices.push(...normals.subarray(3 * vertex, 3 * vertex + 3), east, 1 - north);
      });
      const material = groundMaterial(file, painter, cellBlend(texMerge, palCodeOf(words, x, y)));
      const corners = trianglesOf(splitsSwNe(landblock, x, y)).flat();
      indices.getOrInsert(material, []).push(...corners.map((corner) => first + corner));
    }
  }
  const name = `ground ${formatLandblock(landblock)}`;
  const pieces = Array.from(
    indices,
    ([material, list]) => ({ material, indices: new Uint32Array(list) }),
  );
  return file.node(name).setMesh(meshOfPieces(file, name, new Float32Array(vertices), pieces));
}
