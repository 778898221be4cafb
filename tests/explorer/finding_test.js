// Search, "Used by", and what Back keeps, in a Chromium that has no WebGPU.

import { assert, assertEquals, fail } from "@std/assert";
import {
  Animation,
  EnumIDMap,
  formatId,
  GfxObj,
  LandBlockInfo,
  LanguageString,
  openDats,
  referencesTo,
  SpellTable,
  Surface,
} from "../../mod.ts";
import { RECORDS, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { served, showing, withPage } from "./browser.js";

const test = await needing("browser");

const overlayOf = (...records) => ({
  overlay: {
    portal: new Map(
      records.map(([type, value]) => [value.id, { bytes: type.encode(value), date: 0 }]),
    ),
  },
});

const goTo = (page, hash) => page.evaluate((hash) => location.hash = hash, hash);
const usedBy = (page) => page.getByRole("region", { name: "Used by" });

const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top > 50 && bottom < innerHeight;
  });

test("“Used by” names each spell that has an icon, and opens that very field", async () => {
  using dats = openDats(RECORDS);
  const table = dats.get(SpellTable, SpellTable.firstId);
  const [spell] = table.spells.values();
  const icon = 0x06002030;
  table.spells = new Map(
    Array.from(
      { length: 300 },
      (_, key) => [key, { ...spell, name: `Spell ${key}`, icon: key % 100 === 50 ? icon : 0 }],
    ),
  );
  await using server = await served(WORLD, overlayOf([SpellTable, table]));
  await withPage({ gpu: false }, async (page) => {
    await page.goto(`${server.url}#records?id=0x06002030`);
    await usedBy(page).getByText("2 records, in 4 fields").waitFor();
    assertEquals(await usedBy(page).getByText(/^Spell \d/).allTextContents(), [
      "Spell 50",
      "Spell 150",
      "Spell 250",
    ]);
    await usedBy(page).getByRole("link", { name: "Spell 250" }).click();
    await showing(page, "SpellTable");
    const sought = page.locator(".sought");
    assertEquals(await sought.textContent(), "icon0x06002030 RenderSurface");
    assert((await sought.locator("..").textContent()).includes("Spell 250"));
    assert(await isInSight(sought));

    // The cell dat holds only the low half of a Surface's id, or of a neighbour's.
    await goTo(page, "#records?id=0x01D90101");
    await usedBy(page).getByRole("link", { name: /0x01D90100.*otherCellId/ }).click();
    await showing(page, "EnvCell 0x01D90100");
    assert((await sought.textContent()).includes("0x01D90101"));
  });
});

test("a scan can be cancelled, and Back keeps its answer, the folds and the scrolling", async () => {
  await using server = await served(WORLD);
  await withPage({ gpu: false }, async (page) => {
    // Counts the scans, and holds the first back for ever.
    await page.addInitScript(() => {
      const { postMessage } = Worker.prototype;
      globalThis.scans = 0;
      Worker.prototype.postMessage = function (message) {
        if (message.task !== "users" || globalThis.scans++ > 0) postMessage.call(this, message);
      };
    });
    await page.goto(`${server.url}#records?id=0xA9B4FFFE`);
    await usedBy(page).getByRole("button", { name: "Cancel" }).click();
    await usedBy(page).getByText("cancelled. Other records may use it").waitFor();
    await usedBy(page).getByRole("button", { name: "Search again" }).click();
    await usedBy(page).getByText("1 record", { exact: true }).waitFor();

    const fields = page.getByRole("region", { name: "Fields" });
    await fields.locator("summary", { hasText: /^objects/ }).click();
    await fields.locator("summary", { hasText: /^40/ }).click();
    const link = fields.getByRole("link").first();
    await link.scrollIntoViewIfNeeded();
    const scrollTop = () => page.getByRole("article").evaluate((panel) => panel.scrollTop);
    const before = { top: await scrollTop(), text: await fields.innerText() };
    assert(before.top > 0);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
    await goTo(page, "#records?type=Setup");
    await page.getByRole("listbox", { name: "Setup" }).waitFor();
    await page.goBack();
    await showing(page, "LandBlockInfo 0xA9B4FFFE");
    assertEquals({ top: await scrollTop(), text: await fields.innerText() }, before);
    assertEquals(await usedBy(page).getByRole("link").count(), 1);
    assertEquals(await page.evaluate("scans"), 2);
  });
});

