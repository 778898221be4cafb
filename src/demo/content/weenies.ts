// The demo's weenies. Their wcids count up from 100001, above all of the game's.
import { PLACEHOLDER } from "../../content/look/generators.ts";
import { Slot } from "../../content/look/gear.ts";
import { WeenieType, Where } from "../../content/property_numbers.ts";
import type { HeritageGroupCG } from "../../records/char_gen.ts";
import type { Position } from "../../space/places.ts";
import type { Rgb } from "../kit/rgb.ts";
import type { Workshop } from "../models/workshop.ts";
import { Dyes } from "./dyes.ts";
import { iconPainter } from "./icons.ts";
import type { WeenieSpec } from "./sql.ts";
import { addThings, type Thing } from "./things.ts";
import { addDyeEffects, addTownsfolk, Dye } from "./townsfolk.ts";

const FIRST_WCID = 100001;
const ItemType = { Weapon: 1, Armor: 2, Clothing: 4, Creature: 16, Misc: 128 } as const;
const MALE = 1, FEMALE = 2;

/** Those that are put in the world. */
export type Placeable =
  | "innkeeper"
  | "guard"
  | "reeve"
  | "fisher"
  | "pedlar"
  | "ghost"
  | "door"
  | "cryptDoor"
  | "cryptPortal"
  | "surfacePortal"
  | "lifestone"
  | "lamp"
  | "cryptRat"
  | "ratNest"
  | "linkable";

