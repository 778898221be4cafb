import { assertEquals } from "@std/assert";
import { modelBounds } from "../../src/dispatch/model_bounds.ts";
import { part, Rig } from "./rig.js";

Deno.test("a model's bounds hold the nearest level of each part, at rest or posed", () => {
  const { assets, models } = new Rig().prop(10).model(12, part([]))
    .model(11, part(10, 2), part(10, 6), part({ meshId: 10, near: 50 }, 90));
  assertEquals(modelBounds(assets, models.get(11)), { origin: { x: 4, y: 0, z: 0 }, radius: 3 });
  const poses = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 0, 0, 8, 1, 0, 0, 0);
  assertEquals(modelBounds(assets, models.get(11), poses), {
    origin: { x: 0, y: 0, z: 4 },
    radius: 5,
  });
  assertEquals([modelBounds(assets, models.get(12)), modelBounds(assets, null)], [
    undefined,
    undefined,
  ]);
});
