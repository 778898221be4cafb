// What the page says when the dats cannot be read, and how it goes on.

import { cpSync } from "node:fs";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { RECORDS, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { hasLoaded, hosted, served, showing, SMALL, withPage } from "./browser.js";

const test = await needing("browser");
const gpuTest = await needing("browser", "gpu");

/** The browser itself logs each request that fails. */
const expected = /Failed to load resource/;

const alerting = (page, text) => page.getByRole("alert").getByText(text).waitFor();
const pick = (page, ...paths) => page.locator("[multiple]").setInputFiles(paths);

function copyOfWorld() {
  const folder = tempFolder();
  for (const name of ["portal", "cell_1", "highres"]) {
    cpSync(`${WORLD}/client_${name}.dat`, `${folder.path}/client_${name}.dat`);
  }
  return folder;
}

gpuTest(
  "with the server gone there is one plain notice, and the view is back when it is",
  async () => {
    await using server = await served(WORLD);
    const { origin, port } = new URL(server.url);
    await withPage({ gpu: true, viewport: SMALL, expected }, async (page) => {
      await page.goto(`${origin}/#world`);
      await alerting(page, "Open the address that it printed");
      await page.goto(`${server.oneTimeUrl}#world?at=01D9&radius=0&far=0`);
      await hasLoaded(page);
      assertEquals(page.url(), `${origin}/#world?at=01D9&radius=0&far=0`);

      let running = server;
      const ways = [
        () => page.keyboard.press("m"),
        () => page.getByLabel("Place").fill("A9B4").then(() => page.keyboard.press("Enter")),
      ];
      for (const needTheServer of ways) {
        await running.close();
        await needTheServer();
        await alerting(page, "server does not answer");
        assertEquals(await page.getByRole("alert").count(), 1);
        assert(!/bug|problem|--/.test(await page.locator("body").innerText()));

        running = await served(WORLD, {}, Number(port));
        await alerting(page, "Open the address that it printed");
        const opened = await page.context().newPage();
        await opened.goto(`${running.oneTimeUrl}#records`);
        await opened.getByRole("listbox").waitFor();
        await opened.close();
        await page.getByRole("application", { name: "The world" }).waitFor();
        await hasLoaded(page);
      }
      await running.close();
    });
  },
);

test("a static page keeps its picked dats while its host is away", async () => {
  await using host = await hosted();
  await withPage({ gpu: false, expected }, async (page) => {
    await page.goto(`${host.url}#records?id=0x04000001&q=`);
    await pick(page, `${WORLD}/client_portal.dat`, `${WORLD}/client_cell_1.dat`);
    await page.getByRole("listbox").waitFor();
    await host.close();
    await page.goto(`${host.url}#records?q=0x02000001`);
    await alerting(page, "server does not answer");
    await using _again = await hosted({ port: Number(new URL(host.url).port) });
    await page.getByRole("option", { name: "Setup 0x02000001" }).waitFor();
  });
});

for (const how of ["served", "picked"]) {
  test(`a ${how} dat that changes stops “Used by”, which never says that nothing uses it`, async () => {
    using folder = copyOfWorld();
    await using server = await (how === "served" ? served(folder.path) : hosted());
    const paths = ["portal", "cell_1"].map((name) => `${folder.path}/client_${name}.dat`);
    await withPage({ gpu: false, expected }, async (page) => {
      await page.goto(`${server.url}#records?id=0x01000006`);
      if (how === "picked") await pick(page, ...paths);
      await page.getByRole("region", { name: "Used by" }).getByText(/^\d+ record/).waitFor();
      // The scan has opened the dats when the file changes: its worker waits to be let go.
      await page.evaluate(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message) {
          if (message.task !== "users") return postMessage.call(this, message);
          Worker.prototype.postMessage = postMessage;
          const { onmessage } = this;
          this.onmessage = () => {
            this.onmessage = onmessage;
            globalThis.goOn = () => postMessage.call(this, message);
          };
          postMessage.call(this, { ...message, task: "files" });
        };
      });
      await page.evaluate(() => location.hash = "#records?id=0x01000010");
      await page.waitForFunction(() => globalThis.goOn);
      const bytes = Deno.readFileSync(paths[0]);
      Deno.writeFileSync(paths[0], bytes.slice().fill(0, 0x400));
      await page.evaluate(() => globalThis.goOn());
      await alerting(page, /Reading has stopped\. client_portal\.dat: .*it has changed/);
      assertEquals(await page.getByText("No record uses it").count(), 0);

      Deno.writeFileSync(paths[0], bytes);
      await page.getByRole("button", { name: "Open the dats again" }).click();
      if (how === "picked") await pick(page, ...paths);
      await page.getByRole("region", { name: "Used by" }).getByRole("link", { name: "0x02000001" })
        .waitFor();
    });
  });
}

