import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { landblockToGlb } from "../../export.ts";
import { bakePak, DatError, Dats, diffDats, openDats, verifyDats } from "../../mod.ts";
import { acdat } from "../support/cli.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { namesIn, originOf, palSet, pixel, writeFiles } from "../support/dats.js";

const test = await needing("run");
const ROOT_AT = 0x160, COUNT_AT = 4 + 62 * 4;

/** Spoils the count of the root, or of one of its children; -1 is the last. */
function damage(bytes, child) {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const word = (at) => view.getUint32(at, true), root = word(ROOT_AT);
  const index = child === -1 ? word(root + COUNT_AT) : child;
  view.setUint32((child === undefined ? root : word(root + 4 + 4 * index)) + COUNT_AT, 999, true);
}

const palSets = (count) => Array.from({ length: count }, (_, at) => palSet(0x0F000001 + at, 1));

Deno.test("diff calls nothing under a damaged node added or removed, and goes on after it", () => {
  const damaged = originOf({ portal: palSets(201) });
  damage(damaged.portal.bytes, 0);
  using sound = new Dats(originOf({ portal: palSets(200) })), other = new Dats(damaged);
  for (const [before, after, change] of [[sound, other, "added"], [other, sound, "removed"]]) {
    const problems = [];
    const changes = [...diffDats(before, after, (problem) => problems.push(problem))];
    assertEquals(changes.map(({ id, change }) => [id, change]), [[0x0F000001 + 200, change]]);
    assertEquals(problems.length, 1);
  }
});

Deno.test("verify does not miss an Iteration that lies under a damaged node", () => {
  const origin = originOf({ portal: palSets(200) });
  damage(origin.portal.bytes, -1);
  using dats = new Dats(origin);
  const { failed, notes } = verifyDats(dats);
  assert(failed > 0);
  assertEquals(notes.filter(({ reason }) => reason.includes("no Iteration")), []);
});

test("a damaged highres directory costs no record of another dat", async () => {
  using folder = tempFolder();
  const origin = originOf({ portal: [pixel(0x06000001, 1, 2, 3, 4)], highres: [] });
  damage(origin.highres.bytes);
  writeFiles(folder.path, Object.fromEntries(Object.values(origin).map((d) => [d.name, d.bytes])));
  const out = `${folder.path}/out`;
  const some = await acdat("extract", folder.path, "--dat", "portal", "-o", out);
  assertEquals(some.code, 0, some.stderr);
  assert(namesIn(out).includes("RenderSurface/0x06000001.portal.png"));
  assertEquals((await acdat("cat", folder.path, "0x06000001", "--dat", "portal")).code, 0);
  const all = await acdat("extract", folder.path, "-o", out);
  assertMatch(
    all.stderr,
    /client_highres.dat: directory node .*\nerror: 1 directory node failed\n$/,
  );
});

test("a place is exported past a damaged node, and around a hole in the land", async () => {
  using folder = tempFolder();
  const names = ["client_portal.dat", "client_cell_1.dat"];
  const files = Object.fromEntries(
    names.map((name) => [name, Deno.readFileSync(`${WORLD}/${name}`)]),
  );
  damage(files["client_portal.dat"], 0);
  writeFiles(folder.path, files);
  const options = ["--ground-size", "4", "--no-scenery", "-o", `${folder.path}/a.glb`];
  assertEquals((await acdat("export", folder.path, "A9B4", ...options)).code, 0);
  const around = await acdat("export", WORLD, "A7B7", "--radius", "1", ...options);
  assertEquals(around.code, 0);
  assertMatch(around.stderr, /warning: .*LandBlock 0xA7B7FFFF: no such record/);
  assertEquals((await acdat("export", WORLD, "A7B7", ...options)).code, 1);
});

test("land of which no block can be read is an error, not an empty file", async () => {
  using sound = openDats(WORLD);
  const junk = { bytes: new Uint8Array(3), date: 0 };
  const cell = new Map(Array.from(sound.file("cell").ids(), (id) => [id, junk]));
  using dats = new Dats({ ...sound.origin, overlay: { cell } });
  await assertRejects(() => landblockToGlb(dats, 0xA9B4, { radius: 1 }), DatError, "0xA9B4FFFF");
});

test("a damaged node costs a bake only the records under it", async () => {
  using folder = tempFolder();
  using sound = openDats(WORLD);
  const bytes = Deno.readFileSync(sound.origin.portal);
  for (const child of [0, -1]) {
    const portal = { name: "portal", bytes: bytes.slice() }, problems = [];
    damage(portal.bytes, child);
    using dats = new Dats({ ...sound.origin, portal });
    for (const scope of [undefined, { landblock: 0xA9B4, radius: 0 }]) {
      const warn = ({ reason }) => problems.push(reason);
      const { meshes } = await bakePak(dats, `${folder.path}/a.pak`, { scope, warn, workers: 1 });
      assert(scope || meshes > 0);
    }
    assertMatch(problems.join(), /directory node/);
  }
});
