// What MySQL's manual says of its literals and statements, and what MariaDB 10.11 does with them.
import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { zipSync } from "fflate/browser";
import { Content, propertiesOf } from "../../content.ts";
import { DatError } from "../../mod.ts";
import { FORMAT_VERSION } from "../../src/content/packed.ts";
import { crc32 } from "../../src/platform/codecs.ts";
import { Random } from "../../src/demo/kit/random.ts";
import { contentJsonTrial, sqlTrial, zipTrial } from "../../tools/fuzz/content.ts";
import { sourceOf } from "../mesh/records.js";
import { bytesOf, contentOf, insert, instance, link, readFiles, weenie } from "./support.js";

const ONE = "INSERT INTO weenie VALUES (1, 'one', 1);";
const property = (table, value) =>
  `INSERT INTO weenie_properties_${table} (object_Id, type, value) VALUES (1, 5, ${value});`;
const wcids = (content) => content.weenies().map(({ wcid }) => wcid);
const guids = (content, landblock) =>
  content.landblock(landblock).instances.map(({ guid }) => guid);

const REPOSITORY = `DELETE FROM \`weenie\` WHERE \`class_Id\` = 7;

INSERT INTO \`weenie\` (\`class_Id\`, \`class_Name\`, \`type\`, \`last_Modified\`)
VALUES (7, 'gate', 7, '2005-02-09 10:00:00') /* Portal */;

INSERT INTO \`weenie_properties_bool\` (\`object_Id\`, \`type\`, \`value\`)
VALUES (7,  13, True ) /* it's; true */
     , (7,   1, False) /* Stuck */;

INSERT INTO \`weenie_properties_string\` (\`object_Id\`, \`type\`, \`value\`)
VALUES (7,   1, 'Bob''s
Gate') /* Name */;

INSERT INTO \`weenie_properties_emote\` (\`object_Id\`, \`quest\`) VALUES (7, 'a; -- /* b');
SET @parent_id = LAST_INSERT_ID();

INSERT INTO \`landblock_instance\` (\`guid\`, \`weenie_Class_Id\`, \`obj_Cell_Id\`, \`origin_X\`, \`origin_Y\`, \`origin_Z\`, \`angles_W\`, \`angles_X\`, \`angles_Y\`, \`angles_Z\`, \`is_Link_Child\`)
VALUES (0x7A9B4001, 7, 0xA9B40000, 1.5, -2.25, 1.25E-01, 1, 0, 0, 0,  True); /* Gate */
`;

const DUMP = `/*M!999999\\- enable the sandbox mode */
-- MariaDB dump
/*!40101 SET NAMES utf8mb4 */;
DROP TABLE IF EXISTS \`landblock_instance\`;
LOCK TABLES \`landblock_instance\` WRITE;
INSERT INTO \`landblock_instance\` VALUES
(2056994817,43444,7,2847145984,1.5,-2.25,0.125,1,0,0,0,'\x01','2021-11-01 00:00:00');
UNLOCK TABLES;
CREATE TABLE \`weenie\` (
  \`type\` int(5) NOT NULL DEFAULT 0 COMMENT 'In another order, (so',
  \`class_Id\` int(10) unsigned NOT NULL,
  \`extra\` decimal(5,2),
  \`class_Name\` varchar(100) NOT NULL,
  PRIMARY KEY (\`class_Id\`),
  UNIQUE KEY \`className_UNIQUE\` (\`class_Name\`)
) ENGINE=InnoDB;
INSERT INTO \`weenie\` VALUES (7,7,1.5,'gate');
INSERT INTO \`weenie_properties_bool\` VALUES (1,7,1,'\\0'),(2,7,13,_binary '\x01');
INSERT INTO \`weenie_properties_string\` VALUES (1,7,1,'Bob\\'s\\nGate');
DELIMITER ;;
CREATE PROCEDURE wipe() BEGIN SELECT 1;
DELETE FROM weenie; END ;;
DELIMITER ;`;

Deno.test("a repository's file gives its rows", () => {
  const content = contentOf(REPOSITORY), gate = content.weenie(7);
  assertEquals(content.summary(7), { wcid: 7, className: "gate", name: "Bob's\nGate", type: 7 });
  assertEquals([...gate.bools], [[1, false], [13, true]]);
  const frame = { origin: { x: 1.5, y: -2.25, z: 0.125 }, orientation: { w: 1, x: 0, y: 0, z: 0 } };
  assertEquals(content.landblock(0xA9B4).instances, [
    { guid: 0x7A9B4001, wcid: 7, position: { cellId: 0xA9B40000, frame }, isLinkChild: true },
  ]);
  assertEquals(propertiesOf(gate).map(({ name }) => name), ["Name", "Stuck", "Ethereal"]);
  assertEquals([content.weenie(8), content.landblock(1).instances], [undefined, []]);
});

