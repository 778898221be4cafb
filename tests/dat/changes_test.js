import { assertEquals, assertThrows } from "@std/assert";
import {
  DatError,
  Dats,
  DatWriter,
  findRecord,
  listRecords,
  MemorySink,
  PalSet,
  readImage,
  recordTypeNamed,
  RenderSurface,
  Setup,
} from "../../mod.ts";
import { resolveId } from "../../src/dat/stored_records.ts";
import { datsOf, palSet, pixel } from "../support/dats.js";

const [A, B, C] = [0x0F000001, 0x0F000002, 0x0F000003];
const setsIn = (dats) => [...dats.all(PalSet)].map(([id, { palettes }]) => [id, ...palettes]);
const sets = () => datsOf({ portal: [palSet(A, 1), palSet(C, 3)] });

Deno.test("records are put, deleted and reverted, and listeners are told", () => {
  const dats = sets(), told = [];
  const stop = dats.onChange((changes) => told.push(changes.map(({ id }) => id)));
  dats.put(PalSet, B, { id: B, palettes: [2] });
  const { origin } = dats;
  dats.delete(PalSet, C);
  assertEquals(setsIn(dats), [[A, 1], [B, 2]]);
  assertEquals(setsIn(new Dats(origin)), [[A, 1], [B, 2], [C, 3]]);
  dats.revert(PalSet, C);
  assertEquals([...dats.ids(PalSet)], [A, B, C]);
  stop();
  dats.revert();
  assertEquals([setsIn(dats), told], [[[A, 1], [C, 3]], [[B], [C], [C]]]);
});

Deno.test("a loop sees what it changes further on", () => {
  const dats = sets(), seen = [];
  for (const [, { palettes }] of dats.all(PalSet)) {
    seen.push(...palettes);
    dats.put(PalSet, C, { id: C, palettes: [9] });
  }
  assertEquals(seen, [1, 9]);
});

Deno.test("an image is put where it is found, and deleted from both dats", () => {
  const [id, bytes] = pixel(0x06000001, 0, 0, 0, 0), image = RenderSurface.decode(bytes);
  const dats = datsOf({ portal: [[id, bytes]], highres: [[id, bytes]] });
  dats.put(RenderSurface, id, image);
  dats.put(RenderSurface, id + 1, { ...image, id: id + 1 });
  const { highres, portal } = dats.origin.overlay;
  assertEquals([[...highres.keys()], [...portal.keys()]], [[id], [id + 1]]);
  dats.delete(RenderSurface, id);
  assertEquals(dats.has(RenderSurface, id), false);
});

Deno.test("closed dats answer nothing", () => {
  const dats = sets(), walk = dats.all(PalSet);
  walk.next();
  dats[Symbol.dispose]();
  const uses = [() => dats.get(PalSet, A), () => dats.has(PalSet, A), () => dats.ids(PalSet)];
  for (const use of [...uses, () => walk.next()]) assertThrows(use, DatError, "it is closed");
});

Deno.test("an argument of the wrong kind is named", () => {
  const dats = sets();
  const cases = [
    [() => dats.get(A), "expected a record type"],
    [() => dats.ids("PalSet"), 'the text "PalSet"'],
    [() => [...listRecords(dats, { types: ["PalSet"] })], "expected a record type"],
    [() => dats.has(PalSet, "0x0F000001"), 'the text "0x0F000001"'],
    [() => findRecord(dats, "0x0F000001"), "32-bit"],
    [() => readImage(dats, "0x06000001"), "32-bit"],
    [() => dats.file("Portal"), "one of portal, cell"],
    [() => new DatWriter(new MemorySink(), "language"), "one of portal, cell"],
    [() => dats.put(PalSet, B, { id: A, palettes: [] }), "the id in its value"],
    [() => dats.put(Setup, B, {}), "not an id of that type"],
    [() => dats.delete(PalSet, B), "no such record"],
  ];
  for (const [use, reason] of cases) assertThrows(use, DatError, reason);
});

Deno.test("typed digits are taken in the base that names a record", () => {
  const empty = new Uint8Array();
  const dats = datsOf({
    portal: [[0x02000001, empty], [0x13000000, empty]],
    cell: [[13000000, empty]],
  });
  for (const text of ["33554433", " 02000001", "2000001", "0X02000001"]) {
    assertEquals(resolveId(dats, text), 0x02000001);
  }
  assertThrows(() => resolveId(dats, "13000000"), DatError, "0x00C65D40 in decimal");
  assertEquals(resolveId(dats, "13000000", "portal"), 0x13000000);
});

Deno.test("a type is found by the name that other tools use", () => {
  assertEquals(["SetupModel", "texture"].map(recordTypeNamed), [Setup, RenderSurface]);
});
