import { vec3n } from "wgpu-matrix";
import { DegradeMode } from "../../records/gfx_obj.ts";
import type { Catalogue, Model } from "../kit/catalogue.ts";
import { ease, times, TURN } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, type Rgb } from "../kit/rgb.ts";
import { between, lathe } from "../kit/shapes.ts";
import { addCrown, addLeaves, type Clump, type Leaves } from "./foliage.ts";
import { addPortrait } from "./portrait.ts";

/** How far each level of detail is drawn. Past the last, a tree is a picture on a card. */
const REACHES = [90, 210, 380], CARD_REACH = 3000;
const SCALES = [0.75, 0.95, 1.15];

const GREEN: Rgb[] = [0x27502F, 0x42783A, 0x74A343, 0xB4CC5C];
const LIME = [0x3C6430, 0x6B9438, 0xA3BC48, 0xDCDE72];
const AMBER = [0x7A3F26, 0xBE6A2C, 0xE39C38, 0xF7D264];
const BLOSSOM = [0x7C6A54, 0xCC9490, 0xF2C0B8, 0xFFEEE0];
const NEEDLES = [0x1D3A30, 0x2D573A, 0x4C7C44, 0x8CAA54];

export interface Trees {
  broadleaves: Model[];
  /** Broadleaves in autumn colours. */
  turning: Model[];
  poplars: Model[];
  /** Small, and some in blossom. */
  orchard: Model[];
  pines: Model[];
}

function addTrunk(mesh: Mesh, bark: Material, radius: number, height: number, sides: number): void {
  lathe(mesh, bark, [[1.9 * radius, -1], [1.1 * radius, 0.6], [0.7 * radius, height]], sides);
}

function roundCrown(random: Random, size: number): Clump[] {
  const ring = times(5, (i) => {
    const angle = TURN * (i + random.spread(0.25)) / 5, reach = size * random.range(0.75, 1);
    return {
      at: [reach * Math.cos(angle), reach * Math.sin(angle), size * random.range(1.7, 2.3)],
      radius: size * random.range(0.65, 0.85),
    };
  });
  return [{ at: [random.spread(0.5), random.spread(0.5), 2.8 * size], radius: size }, ...ring];
}

function tallCrown(random: Random): Clump[] {
  return [[3.8, 1.7], [5.8, 1.95], [8, 1.75], [10, 1.35], [11.6, 0.85]].map(([z, radius]) => (
    { at: [random.spread(0.25), random.spread(0.25), z], radius }
  ));
}

function needles(random: Random): Painter {
  const painter = new Painter(128, random, NEEDLES[1], 0).block(0, 0, 1, 0.76, NEEDLES[0]);
  times(700, (i) => {
    const v = 0.87 - 0.77 * i / 700, color = along(NEEDLES, v + random.spread(0.16));
    const brush = { length: 0.09, width: 0.016, angle: TURN / 4 + random.spread(0.25) };
    painter.dab(random.range(), v, color, brush);
  });
  return painter.glaze(NEEDLES[0], (_, v) => 0.7 * ease(0.5, 0.1, v));
}

/** Skirts of boughs, whose hems rise and fall around the tree. */
function addBoughs(
  mesh: Mesh,
  random: Random,
  boughs: Material,
  tiers: number,
  sides: number,
): void {
  times(tiers, (tier) => {
    const share = tier / tiers, hem = 1.4 + 9.6 * share, radius = 3.5 * (1 - 0.88 * share);
    const tip = Math.min(12.6, hem + 2.3 * 9.6 / tiers), start = random.range(0, TURN);
    mesh.sheet(boughs, sides, 1, (column, row) => {
      const angle = start + TURN * column / sides, cos = Math.cos(angle), sin = Math.sin(angle);
      const reach = row ? 0 : radius * (column % 2 ? 0.8 : 1.05);
      return {
        at: [reach * cos, reach * sin, row ? tip : hem + (column % 2) * 0.3],
        normal: vec3n.normalize([cos, sin, 0.7]),
        uv: [3 * column / sides, row ? 0.03 : 0.98],
      };
    });
  });
}

export function addTrees(catalogue: Catalogue, random: Random): Trees {
  const grain = new Painter(64, random, 0x7A5A40).wash(0x45322A, 0.8, 12, 2);
  const bark = catalogue.material(grain, { repeat: 2 });
  const species = (
    spread: number,
    height: number,
    colors: Rgb[],
    draw: (mesh: Mesh, level: number) => void,
  ): Model[] => {
    const levels = REACHES.map((reach, level) => {
      const mesh = new Mesh();
      draw(mesh, level);
      return { mesh, reach };
    });
    const card = addPortrait(catalogue, random, levels.at(-1)!.mesh, bark, colors);
    const id = catalogue.degrading([...levels, {
      mesh: card,
      reach: CARD_REACH,
      mode: DegradeMode.TurnAboutZ,
    }]);
    const shade = { width: 2 * spread, depth: 2 * spread, height };
    return catalogue.sizes({ id, radius: 0.62 * spread, shade }, SCALES);
  };
  const broadleaf = (leaves: Leaves, clumps: Clump[]): Model[] => {
    const spread = Math.max(...clumps.map(({ at: [x, y], radius }) => Math.hypot(x, y) + radius));
    const fork = 0.4 * clumps[0].at[2];
    return species(spread, clumps[1].at[2], leaves.colors, (mesh, level) => {
      addTrunk(mesh, bark, 0.1 * spread, clumps[0].at[2], [7, 4, 3][level]);
      for (const { at } of level === 0 ? clumps.slice(1) : []) {
        between(
          mesh,
          [0, 0, fork],
          at,
          (length) => lathe(mesh, bark, [[0.05 * spread, 0], [0.08, length]], 4),
        );
      }
      addCrown(mesh, random, leaves, clumps, {
        sides: [6, 5, 4][level],
        sprays: [14, 6, 0][level],
      });
    });
  };
  const [green, lime, amber, blossom] = [GREEN, LIME, AMBER, BLOSSOM]
    .map((colors) => addLeaves(catalogue, random, colors));
  const boughs = catalogue.material(needles(random), {
    finish: "cutOut",
    repeat: 1,
    twoSided: true,
  });
  return {
    broadleaves: [green, green, lime].flatMap((leaves) =>
      broadleaf(leaves, roundCrown(random, 2.8))
    ),
    turning: broadleaf(amber, roundCrown(random, 2.6)),
    poplars: broadleaf(lime, tallCrown(random)),
    orchard: [blossom, lime].flatMap((leaves) => broadleaf(leaves, roundCrown(random, 1.5))),
    pines: species(3.4, 6, NEEDLES, (mesh, level) => {
      addTrunk(mesh, bark, 0.3, 5, [6, 4, 3][level]);
      addBoughs(mesh, random, boughs, [7, 5, 3][level], [14, 8, 6][level]);
    }),
  };
}
