import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { contentChanges, ContentReader, loadContent } from "../../content.ts";
import { DatError } from "../../mod.ts";
import { Random } from "../../src/demo/kit/random.ts";
import { writeFiles } from "../support/dats.js";
import { needing, tempFolder } from "../support/test.js";
import { contentOf, insert, instance, link, readFiles, weenie } from "./support.js";

const test = await needing("run");

/** Replaces a method until the end of the `using` block. */
function replacing(object, name, replacement) {
  const original = object[name];
  object[name] = (...args) => replacement(original.bind(object), ...args);
  return { [Symbol.dispose]: () => object[name] = original };
}

/** Makes a file large enough to be cached. */
const PADDING = `/*${" ".repeat(2 ** 20)}*/`;

test("a checkout is read in path order, the base before the patches, without its build", () => {
  using folder = tempFolder();
  const files = [
    "Database/ACE-World-16PY/Database/3-Core/a.sql",
    "Database/Patches/9 Weenie/b/c.SQL",
    "Database/Patches/9 Weenie Defaults/a.sql",
    "Database/Patches/Z Misc/a.sql",
    "Database/Patches/zz-Cleanup/a.sql",
    "Database/Patches/ZZZ.sql",
  ];
  const append = (index) =>
    insert("weenie_properties_create_list", {
      object_Id: 1,
      destination_Type: 2,
      weenie_Class_Id: index,
    });
  writeFiles(folder.path, {
    ...Object.fromEntries(
      files.map((name, index) => [name, (index ? "" : weenie(1, "A", 1)) + append(index)]),
    ),
    "Database/compiled/old.sql": append(9),
    ".git/a.sql": append(9),
    "Database/Patches/a.es": "not SQL",
    "settings.json": "{}",
  });
  Deno.symlinkSync(folder.path, `${folder.path}/loop`);
  assertEquals(loadContent(folder.path).weenie(1).createList.map(({ wcid }) => wcid), [
    ...files.keys(),
  ]);
  for (
    const [name, reason] of [
      ["none.sql", "no such file"],
      ["Database/Patches/a.es", "must be a folder, or a .sql"],
      ["settings.json", "neither a weenie nor a landblock"],
    ]
  ) assertThrows(() => loadContent(`${folder.path}/${name}`), DatError, reason);
});

test("the cache spares the reading, repeats the problems, and is never stale", () => {
  using folder = tempFolder();
  using _ = replacing(Deno.env, "get", () => `${folder.path}/cache`);
  const [big, small] = ["a", "b"].map((name) => `${folder.path}/content/${name}.sql`);
  writeFiles(folder.path, {
    "content/a.sql": `${weenie(1, "One", 1)}\noops;${PADDING}`,
    "content/b.sql": "",
  });
  const load = () => {
    const problems = [], opened = [];
    using _open = replacing(
      Deno,
      "openSync",
      (open, path, how) => (opened.push(path), open(path, how)),
    );
    const content = loadContent(`${folder.path}/content`, {
      warn: (problem) => problems.push(problem.message),
    });
    assertEquals(problems.length, 1);
    return [content.weenies().map(({ name }) => name).join(), opened.includes(big)];
  };
  assertEquals(load(), ["One", true]);

  // An edit that leaves the size and every time as they were.
  const stats = new Map([big, small].map((path) => [path, Deno.statSync(path)]));
  {
    using _stat = replacing(Deno, "statSync", (stat, path) => stats.get(path) ?? stat(path));
    Deno.writeTextFileSync(big, `${weenie(1, "Uno", 1)}\noops;${PADDING}`);
    assertEquals(load()[0], "Uno");
  }

  using _now = replacing(Date, "now", (now) => now() + 5000);
  load();
  assertEquals(load(), ["Uno", false]);
  Deno.writeTextFileSync(small, weenie(2, "Two", 1));
  assertEquals(load()[0], "Uno,Two");
  Deno.removeSync(small);
  assertEquals(load()[0], "Uno");
  for (const { name } of Deno.readDirSync(`${folder.path}/cache/acdat`)) {
    Deno.truncateSync(`${folder.path}/cache/acdat/${name}`, 100);
  }
  assertEquals(load(), ["Uno", true]);
});

test("a reader that starts from the cache follows edits, even once the cache has gone", () => {
  using folder = tempFolder();
  using _ = replacing(Deno.env, "get", () => `${folder.path}/cache`);
  const root = `${folder.path}/content`;
  for (const dropsCache of [false, true]) {
    writeFiles(root, { "a.sql": weenie(1, "One", 1) + PADDING, "b.sql": weenie(2, "Two", 1) });
    loadContent(root);
    const reader = new ContentReader(root);
    reader.read();
    if (dropsCache) Deno.removeSync(`${folder.path}/cache`, { recursive: true });
    Deno.writeTextFileSync(`${root}/b.sql`, weenie(3, "Three", 1));
    assertEquals(reader.read([`${root}/b.sql`]).weenies().map(({ name }) => name), [
      "One",
      "Three",
    ]);
  }
});

