// A server's content in the record browser, in a Chromium that has no WebGPU.

import { assert, assertEquals, assertMatch } from "@std/assert";
import { decode } from "fast-png";
import { zipSync } from "fflate/browser";
import { writeDemo } from "../../demo.ts";
import { MotionTable, openDats } from "../../mod.ts";
import { bytesOf, contentOf, instance, weenie } from "../content/support.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { eventually } from "../support/xvfb.js";
import { downloadBy, drop, hosted, served, servedLive, showing, withPage } from "./browser.js";

const test = await needing("browser");

const MARKUP = `<img src=x onerror="document.title='run'"><b>Rat</b> & Co`;

const region = (page, name) => page.getByRole("region", { name, exact: true });
const namesIn = (page) => page.locator(".item.weenie > div:not(.dim)").allTextContents();

/** Waits until `read` gives what is expected. */
async function settlesOn(read, expected) {
  let last;
  await eventually(
    async () => (last = JSON.stringify(await read())) === JSON.stringify(expected),
    () => `${JSON.stringify(expected)}, not ${last}`,
  );
}

async function glbOf(page) {
  const { name, bytes } = await downloadBy(page, "Download GLB");
  const { issues } = await (await import("gltf-validator")).validateBytes(bytes);
  assertEquals(issues.numErrors, 0);
  const length = new DataView(bytes.buffer).getUint32(12, true);
  const { nodes, animations } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(20, 20 + length)),
  );
  const namesOf = (list) => list.map(({ name }) => name).join(", ");
  return { name, nodes: namesOf(nodes), animations: namesOf(animations) };
}

test("picked content adds up, and its problems are named with file and line", async () => {
  using folder = tempFolder();
  const save = (name, data) => {
    const path = `${folder.path}/${name}`;
    Deno.mkdirSync(path.replace(/[^/]*$/, ""), { recursive: true });
    Deno.writeFileSync(path, bytesOf(data));
    return path;
  };
  const base = [weenie(1, "Rat", 10), weenie(2, "Door", 19)].join("\n");
  const zip = save("world.sql.zip", zipSync({ "world.sql": bytesOf(base) }));
  save("Content/sql/weenies/deep/er/still/2.sql", weenie(2, "Oak Door", 19));
  save("Content/.git/3.sql", weenie(3, "Hidden", 1));
  save("Content/json/quest.json", "{}");
  const json = { wcid: 4, weenieType: 1, stringStats: [{ key: 1, value: "Apple" }] };
  const apple = save("apple.json", JSON.stringify(json));

  await using host = await hosted();
  await withPage({ gpu: false }, async (page) => {
    const lists = (...names) => settlesOn(() => namesIn(page), names);
    const problems = () => page.locator(".banner .problems li").allTextContents();
    await page.goto(`${host.url}#records?type=Weenie`);
    await page.locator("[multiple]").setInputFiles(zip);
    await page.getByRole("status").getByText("Picked: world.sql.zip").waitFor();
    await drop(page, `${WORLD}/client_portal.dat`, `${WORLD}/client_cell_1.dat`);
    await lists("Rat", "Door");
    await drop(page, `${folder.path}/Content`);
    await lists("Rat", "Oak Door");

    await drop(
      page,
      save("cut.zip", "PK"),
      save("mine.sql", `-- Mine\nINSERT INTO weenie SELECT 1;\n${weenie(5, "Pear", 1)}`),
      save("quest.json", "{}"),
      save("spawns.json", `[{ "setup": "0x02000001", "loc": "Atlantis" }]`),
    );
    await lists("Rat", "Oak Door", "Pear");
    const expected = [
      /^quest\.json: this JSON holds neither/,
      /^cut\.zip: this is not a zip/,
      /^mine\.sql: line 2: /,
      /^spawns\.json: item 1: "Atlantis" is not a place/,
    ];
    await settlesOn(async () => (await problems()).length, expected.length);
    (await problems()).forEach((problem, index) => assertMatch(problem, expected[index]));

    await drop(page, save("mine.sql", weenie(5, "Plum", 1)), apple);
    await lists("Rat", "Oak Door", "Apple", "Plum");
    await settlesOn(async () => (await problems()).length, 3);
    await page.getByRole("button", { name: "Your files" }).click();
    await page.getByRole("button", { name: "Remove Content" }).click();
    await lists("Rat", "Door", "Apple", "Plum");
    await drop(page, save("notes.txt", "Hello"));
    await page.getByRole("alert").getByText("holds no content").waitFor();
  });
});

