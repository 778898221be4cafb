import { TerrainType } from "../../records/region_terrain.ts";
import { TURN } from "../kit/curves.ts";
import type { Painter } from "../kit/painter.ts";
import { blend, type Rgb, SHADOW, tone } from "../kit/rgb.ts";

/** One kind of ground. Its picture has little broad contrast, which would show as it repeats. */
export interface GroundKind {
  type: number;
  color: Rgb;
  /** How often the picture repeats across a cell. */
  tiling: number;
  paint(painter: Painter, color: Rgb): void;
}

function turf(painter: Painter, dark: Rgb, light: Rgb): Painter {
  return painter.wash(dark, 0.35, 6).wash(light, 0.3, 7)
    .stipple(500, [dark, light], { length: 0.03, width: 0.012, opacity: 0.14 }, 0.6)
    .stipple(3500, [dark, light], { length: 0.009, width: 0.003, angle: 1.4, opacity: 0.4 });
}

function pebbles(painter: Painter, count: number, radius: number, color: Rgb): Painter {
  const { random } = painter;
  return painter.scatter(count, (u, v) => {
    const length = radius * random.range(0.5, 1.3);
    const brush = { length, width: 0.7 * length, angle: random.range(0, TURN) };
    painter.dab(u - length / 3, v - length / 3, SHADOW, { ...brush, opacity: 0.25 })
      .dab(u, v, tone(color, random.spread(0.18)), brush);
  });
}

function crag(painter: Painter, color: Rgb): Painter {
  const tones = [-0.3, -0.15, 0.1, 0.25].map((amount) => tone(color, amount));
  return painter.wash(0x85849A, 0.45, 4).wash(0xC8B696, 0.45, 5)
    .stipple(220, tones, { length: 0.07, width: 0.02, angle: -0.3, opacity: 0.35 })
    .stipple(160, [SHADOW], { length: 0.05, width: 0.003, angle: -0.3, opacity: 0.3 }, 0.7)
    .stipple(1200, tones, { length: 0.012, width: 0.006, opacity: 0.4 }, 2);
}

function ripples(painter: Painter, color: Rgb): void {
  const dark = blend(color, 0x1C5C94, 0.25), light = tone(color, 0.16);
  painter.wash(dark, 0.4, 4, 10).wash(light, 0.3, 5, 14)
    .stipple(420, [dark, light], { length: 0.035, width: 0.005, opacity: 0.4 }, 0.08)
    .stipple(36, [tone(color, 0.6)], { length: 0.018, width: 0.003, opacity: 0.5 }, 0.08);
}

const kind = (type: number, color: Rgb, tiling: number, paint: GroundKind["paint"]): GroundKind => (
  { type, color, tiling, paint }
);

/** The demo's kinds of ground, by what it uses each terrain type for. */
export const GROUND = {
  grass: kind(TerrainType.Grassland, 0x86A646, 2, (p) => turf(p, 0x668F3C, 0xA8BC55)),
  lush: kind(TerrainType.LushGrass, 0x6C9842, 2, (p) => turf(p, 0x527F3C, 0x8DAE4A)),
  meadow: kind(TerrainType.PatchyGrassland, 0xA2B24E, 2, (p) => {
    turf(p, 0x7F9F42, 0xC6C465).stipple(200, [0xFBF3D8, 0xF5D34F, 0xE9A0A8], { length: 0.003 });
  }),
  forest: kind(TerrainType.ForestFloor, 0x557C3C, 2, (p) => {
    turf(p, 0x3F6338, 0x748E3F).stipple(400, [0x8F7B3C, 0x6B5A34], { length: 0.005, opacity: 0.6 });
  }),
  heath: kind(TerrainType.SemiBarrenRock, 0x939558, 1, (p) => {
    pebbles(turf(p, 0x6F8246, 0xB5A970).wash(0x8F7478, 0.3, 9), 70, 0.01, 0xA59C90);
  }),
  rock: kind(TerrainType.BarrenRock, 0xA89E94, 1, crag),
  snow: kind(TerrainType.Snow, 0xF8F8FC, 1, (p) => {
    p.wash(0xCCDAF4, 0.5, 4, 7)
      .stipple(240, [0xFFFFFF, 0xDCE4F5], {
        length: 0.05,
        width: 0.008,
        angle: -0.3,
        opacity: 0.4,
      })
      .stipple(16, [0x9896A4, 0xB0ACB4], {
        length: 0.045,
        width: 0.012,
        angle: 1.2,
        opacity: 0.55,
      });
  }),
  sand: kind(TerrainType.SandYellow, 0xF3DFAC, 2, (p) => {
    p.wash(0xDCBF86, 0.35, 5, 9).wash(0xF7E8BE, 0.4, 6, 12)
      .stipple(1500, [0xD3B67F, 0xFAEECB], { length: 0.01, width: 0.003, opacity: 0.35 }, 0.25);
    pebbles(p, 24, 0.005, 0xD9CBB4);
  }),
  shallows: kind(TerrainType.WaterShallowStillSea, 0x6CC6BC, 1, ripples),
  sea: kind(TerrainType.WaterShallowSea, 0x3FA3B4, 1, ripples),
  deep: kind(TerrainType.WaterDeepSea, 0x2F82A8, 1, ripples),

  road: kind(TerrainType.RoadType, 0xD6BB8A, 2, (p) => {
    p.wash(0xB59468, 0.45, 7).wash(0xE0C89C, 0.45, 8)
      .stipple(1200, [0xAE8E64, 0xE6D2A8], { length: 0.008, width: 0.005, opacity: 0.35 }, 2);
    pebbles(p, 160, 0.007, 0xC2B49E);
  }),
} satisfies Record<string, GroundKind>;
