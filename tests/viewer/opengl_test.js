import { assert, assertEquals } from "@std/assert";
import { runScript } from "../support/cli.js";
import { readPng, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { shareChanged } from "./looking.js";

const test = await needing("opengl", "gpu");

test("with no Vulkan driver, OpenGL draws the same picture", async () => {
  using folder = tempFolder();
  const picture = async (name, env) => {
    const path = `${folder.path}/${name}.png`;
    const { code, stderr } = await runScript("examples/view.ts", [
      ...[WORLD, "--at", "0xA9B40019 [60 48 70] 1 0 0 0", "--radius", "0", "--far", "1"],
      ...["--size", "320x180", "--screenshot", path],
    ], { env });
    assertEquals(code, 0, stderr);
    const { width, height, data, channels } = readPng(path);
    const pixels = new Uint8Array(4 * width * height)
      .map((_, at) => data[channels * (at >> 2) + (at & 3)]);
    return { width, height, pixels };
  };
  const noVulkan = { VK_ICD_FILENAMES: "/nonexistent", VK_DRIVER_FILES: "/nonexistent" };
  const share = shareChanged(...await Promise.all([picture("a", {}), picture("b", noVulkan)]));
  assert(share < 0.05, `${share} of the pixels differ`);
});
