import { mat4 } from "wgpu-matrix";
import type { Camera } from "../camera/camera.ts";
import type { Gpu } from "../render/gpu.ts";
import { drawOffscreen } from "../render/offscreen.ts";
import type { TargetKind } from "../render/target.ts";
import type { Drawable } from "../world/drawable.ts";
import type { WorldScene } from "./scene.ts";

const IDENTIFYING: TargetKind = { format: "rgba8unorm", samples: 1, identifies: true };

/**
 * Draws one pixel of a picture with numbers for colours. Unlike a ray, that agrees with what is seen:
 * cut-outs, billboards, poses and hills all count.
 */
export async function entityAt(
  gpu: Gpu,
  scene: WorldScene,
  { eye, view, projection }: Camera,
  { x, y, width, height }: Record<"x" | "y" | "width" | "height", number>,
): Promise<Drawable | undefined> {
  if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
  const zoom = mat4.translation([width - 2 * Math.floor(x) - 1, 2 * Math.floor(y) + 1 - height, 0]);
  mat4.scale(zoom, [width, height, 1], zoom);
  const camera = { eye, view, projection: mat4.multiply(zoom, projection) };
  let entities: (Drawable | undefined)[] = [];
  const { pixels } = await drawOffscreen(gpu, 1, 1, (target, picture) => {
    scene.draw(camera, target, picture, [0, 0, 0]);
    entities = scene.renderer.pickedEntities();
  }, IDENTIFYING);
  return entities[(pixels[0] | pixels[1] << 8 | pixels[2] << 16) - 1];
}
