import { assert, assertEquals, assertThrows } from "@std/assert";
import { csvLines, readTable } from "../../export.ts";
import { DatError, Dats, openDats } from "../../mod.ts";
import { contentOf } from "../content/support.js";
import { expectedRecords, RECORDS, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { MARKUP, SQL, wikiOrigin } from "./support.js";

const test = await needing("read");

/** Each row as an object, without its empty cells. */
const objectsOf = ({ columns, rows }) =>
  Array.from(rows, (row) => {
    assertEquals(row.length, columns.length);
    return Object.fromEntries(
      columns.map((name, at) => [name, row[at]]).filter(([, cell]) => cell !== undefined),
    );
  });

const tableOf = (name, options) =>
  objectsOf(readTable(new Dats(wikiOrigin()), name, { content: contentOf(SQL), ...options }));

function assertHas(row, cells) {
  assertEquals(Object.fromEntries(Object.keys(cells).map((name) => [name, row[name]])), cells);
}

Deno.test("text that could be a formula is defused, and numbers stay numbers", () => {
  for (
    const [cell, field] of [
      ["=1+1", "'=1+1"],
      ["+1", "'+1"],
      ["-1", "'-1"],
      ["@A1", "'@A1"],
      ["＝1", "'＝1"],
      ["\tx", '"\'\tx"'],
      ["\rx", '"\'\rx"'],
      ["  =1", "'  =1"],
      ["a;=1", '"a;\'=1"'],
      ["a\n=1", '"a\n\'=1"'],
      ['a;"=1', '"a;\'""=1"'],
      ["a-b=c", "a-b=c"],
      ['a,"b"', '"a,""b"""'],
      ["\x1b[2J", "\uFFFD[2J"],
      [-1.5, "-1.5"],
      [-Infinity, "'-Infinity"],
      [2n ** 63n, "9223372036854775808"],
      [false, "FALSE"],
      [undefined, ""],
    ]
  ) {
    assertEquals([...csvLines({ columns: ["A", "B"], rows: [[cell, 1]] })], [
      "\uFEFFA,B\r\n",
      `${field},1\r\n`,
    ]);
  }
});

test("the tables have the values that DatReaderWriter read, in order of id", () => {
  using dats = openDats(RECORDS);
  const valueOf = (type) => expectedRecords("portal").find((record) => record.type === type).value;
  for (
    const [name, items, fields] of [
      ["spells", valueOf("SpellTable").spells, {
        Name: "name",
        Mana: "baseMana",
        Difficulty: "power",
        ManaPerTarget: "manaMod",
      }],
      ["components", valueOf("SpellComponentTable").components, { Name: "name", Word: "text" }],
      ["skills", valueOf("SkillTable").skills, {
        Name: "name",
        Description: "description",
        CreditsToTrain: "trainedCost",
      }],
      ["contracts", valueOf("ContractTable").contracts, {
        Name: "contractName",
        EndNpc: "nameNPCEnd",
        TimerFlag: "questflagTimer",
      }],
    ]
  ) {
    const rows = objectsOf(readTable(dats, name));
    assertEquals(rows.map(({ Id }) => Id), Object.keys(items).map(Number).sort((a, b) => a - b));
    for (const row of rows) {
      for (const [column, field] of Object.entries(fields)) {
        assertEquals(row[column], items[row.Id][field]);
      }
    }
  }
  const { levels, vitals, specializedSkills } = valueOf("ExperienceTable");
  const rows = objectsOf(readTable(dats, "experience"));
  assertEquals(rows.map(({ Level }) => String(Level)), levels);
  assertEquals(rows.flatMap(({ Vital }) => Vital ?? []), vitals);
  assertHas(rows[3], { Rank: 3, SpecializedSkill: specializedSkills[3] });
});

test("spells, components, skills and contracts have names in place of numbers", () => {
  const [strength, weakness, , twin] = tableOf("spells");
  assertHas(strength, {
    School: "Creature",
    Level: 1,
    Type: "Enchantment",
    Seconds: 1800,
    RangePerSkillPoint: 0.85,
    Targets: "Creature",
    Flags: "PKSensitive; Beneficial",
    Words: "Malar Cazael",
    Components: "Lead Scarab; Hyssop; Powdered Moonstone; Realgar; Poplar Talisman",
    File: "Strength Other I.png",
  });
  assertHas(weakness, { Level: 7, Components: "112" });
  assertHas(twin, { File: "STRENGTH OTHER I (4).png" });
  assertHas(tableOf("components")[1], { Name: "Hyssop", Type: "Herb" });
  assertHas(tableOf("skills")[0], {
    Category: "Combat",
    Formula: "(Quickness + Coordination) / 3",
    CreditsToSpecialize: 10,
    UsableUntrained: true,
  });
  assertHas(tableOf("contracts")[0], {
    StartPlace: "42.1N, 33.6E",
    EndPlace: undefined,
    EndLoc: undefined,
    QuestPlace: "Rat Lair",
  });
  assertHas(tableOf("contracts", { content: undefined })[0], { QuestPlace: "Dungeon 0x01D9" });
});

test("a weenie has its properties by name, where it stands, and what it leads to or sells", () => {
  const rows = new Map(tableOf("weenies").map((row) => [row.Wcid, row]));
  assertHas(rows.get(10), { WeenieType: "Portal", Places: "42.1N, 33.6E", LeadsTo: "Rat Lair" });
  assertHas(rows.get(13), {
    Name: MARKUP,
    Instances: 2,
    Places: "Rat Lair; 42.5N, 33.3E",
    Sells: "Fiery Mail",
  });
  assertHas(rows.get(15), {
    CreatureType: "Rat",
    Level: 8,
    ItemsCapacity: -1,
    Setup: "0x02000004",
    OtherProperties: "Int 9999: 5",
  });
  assertHas(rows.get(16), { Instances: 0, Places: "Rat Lair" });
  assertHas(rows.get(18), { Generates: "grey rat", Visibility: true });
  assertHas(rows.get(20), {
    ItemType: "Armor; Clothing",
    UiEffects: "Fire; Lightning",
    ValidLocations: "ChestArmor; AbdomenArmor",
    WieldRequirements: "RawSkill",
    WieldSkillType: "Melee Defense",
    WieldRequirements2: "Attrib",
    WieldSkillType2: "Strength",
    WeaponSkill: "Sword",
    Spell: "Strength Other I",
    HeritageGroup: "Aluvian",
    HeritageGroupString: "Aluvian",
  });
  const chosen = tableOf("weenies", { weenies: [16, 12, 16] });
  assertEquals(chosen.map(({ File }) => File), ["Life Stone.png", "grey rat (16).png"]);
});

test("a table that cannot be made says why", () => {
  using dats = openDats(WORLD);
  assert(
    assertThrows(() => readTable(dats, "spells"), DatError).message.includes(
      "SpellTable 0x0E00000E",
    ),
  );
  assertThrows(() => readTable(dats, "weenies"), DatError, "needs content");
  assertThrows(() => readTable(dats, "spell"), DatError, "one of spells, components");
  assertThrows(() => tableOf("weenies", { weenies: [99] }), DatError, "no weenie 99");
});
