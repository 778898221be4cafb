import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { drawFloorPlanSvg, writeMapTiles } from "../../export.ts";
import { Dats } from "../../mod.ts";
import { contentOf } from "../content/support.js";
import { withPage } from "../explorer/browser.js";
import { needing, tempFolder } from "../support/test.js";
import { MARKUP, SQL, wikiOrigin } from "./support.js";

const test = await needing("browser");

/** Tiles with no land do not exist. */
const OFFLINE = {
  gpu: false,
  offline: true,
  viewport: { width: 800, height: 600 },
  expected: /ERR_FILE_NOT_FOUND/,
};

test("the tile map works from the disk: coordinates, layers, search, and names as text", async () => {
  using folder = tempFolder();
  await writeMapTiles(new Dats(wikiOrigin()), folder.path, { zoom: 6, content: contentOf(SQL) });
  await withPage(OFFLINE, async (page) => {
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(`file://${folder.path}/index.html#42.1N,33.6E,6`);
    // Landblock A9B4 is in column 42 and row 18 of level 6.
    await page.locator('.leaflet-tile-loaded[src="6/42/18.png"]').waitFor();
    await page.mouse.move(400, 300);
    assertEquals(await page.textContent("#where"), "42.1N, 33.6E, landblock A9B4");
    const { x, y, width, height } = await page.locator(".mark.portals").boundingBox();
    assert(
      Math.hypot(x + width / 2 - 400, y + height / 2 - 300) < 3,
      "the portal is at those coordinates",
    );
    assertEquals(await page.locator(".mark.towns").allTextContents(), ["Village"]);

    await page.getByLabel("Lifestones (1)").uncheck();
    assertEquals(await page.locator(".mark.lifestones").count(), 0);
    const search = async (text) => {
      await page.fill("#search", text);
      return page.locator("#results > *").allTextContents();
    };
    assertEquals(await search("life"), ["Nothing has that name."]);
    assertEquals(await search(" LAIR rat"), ["Rat Lair Portalportal at 42.1N, 33.6E"]);
    await search("onerror");
    await page.press("#search", "Enter");
    assertEquals(await page.textContent(".leaflet-popup b"), MARKUP);
    await search("33.9e 42.8n");
    await page.press("#search", "Enter");
    assertStringIncludes(page.url(), "#42.8N,33.9E,");
    assertEquals([await page.title(), await page.locator('img[src="x"]').count()], ["Map", 0]);
    assertEquals(requests.filter((url) => !url.startsWith(`file://${folder.path}/`)), []);
  });
});

test("an SVG plan has each floor, wall and mark on its level, and names as text", async () => {
  using folder = tempFolder();
  const { svg, levels } = drawFloorPlanSvg(new Dats(wikiOrigin()), 0x01D9, {
    content: contentOf(SQL),
  });
  assertEquals(levels, [-6, 0]);
  Deno.writeTextFileSync(`${folder.path}/plan.svg`, svg);
  await withPage(OFFLINE, async (page) => {
    await page.goto(`file://${folder.path}/plan.svg#level-1`);
    /** The classes of the paths that have paint at a /loc, on each level. */
    const paintAt = (x, y) =>
      page.$$eval(
        ".level",
        (levels, [x, y]) =>
          levels.map((level) =>
            [...level.querySelectorAll("path:not(.edges)")].filter((path) =>
              path[path.matches(".walls") ? "isPointInStroke" : "isPointInFill"](
                new DOMPoint(x, -y),
              )
            ).map((path) => path.getAttribute("class")).join()
          ),
        [x, y],
      );
    assertEquals(await paintAt(61, -10), ["", "floors"]);
    assertEquals(await paintAt(61, -60), ["floors", ""]);
    assertEquals(await paintAt(61, -50), ["ramps", "ramps"]);
    assertEquals(await paintAt(57, -15), ["", "floors,walls"]);
    assertEquals(await paintAt(60, -15), ["", "floors"]);
    assertEquals(await paintAt(50, -10), ["", ""]);
    assertEquals(await page.locator("#level-1 title").allTextContents(), ["Grey Rat", "grey rat"]);
    assertEquals(await page.locator("#level-2 title").allTextContents(), [
      "Door",
      MARKUP,
      "Portal to Village",
    ]);
    const door = await page.$eval(
      ".doors polygon",
      (door) => door.getBBox().height / door.getBBox().width,
    );
    assert(door > 2, "a door that faces west lies from north to south");
    assertEquals(
      await page.$$eval(
        ".level",
        (levels) => levels.map((level) => getComputedStyle(level).opacity),
      ),
      ["1", "0.12"],
    );
    assertEquals(await page.locator("img, parsererror").count(), 0);
  });
});
