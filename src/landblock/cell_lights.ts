import { DatError, tolerate, type Warn } from "../base/errors.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import { distanceBetween, placePoint, scaledBy, type Sphere } from "../space/frame.ts";
import type { Cell, PointLight } from "./interior.ts";
import type { EntityPlacement } from "./placement.ts";

/** How far a light reaches, as a multiple of its falloff. On walls it is a little less. */
const REACH = 1.5;
/** As many as the client keeps in all. */
const MOST_LIGHTS = 40;

/** Retail has falloffs up to the largest float, which would overflow in a shader. */
const LONGEST_FALLOFF = 1e6;

/** A model's lights, in its own space. One that is not a number goes to `warn`. */
export function readLights(source: RecordSource, id: number, warn: Warn): PointLight[] {
  const setup = Setup.owns(id) ? tolerate(warn, () => source.get(Setup, id)) : undefined;
  return [...setup?.lights.values() ?? []].flatMap(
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
export function placeLight(
  { frame, scale }: Pick<EntityPlacement, "frame" | "scale">,
  light: PointLight,
): PointLight {
  const position = placePoint(frame, scaledBy(light.position, { x: scale, y: scale, z: scale }));
  return { ...light, position };
}

/** A rough measure of what a light does for a cell that it reaches. */
function strengthIn({ origin, radius }: Sphere, light: PointLight): number {
  const distance = distanceBetween(light.position, origin);
  const fade = 1 - Math.max(0, distance - radius) / (REACH * light.falloff);
  return light.intensity * Math.max(...light.color) * fade / Math.max(1, distance ** 2);
}

/** Those of some lights that reach a cell: the strongest, first. */
export function lightsReaching({ bounds }: Cell, lights: readonly PointLight[]): PointLight[] {
  return lights
    .filter(({ position, falloff }) =>
      distanceBetween(position, bounds.origin) - bounds.radius < REACH * falloff
    )
    .map((light) => ({ light, strength: strengthIn(bounds, light) }))
    .sort((a, b) => b.strength - a.strength).slice(0, MOST_LIGHTS).map(({ light }) => light);
}

/**
 * The lights that may shine on a cell: its own and those of its `visibleCells`. There are no
 * shadows, so that list is all that keeps a lamp's light out of the room behind its wall.
 */
export function lightsSeenFrom(
  { id, visibleCells }: Cell,
  lightsIn: (cell: number) => PointLight[],
): PointLight[] {
  return [...new Set([id, ...visibleCells])].flatMap(lightsIn);
}
