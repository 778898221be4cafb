import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  DatError,
  diffDats,
  EnumIDMap,
  findRecord,
  findText,
  LanguageString,
  listRecords,
  openDats,
  Palette,
  referencesFrom,
  referencesTo,
} from "../../mod.ts";
import { nearestTypes } from "../../src/dat/nearest_types.ts";
import { fieldChanges } from "../../src/inspect/field_changes.ts";
import { datsOf, noProblem, palSet, pixel, record } from "../support/dats.js";
import { expectedRecords, hex, RECORDS, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const readingTest = await needing("read");

Deno.test("find ignores case, spacing and the shape of quotation marks", () => {
  const dats = datsOf({
    portal: [record(LanguageString, { id: 0x31000001, value: "Asheron’s  Café" })],
  });
  const count = (text) => [...findText(dats, text, noProblem)].length;
  assertEquals([" ASHERON'S CAFÉ ", "cafe\u0301", "a.*"].map(count), [1, 1, 0]);
});

Deno.test("a name in an id mapper comes with the id that it stands for", () => {
  const map = {
    id: 0x25000014,
    clientEnumToID: new Map([[1, 0x13000000]]),
    clientEnumToName: new Map([[1, "Dereth"]]),
    serverEnumToID: new Map(),
    serverEnumToName: new Map(),
  };
  const [{ path, namedId }] = findText(
    datsOf({ portal: [record(EnumIDMap, map)] }),
    "der",
    noProblem,
  );
  assertEquals([path, namedId], ["clientEnumToName[1]", 0x13000000]);
});

readingTest("find reaches every type that holds text", () => {
  using dats = openDats(RECORDS);
  const hasText = (value) =>
    typeof value === "string" ? /z/i.test(value) : Object.values(value ?? 0).some(hasText);
  const expected = ["portal", "cell", "local"].flatMap(expectedRecords)
    .filter(({ value }) => hasText(value)).map(({ id }) => Number(id));
  const found = new Set(findText(dats, "z", noProblem).map(({ id }) => id));
  assert(expected.length > 20);
  assertEquals(expected.filter((id) => !found.has(id)), []);
});

Deno.test("refs names each record once, and says which are missing", () => {
  const dats = datsOf({
    portal: [
      record(Palette, { id: 0x04000001, colors: new Uint32Array() }),
      palSet(0x0F000001, 0x04000002, 0x04000001, 0x04000002, 0),
      palSet(0x0F000002, 0x04000001),
    ],
  });
  assertEquals(referencesFrom(dats, findRecord(dats, 0x0F000001)), [
    { type: Palette, id: 0x04000002, exists: false },
    { type: Palette, id: 0x04000001, exists: true },
  ]);
  const usersOf = (
    id,
  ) => [...referencesTo(dats, { type: Palette, id }, noProblem).map(({ id }) => id)];
  assertEquals([0x04000001, 0x04000002].map(usersOf), [[0x0F000001, 0x0F000002], [0x0F000001]]);
});

readingTest("the two directions of refs agree", () => {
  using dats = openDats(WORLD);
  const links = [...listRecords(dats)]
    .flatMap((user) => referencesFrom(dats, user).map((used) => ({ user, used })));
  const kinds = Map.groupBy(links, ({ user, used }) => `${user.type.name} ${used.type.name}`);
  for (
    const kind of [
      "EnvCell Environment",
      "EnvCell EnvCell",
      "LandBlock LandBlockInfo",
      "Scene Setup",
    ]
  ) {
    assert(kinds.has(kind), kind);
  }
  for (const [kind, [{ used }]] of kinds) {
    assertEquals(
      [...referencesTo(dats, used, noProblem).map(({ id }) => id)],
      links.filter((link) => link.used.id === used.id).map(({ user }) => user.id),
      kind,
    );
  }
});

Deno.test("an id that two dats hold needs the dat, but an image is highres's", () => {
  const dats = datsOf({
    portal: [pixel(0x06000001, 0, 0, 0, 0), palSet(0x0F00FFFF)],
    highres: [pixel(0x06000001, 1, 1, 1, 1)],
    cell: [[0x0F00FFFF, hex("00")]],
  });
  assertEquals(findRecord(dats, 0x06000001).dat, "highres");
  assertThrows(() => findRecord(dats, 0x0F00FFFF), DatError, "portal (PalSet) or cell (LandBlock)");
  assertEquals(findRecord(dats, 0x0F00FFFF, "cell").type.name, "LandBlock");
});

Deno.test("diff lists what was added, removed and changed, down to fields", () => {
  const before = datsOf({
    portal: [palSet(0x0F000001, 1), palSet(0x0F000002, 1, 2), palSet(0x0F000003, 5)],
  });
  const after = datsOf({
    portal: [palSet(0x0F000002, 1, 3), [...palSet(0x0F000003, 5), { date: 9 }], palSet(0x0F000004)],
  });
  assertEquals(
    [...diffDats(before, after, noProblem).map(({ id, change, fields }) => [id, change, fields])],
    [
      [0x0F000001, "removed", []],
      [0x0F000002, "changed", [{ path: "palettes[1]", before: "2", after: "3" }]],
      [0x0F000004, "added", []],
    ],
  );
});

Deno.test("diff names a record that one side cannot decode, and goes on", () => {
  const problems = [];
  const changes = diffDats(
    datsOf({ portal: [palSet(0x0F000001)] }),
    datsOf({ portal: [[0x0F000001, hex("00")], palSet(0x0F000002)] }),
    ({ location }) => problems.push(location.id),
  );
  assertEquals([...changes.map(({ change }) => change)], ["changed", "added"]);
  assertEquals(problems, [0x0F000001]);
});

Deno.test("an insertion is one change, pixels are one, and the order of keys is none", () => {
  assertEquals([...fieldChanges([1, 2, 3], [1, 9, 2, 3])], [{ path: "[1]", after: "9" }]);
  assertEquals([...fieldChanges(new Uint8Array(999), new Uint8Array(999).fill(1))].length, 1);
  assertEquals([...fieldChanges(new Map([[1, 0], [2, 0]]), new Map([[2, 0], [1, 0]]))], []);
});

Deno.test("a mistyped type leads to the one that was meant", () => {
  const meant = {
    setp: "Setup",
    Setups: "Setup",
    textures: "RenderSurface",
    SetupModel: "Setup",
    spells: "SpellTable",
    EvnCell: "EnvCell",
  };
  for (const [typed, name] of Object.entries(meant)) assertEquals(nearestTypes(typed)[0], name);
});
