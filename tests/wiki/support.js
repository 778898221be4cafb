// The test world with the game's tables and some weenies. Names and numbers are those that the
// retail files are known to have, and the images are single colours.
import {
  ContractTable,
  EnumIDMap,
  listRecords,
  openDats,
  PixelFormat,
  RenderSurface,
  SkillTable,
  SpellComponentTable,
  SpellTable,
} from "../../mod.ts";
import { insert, instance, weenie } from "../content/support.js";
import { originOf, record, writeFiles } from "../support/dats.js";
import { WORLD } from "../support/fixtures.js";

export const [WHITE, CLEAR] = [[255, 255, 255, 255], [0, 0, 0, 0]];

/** A row of RGBA pixels. */
const image = (id, ...pixels) =>
  record(RenderSurface, {
    id,
    dataCategory: 6,
    width: pixels.length,
    height: 1,
    format: PixelFormat.A8R8G8B8,
    sourceData: Uint8Array.from(pixels.flatMap(([r, g, b, a = 255]) => [b, g, r, a])),
    defaultPaletteId: 0,
  });

/** Four pixels, whose green tells them apart. */
const plain = (id, red) => image(id, ...[0, 1, 2, 3].map((x) => [red, x, 0]));

const idMap = (id, ids) =>
  record(EnumIDMap, {
    id,
    clientEnumToID: new Map(Object.entries(ids).map(([key, id]) => [+key, id])),
    clientEnumToName: new Map(),
    serverEnumToID: new Map(),
    serverEnumToName: new Map(),
  });

export const ICON = 0x06007001;

const IMAGES = [
  image(ICON, [9, 9, 9], WHITE, CLEAR, CLEAR),
  image(0x06007002, CLEAR, CLEAR, [70, 70, 70], CLEAR), // An underlay.
  image(0x06007003, [80, 80, 80], CLEAR, CLEAR, WHITE), // An overlay.
  idMap(0x25000000, {
    0x10000004: 0x25000008,
    0x10000005: 0x25000009,
    0x10000006: 0x2500000A,
    0x10000007: 0x2500000B,
  }),
  idMap(0x25000008, { 2: 0x060011CF, 33: 0x060011D4 }),
  idMap(0x25000009, { 6: 0x06001B2E, 33: 0x060011C5 }),
  idMap(0x2500000A, { 1: 0x060013F4, 8: 0x06001F63, 33: 0x060011C5 }),
  idMap(0x2500000B, { 1: 0x06004C3E, 2: 0x06004C3F, 3: 0x060013F3, 4: 0x060030D7 }),
  plain(0x060011CF, 101), // Behind armour.
  plain(0x060011D4, 102), // Behind anything else.
  plain(0x06001B2E, 103), // Fire.
  plain(0x060011C5, 0),
  plain(0x060013F4, 104), // The lead scarab.
  plain(0x06001F63, 105), // The platinum scarab.
  plain(0x06004C3E, 106), // Reversed.
  plain(0x06004C3F, 107),
  image(0x060013F3, CLEAR, CLEAR, CLEAR, [108, 0, 0]), // For oneself.
  image(0x060030D7, CLEAR, CLEAR, CLEAR, [109, 0, 0]), // For a fellowship.
];

const zeros = (names) => Object.fromEntries(names.split(" ").map((name) => [name, 0]));

const spell = (name, fields) => ({
  ...zeros(
    "category bitfield baseMana baseRangeConstant baseRangeMod power spellEconomyMod formulaVersion",
  ),
  ...zeros(
    "componentLoss metaSpellId duration degradeModifier degradeLimit portalLifetime casterEffect",
  ),
  ...zeros(
    "targetEffect fizzleEffect recoveryInterval recoveryAmount displayOrder nonComponentTargetType manaMod",
  ),
  ...{ name, description: "", school: 4, icon: ICON, metaSpellType: 1, components: [1], ...fields },
});

const component = (name, type, text = "") => ({
  name,
  type,
  text,
  icon: ICON,
  ...zeros("category gesture time cdm"),
});

const at = (cellId, x = 0, y = 0) => ({
  cellId,
  frame: { origin: { x, y, z: 0 }, orientation: { w: 1, x: 0, y: 0, z: 0 } },
});