test("“Used by” does not clear a record while a damaged one may use it", async () => {
  const cell = new Map([[0xA9B4FFFE, { bytes: Uint8Array.of(1, 2, 3), date: 0 }]]);
  await using server = await served(WORLD, { overlay: { cell } });
  await withPage({ gpu: false }, async (page) => {
    await page.goto(`${server.url}#records?id=0x01000003`);
    await alerting(page, "1 damaged record could not be searched, and may use it");
    assertEquals(await page.getByText("No record uses it").count(), 0);
  });
});

test("picks add up, a damaged optional dat can be left out, and the language is a choice", async () => {
  using folder = tempFolder();
  const inFolder = (name) => `${folder.path}/${name}`;
  Deno.writeTextFileSync(inFolder("client_highres.dat"), "<html>Not found</html>".repeat(50));
  Deno.writeTextFileSync(inFolder("notes.dat"), "");
  cpSync(`${RECORDS}/client_local_English.dat`, inFolder("client_local_German.dat"));
  await using host = await hosted();
  await withPage({ gpu: false }, async (page) => {
    const saying = (text) => page.getByRole("status").getByText(text).waitFor();
    const files = () =>
      page.getByRole("navigation", { name: "Types" }).getByRole("heading").allTextContents();
    await page.goto(`${host.url}#records`);
    await pick(page, `${WORLD}/client_portal.dat`, inFolder("client_highres.dat"));
    await saying("Still needed: client_cell_1.dat");
    await pick(page, inFolder("notes.dat"));
    await alerting(page, "none of the game's dats");
    await pick(page, `${WORLD}/client_cell_1.dat`);
    await alerting(page, "client_highres.dat: not a dat file");
    await page.getByRole("button", { name: "Go on without client_highres.dat" }).click();
    await page.getByRole("listbox").waitFor();
    assertEquals(await files(), ["client_portal.dat", "client_cell_1.dat"]);

    await page.reload();
    const needed = ["portal", "cell_1", "local_English"].map((name) =>
      `${RECORDS}/client_${name}.dat`
    );
    await pick(page, ...needed, inFolder("client_local_German.dat"));
    await page.getByRole("button", { name: "Open in English" }).waitFor();
    await page.getByRole("button", { name: "Open in German" }).click();
    await page.getByRole("listbox").waitFor();
    assertEquals((await files()).at(-1), "client_local_German.dat");
  });
});

test("a strict policy is named with a header, under which the page then works", async () => {
  await withPage({ gpu: false, expected: /Content Security Policy/ }, async (page) => {
    const openUnder = async (policy) => {
      await using host = await hosted({ headers: { "content-security-policy": policy } });
      await page.goto(`${host.url}#records?id=0x0600202C`);
      await pick(page, `${WORLD}/client_portal.dat`, `${WORLD}/client_cell_1.dat`);
      const outcome = page.getByRole("alert").or(page.getByText("64 × 64 · DXT1"));
      return await outcome.textContent();
    };
    for (const policy of ["default-src 'self'", "worker-src 'none'"]) {
      const [, header] = /“Content-Security-Policy: (.*)”/.exec(await openUnder(policy));
      assertStringIncludes(await openUnder(header), "DXT1");
    }
  });
});

test("a bad value in a record's address is named, and the rest is shown", async () => {
  const portal = new Map([[0x01D9FFFE, { bytes: Uint8Array.of(0), date: 0 }]]);
  await using server = await served(WORLD, { overlay: { portal } });
  await withPage({ gpu: false }, async (page) => {
    await page.goto(`${server.url}#records?dat=banana&id=0x02000001&colour=red`);
    await showing(page, "Setup 0x02000001");
    await alerting(page, "“dat=banana” was ignored");
    await alerting(page, "“colour=red” was ignored");
    await page.evaluate(() => location.hash = "#records?type=Banana");
    await alerting(page, "“type=Banana” was ignored");
    await page.getByRole("listbox", { name: "GfxObj" }).waitFor();

    // The command line would ask for its flag here.
    await page.evaluate(() => location.hash = "#records?id=0x01D9FFFE");
    await showing(page, "names several records");
    await page.getByRole("article").getByRole("link", { name: "LandBlockInfo" }).click();
    await showing(page, "LandBlockInfo 0x01D9FFFE");
  });
});
