import { assert, assertEquals } from "@std/assert";
import { runScript } from "../support/cli.js";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { assertShowsTexture, namesIn } from "../support/dats.js";

const test = await needing("run");

test("examples/icons.ts writes every 32 by 32 image", async () => {
  using folder = tempFolder();
  const { code, stderr } = await runScript("examples/icons.ts", [WORLD, folder.path]);
  assertEquals([code, stderr], [0, ""]);
  const icons = expectedWorld("textures").textures
    .filter(({ width, height }) => width === 32 && height === 32);
  assert(icons.length > 0);
  assertEquals(namesIn(folder.path), [...new Set(icons.map(({ id }) => `${id}.png`))].sort());
  for (const icon of icons) assertShowsTexture(`${folder.path}/${icon.id}.png`, icon);
});
