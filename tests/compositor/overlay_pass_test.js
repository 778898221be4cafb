import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Gpu } from "../../src/render/gpu.ts";
import { OverlayPass } from "../../src/render/overlay_pass.ts";
import { needing } from "../support/test.js";
import { CASES, drawnOnCpu, IMAGES, picture, snapshotOf, whiteLike } from "./pictures.js";

const test = await needing("gpu");

const BYTES_PER_ROW = 256;

/** Draws over a picture of up to 64 pixels across, and reads it back as it is stored. */
async function drawnOnGpu(gpu, pass, snapshot, { width, height, pixels }, format = "rgba8unorm") {
  const { device } = gpu;
  const { RENDER_ATTACHMENT, COPY_SRC, COPY_DST } = GPUTextureUsage;
  const size = [width, height];
  const texture = device.createTexture({
    size,
    format,
    usage: RENDER_ATTACHMENT | COPY_SRC | COPY_DST,
  });
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const buffer = device.createBuffer({ size: BYTES_PER_ROW * height, usage });
  device.queue.writeTexture({ texture }, pixels, { bytesPerRow: 4 * width }, size);
  pass.draw(snapshot, texture.createView(), width, height);
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: BYTES_PER_ROW }, size);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  gpu.check();
  const rows = new Uint8Array(buffer.getMappedRange());
  return { width, height, pixels: rows.filter((_, at) => at % BYTES_PER_ROW < 4 * width) };
}

test("the WebGPU host draws each case, one after another", async () => {
  using gpu = await Gpu.request();
  using pass = new OverlayPass(gpu.device, "rgba8unorm", (id) => IMAGES[id]);
  for (const [name, [script, rows]] of Object.entries(CASES)) {
    const drawn = await drawnOnGpu(gpu, pass, snapshotOf(script), whiteLike(rows));
    assertEquals(drawn, picture(...rows), name);
  }
});

test("the WebGPU host draws on a window's format", async () => {
  using gpu = await Gpu.request();
  using pass = new OverlayPass(gpu.device, "bgra8unorm", (id) => IMAGES[id]);
  const snapshot = snapshotOf([["set-texture", 3, 0], ["draw-texture", 0, 0, 0, 0, 3, 1, 0, 0]]);
  assertEquals(
    await drawnOnGpu(gpu, pass, snapshot, picture("WWWW"), "bgra8unorm"),
    picture("BGRW"),
  );
});

test("the hosts agree on random scripts, but for rounding", async () => {
  const within = (min, max) => fc.integer({ min, max });
  const image = (width, height, alpha) =>
    fc.array(fc.tuple(...Array(3).fill(fc.constantFrom(0, 77, 255)), alpha), {
      minLength: width * height,
      maxLength: width * height,
    }).map((pixels) => ({ width, height, pixels: Uint8Array.from(pixels.flat()) }));
  const layer = image(9, 7, fc.oneof(within(0, 255), fc.constantFrom(0, 255)));
  const [slot, side, offset] = [within(0, 2), within(0, 14), within(-4, 9)];
  const key = fc.constantFrom(0, 0xFF000000, 0xFF004D);
  const object = fc.tuple(
    within(0, 9),
    slot,
    within(-2, 4),
    within(-2, 4),
    side,
    side,
    offset,
    offset,
  );
  const samples = await fc.sample(
    fc.record({
      images: fc.tuple(layer, layer, layer),
      keys: fc.tuple(key, key, key),
      objects: fc.array(object, { minLength: 4, maxLength: 8 }),
      background: image(13, 11, fc.constant(255)),
    }),
    { seed: 5, numRuns: 40, unbiased: true },
  );
  let imageOf;
  using gpu = await Gpu.request();
  using pass = new OverlayPass(gpu.device, "rgba8unorm", (id) => imageOf(id));
  for (const { images, keys, objects, background } of samples) {
    imageOf = (id) => images[id];
    const snapshot = snapshotOf([
      ...keys.map((key, slot) => ["set-texture", slot, slot, key]),
      ...objects.map((values) => ["draw-texture", ...values]),
    ]);
    const expected = drawnOnCpu(snapshot, imageOf, background).pixels;
    const { pixels } = await drawnOnGpu(gpu, pass, snapshot, background);
    const worst = Math.max(...expected.map((byte, at) => Math.abs(byte - pixels[at])));
    assert(worst <= 2, `they differ by ${worst} on ${JSON.stringify(snapshot)}`);
  }
});

test("the WebGPU host uploads only what changed, and frees what is unused", async () => {
  using gpu = await Gpu.request();
  const { device } = gpu;
  let image;
  let calls = [];
  const log = (owner, method, name) => {
    const original = owner[method].bind(owner);
    owner[method] = (...values) => {
      const label = values[0]?.label ?? values[0]?.texture?.label ?? owner.label;
      const result = original(...values);
      if (!label.startsWith("overlay")) return result;
      calls.push(name);
      if (name === "create") log(result, "destroy", "free");
      return result;
    };
  };
  log(device, "createTexture", "create");
  log(device.queue, "writeTexture", "upload");
  log(device.queue, "writeBuffer", "place");
  using pass = new OverlayPass(device, "rgba8unorm", () => image);
  const snapshot = snapshotOf([["set-texture", 1, 0], ["draw-texture", 0, 0, 0, 0, 9, 9, 0, 0]]);
  const expect = async (row, expectedCalls, shown = snapshot) => {
    calls = [];
    assertEquals(await drawnOnGpu(gpu, pass, shown, whiteLike([row])), picture(row));
    assertEquals(calls, expectedCalls, row);
  };

  await expect("WWW", []);
  image = picture("R");
  await expect("RWW", ["create", "upload", "place"]);
  await expect("RWW", []);
  image.pixels.set(picture("G").pixels);
  image.version = 1;
  await expect("GWW", ["upload"]);
  image = { ...picture("B"), version: 1 };
  await expect("BWW", ["upload"]);
  image = picture("RG");
  await expect("RGW", ["free", "create", "upload", "place"]);
  await expect("RGWWWW", ["place"]);
  await expect("WWW", ["free"], snapshotOf([]));
});
