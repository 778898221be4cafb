// The served explorer follows the files of an overlay, and its content.
import { assertEquals } from "@std/assert";
import { decode } from "fast-png";
import { toPng } from "../../export.ts";
import { formatId, GfxObj, openDats } from "../../mod.ts";
import { watchFiles } from "../../modding.ts";
import { readMaterial } from "../../src/mesh/material.ts";
import { contentOf, instance, weenie } from "../content/support.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { eventually } from "../support/xvfb.js";
import { isHue } from "../viewer/looking.js";
import { downloadBy, hasLoaded, placeOf, servedLive, showing, SMALL, withPage } from "./browser.js";

const test = await needing("browser", "gpu");

const plain = (side, ...rgb) =>
  toPng({
    width: side,
    height: side,
    pixels: new Uint8Array(4 * side * side).map((_, at) => rgb[at % 4] ?? 255),
  });

function middleOf(png) {
  const { data, channels, width, height } = decode(png);
  return [...data.subarray(channels * (width * (height >> 1) + (width >> 1))).subarray(0, 3)];
}

test("a saved PNG shows in the world, with the camera where it was, and in its record's panel", async () => {
  using mod = tempFolder();
  using dats = openDats(WORLD);
  using _ = watchFiles(dats, [mod.path]);
  const id = formatId(readMaterial(dats, dats.get(GfxObj, 0x01000006).surfaces[0]).texture.imageId);
  const save = (...image) => Deno.writeFileSync(`${mod.path}/${id}.png`, plain(...image));
  await using server = await servedLive(dats);
  await withPage({ gpu: true, viewport: SMALL }, async (page) => {
    const shows = async (hue, button) => {
      let colour;
      await eventually(
        async () => isHue(hue, colour = middleOf((await downloadBy(page, button)).bytes)),
        () => `${hue}, not ${colour}`,
      );
    };
    const view = { at: "0xA9B40013 [49.25 64 65.4] 1 0 0 0", radius: 0, far: 0 };
    await page.goto(`${server.url}#world?${new URLSearchParams(view)}`);
    await hasLoaded(page);
    const before = placeOf(page);
    save(8, 0, 0, 255);
    await shows("blue", "Screenshot");
    assertEquals(placeOf(page), before);

    await page.evaluate((id) => location.hash = `#records?dat=portal&id=${id}`, id);
    await showing(page, `RenderSurface ${id}`);
    await page.locator("article canvas[width='8']").waitFor();
    save(16, 255, 0, 0);
    await page.locator("article canvas[width='16']").waitFor();
    await shows("red", "Download PNG");

    await page.reload();
    await page.locator("article canvas[width='16']").waitFor();
  });
});

test("served content shows and is followed, a name stays text, and a portal can be entered", async () => {
  const named = (name) =>
    contentOf(
      weenie(9, name, 7, { d_i_d: { 1: 0x0100000B }, position: { 2: [0x01D90100, 60, -10, 0] } }),
      instance(0x7A9B4001, 9, [0xA9B40025, 96, 100, 199.5]),
    );
  const content = { current: named("Old") }, NAME = "<img src=x> Way & Down";
  using dats = openDats(WORLD);
  await using server = await servedLive(dats.origin, content);
  await withPage({ gpu: true, viewport: SMALL }, async (page) => {
    const view = { at: "0xA9B40025 [96 96 200] 1 0 0 0", radius: 0, far: 0 };
    await page.goto(`${server.url}#world?${new URLSearchParams(view)}`);
    await hasLoaded(page);
    const picks = (name) =>
      eventually(async () => {
        await page.keyboard.press("i");
        return (await page.locator(".picked").innerText()).startsWith(name);
      }, () => name);
    await picks("Old");
    content.current = named(NAME);
    await picks(NAME);
    await page.getByLabel("Names").check();
    await page.waitForURL(/show=labels/);
    await page.getByRole("button", { name: "Enter the portal" }).click();
    await page.waitForURL(/at=0x01D90100/);
  });
});
