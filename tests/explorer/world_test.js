// The viewer in a page. Chromium draws in software, so the pictures are small.

import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { decode } from "fast-png";
import { openDats } from "../../mod.ts";
import { Viewer } from "../../render.ts";
import { WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import {
  downloadBy,
  hasLoaded,
  hosted,
  placeOf,
  served,
  showing,
  SMALL,
  withPage,
} from "./browser.js";

const test = await needing("browser", "gpu");

/** Six metres south of the crate 0x01000006, facing north. */
const BEFORE_THE_CRATE = "0xA9B40013 [49.25 60 65.4] 1 0 0 0";

/** The share of pixels in which some channel differs by more than filtering could explain. */
function shareUnlike(png, { pixels }) {
  const { data, channels, width, height } = png;
  let unlike = 0;
  for (let at = 0; at < width * height; at++) {
    const gaps = [0, 1, 2].map((each) =>
      Math.abs(data[channels * at + each] - pixels[4 * at + each])
    );
    if (Math.max(...gaps) > 24) unlike++;
  }
  return unlike / (width * height);
}

test("the served world looks as in Deno, and can be picked, flown and mapped", async () => {
  await using server = await served(WORLD);
  await withPage({ gpu: true, viewport: SMALL }, async (page) => {
    const view = { at: BEFORE_THE_CRATE, radius: 0, far: 1, time: "15:00" };
    // The clouds drift, and a page's clock runs.
    await page.goto(`${server.url}#world?${new URLSearchParams({ ...view, hide: "sky" })}`);
    await hasLoaded(page);
    const picture = decode((await downloadBy(page, "Screenshot")).bytes);
    using dats = openDats(WORLD);
    using viewer = await Viewer.open(dats, view);
    viewer.layers = { sky: false };
    const unlike = shareUnlike(picture, await viewer.screenshot(picture));
    assert(unlike < 0.02, `${unlike} of the pixels differ from Deno's`);
    viewer.layers = { statics: false };
    assert(
      shareUnlike(picture, await viewer.screenshot(picture)) > 0.04,
      "the comparison is blind",
    );

    const canvas = page.getByRole("application", { name: "The world" });
    await canvas.click();
    await page.getByRole("region", { name: "Inspect" }).getByRole("link", { name: "0x01000006" })
      .click();
    await showing(page, "GfxObj 0x01000006");
    await page.getByRole("application", { name: "The model" }).waitFor();
    const alphas = await page.locator("[aria-selected=true] .thumbnail.GfxObj").evaluate((canvas) =>
      [0, canvas.width / 2].map((at) => canvas.getContext("2d").getImageData(at, at, 1, 1).data[3])
    );
    assertEquals(alphas, [0, 255], "a thumbnail is the model on a clear ground");
    await page.keyboard.press("1");

    await canvas.press("f");
    await page.keyboard.down("w");
    await page.waitForURL(() => placeOf(page).point.y !== 60);
    await page.keyboard.up("w");
    await page.keyboard.press("Escape");
    const { landblock, point, orientation } = placeOf(page);
    assert(landblock >> 8 === 0xA9 && 192 * (landblock - 0xA9B4) + point.y > 60, page.url());
    assertAlmostEquals(point.x, 49.25, 0.01);
    assertAlmostEquals(point.z, 65.4, 0.01);
    assertEquals(orientation, { w: 1, x: 0, y: 0, z: 0 });

    await page.keyboard.press("Escape"); // It would close a window, but must not end a page's drawing.
    await page.keyboard.press("ArrowLeft");
    await page.waitForURL(() => placeOf(page).orientation.z !== 0);

    await page.keyboard.press("m");
    await page.getByRole("application", { name: "The map" }).click();
    await page.waitForURL(/at=[\d.]+N/);
    assertEquals(placeOf(page).landblock, 0xA9B4, "the middle of the land is the village");
    await page.getByRole("slider", { name: "Time of day" }).press("Home");
    await page.getByRole("checkbox", { name: "Scenery" }).uncheck();
    await page.waitForURL(/time=00%3A00.*hide=scenery\+sky/);

    await page.keyboard.press("t");
    await page.keyboard.type("Atlantis\n");
    assertStringIncludes(await page.getByRole("alert").textContent(), "“Atlantis” is not a place");
  });
});

test("the static page generates the demo world, and dresses its villager", async () => {
  await using server = await hosted();
  await withPage({ gpu: true, viewport: SMALL }, async (page) => {
    await page.goto(`${server.url}#world?at=crypt&radius=0&far=0`);
    await page.getByRole("button", { name: "Try the demo world" }).click();
    await hasLoaded(page);

    await page.goto(`${server.url}#records?id=0x02000001`);
    await page.getByRole("application", { name: "The model" }).waitFor();
    const plain = await downloadBy(page, "Download GLB");
    await page.getByRole("combobox", { name: "Clothing" }).selectOption("0x10000001");
    await page.getByRole("combobox", { name: "Dye" }).waitFor();
    await page.locator(".picture .progress").waitFor({ state: "detached" });
    const dressed = await downloadBy(page, "Download GLB");
    assert(dressed.bytes.length !== plain.bytes.length, "the download wears no clothing");
    assertEquals(await page.getByRole("button", { name: /problem/ }).count(), 0);
  });
});
