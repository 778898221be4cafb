import { assert, assertEquals, assertRejects } from "@std/assert";
import { writeMapTiles } from "../../export.ts";
import { DatError, Dats, LandBlock, LandBlockInfo } from "../../mod.ts";
import { AerialCamera } from "../../src/wiki/tiles/aerial_camera.ts";
import { contentOf } from "../content/support.js";
import { namesIn } from "../support/dats.js";
import { readPng } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { pixelAt, SQL, wikiOrigin } from "./support.js";

const test = await needing("write"), gpuTest = await needing("write", "gpu");

const VILLAGE = { landblock: 0xA9B4, radius: 0 };

/** The RGBA at a point of a landblock, by the numbering that the manual gives. */
function colorAt(folder, z, landblock, x, y) {
  const perMetre = 2 ** z / 192;
  const column = Math.floor((192 * (landblock >> 8) + x) * perMetre);
  const row = Math.floor((192 * (256 - (landblock & 255)) - y) * perMetre);
  return pixelAt(readPng(`${folder}/${z}/${column >> 8}/${row >> 8}.png`), column & 255, row & 255);
}

const tilesIn = (folder) => namesIn(folder).filter((name) => name.endsWith(".png"));

test("every level has the lake, the snow and the hole where they are, and no tile without land", async () => {
  using folder = tempFolder();
  await writeMapTiles(new Dats(wikiOrigin()), folder.path, { zoom: 6 });
  for (const z of [2, 3, 4, 5, 6]) {
    const at = (...where) => colorAt(folder.path, z, ...where),
      [red, green, blue] = at(0xA7B5, 96, 48);
    assert(blue > green && green > red, `lake, level ${z}`);
    assert(Math.min(...at(0xABB4, 140, 190)) > 150, `snow, level ${z}`);
    assertEquals([
      at(0xA7B7, 0.1, 0.1)[3],
      at(0xA7B7, 191.9, 191.9)[3],
      at(0xA7B6, 0.1, 191.9)[3],
      at(0xA8B7, 0.1, 96)[3],
    ], [0, 0, 255, 255]);
  }
  // The land is A5 to AD by B0 to B8, the four corners and the dungeon.
  assertEquals(tilesIn(`${folder.path}/6`).length, 9 + 4 + 1);
});

test("a run resumes, mends a torn tile, and gives what one run would have", async () => {
  using folder = tempFolder();
  const dats = new Dats(wikiOrigin()),
    [whole, resumed] = ["a", "b"].map((name) => `${folder.path}/${name}`);
  const { drawn } = await writeMapTiles(dats, whole, { zoom: 5 });
  const onProgress = (done) => assert(done < 10, "interrupted");
  await assertRejects(
    () => writeMapTiles(dats, resumed, { zoom: 5, onProgress }),
    Error,
    "interrupted",
  );
  Deno.truncateSync(`${resumed}/0/0/0.png`, 40);
  const again = await writeMapTiles(dats, resumed, { zoom: 5 });
  assertEquals([again.reused, again.drawn], [9, drawn - 9]);
  assertEquals(namesIn(resumed), namesIn(whole));
  for (const name of namesIn(whole)) {
    assertEquals(
      Deno.readFileSync(`${resumed}/${name}`),
      Deno.readFileSync(`${whole}/${name}`),
      name,
    );
  }
});

test("tiles of other dats are never mixed in, and other content changes only the page", async () => {
  using folder = tempFolder();
  const dats = new Dats(wikiOrigin()), { path } = folder, options = { ...VILLAGE, zoom: 4 };
  await writeMapTiles(dats, path, options);
  const { drawn, marks } = await writeMapTiles(dats, path, { ...options, content: contentOf(SQL) });
  assertEquals([drawn, marks.length], [0, 4]);
  assert(Deno.readTextFileSync(`${path}/map.js`).includes("Life Stone"));

  const block = dats.get(LandBlock, 0xA9B4FFFF);
  block.height[40]++;
  dats.put(LandBlock, block.id, block);
  await assertRejects(() => writeMapTiles(dats, path, options), DatError, "are of other dats");
  Deno.writeTextFileSync(`${path}/4/notes.txt`, "mine");
  const forced = await writeMapTiles(dats, path, { zoom: 1, force: true });
  assertEquals([forced.reused, tilesIn(path).length, namesIn(`${path}/4`)], [0, forced.drawn, [
    "notes.txt",
  ]]);
  Deno.removeSync(`${path}/tiles.json`);
  await assertRejects(() => writeMapTiles(dats, path, options), DatError, "have no tiles.json");
});