test("the search takes decimal ids, shows a hit deep in a string, and its arrows go on", async () => {
  using dats = openDats(RECORDS);
  const [[, map]] = dats.all(EnumIDMap);
  // Three names for one Setup.
  Object.assign(map, {
    clientEnumToID: new Map([[1, 0x02000001], [2, 0x02000001], [3, 0x02000001], [4, 0x02000003]]),
    clientEnumToName: new Map([1, 2, 3, 4].map((key) => [key, `Pine${key}`])),
  });
  const long = {
    id: 0x31000001,
    value: `${"A line of lore.\n".repeat(400)}The  Olthoi’s end${"\n.".repeat(400)}`,
  };
  // 31000001 is this string in hexadecimal, and in decimal 0x01D905C1.
  const changes = overlayOf([EnumIDMap, map], [LanguageString, long]);
  changes.overlay.cell = new Map([[31000001, { bytes: Uint8Array.of(0), date: 0 }]]);
  await using server = await served(WORLD, changes);
  await withPage({ gpu: false }, async (page) => {
    const results = async (q) => {
      await goTo(page, `#records?${new URLSearchParams({ q })}`);
      const list = page.getByRole("listbox", { name: q });
      await list.getByRole("option").first().waitFor();
      return list;
    };
    const idsIn = (list) => list.locator(".id").allTextContents();
    await page.goto(`${server.url}#records`);
    assertEquals(await idsIn(await results("33554433")), ["0x02000001"]);
    assertEquals(await idsIn(await results("31000001")), ["0x31000001", "0x01D905C1"]);

    await (await results("the olthoi's")).getByRole("option").click();
    const hit = page.getByRole("article").locator("mark");
    assertEquals(await hit.textContent(), "The  Olthoi’s");
    assert(await isInSight(hit));

    const list = await results("pine");
    for (const name of ["Pine1", "Pine2", "Pine3", "Pine4"]) {
      await list.press("ArrowDown");
      await page.locator("article:not([aria-busy])").getByRole("heading", { name: "Setup" })
        .waitFor();
      await list.getByRole("option", { name, selected: true }).waitFor();
    }
    await showing(page, "Setup 0x02000003");
  });
});

test("a GLB is offered only where one can be made", async () => {
  using dats = openDats(WORLD);
  // No Setup has no parts, and the landblock has no LandBlock.
  const changes = overlayOf([Animation, {
    ...dats.get(Animation, 0x03000001),
    id: 0x03000099,
    numParts: 0,
    partFrames: [],
    posFrames: [],
    flags: 0,
  }]);
  const info = { ...dats.get(LandBlockInfo, 0xA9B3FFFE), id: 0xA7B7FFFE };
  changes.overlay.cell = new Map([[info.id, { bytes: LandBlockInfo.encode(info), date: 0 }]]);
  await using server = await served(WORLD, changes);
  await withPage({ gpu: false }, async (page) => {
    await page.goto(`${server.url}#records`);
    const offered = {
      "0x03000001": 1,
      "0x03000099": 0,
      "0xA9B3FFFE": 1,
      "0xA7B7FFFE": 0,
      "0x01D90100": 1,
    };
    for (const [id, count] of Object.entries(offered)) {
      await goTo(page, `#records?id=${id}`);
      await showing(page, id);
      // The scan starts later, and so ends after the check.
      await usedBy(page).getByText(/^\d+ record|No record uses/).waitFor();
      assertEquals(await page.getByRole("button", { name: "Download GLB" }).count(), count, id);
    }
  });
});

test("“Used by” answers a later question from what the first one read", async () => {
  await using server = await served(WORLD);
  using dats = openDats(WORLD);
  const surfaces = dats.get(GfxObj, dats.ids(GfxObj)[0]).surfaces;
  const other = dats.ids(Surface).find((id) => !surfaces.includes(id));
  const expected = (id) =>
    Array.from(referencesTo(dats, { type: Surface, id }, fail), (user) => formatId(user.id));
  await withPage({ gpu: false }, async (page) => {
    await page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      globalThis.known = [];
      Worker.prototype.postMessage = function (message) {
        if (message.task === "users") known.push([...message.input.known.keys()]);
        post.call(this, message);
      };
    });
    await page.goto(server.url);
    for (const id of [surfaces[0], other]) {
      await goTo(page, `records?id=${formatId(id)}`);
      await page.getByRole("heading", { name: formatId(id) }).waitFor();
      await usedBy(page).getByText(new RegExp(`^${expected(id).length} record`)).waitFor();
      assert((await usedBy(page).textContent()).includes(expected(id)[0]));
    }
    const [first, second] = await page.evaluate(() => known);
    assertEquals(first, []);
    assert(second.includes("cell EnvCell") && second.includes("portal GfxObj"));
  });
});