const TABLES = [
  record(SpellTable, {
    id: 0x0E00000E,
    spells: new Map([
      [
        1,
        spell("Strength Other I", {
          bitfield: 0x6,
          baseRangeMod: 0.85,
          duration: 1800,
          nonComponentTargetType: 0x10,
          components: [1, 7, 33, 44, 49],
        }),
      ],
      [2, spell("Weakness Self VII", { bitfield: 0x18, components: [112] })],
      [
        3,
        spell('=HYPERLINK("x")', {
          bitfield: 0x2008,
          baseRangeConstant: -1.5,
          description: 'Two,\n"lines"',
        }),
      ],
      [4, spell("STRENGTH OTHER I", { icon: 0x0600DEAD })],
    ]),
    spellsSets: new Map(),
  }),
  record(SpellComponentTable, {
    id: 0x0E00000F,
    components: new Map([
      [1, component("Lead Scarab", 1)],
      [7, component("Hyssop", 2, "Malar")],
      [33, component("Powdered Moonstone", 3, "Ca")],
      [44, component("Realgar", 4, "Zael")],
      [49, component("Poplar Talisman", 5)],
    ]),
  }),
  record(SkillTable, {
    id: 0x0E000004,
    skills: new Map([[6, {
      ...{
        name: "Melee Defense",
        description: "",
        iconId: ICON,
        trainedCost: 10,
        specializedCost: 20,
      },
      ...{
        category: 1,
        chargenUse: true,
        minLevel: 1,
        upperBound: 900,
        lowerBound: 120,
        learnMod: 1,
      },
      formula: {
        additiveBonus: 0,
        attribute1Multiplier: 1,
        attribute2Multiplier: 1,
        divisor: 3,
        attribute1: 3,
        attribute2: 4,
      },
    }]]),
  }),
  record(ContractTable, {
    id: 0x0E00001D,
    contracts: new Map([[200, {
      ...Object.fromEntries(
        "Stamped Started Finished Progress Timer RepeatTime".split(" ").map((
          flag,
        ) => [`questflag${flag}`, ""]),
      ),
      ...{
        version: 0,
        contractId: 200,
        contractName: "Jailbreak",
        description: "",
        descriptionProgress: "",
      },
      ...{ nameNPCStart: "Avarin", nameNPCEnd: "Avarin" },
      ...{
        locationNPCStart: at(0xA9B40019, 84, 7.1),
        locationNPCEnd: at(0),
        locationQuestArea: at(0x01D90100),
      },
    }]]),
  }),
];

export const MARKUP = "<img src=x onerror=document.title='run'> & Co";

const [CHEST, TABLE] = [{ 1: 0x02000004 }, { 1: 0x02000003 }];

export const SQL = [
  weenie(10, "Rat Lair Portal", 7, { position: { 2: [0x01D90100, 60, -10, 0] } }),
  weenie(11, "Portal to Village", 7, { position: { 2: [0xA9B40019, 84, 7.1, 66] } }),
  weenie(12, "Life Stone", 25),
  weenie(13, MARKUP, 12, {
    create_list: [{
      destination_Type: 4,
      weenie_Class_Id: 20,
      stack_Size: -1,
      palette: 0,
      shade: 0,
      try_To_Bond: false,
    }],
  }),
  weenie(14, "Door", 19),
  weenie(15, "Grey Rat", 10, { int: { 2: 10, 25: 8, 6: -1, 9999: 5 }, d_i_d: CHEST }),
  weenie(16, "grey rat", 10, { d_i_d: CHEST }),
  weenie(17, "Hidden Portal", 7, { bool: { 18: true } }),
  weenie(18, "Rat Generator", 1, {
    bool: { 18: true },
    int: { 81: 1, 82: 1 },
    generator: [{
      probability: -1,
      weenie_Class_Id: 16,
      delay: 0,
      init_Create: 1,
      max_Create: 1,
      when_Create: 1,
      where_Create: 1,
    }],
  }),
  weenie(20, "Fiery Mail", 2, {
    int: { 1: 6, 18: 0x60, 9: 0x600, 158: 2, 159: 6, 270: 3, 271: 1, 48: 11, 188: 1 },
    string: { 4: "Aluvian" },
    d_i_d: { ...TABLE, 8: ICON, 28: 1, 50: 0x06007003, 52: 0x06007002 },
  }),
  weenie(21, "../Épée: a/b", 6, { d_i_d: { ...TABLE, 8: ICON } }),
  instance(0x7A9B4001, 10, [0xA9B40019, 84, 7.1, 66]),
  instance(0x7A9B4002, 12, [0xA9B40000, 150, 150, 66]),
  instance(0x7A9B4003, 13, [0xA9B40000, 20, 100, 66]),
  instance(0x7A9B4004, 17, [0xA9B40000, 100, 100, 66]),
  instance(0x701D9001, 11, [0x01D90100, 60, -10, 0]),
  instance(0x701D9002, 14, [0x01D90100, 55, -30, 0, Math.SQRT1_2, 0, 0, Math.SQRT1_2]),
  instance(0x701D9003, 15, [0x01D90108, 60, -60, -6]),
  instance(0x701D9004, 18, [0x01D90108, 70, -60, -6]),
  instance(0x701D9005, 13, [0x01D90100, 62, -20, 0]),
  insert("points_of_interest", { name: "VL", weenie_Class_Id: 11 }, {
    name: "Village",
    weenie_Class_Id: 11,
  }),
].join("\n");

let origin;

export function wikiOrigin() {
  if (origin) return origin;
  using dats = openDats(WORLD);
  const [portal, cell] = ["portal", "cell"].map((dat) =>
    Array.from(listRecords(dats, { dat }), ({ id, entry }) => [id, dats.file(dat).read(entry)])
      .filter(([id]) => id !== 0xFFFF0001)
  );
  return origin = originOf({ portal: [...portal, ...IMAGES, ...TABLES], cell });
}

/** Writes `dats/` and `world.sql`, and gives the arguments that name them. */
export function writeWiki(folder) {
  const dats = Object.values(wikiOrigin()).map(({ name, bytes }) => [`dats/${name}`, bytes]);
  writeFiles(folder, { ...Object.fromEntries(dats), "world.sql": SQL });
  return [`${folder}/dats`, "--content", `${folder}/world.sql`];
}

export const pixelAt = ({ width, channels = 4, pixels, data = pixels }, x, y = 0) =>
  [0, 1, 2, 3].map((channel) =>
    channel < channels ? data[channels * (y * width + x) + channel] : 255
  );