/** Adds the models of the weenies. `arrivals` are where the two portals lead. */
export function addWeenies(
  workshop: Workshop,
  arrivals: Record<"crypt" | "village", Position>,
): { all: WeenieSpec[]; named: Record<Placeable, WeenieSpec>; heritage: HeritageGroupCG } {
  const { catalogue, random } = workshop,
    dyes = new Dyes(catalogue),
    dyeEffects = addDyeEffects(dyes);
  const folk = addTownsfolk(catalogue, dyes, dyeEffects), icon = iconPainter(catalogue, random);
  const things = addThings(workshop, dyes, dyeEffects("fur")), all: WeenieSpec[] = [];
  const add = (
    name: string,
    type: number,
    { setup, motionTable, clothingBase }: Thing,
    iconId: number,
    more: Partial<WeenieSpec> = {},
  ): WeenieSpec => {
    const dataIds = {
      ...{ Setup: setup, MotionTable: motionTable, ClothingBase: clothingBase, Icon: iconId },
      PaletteBase: clothingBase && dyes.basePalette,
    };
    all.push({ wcid: FIRST_WCID + all.length, name, type, dataIds, ...more });
    return all.at(-1)!;
  };

  const cloth = icon("garment", 0xDDD2B8), tool = icon("shaft", 0xB8C0C8);
  const garment = (name: string, clothingBase: number, slots: number, covers: number): number =>
    add(name, WeenieType.Clothing, { ...things.bundle, clothingBase }, cloth, {
      ints: { ItemType: ItemType.Clothing, ClothingPriority: covers, ValidLocations: slots },
    }).wcid;
  const tunic = garment("Tunic", folk.garments.tunic, 0x1E, 0x78);
  const dress = garment("Dress", folk.garments.dress, 0x4E, 0x38);
  const trousers = garment("Trousers", folk.garments.trousers, 0xC0, 0x6);
  const boots = garment("Boots", folk.garments.boots, 0x100, 0x10000);
  const hat = garment("Felt Hat", folk.garments.hat, 0x1, 0x4000);
  const [staff, spear] = (["Staff", "Spear"] as const).map((name) =>
    add(name, WeenieType.MeleeWeapon, name === "Staff" ? things.staff : things.spear, tool, {
      ints: { ItemType: ItemType.Weapon, ValidLocations: Slot.MeleeWeapon },
    }).wcid
  );
  const tankard = add("Tankard", WeenieType.Generic, things.tankard, icon("slab", 0xB8C0C8), {
    ints: { ItemType: ItemType.Misc, ValidLocations: Slot.Held },
  }).wcid;
  const shield = add("Round Shield", WeenieType.Generic, things.shield, icon("disc", 0xB8413A), {
    ints: { ItemType: ItemType.Armor, ValidLocations: Slot.Shield, CombatUse: 4 },
  }).wcid;

  const person = (
    name: string,
    type: number,
    sex: number,
    color: Rgb,
    wears: NonNullable<WeenieSpec["wears"]>,
    more: Partial<WeenieSpec> = {},
  ): WeenieSpec =>
    add(name, type, folk, icon("person", color), {
      ints: { ItemType: ItemType.Creature, Gender: sex, HeritageGroup: 1 },
      bools: { Attackable: false },
      floats: { DefaultScale: sex === FEMALE ? 0.95 : undefined },
      wears: [...wears, [boots]],
      ...more,
    });
  const { Creature, Vendor, Door, Portal, Generic, LifeStone } = WeenieType;
  const rat = (name: string, PaletteTemplate: number, DefaultScale: number): WeenieSpec =>
    add(name, Creature, things.rat, icon("beast", 0x8A8078), {
      ints: { ItemType: ItemType.Creature, PaletteTemplate },
      floats: { Shade: 0.5, DefaultScale },
    });
  const generator = (name: string, count: number, makes: WeenieSpec["makes"]): WeenieSpec =>
    add(name, Generic, things.marker, icon("disc", 0xE0B050), {
      ints: { MaxGeneratedObjects: count, InitGeneratedObjects: count },
      bools: { Visibility: true },
      floats: { GeneratorRadius: 4 },
      makes,
    });
  const [planks, swirl] = [icon("slab", 0x9A6C40), icon("disc", 0x7A30E8)];
  const { wcid: wharfRat } = rat("Wharf Rat", Dye.Brown, 1.3);
  const named = {
    innkeeper: person("Maud the Innkeeper", Vendor, FEMALE, 0x4E8F58, [[dress, Dye.Green], [
      tankard,
    ]]),
    pedlar: person("Tobin the Pedlar", Vendor, MALE, 0xE0B050, [
      [tunic, Dye.Yellow],
      [trousers, Dye.Brown],
      [hat, Dye.Green],
    ]),
    guard: person("Watchman Aldous", Creature, MALE, 0xB8413A, [
      [tunic, Dye.Red],
      [trousers, Dye.Grey, 1],
      [spear],
      [shield],
    ]),
    reeve: person("Reeve Isolde", Creature, FEMALE, 0x3B6FA6, [[dress, Dye.Blue], [staff]]),
    fisher: person("Old Perrin", Creature, MALE, 0x8C8C94, [
      [tunic, Dye.Blue, 0],
      [trousers, Dye.Brown, 1],
      [hat, Dye.Yellow],
      [staff],
    ]),
    ghost: person("The Pale Warden", Creature, MALE, 0xC8D8E8, [[dress, Dye.Grey, 0], [staff]], {
      floats: { DefaultScale: 1.15, Translucency: 0.5 },
    }),
    door: add("Door", Door, things.door, planks),
    cryptDoor: add("Crypt Door", Door, things.door, planks, { floats: { DefaultScale: 1.39 } }),
    cryptPortal: add("Portal to Sunken Crypt", Portal, things.portal, swirl, {
      destination: arrivals.crypt,
    }),
    surfacePortal: add("Surface Portal", Portal, things.portal, swirl, {
      destination: arrivals.village,
    }),
    lifestone: add("Life Stone", LifeStone, things.lifestone, icon("disc", 0x4C90F0)),
    lamp: add("Standing Lamp", Generic, things.lamp, icon("shaft", 0xFFC880)),
    cryptRat: rat("Crypt Rat", Dye.Grey, 2),
    ratNest: generator("Wharf Rat Generator", 4, [
      { probability: 0.7, wcid: wharfRat, most: -1, where: Where.Scatter },
      { probability: 1, wcid: wharfRat, most: -1, where: Where.Scatter, template: Dye.Grey },
    ]),
    linkable: generator("Linkable Generator", 0, [
      { probability: -1, wcid: PLACEHOLDER, most: 1, where: Where.Specific },
    ]),
  };
  return { all, named, heritage: folk.heritage };
}
