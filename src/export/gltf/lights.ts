import { readLights } from "../../landblock/cell_lights.ts";
import type { PointLight } from "../../landblock/interior.ts";
import { toLinear } from "../../texture/srgb.ts";
import { STILL } from "./animations.ts";
import { type GlbFile, LIGHTS, type Node } from "./glb_file.ts";

/** How far a lamp lights walls and objects, as multiples of its falloff. */
const WALL_REACH = 1.3, REACH = 1.5;

/** The illuminance at which Blender shows a white wall as white, in lux. */
const FULL_LIGHT = 683 * Math.PI;

/**
 * The game lights a wall that faces a lamp by `intensity · (1 − d / reach) / d²`, and never by more
 * than 1. Real light has no such cap, so this makes the two agree where the game's begins to fade.
 */
function candelasOf({ intensity, falloff }: PointLight): number {
  const slope = intensity / (WALL_REACH * falloff);
  const distance = 2 * intensity / (slope + Math.sqrt(slope ** 2 + 4 * intensity));
  return FULL_LIGHT * distance ** 2;
}

/** A node for each light of a model, in its own space. */
export function lightNodes(file: GlbFile, modelId: number): Node[] {
  const nodes = file.once(
    `lights ${modelId}`,
    () =>
      readLights(file.source, modelId, file.warn).map((lamp): Node => {
        const { position: origin, color, intensity, falloff } = lamp;
        const light = file.add("lights", {
          type: "point",
          color: color.map((channel) => Math.min(1, toLinear(channel))),
          intensity: candelasOf(lamp),
          range: REACH * falloff,
        });
        return {
          name: "light",
          frame: { ...STILL, origin },
          extensions: { [LIGHTS]: { light } },
          extras: { intensity, falloff },
        };
      }),
  );
  return nodes.map((node) => ({ ...node }));
}
