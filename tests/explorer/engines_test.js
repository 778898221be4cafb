import { assertEquals } from "@std/assert";
import { WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { hosted, served } from "./browser.js";
import { withFirefox, withWebKit } from "./engines.js";

const test = await needing("engines", "gpu");

/** Runs in the page. Each step is an address to go to, a button to press, or text or an element to wait for. */
async function play(steps) {
  const until = async (find) => {
    for (const end = Date.now() + 60_000; Date.now() < end;) {
      if (find()) return find();
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw document.body.innerText;
  };
  const buttonNamed = (name) =>
    [...document.querySelectorAll("button:not([hidden])")].find((each) => each.innerText === name);
  try {
    for (const { go, press, see, find } of steps) {
      if (go) location.hash = go;
      if (press) (await until(() => buttonNamed(press))).click();
      if (find) await until(() => document.querySelector(find));
      if (see) await until(() => document.body.innerText.includes(see));
    }
    return "done";
  } catch (text) {
    return `${text}`;
  }
}

const playing = (...steps) => `(${play})(${JSON.stringify(steps)})`;

/** What each makes of the world. WebKitGTK has no WebGPU. */
const ENGINES = [
  ["Firefox", withFirefox, { find: ".world[aria-busy=false] .pin:not([hidden])" }],
  ["WebKit", withWebKit, { see: "no WebGPU" }],
];

for (const [engine, withEngine, world] of ENGINES) {
  test(`${engine} browses served dats and the demo world, and names a strict policy`, async () => {
    await using server = await served(WORLD);
    await using host = await hosted();
    await using strict = await hosted({
      headers: { "content-security-policy": "default-src 'self'" },
    });
    await withEngine(async (visit) => {
      const browsing = playing(
        world,
        // DXT1, which the WASM core decodes; a floor plan; and a scan, in a worker of its own.
        { go: "#records?id=0x0600202C", see: "64 × 64 · DXT1", find: ".thumbnail.RenderSurface" },
        { go: "#records?id=0x01D9FFFE", see: "The floors of this landblock" },
        { go: "#records?id=0x01000010", see: "parts[0]" },
        { go: "#records?q=Atlantis", see: "No name, text or id" },
      );
      assertEquals(await visit(`${server.url}#world?at=A9B4&radius=0&far=0`, browsing), "done");
      const demo = { press: "Try the demo world" };
      assertEquals(
        await visit(`${host.url}#records?q=crypt`, playing({ ...demo, see: "CharGen 0x0E" })),
        "done",
      );
      assertEquals(
        await visit(strict.url, playing({ ...demo, see: "'unsafe-eval'" })),
        "done",
      );
    });
  });
}
