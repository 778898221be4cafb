import { lerp } from "../../base/math.ts";
import { CELL_SIZE } from "../../space/landblocks.ts";
import { splitsSwNe, trianglesOf } from "../../terrain/ground.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { cornerOf, landblockOver, type Spot } from "../land/grid.ts";
import { offset, type Site } from "./site.ts";

/** A rectangle on the map, whose `depth` runs along its heading. */
export interface Patch {
  at: Spot;
  heading: number;
  width: number;
  depth: number;
}

/** x, y, u and v of each corner. */
type Outline = number[][];

/** Counter-clockwise, from the near left. */
export function cornersOfPatch({ at, heading, width, depth }: Patch): Spot[] {
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]]
    .map(([aside, ahead]) => offset(at, heading, ahead * depth / 2, aside * width / 2));
}

/** The part of an outline that is to the left of the line from one place to another. */
function keepLeft(outline: Outline, [x0, y0]: Spot, [x1, y1]: Spot): Outline {
  const sides = outline.map(([x, y]) => (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
  const kept: Outline = [];
  outline.forEach((corner, index) => {
    const next = (index + 1) % outline.length, share = sides[index] / (sides[index] - sides[next]);
    if (sides[index] >= 0) kept.push(corner);
    if (share > 0 && share < 1) {
      kept.push(corner.map((value, at) => lerp(value, outline[next][at], share)));
    }
  });
  return kept;
}

/** Pictures laid on the ground, cut along its triangles so that they follow it exactly. */
export class Drapes {
  readonly #site: Site;
  readonly #meshes = new Map<number, Mesh>();

  constructor(site: Site) {
    this.#site = site;
  }

  /** Lays a material `lift` metres above the ground. */
  add(material: Material, patch: Patch, lift: number): void {
    const [u, v] = [patch.width, patch.depth].map((side) => side / (material.repeat ?? side));
    const uvs = [[0, v], [u, v], [u, 0], [0, 0]];
    const outline = cornersOfPatch(patch).map(([x, y], corner) => [x, y, ...uvs[corner]]);
    const [[west, east], [south, north]] = [0, 1].map((axis) => {
      const values = outline.map((corner) => corner[axis]);
      return [Math.floor(Math.min(...values) / CELL_SIZE) * CELL_SIZE, Math.max(...values)];
    });
    for (let x = west; x < east; x += CELL_SIZE) {
      for (let y = south; y < north; y += CELL_SIZE) {
        this.#addInCell(material, outline, [x, y], lift);
      }
    }
  }

  /** Makes one static of all that lies in each landblock. */
  finish(catalogue: Catalogue): void {
    for (const [landblock, mesh] of this.#meshes) {
      this.#site.put({ id: catalogue.gfxObj(mesh), radius: 0 }, cornerOf(landblock));
    }
  }

  #addInCell(material: Material, outline: Outline, [x, y]: Spot, lift: number): void {
    const { land } = this.#site,
      landblock = landblockOver(x, y),
      [west, south] = cornerOf(landblock);
    const base = land.groundAt(west, south).z, far = CELL_SIZE;
    const cell: Spot[] = [[x, y], [x + far, y], [x + far, y + far], [x, y + far]];
    for (
      const triangle of trianglesOf(splitsSwNe(landblock, (x - west) / far, (y - south) / far))
    ) {
      const piece = triangle.reduce(
        (rest, corner, at) => keepLeft(rest, cell[corner], cell[triangle[(at + 1) % 3]]),
        outline,
      );
      if (piece.length < 3) continue;
      if (!this.#meshes.has(landblock)) this.#meshes.set(landblock, new Mesh());
      const mesh = this.#meshes.get(landblock)!;
      mesh.polygon(
        material,
        piece.map(([x, y, u, v]) =>
          mesh.vertex({
            at: [x - west, y - south, land.groundAt(x, y).z + lift - base],
            normal: [0, 0, 1],
            uv: [u, v],
          })
        ),
      );
    }
  }
}
