import { DatError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { Quota } from "../../base/quota.ts";
import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";
import { TerrainType, type TexMerge } from "../../records/region_terrain.ts";
import { frameAt } from "../../space/frame.ts";
import { CELL_SIZE, CELLS_PER_SIDE, formatLandblock } from "../../space/landblocks.ts";
import { type CellBlend, cellBlend, palCodeOf } from "../../terrain/blend.ts";
import { CORNERS, cornersOf, type Ground, splitsSwNe, trianglesOf } from "../../terrain/ground.ts";
import { vertexNormals } from "../../terrain/normals.ts";
import type { GroundPainter } from "../ground_painter.ts";
import { intoPng } from "../png.ts";
import type { GlbFile, Node } from "./glb_file.ts";
import { outsideHoles } from "./ground_holes.ts";
import { matte, textureOf } from "./materials.ts";
import { addMesh } from "./meshes.ts";

/** The game draws its ground this much lower, in metres, so that floors which lie on it show. */
const SINKING = 0.01;

const TYPE_NAMES = new Map<number, string>(
  Object.entries(TerrainType).map(([name, type]) => [type, name]),
);

/** glTF cannot blend layers, so each distinct blend is painted into a texture of its own. */
function groundMaterial(file: GlbFile, painter: GroundPainter, blend: CellBlend): number {
  const key = `ground ${painter.side} ${JSON.stringify(blend)}`;
  return file.once(key, () => {
    const layers = [...blend.overlays, ...blend.roads];
    const name = [
      TYPE_NAMES.get(blend.base),
      ...layers.map(({ type, code }) => `${TYPE_NAMES.get(type)}:${code}`),
    ].join(" ");
    const material = { name };
    file.later(() => {
      const image = file.image(name, key, () => intoPng(painter.paint(blend)));
      Object.assign(
        material,
        matte({ baseColorTexture: textureOf(file, image, layers.length === 0) }),
      );
    });
    return file.add("materials", material);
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

/** The land of one landblock, without its `holes`. `neighbours` smooth the light along its edges. */
export function groundNode(
  file: GlbFile,
  { texMerge, painter }: { texMerge: TexMerge; painter: GroundPainter },
  ground: Ground,
  neighbours: readonly Ground[],
  holes: Float32Array | null,
): Node {
  const { landblock, heights, words } = ground, name = `ground ${formatLandblock(landblock)}`;
  const normals = vertexNormals(ground, neighbours);
  const cuts = new Quota(LIMITS.landblockCellItems, `the holes in the ${name} need`, "cuts");
  const vertices: number[] = [], indices = new Map<number, number[]>();
  for (let x = 0; x < CELLS_PER_SIDE; x++) {
    for (let y = 0; y < CELLS_PER_SIDE; y++) {
      const corners = cornersOf(x, y).map((vertex, corner) => {
        const [east, north] = CORNERS[corner],
          normal = normals.subarray(3 * vertex, 3 * vertex + 3);
        return [
          CELL_SIZE * (x + east),
          CELL_SIZE * (y + north),
          heights[vertex],
          ...normal,
          east,
          1 - north,
        ];
      });
      const triangles = trianglesOf(splitsSwNe(landblock, x, y))
        .map((three) => three.map((corner) => corners[corner]));
      const numbers = new Map<number[], number>();
      const numberOf = (corner: number[]): number =>
        numbers.getOrInsertComputed(corner, () => vertices.push(...corner) / VERTEX_FLOATS - 1);
      for (const polygon of holes ? outsideHoles(holes, x, y, triangles, cuts) : triangles) {
        const material = groundMaterial(file, painter, cellBlend(texMerge, palCodeOf(words, x, y)));
        const list = indices.getOrInsert(material, []), fan = polygon.map(numberOf);
        for (let at = 2; at < fan.length; at++) list.push(fan[0], fan[at - 1], fan[at]);
      }
    }
  }
  const pieces = Array.from(indices, ([material, indices]) => ({ material, indices }));
  const mesh = addMesh(file, name, { vertices: new Float32Array(vertices), pieces });
  return { name, mesh, frame: frameAt(0, 0, -SINKING) };
}
