// The record browser, in a Chromium that has no WebGPU.

import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { decode } from "fast-png";
import { DatWriter, LanguageString, MemorySink } from "../../mod.ts";
import { acdatOutput } from "../support/cli.js";
import { readPng, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { downloadBy, drop, hosted, served, showing, withPage } from "./browser.js";

const test = await needing("browser");

const MARKUP =
  `</q><img src=x onerror="document.title='run'"><script>alert(1)</script> &amp; <b>Olthoi</b>`;

const rgbOf = ({ data, channels }) => data.filter((_, index) => index % channels < 3);

test("served dats can be browsed, searched and downloaded without WebGPU", async () => {
  const id = 0x31000001;
  const bytes = LanguageString.encode({ id, value: MARKUP });
  await using server = await served(WORLD, {
    overlay: { portal: new Map([[id, { bytes, date: 0 }]]) },
  });
  await withPage({ gpu: false }, async (page) => {
    const { origin } = new URL(server.url);
    await page.goto(server.url);
    await page.getByRole("alert").getByText("WebGPU").waitFor();
    await page.getByRole("link", { name: "Browse the records" }).click();

    // The pine is the first Setup, and its only part is 0x01000010.
    await page.getByRole("link", { name: /^Setup\s*7$/ }).click();
    await page.getByRole("listbox", { name: "Setup" }).press("Home");
    await showing(page, "Setup 0x02000001");
    await page.getByRole("region", { name: "Fields" }).getByRole("link", { name: "0x01000010" })
      .click();
    await showing(page, "GfxObj 0x01000010");
    await page.getByRole("region", { name: "Used by" }).getByRole("link", { name: "0x02000001" })
      .waitFor();
    await page.getByRole("button", { name: "Back" }).click();
    await showing(page, "Setup 0x02000001");

    const glb = await downloadBy(page, "Download GLB");
    const { validateBytes } = await import("gltf-validator");
    const { issues, info } = await validateBytes(glb.bytes);
    assertEquals([glb.name, issues.numErrors, info.totalTriangleCount > 0], [
      "0x02000001.glb",
      0,
      true,
    ]);

    await page.goto(`${origin}/#records?id=6002002`);
    await showing(page, "RenderSurface 0x06002002");
    await page.locator("[aria-selected=true] .thumbnail.RenderSurface").waitFor();
    const png = await downloadBy(page, "Download PNG");
    assertEquals(
      rgbOf(decode(png.bytes)),
      rgbOf(readPng(`${WORLD}/expected/textures/06002002.png`)),
    );

    await page.goto(`${origin}/#records?id=0x0A000001`);
    await page.getByText("0.25 s · 1 channel · WAV").waitFor();
    await page.goto(`${origin}/#records?id=0x0200DEAD`);
    await page.getByRole("alert").getByText("0x0200DEAD: no such record").waitFor();

    await page.keyboard.press("/");
    await page.keyboard.type("<B>olthoi\n");
    await page.getByRole("listbox", { name: "olthoi" }).getByRole("option").click();
    assertEquals(await page.locator(".sought q").textContent(), MARKUP);
    assertEquals(await page.locator("main :is(img, script, b)").count(), 0);

    using folder = tempFolder();
    const json = await downloadBy(page, "Download JSON");
    Deno.writeFileSync(`${folder.path}/${json.name}`, json.bytes);
    const again = await acdatOutput("cat", WORLD, "0x31000001", "--overlay", folder.path);
    assertEquals(JSON.parse(again).value.value, MARKUP);
  });
});

/** 800,000 empty EnvCells, 250 in each of 3,200 landblocks. */
function crowdedCellDat() {
  const sink = new MemorySink();
  const writer = new DatWriter(sink, "cell");
  const none = new Uint8Array();
  for (let index = 0; index < 800_000; index++) {
    writer.add(Math.floor(index / 250) * 0x10000 + 0x100 + index % 250, none);
  }
  writer.finish();
  return sink.bytes;
}

test("the static page says which picked file is wrong, opens a dropped folder, and lists 800,000 records", async () => {
  using folder = tempFolder();
  const dats = `${folder.path}/My Dats`;
  await using server = await hosted();
  Deno.mkdirSync(dats);
  Deno.copyFileSync(`${WORLD}/client_portal.dat`, `${dats}/CLIENT_PORTAL.DAT`);
  Deno.writeTextFileSync(`${dats}/client_cell_1.dat`, "<html>Not found</html>".repeat(50));

  await withPage({ gpu: false }, async (page) => {
    await page.goto(`${server.url}#records?dat=cell&type=EnvCell`);
    await page.locator("[webkitdirectory]").setInputFiles(dats);
    await page.getByRole("alert").getByText("client_cell_1.dat: not a dat file").waitFor();
    Deno.writeFileSync(`${dats}/client_cell_1.dat`, crowdedCellDat());
    await drop(page, folder.path);

    await page.getByText("800,000 records").waitFor();
    const list = page.getByRole("listbox", { name: "EnvCell" });
    const lowestRow = () =>
      list.evaluate((list) => {
        const { left, bottom } = list.getBoundingClientRect();
        return Number(
          document.elementFromPoint(left + 20, bottom - 15).closest("[role=option]").ariaPosInSet,
        );
      });
    await list.evaluate((list) => list.scrollTop = list.scrollHeight);
    await list.getByText("0x0C7F01F9").waitFor();
    assertEquals(await lowestRow(), 800_000);
    assert(await list.evaluate((list) => list.scrollHeight) < 17e6, "too tall for Firefox");
    assert(await list.getByRole("option").count() < 50);

    // The scroll bar is to scale, but the wheel still moves by true rows of 30 pixels.
    await list.dispatchEvent("wheel", { deltaY: -300 });
    assertEquals(await lowestRow(), 799_990);
    await list.press("End");
    await list.press("ArrowUp");
    await showing(page, "EnvCell 0x0C7F01F8");
    assertStringIncludes(
      await page.getByRole("article").getByRole("alert").textContent(),
      "0 bytes end",
    );
  });
  assertEquals(
    server.requests,
    new Set(["GET index.html", "GET explorer.css", "GET explorer.js", "GET explorer.svg"]),
  );
});