test("an edited page is kept, and a place with no land leaves no folder", async () => {
  using folder = tempFolder();
  const dats = new Dats(wikiOrigin()), page = `${folder.path}/index.html`;
  await writeMapTiles(dats, folder.path, { zoom: 0 });
  Deno.writeTextFileSync(page, "mine");
  for (const zoom of [1, 2]) {
    assertEquals((await writeMapTiles(dats, folder.path, { zoom })).kept, [page]);
  }
  assertEquals(Deno.readTextFileSync(page), "mine");
  assertEquals((await writeMapTiles(dats, folder.path, { zoom: 0, force: true })).kept, []);
  assert(Deno.readTextFileSync(page).includes("leaflet.js"));
  const nowhere = () => writeMapTiles(dats, `${folder.path}/new`, { landblock: 0x5050 });
  await assertRejects(nowhere, DatError, "no land around 0x5050");
  assert(![...Deno.readDirSync(folder.path)].some(({ name }) => name === "new"));
});

gpuTest("without a GPU the tiles stop at level 6, and a later run goes on", async () => {
  using folder = tempFolder();
  const dats = new Dats(wikiOrigin()), options = { ...VILLAGE, zoom: 7 };
  navigator.gpu.requestAdapter = () => Promise.resolve(null);
  const first = await writeMapTiles(dats, folder.path, options).finally(() =>
    delete navigator.gpu.requestAdapter
  );
  assertEquals([first.zoom, /no WebGPU adapter/.test(first.noGpu)], [6, true]);
  assert(!Deno.readTextFileSync(`${folder.path}/map.js`).includes('"zoom":7'));
  const { zoom, drawn, noGpu } = await writeMapTiles(dats, folder.path, options);
  assertEquals([zoom, drawn, noGpu], [7, 1, undefined]);
});

gpuTest("deep tiles show what stands on the ground, and join without a seam", async () => {
  using folder = tempFolder();
  const dats = new Dats(wikiOrigin()), info = dats.get(LandBlockInfo, 0xA9B4FFFE);
  // A building astride the south edge, which is also the edge of what is loaded at a time.
  info.buildings[0].frame.origin = { x: 30, y: 1, z: 150 };
  dats.put(LandBlockInfo, info.id, info);
  await writeMapTiles(dats, folder.path, { landblock: 0xA8B4, radius: 3, zoom: 7 });
  await writeMapTiles(dats, folder.path, { ...VILLAGE, radius: 1, zoom: 8 });
  const at = (z, ...where) => colorAt(folder.path, z, ...where);
  assertEquals([at(7, 0xA7B7, 96, 96)[3], at(7, 0xA6B7, 191, 96)[3], at(7, 0xA7B6, 96, 191)[3]], [
    0,
    255,
    255,
  ]);
  const differs = (a, b) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
  assert(
    differs(at(8, 0xA9B3, 30, 191), at(6, 0xA9B3, 30, 191)) > 30,
    "the roof reaches into the neighbour",
  );

  // One picture that lies across the corner of four tiles.
  using camera = await AerialCamera.open(dats.origin, () => {});
  await camera.load({ west: 0xA8, south: 0xB3, east: 0xA9, north: 0xB4 });
  const [west, south] = [192 * 0xA9 - 96, 192 * 0xB4 - 96];
  const across = await camera.draw({ west, south, east: west + 192, north: south + 192 }, 256);
  const tiles = [0xA8, 0xA9].map((x) =>
    [0xB4, 0xB3].map((y) => readPng(`${folder.path}/8/${x}/${255 - y}.png`))
  );
  let wrong = 0;
  for (let at = 0; at < 256 * 256; at++) {
    const [x, y] = [128 + at % 256, 128 + (at >> 8)];
    if (differs(pixelAt(tiles[x >> 8][y >> 8], x & 255, y & 255), pixelAt(across, at)) > 8) wrong++;
  }
  assert(wrong < 16, `${wrong} pixels differ`);
});
