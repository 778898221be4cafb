// Every dome fades out at the horizon, where the fog's colour shows through and meets the far sea.
import { vec3n } from "wgpu-matrix";
import type { SkyObject } from "../../records/region_sky.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { DEGREE, ease, saturate, times, TURN } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { noiseTile } from "../kit/noise.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, type Rgb } from "../kit/rgb.ts";
import { panel } from "../kit/shapes.ts";

/** The sky stands on sea level. This far off, it looks the same from a hill as from the shore. */
const DISTANCE = 15000;
/** How far south of east the sun rises, in degrees. It then sets over the village's bay. */
const SOUTHING = 40;

/** Pairs of a time of day and a value. */
type Curve = [number, number][];

/** One model of the sky, and how it changes through the day. */
export interface SkyLayer {
  object: SkyObject;
  opacity: Curve;
  /** Its luminosity, if its Surface has none. */
  glow?: Curve;
}

/** The part of a sphere between two elevations, seen from inside, with its picture `laps` times. */
function band(material: Material, [low, high]: number[], laps = 1): Mesh {
  const columns = 24, rows = 8;
  return new Mesh().sheet(material, columns, rows, (column, row) => {
    const around = TURN * column / columns, up = (low + (high - low) * row / rows) * DEGREE;
    const toward = [Math.sin(around) * Math.cos(up), Math.cos(around) * Math.cos(up), Math.sin(up)];
    return {
      at: vec3n.scale(toward, DISTANCE),
      // Lit much as the ground is, clouds take the colours of the hour.
      normal: vec3n.normalize(vec3n.addScaled([0, 0, 1], toward, 0.15)),
      uv: [laps * column / columns, 1 - row / rows],
    };
  });
}

/** `colors` run from the horizon to the zenith. `haze` is the share of the way up that is pale. */
function gradient(random: Random, colors: Rgb[], haze: number): Painter {
  const painter = new Painter(128, random, 0), { size, words } = painter;
  times(size, (row) => {
    const up = 1 - row / (size - 1), alpha = 255 * (1 - (1 - saturate(up / haze)) ** 2.5);
    words.fill(alpha << 24 | along(colors, Math.sqrt(up)), row * size, (row + 1) * size);
  });
  return painter;
}

/** Heaps of round puffs with flat bottoms, smaller toward the horizon. */
function clouds(random: Random): Painter {
  const size = 512, painter = new Painter(size, random, 0xF4F4FA, 0);
  const heaps = 17;
  times(heaps, (heap) => {
    const height = (heap / heaps) ** 1.7, base = 0.93 - 0.68 * height;
    const middle = 0.618 * heap + random.spread(0.04);
    const span = (0.035 + 0.05 * height) * random.range(0.8, 1.3), puffs = 46;
    times(puffs, (puff) => {
      const across = random.spread(1), lift = puff / puffs * (1 - across * across);
      const length = span * random.range(0.16, 0.3) * (1.2 - 0.6 * Math.abs(across));
      const width = length * (0.55 + 1.1 * lift);
      painter.dab(
        middle + span * across,
        base - 0.8 * span * lift - 0.6 * width,
        along([0xC4CCE4, 0xF0F0F8, 0xFFFFFF], 0.1 + 1.3 * lift),
        { length, width, opacity: 0.5 + 0.3 * height, softness: 0.45 },
      );
    });
  });
  return painter;
}

/** Each is a quad of its own, since a picture of the whole sky would blur them. */
function stars(material: Material, random: Random): Mesh {
  const mesh = new Mesh();
  times(700, () => {
    const up = random.range(0.05, 1),
      size = DISTANCE * (0.003 + 0.006 * random.range() ** 5) * ease(-0.3, 0.3, up);
    const pose = { turn: random.range(0, 360), tilt: Math.asin(up) / DEGREE };
    mesh.posed(pose, () => panel(mesh, material, [0, DISTANCE, 0], size, size));
  });
  return mesh;
}

