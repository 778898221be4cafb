import type { Catalogue } from "../kit/catalogue.ts";
import { ease, TURN } from "../kit/curves.ts";
import type { Material } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { blend, type Rgb, SHADOW, tone } from "../kit/rgb.ts";

const SIZE = 128;
const OAK = 0x5A3D2A;

/** The panels of a half-timbered wall, each one bay wide and one storey high. */
export interface Framing {
  open: Material;
  braced: Material;
  gable: Material;
}

/** What everything that people built is made of. */
export interface BuildingMaterials {
  framings: Framing[];
  roofs: Record<"tile" | "clay" | "slate" | "thatch", Material>;
  /** One for each colour of shutter. */
  shutters: Material[];
  stone: Material;
  limewash: Material;
  plaster: Material;
  /** The dark, dressed stone of the crypt. */
  ashlar: Material;
  pillar: Material;
  flagstones: Material;
  floorboards: Material;
  /** Fills doorways. Buildings and cells do not draw a plain colour. */
  gap: Material;
  planks: Material;
  timber: Material;
  iron: Material;
  red: Material;
  window: Material;
  door: Material;
  flame: Material;
  /** A round pavement. */
  paving: Material;
}

/** Rows of stones or tiles, lit from above. `shape` is a piece's height and rounding, in rows. */
function courses(
  painter: Painter,
  colors: Rgb[],
  [columns, rows]: number[],
  [height, round]: number[],
): Painter {
  const { random } = painter, width = 0.94 / columns;
  for (let row = rows - 1; row >= 0; row--) {
    const shift = (row / 2 + random.spread(0.15)) / columns;
    for (let column = 0; column < columns; column++) {
      const color = tone(random.pick(colors), random.spread(0.07));
      const u = shift + column / columns, v = row / rows;
      painter.block(u, v, width, height / rows, tone(color, -0.3), round / rows)
        .block(u, v, width, (height - 0.16) / rows, color, round / rows);
    }
  }
  return painter;
}

function boards(painter: Painter, color: Rgb, count: number): Painter {
  for (let board = 0; board < count; board++) {
    painter.block(board / count, 0, 0.9 / count, 1, tone(color, painter.random.spread(0.12)));
  }
  return painter.wash(tone(color, -0.35), 0.3, 24, 2);
}

function plaster(random: Random, color: Rgb): Painter {
  return new Painter(SIZE, random, color).wash(blend(color, 0xB08A5C, 0.4), 0.35, 3);
}

/** Posts at the sides and rails at the top and bottom, under the shade of the storey above. */
function framed(painter: Painter): Painter {
  return painter.block(-0.055, 0, 0.11, 1, OAK).block(0, -0.05, 1, 0.1, OAK)
    .glaze(SHADOW, (_, v) => 0.4 * ease(0.3, 0, v));
}

function addFraming(catalogue: Catalogue, random: Random, color: Rgb): Framing {
  const railed = (): Painter => plaster(random, color).block(0, 0.66, 1, 0.06, OAK);
  const crossed = (painter: Painter): Painter =>
    painter.line(0.05, 0.95, 0.95, 0.05, 0.07, OAK).line(0.95, 0.95, 0.05, 0.05, 0.07, OAK);
  return {
    open: catalogue.material(framed(railed().block(0.47, 0.7, 0.06, 0.3, OAK))),
    braced: catalogue.material(framed(crossed(plaster(random, color)))),
    gable: catalogue.material(
      plaster(random, color).block(0.47, 0, 0.06, 1, OAK).block(0, 0.55, 1, 0.05, OAK)
        .block(0, 0.95, 1, 0.05, OAK).line(0.5, 0.96, 0.25, 0.58, 0.035, OAK)
        .line(0.5, 0.96, 0.75, 0.58, 0.035, OAK)
        .glaze(SHADOW, (u, v) => 0.45 * ease(0.25, 0, v - Math.abs(2 * u - 1))),
    ),
  };
}

function thatch(random: Random): Painter {
  const straws = [0xB58A44, 0xE5C274, 0xCBA356, 0x9C7438];
  return new Painter(SIZE, random, 0xCFA85C)
    .stipple(900, straws, { length: 0.08, width: 0.007, angle: Math.PI / 2, opacity: 0.6 }, 0.12)
    .glaze(0x6B4A28, (_, v) => 0.3 * ease(0.4, 0, v * 3 % 1)).wash(0x9A9448, 0.2, 3);
}

function litWindow(random: Random): Painter {
  return new Painter(64, random, 0xF2A03C).dab(0.5, 0.6, 0xFFD878, { length: 0.4, opacity: 0.8 })
    .block(0.46, 0, 0.08, 1, OAK).block(0, 0.42, 1, 0.07, OAK)
    .block(-0.1, 0, 0.2, 1, OAK).block(0, -0.08, 1, 0.16, OAK);
}