Deno.test("a dump, a zip and SQL as people type it give the same bytes", () => {
  const variants = [
    DUMP,
    `\uFEFF${REPOSITORY.replaceAll("\n", "\r\n")}\x1A`,
    REPOSITORY.replaceAll("`", "").trimEnd(),
    REPOSITORY.replace(/INSERT INTO |VALUES|`\w+`|True|0x\w+/g, (word) => word.toLowerCase()),
    REPOSITORY.replace(/`\w+`/g, (word) => word.toUpperCase()).replaceAll(
      "INTO ",
      "INTO\n\tace_world.",
    ),
    `;; # nothing\nUSE ace_world; SET @id := 7;\n${REPOSITORY.replaceAll("(7,", "(@ID,")}`,
  ];
  const { bytes } = contentOf(REPOSITORY);
  for (const sql of variants) assertEquals(contentOf(sql).bytes, bytes, sql);
  const zip = zipSync({
    "__MACOSX/a.sql": bytesOf("junk"),
    "README.md": bytesOf("x"),
    "a.SQL": bytesOf(DUMP),
  });
  const { content, problems } = readFiles({ "world.sql.zip": zip });
  assertEquals([content.bytes, problems], [bytes, []]);
});

Deno.test("literals mean what they do to MySQL", () => {
  const cases = [
    ["string", String.raw`'a\0\b\n\r\t\Z\\\'\"\q\%\_'`, "a\0\b\n\r\t\x1A\\'\"q\\%\\_"],
    ["string", `"say ""hi"" it's"`, `say "hi" it's`],
    ["string", "N'Où ☃'", "Où ☃"],
    ["string", "12", "12"],
    ["int", "007", 7],
    ["int", "- 2147483648", -(2 ** 31)],
    ["int", "' 12 '", 12],
    ["int", "-2.5", -3],
    ["d_i_d", "0xFFFFFFFF", 2 ** 32 - 1],
    ["d_i_d", "x'0aB'", 0xAB],
    ["float", "7.5E-08", 7.5e-8],
    ["float", "+.5", 0.5],
    ["float", "0.330000013113022456", 0.33000001311302246],
    ["int64", "5000000000", 5e9],
    ["bool", "b'1'", true],
    ["bool", "0x00", false],
  ];
  const fields = {
    string: "strings",
    int: "ints",
    d_i_d: "dataIds",
    float: "floats",
    int64: "int64s",
    bool: "bools",
  };
  for (const [table, text, value] of cases) {
    assertEquals(
      contentOf(ONE, property(table, text)).weenie(1)[fields[table]].get(5),
      value,
      text,
    );
  }
});

