import { assert, assertEquals, assertMatch } from "@std/assert";
import { decode } from "fast-png";
import { openDats } from "../../mod.ts";
import { FlyCamera, WorldRenderer } from "../../render.ts";
import { runScript } from "../support/cli.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { assertHue } from "../viewer/looking.js";

const test = await needing("run", "gpu");

test("examples/renderer.ts draws the village from the cache", async () => {
  using folder = tempFolder();
  const { code, stdout, stderr } = await runScript("examples/renderer.ts", [
    WORLD,
    "A9B4",
    `${folder.path}/a.png`,
  ]);
  assertEquals(code, 0, stderr);
  const [first, ...later] = stdout.trim().split("\n");
  assertMatch(first, /^classified [1-9]/);
  assertEquals(later.length, 7);
  for (const line of later) assertMatch(line, /^classified 0, cache hits [1-9]/);
  const { data, channels, width } = decode(Deno.readFileSync(`${folder.path}/a.png`));
  const at = (x, y) => [...data.subarray(channels * (y * width + x)).subarray(0, 3)];
  assertHue("blue", at(5, 5), "the sky");
  assertHue("green", at(5, 350), "the grass");
});

test("a WorldRenderer shows a dungeon alone, and lets its caller draw in the same pass", async () => {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  using dats = openDats(WORLD);
  using world = new WorldRenderer(device, dats);
  await world.load(0x01D9);
  const [camera, format] = [new FlyCamera(), "bgra8unorm"];
  camera.place([192 + 60, 0xD9 * 192 - 10, 2], Math.PI, 0);
  const module = device.createShaderModule({
    code:
      "@vertex fn v() -> @builtin(position) vec4f { return vec4f(0, 0, 1, 1); } @fragment fn f() -> @location(0) vec4f { return vec4f(1); }",
  });
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets: [{ format }] },
    depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "greater" },
  });
  let calls = 0;
  device.pushErrorScope("validation");
  world.draw(
    camera,
    device.createTexture({ size: [8, 8], format, usage: GPUTextureUsage.RENDER_ATTACHMENT }),
    (pass) => {
      pass.setPipeline(pipeline);
      pass.draw(3 * ++calls);
    },
  );
  assertEquals([await device.popErrorScope(), calls, world.stats.landblocks], [null, 1, 0]);
  assert(world.stats.entitiesDrawn > 0);
  device.destroy();
});
