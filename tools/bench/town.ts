// The view that the viewer starts with, as benchmarks draw it.
import { OrbitCamera } from "../../src/camera/orbit_camera.ts";
import type { Gpu } from "../../src/render/gpu.ts";
import { Target } from "../../src/render/target.ts";
import { DEFAULT_LANDBLOCK } from "../../src/space/places.ts";
import { DEFAULT_RADIUS, DEFAULT_SECONDS } from "../../src/viewer/options.ts";
import { DEFAULT_FAR, type WorldScene } from "../../src/viewer/scene.ts";
import { pictureOn, SCREEN } from "./screen.ts";

export const PIXELS_DRAGGED_PER_FRAME = 4;

export async function townCamera({ world }: WorldScene): Promise<OrbitCamera> {
  const camera = new OrbitCamera(), place = { landblock: DEFAULT_LANDBLOCK };
  const { eye, heading, pitch, distance } = await world.loader.pool.run("arrival", {
    place,
    radius: 0,
  });
  camera.place(eye, distance, heading, -pitch);
  const target = eye.map((at, axis) => at + distance * camera.forward[axis]);
  camera.place(target, distance, heading, -pitch);
  camera.aspect = SCREEN.width / SCREEN.height;
  return camera;
}

/** Loads the town, and gives a function that draws its next frame, with the camera turning. */
export async function turningFrames({ device }: Gpu, scene: WorldScene): Promise<() => void> {
  const { world } = scene, { format, width, height } = SCREEN;
  world.focus = {
    kind: "land",
    centre: DEFAULT_LANDBLOCK,
    radius: DEFAULT_RADIUS,
    far: DEFAULT_FAR,
  };
  await world.loadSky(0);
  const camera = await townCamera(scene), picture = pictureOn(device);
  const target = new Target(device, { format, samples: 1 }, width, height);
  await world.settle();
  scene.seconds = DEFAULT_SECONDS;
  return () => {
    camera.drag(PIXELS_DRAGGED_PER_FRAME, 0);
    scene.seconds += 1 / 60;
    scene.draw(camera, target, picture);
  };
}
