import { DatError, type Warn } from "../base/errors.ts";
import { clamp } from "../base/math.ts";
import { Setup } from "../records/setup.ts";
import { distanceBetween, placePoint, type Sphere } from "../space/frame.ts";
import type { EntityPlacement } from "./entity.ts";
import type { Cell, PointLight } from "./interior.ts";

/** How far a light reaches, as a multiple of its falloff. On walls it is a little less. */
const REACH = 1.5;
/** The side of the cubes that lights are sorted into, in metres. */
const BUCKET_SIZE = 24;

/** Retail has falloffs up to the largest float, which would overflow in a shader. */
const LONGEST_FALLOFF = 1e6;

/** A Setup's lights, in its own space. One that is not a number goes to `warn`. */
export function lightsOf({ id, lights }: Setup, warn: Warn): PointLight[] {
  return [...lights.values()].flatMap(
    ({ viewSpaceLocation: { origin }, color, intensity, falloff }): PointLight[] => {
      if (!Number.isFinite(origin.x + origin.y + origin.z + intensity + falloff)) {
        warn(new DatError("corrupt", "a light of it is not a number", { type: Setup.name, id }));
        return [];
      }
      if (intensity <= 0 || falloff <= 0) return [];
      const { red, green, blue } = color;
      return [{
        position: origin,
        color: [red / 255, green / 255, blue / 255],
        intensity,
        falloff: Math.min(falloff, LONGEST_FALLOFF),
      }];
    },
  );
}

/** A light of a model, where that model stands. */
export function placeLight(owner: EntityPlacement, light: PointLight): PointLight {
  return { ...light, position: placePoint(owner.frame, light.position), owner };
}

/** A rough measure of what a light does for a room that it reaches. */
function strengthIn({ origin, radius }: Sphere, light: PointLight): number {
  const distance = distanceBetween(light.position, origin);
  const fade = 1 - Math.max(0, distance - radius) / (REACH * light.falloff);
  return light.intensity * Math.max(...light.color) * fade / Math.max(1, distance ** 2);
}

/** Lights by where they are, so that a room need not look at all of a large dungeon's. */
class LightGrid {
  readonly #lights: PointLight[];
  readonly #buckets: Map<number, PointLight[]>;
  readonly #reach: number;

  constructor(lights: PointLight[]) {
    this.#lights = lights;
    this.#reach = REACH * lights.reduce((most, { falloff }) => Math.max(most, falloff), 0);
    this.#buckets = Map.groupBy(
      lights,
      ({ position: { x, y, z } }) => keyOf(bucketOf(x), bucketOf(y), bucketOf(z)),
    );
  }

  /** Visits once each light that reaches a sphere, and some that do not. */
  around({ origin, radius }: Sphere, visit: (light: PointLight) => void): void {
    const range = radius + this.#reach;
    const [x0, y0, z0] = [origin.x, origin.y, origin.z].map((at) => bucketOf(at - range));
    const [x1, y1, z1] = [origin.x, origin.y, origin.z].map((at) => bucketOf(at + range));
    if ((x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1) > this.#lights.length) {
      return this.#lights.forEach(visit);
    }
    for (let x = x0; x <= x1; x++) {
      for (let y = y0; y <= y1; y++) {
        for (let z = z0; z <= z1; z++) this.#buckets.get(keyOf(x, y, z))?.forEach(visit);
      }
    }
  }
}

/** Ten bits along each axis. Whatever is beyond 12 km shares the outermost buckets. */
function bucketOf(metres: number): number {
  return clamp(Math.floor(metres / BUCKET_SIZE) + 512, 0, 1023);
}

function keyOf(x: number, y: number, z: number): number {
  return x << 20 | y << 10 | z;
}

/** Gives each cell the lights that reach it, strongest first. */
export function shareLights(cells: Cell[], lights: PointLight[]): void {
  if (lights.length === 0) return;
  const grid = new LightGrid(lights);
  for (const cell of cells) {
    const { bounds } = cell;
    const reaching: { light: PointLight; strength: number }[] = [];
    grid.around(bounds, (light) => {
      if (distanceBetween(light.position, bounds.origin) < bounds.radius + REACH * light.falloff) {
        reaching.push({ light, strength: strengthIn(bounds, light) });
      }
    });
    cell.lights = reaching.sort((a, b) => b.strength - a.strength).map(({ light }) => light);
  }
}
