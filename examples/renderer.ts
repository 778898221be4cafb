// The start of a renderer of your own: your device, your camera and your loop, with the 3×3
// landblocks around a place drawn through the cached dispatcher.
//
//   deno run -RW examples/renderer.ts DATDIR A9B4 out.png
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  groundAt,
  openDats,
  placeIn,
  readLandblock,
} from "@acdat/acdat";
import { toPng } from "@acdat/acdat/export";
import { OrbitCamera, WorldRenderer } from "@acdat/acdat/render";

const [folder, place, output] = Deno.args;
const [width, height] = [640, 360];

const adapter = await navigator.gpu.requestAdapter();
if (!adapter) throw new Error("There is no WebGPU adapter");
const device = await adapter.requestDevice();
const texture = device.createTexture({
  size: [width, height],
  format: "rgba8unorm",
  usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
});

using dats = openDats(folder);
const { landblock } = placeIn(dats, place);
using world = new WorldRenderer(device, dats, { warn: ({ message }) => console.warn(message) });
await world.load(landblock, 1);

const [x, y] = [blockX(landblock), blockY(landblock)].map((block) => BLOCK_SIZE * (block + 0.5));
const { z } = groundAt(readLandblock(dats, landblock), BLOCK_SIZE / 2, BLOCK_SIZE / 2);
const camera = new OrbitCamera();
camera.aspect = width / height;

// Statics are classified as they load, so each frame only selects among what is in the cache.
for (let frame = 0; frame < 8; frame++) {
  camera.place([x, y, z], 150, frame * Math.PI / 4, 0.4);
  world.seconds += 1 / 60;
  world.draw(camera, texture);
  const { classified, cacheHits, instances, draws } = world.stats;
  console.log(
    `classified ${classified}, cache hits ${cacheHits}, ${instances} instances in ${draws} draws`,
  );
}

const bytesPerRow = 4 * width; // WebGPU needs a multiple of 256.
const buffer = device.createBuffer({
  size: bytesPerRow * height,
  usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
});
const encoder = device.createCommandEncoder();
encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
device.queue.submit([encoder.finish()]);
await buffer.mapAsync(GPUMapMode.READ);
await Deno.writeFile(
  output,
  toPng({ width, height, pixels: new Uint8Array(buffer.getMappedRange()) }),
);