/** The sky's models, in the order in which they are drawn. */
export function addSky(catalogue: Catalogue, random: Random): SkyLayer[] {
  const layer = (mesh: Mesh, opacity: Curve, motion: Partial<SkyObject> = {}): SkyLayer => ({
    opacity,
    object: {
      beginTime: 0,
      endTime: 0,
      beginAngle: 0,
      endAngle: 0,
      texVelocityX: 0,
      texVelocityY: 0,
      defaultGfxObjectId: catalogue.gfxObj(mesh),
      defaultPesObjectId: 0,
      properties: 0,
      ...motion,
    },
  });
  const bright = (picture: Painter): Material =>
    catalogue.material(picture, { finish: "blended", luminosity: 1 });
  const dome = (colors: Rgb[], haze: number): Mesh =>
    band(bright(gradient(random, colors, haze)), [0, 90]);
  const body = (picture: Painter, share: number): Mesh => {
    const mesh = new Mesh(), material = bright(picture), size = share * DISTANCE;
    return mesh.posed(
      { turn: -90 - SOUTHING },
      () => panel(mesh, material, [0, DISTANCE, -size / 2], size, size),
    );
  };
  const disc = (color: Rgb, opacityAt: (fromMiddle: number) => number): Painter =>
    new Painter(128, random, color, 0).glaze(color, (u, v) => opacityAt(radius(u, v)));
  const radius = (u: number, v: number): number => Math.min(1, 2 * Math.hypot(u - 0.5, v - 0.5));
  const during = (beginTime: number, endTime: number, beginAngle = 0, endAngle = 0) => (
    { beginTime, endTime, beginAngle, endAngle }
  );

  const seas = noiseTile(random, 128, 9);
  const moon = disc(0xB8C8F8, (r) => 0.4 * (1 - r) ** 2)
    .glaze(0xF4F4E8, (u, v) => ease(0.31, 0.28, radius(u, v)))
    .glaze(
      0xB4BCD4,
      (u, v) =>
        ease(0.29, 0.24, radius(u, v)) * ease(0, 0.9, seas[(v * 128 | 0) * 128 + (u * 128 | 0)]),
    );
  const sun = disc(0xFFE8A8, (r) => (1 - r) ** 2.4)
    .glaze(0xFFFCE8, (u, v) => ease(0.24, 0.19, radius(u, v)));
  const blaze = disc(0xFF9448, (r) => 0.9 * ease(1, 0, r) ** 1.6)
    .glaze(0xFFD878, (u, v) => ease(0.42, 0, radius(u, v)) ** 1.5);
  const byNight: Curve = [[0.19, 1], [0.25, 0], [0.75, 0], [0.82, 1]];
  const byTwilight: Curve = [[0.19, 0], [0.25, 1], [0.32, 0], [0.64, 0], [0.75, 1], [0.82, 0]];
  const sunPath = during(0.19, 0.82, -13.3, 196.7), always: Curve = [[0, 1]];
  const cloud = catalogue.material(clouds(random), { finish: "blended", repeat: 1 });
  return [
    layer(dome([0x18224C, 0x101838, 0x080C24], 0.4), byNight),
    layer(dome([0xA8D4F4, 0x78B4EC, 0x4C8CDC, 0x3C74CC], 0.3), [[0.19, 0], [0.32, 1], [0.71, 1], [
      0.82,
      0,
    ]], during(0.19, 0.82)),
    layer(dome([0xF89870, 0xD8788C, 0x7864AC, 0x404C94, 0x2C3878], 0.16), byTwilight),
    layer(stars(bright(disc(0xF0F4FF, (r) => ease(1, 0, r))), random), byNight),
    layer(body(blaze, 1.9), byTwilight, sunPath),
    layer(body(sun, 0.33), always, sunPath),
    // A time window cannot pass midnight, so the moon has one on each side of it.
    layer(body(moon, 0.26), byNight, during(0.75, 1, -10, 50)),
    layer(body(moon, 0.26), byNight, during(-0.01, 0.25, 47.6, 110)),
    {
      ...layer(band(cloud, [0, 50], 3), always, { texVelocityX: 0.0012 }),
      glow: [[0.19, 0.02], [0.25, 0.06], [0.32, 0.4], [0.64, 0.4], [0.75, 0.03], [0.82, 0.02]],
    },
  ];
}