Deno.test("numbers read as JavaScript reads them, by the shortcut and without it", () => {
  const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
  const decimal = fc.tuple(fc.constantFrom("", "-"), digits(11), fc.option(digits(11)))
    .map(([sign, whole, fraction]) => sign + whole + (fraction ? `.${fraction}` : ""));
  fc.assert(
    fc.property(
      decimal,
      fc.integer({ min: 0, max: 2 ** 32 - 1 }),
      fc.constantFrom("", "/**/"),
      (text, id, gap) => {
        const content = contentOf(
          ONE,
          `INSERT INTO weenie_properties_float VALUES (${gap}1,1,5,${text});`,
          `INSERT INTO weenie_properties_create_list VALUES (${gap}1,1,${
            id | 0
          },${id},1,0,${text},0);`,
        );
        const { floats, createList: [{ destination, wcid, shade }] } = content.weenie(1);
        assertEquals([floats.get(5), shade], [Number(text) + 0, Math.fround(Number(text)) + 0]);
        assertEquals([destination, wcid], [id | 0, id]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a later file replaces rows, and deletes take what depends on them", () => {
  const { content, problems } = readFiles({
    "base.sql": [
      ...[1, 2, 3].map((wcid) => weenie(wcid, "Old", 1, { int: { 25: 9 } })),
      ...[10, 11, 20].map((guid) => instance(guid, 2, [guid < 20 ? 0x10001 : 0x20001])),
      link(10, 11),
      link(20, 10),
      insert("points_of_interest", { name: "Town", weenie_Class_Id: 1 }),
    ].join("\n"),
    "patch.sql": [
      weenie(1, "New", 1),
      "DELETE FROM weenie WHERE class_Id = 2; DELETE FROM landblock_instance WHERE landblock = 0x0001;",
      instance(10, 1, [0x10001]),
      instance(0, 1, [0x10001]),
      "INSERT IGNORE INTO weenie VALUES (3, 'ignored', 5);",
      insert("weenie_properties_int", { object_Id: 3, type: 25, value: 1 }),
      insert("points_of_interest", { name: "TOWN", weenie_Class_Id: 3 }),
    ].join("\n"),
  });
  assertEquals(problems, []);
  assertEquals(content.weenies().map(({ name }) => name), ["New", "Old"]);
  assertEquals([1, 3].map((wcid) => [...content.weenie(wcid).ints]), [[], [[25, 1]]]);
  assertEquals([guids(content, 1), content.landblock(1).links], [[10, 21], []]);
  assertEquals(content.landblock(2).links, [{ parent: 20, child: 10 }]);
  assertEquals(content.pointsOfInterest(), [{ name: "TOWN", wcid: 3 }]);
  assertEquals([content.landblocks(1), content.landblocks(2)], [[1], [2]]);
});

Deno.test("conditions find their rows, and UPDATE changes them", () => {
  const five = [1, 2, 3, 4, 5].map((wcid) => weenie(wcid, "W", wcid % 2));
  const cases = {
    "class_Id >= 2 and class_Id < 4": [1, 4, 5],
    "class_Id IN (1, '5') OR class_Name = 'CLASS3'": [2, 4],
    "class_Id = 1 OR class_Id > 3 AND type = 0": [2, 3, 5],
    "(class_Id = 2 OR weenie.class_Id BETWEEN 3 AND 4) AND type != 1": [1, 3, 5],
  };
  for (const [where, left] of Object.entries(cases)) {
    assertEquals(wcids(contentOf(five, `DELETE FROM weenie WHERE ${where};`)), left, where);
  }
  assertEquals(wcids(contentOf(five, "TRUNCATE TABLE weenie;", ONE)), [1]);
  const content = contentOf(
    five,
    instance(9, 1, [0x10001]),
    link(9, 8),
    "UPDATE weenie_properties_string SET value = 'X' WHERE (object_Id = '2') AND type = 1;",
    "UPDATE landblock_instance SET obj_Cell_Id = 0x20001, last_Modified = NOW() WHERE guid = 9;",
  );
  assertEquals(content.weenies().map(({ name }) => name).join(""), "WXWWW");
  assertEquals([content.landblocks(), content.landblock(2).links], [[2], [{
    parent: 9,
    child: 8,
  }]]);
});

Deno.test("a bad statement is named with its line and has no effect, and the rest goes on", () => {
  const cases = [
    [
      "INSERT INTO weenie VALUES (2, 'a', 1),\n(3, 'b', oops);",
      /line 3: expected .* "oops", in the statement from line 2/,
    ],
    ["INSERT INTO weenie VALUES (2, 'Bob's', 1);", /line 2: a quote is missing/],
    ["INSERT INTO weenie VALUES (2, 'a, 1);", /line 2: a quote is missing/],
    ["INSERT INTO weenie VALUES (2, 'a', 1)", /line 3: expected ";", but found "INSERT"/],
    ["INSERT INTO quest VALUES (2)", /line 3: expected ";"/],
    ["INSERT INTO weenie VALUES (2, 'a');", /line 2: a row has 2 values for 4 columns/],
    ["INSERT INTO weenie VALUES (-2, 'a', 1);", /line 2: -2 is out of range for class_id/],
    ["INSERT INTO weenie (class_Id, nam) VALUES (2, 'a');", /line 2: weenie has no column "nam"/],
    ["INSERT INTO weenie (class_Id) VALUES (2);", /line 2: a row of weenie needs class_name/],
    ["INSERT INTO weenie VALUES (@x, 'a', 1);", /line 2: @x was not SET/],
    [
      "INSERT INTO weenie VALUES (1, 'again', 1);",
      /line 2: weenie already has a row with class_id 1/,
    ],
    ["INSRT INTO weenie VALUES (2, 'a;\nDELETE FROM weenie;', 1);", /line 2: expected a statement/],
    ["DELETE FROM weenie WHERE class_Id = 1 LIMIT 0;", /line 2: expected ";", but found "LIMIT"/],
    ["DELETE FROM encounter WHERE id = 1;", /line 2: acdat does not keep "id"/],
    [`DELETE FROM weenie WHERE ${"(".repeat(1e5)};`, /line 2: .* limit of 32 brackets/],
    [
      `DELETE FROM weenie WHERE ${"(type = 1 OR type = 2) AND ".repeat(40)} type = 1;`,
      /65,536 comparisons/,
    ],
    ["/* never closed", /line 2: this comment is never closed/],
    ["source other.sql;", /line 2: expected a statement/],
  ];
  for (const [bad, message] of cases) {
    const { content, problems } = readFiles({
      "a.sql": `${ONE}\n${bad}\nINSERT INTO weenie VALUES (9, 'last', 1);`,
    });
    assertEquals(
      [problems.length, content.weenies().map(({ name }) => name)],
      [1, ["one", "last"]],
      bad,
    );
    assertMatch(problems[0], /^a\.sql: line/);
    assertMatch(problems[0], message);
  }
  assertThrows(() => contentOf("nonsense"), DatError, "a.sql: line 1");
});

Deno.test("text that is not UTF-8 is named, and endless problems are cut short", () => {
  const latin1 = Uint8Array.from("INSERT INTO weenie VALUES (1, 'é', 1);", (c) => c.charCodeAt(0));
  const utf16 = new Uint8Array(Uint16Array.from(`\uFEFF${ONE}`, (c) => c.charCodeAt(0)).buffer);
  const { problems } = readFiles({ "a.sql": latin1, "b.sql": utf16, "c.sql": "x;".repeat(5000) });
  for (const problem of problems.slice(0, 2)) assertMatch(problem, /not UTF-8/);
  assertEquals([problems.length, problems.at(-1)], [
    103,
    "c.sql: line 1: more problems follow from here on",
  ]);
});

Deno.test("JSON gives weenies and landblocks, with ids renumbered into the landblock's range", () => {
  const pos = { objcell_id: 0x01020100, frame: { origin: { x: 1, y: 2, z: 3 }, angles: { w: 1 } } };
  const rat = {
    wcid: 5,
    weenieType: 10,
    IntStats: [{ key: 93, value: 0x80000000 }],
    boolStats: [{ key: 18, value: 1 }],
    stringStats: [{ key: 1, value: "Rat" }],
    posStats: [{ key: 2, value: pos }],
    createList: [{ wcid: 6, destination: 2, palette: 3, shade: 0.5 }],
    generatorTable: [{
      type: 7,
      probability: -1,
      initCreate: 2,
      maxNum: 3,
      whereCreate: 2,
      ptid: 4,
    }],
    skills: null,
  };
  const weenies = [1, 0x70102000, 2].map((id) => ({ id, wcid: 5, pos }));
  const landblock = { key: 0x0102FFFF, value: { weenies, links: [{ source: 1, target: 2 }] } };
  const { content, problems } = readFiles({
    "old.sql": instance(9, 9, [0x01020100]),
    "rat.json": `\uFEFF${JSON.stringify(rat, null, 2)}`,
    "spawns.json": JSON.stringify({ landblocks: [landblock] }),
    "quest.json": '{"key": "x", "value": {}}',
    "bad.json": JSON.stringify({ ...rat, wcid: 6, boolStats: [{ key: 1, value: "yes" }] }),
  });
  assertEquals(problems, ['bad.json: boolStats[0].value is "yes", but must be a number']);
  assertEquals(content.weenies(), [{ wcid: 5, className: "", name: "Rat", type: 10 }]);
  const { ints, bools, positions, createList, generatorRows: [row] } = content.weenie(5);
  assertEquals([ints.get(93), bools.get(18), positions.get(2).frame.origin.y], [
    -(2 ** 31),
    true,
    2,
  ]);
  assertEquals(createList, [{ destination: 2, wcid: 6, stackSize: 1, template: 3, shade: 0.5 }]);
  assertEquals([row.wcid, row.initCreate, row.maxCreate, row.template], [7, 2, 3, 4]);
  const { instances, links } = content.landblock(0x0102);
  assertEquals(instances.map(({ guid, isLinkChild }) => [guid - 0x70102000, isLinkChild]), [
    [0, false],
    [1, true],
    [2, false],
  ]);
  assertEquals(links, [{ parent: 0x70102002, child: 0x70102001 }]);
});

Deno.test("content is its bytes, wherever they lie, and other bytes are refused", () => {
  const { bytes } = contentOf(REPOSITORY), shifted = new Uint8Array(bytes.length + 1);
  shifted.set(bytes, 1);
  assertEquals(new Content(shifted.subarray(1)).weenie(7).name, "Bob's\nGate");
  assertThrows(() => new Content(bytes.slice(0, -4)), DatError, "not all of them");
});

Deno.test("the packed bytes change only with FORMAT_VERSION, or old caches would be misread", () => {
  assertEquals([FORMAT_VERSION, crc32(contentOf(DUMP).bytes)], [1, 212985605]);
});

Deno.test("damaged SQL, JSON and zips give content or a DatError, in any size of window", () => {
  for (const makeTrial of [sqlTrial, contentJsonTrial, zipTrial]) {
    const trial = makeTrial(sourceOf({}));
    const accepted = Array.from({ length: 120 }, (_, seed) => trial(new Random(seed)));
    assert(accepted.includes(true) && accepted.includes(false), makeTrial.name);
  }
});

Deno.test("a table that is one letter from a kept one is a problem, and ACE's others are not", () => {
  assertThrows(
    () => contentOf(property("strng", "'a'")),
    DatError,
    "mean weenie_properties_string",
  );
  const others = ["book", "skill", "emote", "attribute"].map((table) => property(table, 1));
  assertEquals(wcids(contentOf(ONE, ...others)), [1]);
});