function door(random: Random): Painter {
  return boards(new Painter(SIZE, random, OAK), 0x96582F, 6)
    .block(0, 0.24, 1, 0.035, 0x38303A).block(0, 0.76, 1, 0.035, 0x38303A)
    .dab(0.76, 0.54, 0xE8C060, { length: 0.05, width: 0.028 })
    .block(-0.09, 0, 0.18, 1, tone(OAK, -0.2)).block(0, 0, 1, 0.06, tone(OAK, -0.2));
}

/** Rings of cobbles, which thin out into the ground around them. */
function paving(random: Random): Painter {
  const rings = 26, step = 0.48 / rings;
  const painter = new Painter(512, random, 0x9C8A70, 0)
    .glaze(0x9C8A70, (u, v) => ease(0.48, 0.42, Math.sqrt((u - 0.5) ** 2 + (v - 0.5) ** 2)));
  for (let ring = 1; ring <= rings; ring++) {
    const colors = ring % 7 ? [0xD4C4A4, 0xC6B89E, 0xDCCAA4] : [0xBC8868, 0xC69670];
    for (let stone = 0; stone < 5 * ring; stone++) {
      if (random.chance(ease(rings - 4, rings + 1, ring))) continue;
      const angle = TURN * stone / (5 * ring) + ring,
        color = tone(random.pick(colors), random.spread(0.1));
      const brush = { length: 0.46 * step, width: 0.6 * step, angle };
      painter.dab(
        0.5 + ring * step * Math.cos(angle),
        0.5 + ring * step * Math.sin(angle),
        color,
        brush,
      );
    }
  }
  return painter;
}

export function addBuildingMaterials(catalogue: Catalogue, random: Random): BuildingMaterials {
  const canvas = (ground: Rgb): Painter => new Painter(SIZE, random, ground);
  const roof = (colors: Rgb[], round: number): Material => {
    const tiles = courses(canvas(tone(colors[0], -0.4)), colors, [8, 8], [1.05, round]);
    return catalogue.material(tiles.wash(tone(colors[0], -0.3), 0.3, 3), { repeat: 4 });
  };
  // Buildings skip untextured surfaces, so even a plain paint has to be a picture.
  const paint = (color: Rgb): Painter => new Painter(8, random, color);
  const masonry = (mortar: Rgb, colors: Rgb[]): Material =>
    catalogue.material(courses(canvas(mortar), colors, [4, 7], [0.94, 0.22]), { repeat: 3 });
  const worn = (mortar: Rgb, colors: Rgb[], counts: number[]): Material => {
    const picture = courses(new Painter(2 * SIZE, random, mortar), colors, counts, [0.96, 0.1])
      .wash(0x56644C, 0.18, 4).stipple(2500, [SHADOW, 0xD8D0C4], {
        length: 0.008,
        width: 0.004,
        opacity: 0.16,
      }, 2);
    return catalogue.material(picture, { repeat: 3 });
  };
  return {
    framings: [0xFFF7E2, 0xFBE2A8, 0xFADCC0].map((color) => addFraming(catalogue, random, color)),
    roofs: {
      tile: roof([0xC4583A, 0xD26A42, 0xB84E36], 0.3),
      clay: roof([0xD9854A, 0xCC7440, 0xE29858], 0.3),
      slate: roof([0x5E7390, 0x6A7F9A, 0x566684], 0.08),
      thatch: catalogue.material(thatch(random), { repeat: 4 }),
    },
    shutters: [0x3F7F86, 0x9C3F34, 0x4E7A48].map((color) =>
      catalogue.material(boards(new Painter(32, random, tone(color, -0.4)), color, 3))
    ),
    stone: masonry(0xA08E78, [0xD8C5A2, 0xC8B798, 0xE2CCA2, 0xBCAE9A]),
    limewash: masonry(0xE2D8C4, [0xFBF4E2, 0xF5ECD8]),
    plaster: catalogue.material(plaster(random, 0xDCC098).wash(0xA8845C, 0.25, 7), { repeat: 3 }),
    ashlar: worn(0x4C4854, [0x98949C, 0x8A8894, 0xA49C98, 0x848A88], [4, 7]),
    pillar: worn(0x5C5450, [0xA89C88, 0x9C9282, 0xB0A28A], [3, 5]),
    floorboards: catalogue.material(boards(new Painter(2 * SIZE, random, 0x38241C), 0x80583A, 12), {
      repeat: 3,
    }),
    flagstones: worn(0x48423E, [0xA09888, 0x948E86, 0xACA08C], [3, 3]),
    gap: catalogue.material(0x000000),
    planks: catalogue.material(boards(canvas(OAK), 0xB38A5A, 8), { repeat: 2.5 }),
    timber: catalogue.material(canvas(0x6E4C32).wash(0x4A3224, 0.6, 20, 2), { repeat: 2 }),
    iron: catalogue.material(paint(0x3A3640)),
    red: catalogue.material(paint(0xC2453A), { twoSided: true }),
    window: catalogue.material(litWindow(random), { luminosity: 1 }),
    door: catalogue.material(door(random)),
    paving: catalogue.material(paving(random), { finish: "blended" }),
    flame: catalogue.material(paint(0xFFD98A), { luminosity: 1 }),
  };
}
