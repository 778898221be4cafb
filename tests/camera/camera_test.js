import { assertAlmostEquals, assertEquals } from "@std/assert";
import { mat4, vec3 } from "wgpu-matrix";
import { CameraController } from "../../src/camera/camera_controller.ts";
import { FlyCamera } from "../../src/camera/fly_camera.ts";
import { OrbitCamera } from "../../src/camera/orbit_camera.ts";
import { TopDownCamera } from "../../src/camera/top_down_camera.ts";
import { assertClose } from "../support/geometry.js";

const EAST = Math.PI / 2;

/** Where a world point lands: x and y from -1 to 1, and its depth. */
function project({ eye, view, projection }, point) {
  const relative = point.map((value, axis) => value - eye[axis]);
  return vec3.transformMat4(relative, mat4.multiply(projection, view));
}

Deno.test("the view spans 60° upright, unmirrored, with depth 1 at 0.1 m and 0 at infinity", () => {
  const camera = new FlyCamera();
  camera.place([48_900.001, 48_900, 50], EAST, 0);
  camera.aspect = 2;
  camera.aspect = 0 / 0;
  const edge = 10 * Math.tan(Math.PI / 6);
  assertClose(camera.forward, [1, 0, 0]);
  assertClose(project(camera, [48_910.001, 48_900 - 2 * edge, 50 + edge]), [1, 1, 0.01]);
  assertClose(project(camera, [48_900.101, 48_900, 50]), [0, 0, 1]);
  assertAlmostEquals(project(camera, [1e9, 48_900, 50])[2], 1e-10, 1e-12);
});

Deno.test("an orbit circles its target at 0.005 rad a pixel, from 0.1 to 1.5 rad above", () => {
  const camera = new OrbitCamera();
  camera.place([1000, 2000, 30], 100, EAST, Math.PI / 6);
  assertClose(camera.eye, [1000 - 50 * Math.sqrt(3), 2000, 80]);
  camera.drag(100, 20);
  assertClose([camera.heading, camera.pitch], [EAST + 0.5, -Math.PI / 6 - 0.1]);
  camera.drag(0, 1000);
  assertAlmostEquals(camera.pitch, -1.5);
  camera.drag(0, -1000);
  assertAlmostEquals(camera.pitch, -0.1);
  camera.zoom(1);
  assertClose(project(camera, [1000, 2000, 30]), [0, 0, 0.1 / 90]);
  camera.zoom(1e6);
  assertEquals(camera.distance, 0.5);
});

Deno.test("a flight looks at 0.003 rad a pixel, within 89° of level", () => {
  const camera = new FlyCamera();
  camera.look(-100, 50);
  assertClose([camera.heading, camera.pitch], [2 * Math.PI - 0.3, -0.15]);
  for (const sign of [1, -1]) {
    camera.look(0, -5000 * sign);
    assertAlmostEquals(camera.pitch * 180 / Math.PI, 89 * sign);
  }
});

Deno.test("keys fly at 100 m/s, level whatever the pitch", () => {
  const flights = {
    "KeyW": [100, 0, 0],
    "KeyS": [-100, 0, 0],
    "KeyA": [0, 100, 0],
    "KeyD": [0, -100, 0],
    "Space": [0, 0, 100],
    "ControlRight": [0, 0, -100],
    "KeyW KeyS": [0, 0, 0],
    "KeyW KeyA": [100 * Math.SQRT1_2, 100 * Math.SQRT1_2, 0],
    "KeyW ShiftLeft": [400, 0, 0],
  };
  const controller = new CameraController();
  controller.mode = "fly";
  for (const [keys, expected] of Object.entries(flights)) {
    controller.fly.place([0, 0, 0], EAST, -1);
    for (const key of keys.split(" ")) controller.keyDown(key);
    controller.update(1);
    controller.releaseKeys();
    controller.update(1);
    assertClose(controller.camera.eye, expected);
  }
  controller.wheel(1);
  assertEquals(controller.fly.speed, 125);
});

Deno.test("F and Escape announce each change once, however long they are held", () => {
  const heard = [];
  const controller = new CameraController({
    onModeChange: (mode) => heard.push(mode),
    onClose: () => heard.push("close"),
  });
  for (const key of ["KeyF", "KeyF", "KeyF", "Escape", "Escape"]) {
    controller.keyDown(key);
    controller.keyDown(key);
    controller.keyUp(key);
  }
  assertEquals(heard, ["fly", "orbit", "fly", "orbit", "close"]);
});

Deno.test("switching keeps the place, even when looking up, and the next drag does not jump", () => {
  const controller = new CameraController();
  const place = ({ eye, view, projection } = controller.camera) => [...eye, ...view, ...projection];
  controller.resize(1600, 900);
  controller.orbit.place([32_532, 34_567, 94], 250, 1, 0.5);
  const start = place();
  controller.mouseMove(30, 30, false);
  controller.mode = "fly";
  assertClose(place(), start);
  controller.mouseMove(40, -300, false);
  const lookingUp = place();
  controller.mode = "orbit";
  controller.mouseMove(0, -10, true);
  assertClose(place(), lookingUp);
  controller.mouseMove(0, 10, true);
  assertAlmostEquals(controller.camera.pitch, 0.35);
});

Deno.test("the top-down view is exactly its rectangle, north up, from 3,000 m to -1,000 m", () => {
  const camera = new TopDownCamera({ west: 32_256, south: 34_368, east: 32_832, north: 34_560 });
  assertClose(project(camera, [32_256, 34_368, -1000]), [-1, -1, 0]);
  assertClose(project(camera, [32_832, 34_560, 3000]), [1, 1, 1]);
  assertEquals(camera.aspect, 3);
});