test("a file that is half written is named, and its last good state stays", () => {
  using folder = tempFolder();
  const path = `${folder.path}/a.sql`, problems = [];
  Deno.writeTextFileSync(path, weenie(1, "One", 1));
  const reader = new ContentReader(folder.path, {
    warn: (problem) => problems.push(problem.message),
  });
  const first = reader.read();
  Deno.writeTextFileSync(path, weenie(1, "Two", 1).slice(0, 70));
  assert(reader.read([path]) === first);
  assertMatch(problems.join(), /a\.sql: line 2/);
  Deno.writeTextFileSync(path, weenie(1, "Two", 1));
  assertEquals(reader.read([path]).weenie(1).name, "Two");
});

function randomStatement(random) {
  const [a, b, c] = [0, 0, 0].map(() => Math.floor(random.range(1, 7)));
  // Now and then a guid is from another landblock's range.
  const guid = 0x70000000 + 0x1000 * (random.chance(0.85) ? a : b) + c % 3;
  const rare = [
    `UPDATE weenie_properties_int SET object_Id = ${a} WHERE object_Id = ${b};`,
    `UPDATE landblock_instance SET obj_Cell_Id = ${b << 16} WHERE guid = ${guid};`,
    `DELETE FROM landblock_instance WHERE weenie_Class_Id = ${a};`,
    instance(0, b, [a << 16]),
    "TRUNCATE weenie_properties_int;",
  ];
  return random.pick(
    random.chance(0.06) ? rare : [
      weenie(a, `W${b}`, c, { int: { 1: b } }),
      insert("weenie_properties_int", { object_Id: a, type: b, value: c }),
      `UPDATE weenie SET type = ${b} WHERE class_Id = ${a};`,
      `DELETE FROM weenie WHERE class_Id = ${a};`,
      `DELETE FROM landblock_instance WHERE landblock = ${a};`,
      `DELETE FROM landblock_instance WHERE guid = ${guid};`,
      instance(guid, b, [a << 16, c]),
      instance(guid, c, [a << 16, b]),
      link(guid, b),
      insert("encounter", { landblock: a, weenie_Class_Id: b, cell_X: c, cell_Y: 0 }),
      insert("event", { name: `E${a}`, state: b }),
    ],
  );
}

test("after any edits, reading again gives the bytes of reading afresh", () => {
  using folder = tempFolder();
  const random = new Random(1), files = { "z.sql": "" }, warn = () => {};
  writeFiles(folder.path, files);
  const reader = new ContentReader(folder.path, { warn });
  reader.read();
  for (let edit = 0; edit < 400; edit++) {
    const name = `${random.pick([..."abcdef"])}.sql`, path = `${folder.path}/${name}`;
    if (name in files && random.chance(0.15)) delete files[name], Deno.removeSync(path);
    else {
      files[name] = Array.from(
        { length: random.pick([1, 1, 3, 12]) },
        () => randomStatement(random),
      ).join("\n");
      Deno.writeTextFileSync(path, files[name]);
    }
    const fresh = readFiles(Object.fromEntries(Object.entries(files).sort())).content;
    assertEquals(reader.read(edit % 5 ? [path] : undefined).bytes, fresh.bytes, `edit ${edit}`);
  }
});

Deno.test("a change reaches the weenies and landblocks that depend on it, and no others", () => {
  const base = [
    weenie(1, "Shirt", 2),
    weenie(2, "Man", 10, { create_list: [{ destination_Type: 2, weenie_Class_Id: 1 }] }),
    weenie(3, "Maker", 1, { generator: [{ weenie_Class_Id: 2 }], string: { 34: "fair@x" } }),
    weenie(4, "Guard", 10, { d_i_d: { 32: 7 } }),
    insert("encounter", { landblock: 3, weenie_Class_Id: 3, cell_X: 0, cell_Y: 0 }),
    instance(40, 4, [0x40001]),
  ];
  const cases = [
    [weenie(1, "Shirt", 2), [], []],
    [weenie(1, "Blouse", 2), [1, 2, 3], [3]],
    ["DELETE FROM weenie WHERE class_Id = 4;", [4], [4]],
    ["DELETE FROM encounter;", [], [3]],
    [instance(50, 1, [0x50001]), [], [5]],
    [insert("treasure_wielded", { treasure_Type: 7, weenie_Class_Id: 1, probability: 1 }), [4], [
      4,
    ]],
    [insert("event", { name: "Fair", state: 3 }), [3], [3]],
  ];
  for (const [sql, wcids, landblocks] of cases) {
    assertEquals(contentChanges(contentOf(base), contentOf(base, sql)), { wcids, landblocks }, sql);
  }
});
