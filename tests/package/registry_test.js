// Publishing rewrites the imports, and modules then come over HTTP, which no other test shows.

import { assert, assertEquals } from "@std/assert";
import { showing, withPage } from "../explorer/browser.js";
import { expectedWorld, readPng, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { startProgram } from "../support/xvfb.js";
import { assertNoMagenta } from "../viewer/looking.js";
import { startRegistry } from "./registry.js";
import { deno } from "./sources.js";

const test = await needing("packaging", "gpu", "browser");

/** It looks at the row of panels that shows every pixel format, JPEG among them. */
const SCRIPT = `
  import { Dats, DatWriter, listRecords, MemorySink, openDats, RenderSurface }
    from "jsr:@acdat/acdat";
  import { extractRecords, toPng, writeMapTiles } from "jsr:@acdat/acdat/export";
  import { Viewer } from "jsr:@acdat/acdat/render";

  const warn = (problem) => console.log(problem.message);
  using dats = openDats(Deno.args[0]);
  await extractRecords(dats, "out", {
    records: [...listRecords(dats, { types: [RenderSurface] })],
    warn,
  });

  const at = "0xA9B40011 [59.5 48 66.44] 1 0 0 0";
  using viewer = await Viewer.open(dats, { at, radius: 0, far: 0, compressedTextures: false, warn });
  await Deno.writeFile("view.png", toPng(await viewer.screenshot({ width: 1200, height: 120 })));

  await writeMapTiles(dats, "site", { zoom: 0 });

  const sink = new MemorySink();
  const writer = new DatWriter(sink, "portal");
  writer.add(0x06000001, new Uint8Array(9999).fill(7), { compress: true });
  writer.finish();
  const portal = { name: "packed", bytes: sink.bytes };
  const file = new Dats({ ...dats.origin, portal }).file("portal");
  const entry = file.entry(0x06000001);
  console.log("inflated", entry.size < 999, file.read(entry).join("") === "7".repeat(9999));
`;

function assertImagesIn(folder) {
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => name);
  for (const { id, format, width, height } of expectedWorld("textures").textures) {
    const image = readPng(`${folder}/${names.find((name) => name.startsWith(id))}`);
    assertEquals([image.width, image.height], [width, height], `${id}, ${format}`);
  }
}

test("from a registry it extracts and draws, and the explorer starts once that is gone", async () => {
  using folder = tempFolder();
  await using registry = startRegistry(`${folder.path}/registry`);
  const env = { JSR_URL: registry.url, BROWSER: "none" };
  const publish = ["--token", "x", "--no-provenance", "--allow-dirty", "--no-check"];
  await deno(["publish", ...publish], { env });

  const cwd = `${folder.path}/user`;
  Deno.mkdirSync(cwd);
  Deno.writeTextFileSync(`${cwd}/script.js`, SCRIPT);
  const run = ["run", "--quiet", "--no-config", "--no-prompt", "--minimum-dependency-age=0"];
  // The system may give a later run the same port, and Deno would then use this run's files.
  const reload = `--reload=${registry.url}`;
  const { stdout } = await deno([...run, reload, "-RW", "script.js", WORLD], { cwd, env });
  // The world has one static whose model is absent.
  assertEquals(stdout.replace(/.*0x0200DEAD.*\n/, ""), "inflated true true\n");
  assertImagesIn(`${cwd}/out/RenderSurface`);
  for (const [file, text] of [["leaflet.js", "Leaflet 1.9"], ["LICENSE", "BSD 2-Clause"]]) {
    assert(Deno.readTextFileSync(`${cwd}/site/leaflet/${file}`).includes(text), file);
  }
  const { width, height, channels, data } = readPng(`${cwd}/view.png`);
  const pixels = new Uint8Array(4 * width * height)
    .map((_, at) => at % 4 < channels ? data[channels * (at >> 2) + at % 4] : 255);
  assertNoMagenta({ width, height, pixels });
  assert(new Set(data).size > 32, "the screenshot shows something");

  const cli = "jsr:@acdat/acdat/cli";
  await deno([...run, reload, cli, "--version"], { cwd, env });
  await registry.close();
  const allowed = ["--allow-read", "--allow-env", "--allow-net=127.0.0.1"];
  await using explorer = startProgram(
    Deno.execPath(),
    [...run, ...allowed, cli, "view", WORLD, "--browser", "--port", "0", "--model", "02000001"],
    env,
  );
  await withPage({ gpu: false }, async (page) => {
    await page.goto(`file://${cwd}/site/index.html`);
    await page.locator(".leaflet-tile-loaded").first().waitFor();
    await page.goto(await explorer.line(/^http/));
    await showing(page, "Setup 0x02000001");
  });
});
