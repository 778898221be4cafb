// Places by name, and spawns, in the world.

import { assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { openDats } from "../../mod.ts";
import { contentOf, insert, instance, weenie } from "../content/support.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { eventually } from "../support/xvfb.js";
import {
  drop,
  hasLoaded,
  membersOf,
  placeOf,
  servedLive,
  showing,
  SMALL,
  withPage,
} from "./browser.js";

const test = await needing("browser", "gpu");

const MARKUP = "<img src=x> Rat & <b>Co</b>";
const PILLAR = { d_i_d: { 1: 0x0100000B } };

const CONTENT = contentOf(
  weenie(9, MARKUP, 1, PILLAR),
  weenie(10, "Portal to Rat Lair", 7, { position: { 2: [0x01D90100, 60, -10, 0] } }),
  weenie(11, "Lookout Portal", 7, { position: { 2: [0xA9B40025, 96, 100, 199.5] } }),
  weenie(12, "Crate", 1, PILLAR),
  insert("points_of_interest", { name: "Ratcliff", weenie_Class_Id: 11 }),
  instance(0x7A9B4001, 9, [0xA9B40001, 10, 10, 199.5]),
  instance(0x7A9B4002, 12, [0xA9B40009, 30, 10, 200]),
  instance(0x7A9B4003, 12, [0xA9B40039, 180, 10, 200]),
);

async function inWorld(at, use, spawns) {
  using dats = openDats(WORLD);
  await using server = await servedLive(dats.origin, { current: CONTENT }, spawns);
  await withPage({ gpu: true, viewport: SMALL }, async (page) => {
    await page.goto(`${server.url}#world?${new URLSearchParams({ at, radius: 0, far: 0 })}`);
    await use(page);
  });
}

const picks = (page, name) =>
  eventually(async () => {
    await page.keyboard.press("i");
    return (await page.locator(".picked").innerText()).startsWith(name);
  }, () => name);

test("Go to completes names, lists several matches, and the dungeons have names", () =>
  inWorld("crate", async (page) => {
    const box = page.getByRole("combobox", { name: "Place" });
    const isAt = (at) => page.waitForURL(() => membersOf(page).get("at")?.startsWith(at));
    const matches = page.getByRole("group", { name: "Matches" }).getByRole("button");
    await matches.first().waitFor();
    assertStringIncludes(await page.getByRole("alert").textContent(), "can mean several places");
    assertEquals(await matches.count(), 2);
    await matches.first().press("ArrowDown");
    await page.keyboard.press("Enter");
    await isAt("facing 0xA9B40039");

    await box.fill("rat");
    const options = page.getByRole("listbox", { name: "Suggestions" }).getByRole("option");
    assertEquals(await options.allInnerTexts(), [
      "Ratcliff\npoint of interest",
      "Rat Lair\ndungeon",
      `${MARKUP}\nweenie`,
      "Crate\nweenie",
    ]);
    assertEquals(await page.locator("main :is(img, b)").count(), 0);
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await box.press(key);
    await isAt("Rat Lair");
    assertEquals([await options.count(), await matches.count()], [0, 0]);

    await box.fill("<b>");
    await options.click();
    await isAt(MARKUP);
    await page.reload();
    await hasLoaded(page);
    assertEquals(await page.locator(".pin").textContent(), MARKUP);
    await page.keyboard.press("ArrowLeft");
    // It faces north, so the camera stands 2.5 m north of it.
    await isAt("0x");
    assertAlmostEquals(placeOf(page).point.y, 12.5, 0.5);

    await page.keyboard.press("l");
    const dungeons = page.getByRole("listbox", { name: "Dungeons" }).getByRole("option");
    await dungeons.getByText("Rat Lair").waitFor();
    await page.getByLabel("Filter by name or landblock").fill("crypt");
    assertEquals(await dungeons.count(), 0);
    await page.getByLabel("Filter by name or landblock").fill("LAIR rat");
    await page.keyboard.press("Enter");
    await isAt("0x01D90100");
  }));

test("spawns are served or dropped, at places by name, and a picked weenie links to its page", async () => {
  using folder = tempFolder();
  const file = `${folder.path}/spawns.json`;
  const served = { sourceId: 0x0100000B, at: "0xA9B40025 [110 100 199.5] 1 0 0 0", scale: 1.5 };
  await inWorld("0xA9B40025 [110 96 200] 1 0 0 0", async (page) => {
    const goTo = async (at) => {
      await page.evaluate((at) => location.hash = `#world?at=${at}&radius=0&far=0`, at);
      await hasLoaded(page);
    };
    await hasLoaded(page);
    await picks(page, "A spawned object, at 1.50×");
    await goTo("0xA9B40025+96+96+200+1+0+0+0");
    for (const scale of [2, 1]) {
      Deno.writeTextFileSync(
        file,
        JSON.stringify([{ setup: "0x0100000B", loc: "ratcliff", scale }]),
      );
      await drop(page, file);
      await picks(page, scale === 2 ? "A spawned object, at 2.00×" : "A spawned object\n");
    }
    await goTo("0xA9B40001+10+6+200+1+0+0+0");
    await picks(page, MARKUP);
    await page.getByRole("region", { name: "Inspect" }).getByRole("link", { name: "9" }).click();
    await showing(page, MARKUP);
  }, [served]);
});