test("weenies are listed, searched and linked, follow the content, and their names stay text", async () => {
  const contentWith = (name) =>
    contentOf(
      weenie(9, name, 10, { int: { 2: 10, 25: 8 }, d_i_d: { 8: 0x06002002 } }),
      weenie(10, "Portal to Rat Lair", 7, { position: { 2: [0x01D90100, 60, -10, 0] } }),
      weenie(11, "Nest", 1, {
        d_i_d: { 1: 0x02000002 },
        generator: [{ probability: -1, weenie_Class_Id: 9, init_Create: 1, max_Create: 1 }],
      }),
      instance(0x7A9B4001, 9, [0xA9B4001D, 84, 100, 80]),
      instance(0x701D9001, 11, [0x01D90100, 60, -10, 0]),
    );
  const content = { current: contentWith("Old Rat") };
  using dats = openDats(WORLD);
  await using server = await servedLive(dats.origin, content);
  await withPage({ gpu: false }, async (page) => {
    await page.goto(`${server.url}#records?weenie=old+rat`);
    await showing(page, "Old Rat");
    content.current = contentWith(MARKUP);
    await page.getByRole("article").getByText("has no weenie “old rat”").waitFor();

    await page.getByLabel("Filter by name").fill("RAT");
    await settlesOn(() => namesIn(page), [MARKUP, "Portal to Rat Lair"]);
    await page.keyboard.press("ArrowDown");
    await showing(page, MARKUP);
    assertMatch(
      await region(page, "Properties").innerText(),
      /CreatureType\s+Rat \(10\)\s+Level\s+8/,
    );
    await page.locator("[aria-selected=true] .thumbnail.Weenie").waitFor();
    const icon = await downloadBy(page, "Download PNG");
    assert(decode(icon.bytes).width > 0 && icon.name.startsWith("9 "), icon.name);
    // Landblock A9B4 begins at 42.05N, 33.25E, and a unit is 240 m.
    const places = region(page, "Placed").getByRole("link");
    assertEquals(await places.allInnerTexts(), ["42.5N, 33.6E\n0x7A9B4001", "Rat Lair\nBy Nest"]);
    assertMatch(await places.first().getAttribute("href"), /^#world\?at=facing\+0xA9B4001D/);
    await region(page, "Used by").getByRole("link", { name: "Nest" }).click();
    await region(page, "Uses").getByRole("link", { name: "generator" }).click();
    await showing(page, MARKUP);

    await region(page, "Properties").getByRole("link", { name: "0x02000001" }).click();
    await showing(page, "Setup 0x02000001");
    await region(page, "Used by").getByText("2 weenies").waitFor();
    await region(page, "Used by").getByRole("link", { name: "Portal to Rat Lair" }).click();
    const exit = region(page, "Leads to").getByRole("link", { name: "Rat Lair" });
    assertMatch(await exit.getAttribute("href"), /^#world\?at=0x01D90100/);

    await page.keyboard.press("/");
    await page.keyboard.type("<b>rat\n");
    await page.getByRole("listbox", { name: "<b>rat" }).getByRole("option").click();
    await showing(page, MARKUP);
    assertEquals(await page.locator("main :is(img, b)").count(), 0);
  });
});

test("a weenie and a character are saved as they are dressed, with the motion that was named", async () => {
  using folder = tempFolder();
  writeDemo(folder.path);
  await using host = await hosted();
  await withPage({ gpu: false }, async (page) => {
    const choose = (name, option) =>
      page.getByRole("combobox", { name, exact: true }).selectOption(option);
    const isIdle = () => page.locator(".picture .notice").waitFor();
    await page.goto(`${host.url}#records?weenie=Watchman+Aldous`);
    await page.locator("[webkitdirectory]").setInputFiles(folder.path);
    await choose("Motion", "Wave");
    await isIdle();
    const guard = await glbOf(page);
    assertEquals([guard.name, guard.animations], ["100013 Watchman Aldous.glb", "NonCombat Wave"]);
    assertMatch(guard.nodes, /Spear.*Round Shield|Round Shield.*Spear/);

    await page.evaluate(() => location.hash = "#records?weenie=Door");
    await showing(page, "Door");
    await settlesOn(() => page.getByRole("combobox", { name: "Motion" }).inputValue(), "Off");

    const address = "#records?id=0x0E000002&character=islander+female+nose%3D1&wear=dress";
    await page.evaluate((address) => location.hash = address, address);
    const wear = async (text) => {
      await page.getByLabel("Wear").fill(text);
      await page.keyboard.press("Enter");
    };
    await page.waitForURL(/character=Islander\+Female\+nose%3D1&wear=dress$/);
    await wear("dress:14:7");
    await page.getByRole("alert").getByText("shade of dress must be from 0 to 1").waitFor();
    await wear("staff, spear");
    await page.getByRole("alert").getByText("needs the hand that holds").waitFor();
    await wear("dress:14:0.5, staff");
    await choose("Hair", "1");
    await page.waitForURL(/hairStyle%3D1\+nose%3D1&wear=dress%3A14%3A0.5%2C\+staff$/);
    await isIdle();
    const player = await glbOf(page);
    assertEquals([player.name, player.animations], ["Islander Female.glb", "NonCombat Ready"]);
    assertMatch(player.nodes, /Staff/);
    assertEquals(await page.getByRole("button", { name: /problem/ }).count(), 0);
  });
});

test("a stance is chosen by name, and keeps the motion if it has that too", async () => {
  using folder = tempFolder();
  writeDemo(folder.path);
  using dats = openDats(folder.path);
  // HandCombat gets NonCombat's Ready and WalkForward.
  const id = 0x09000002, table = dats.get(MotionTable, id);
  for (const motion of [3, 5]) {
    table.cycles.set(0x3C0000 | motion, table.cycles.get(0x3D0000 | motion));
  }
  const portal = new Map([[id, { bytes: MotionTable.encode(table), date: 0 }]]);
  await using server = await served(folder.path, { overlay: { portal } });
  await withPage({ gpu: false }, async (page) => {
    const [stance, motion] = ["Stance", "Motion"].map((name) =>
      page.getByRole("combobox", { name })
    );
    await page.goto(`${server.url}#records?id=0x09000002`);
    await motion.selectOption("WalkForward");
    await stance.selectOption("HandCombat");
    assertEquals(await motion.getByRole("option").allTextContents(), ["Ready", "WalkForward"]);
    await page.locator(".picture .notice").waitFor();
    assertEquals((await glbOf(page)).animations, "HandCombat WalkForward");
  });
});
