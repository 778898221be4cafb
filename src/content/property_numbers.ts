// The numbers of the properties and the types of weenie that acdat itself acts on.

export const Int = {
  ItemType: 1,
  PaletteTemplate: 3,
  ClothingPriority: 4,
  ValidLocations: 9,
  UiEffects: 18,
  ArmorLevel: 28,
  DefaultCombatStyle: 46,
  WeaponSkill: 48,
  AmmoType: 50,
  CombatUse: 51,
  TargetingTactic: 68,
  MaxGeneratedObjects: 81,
  InitGeneratedObjects: 82,
  PhysicsState: 93,
  GeneratorType: 100,
  AiAllowedCombatStyle: 101,
  Gender: 113,
  GeneratorTimeType: 142,
  GeneratorStartTime: 143,
  GeneratorEndTime: 144,
  HeritageGroup: 188,
  Hairstyle: 9012,
} as const;

export const Bool = {
  Visibility: 18,
  Attackable: 19,
  DefaultOpen: 34,
  LightsStatus: 15,
  GeneratorDisabled: 59,
  NoDraw: 71,
  IgnoreCloIcons: 84,
  TopLayerPriority: 123,
  AutowieldLeft: 130,
} as const;

export const Float = {
  Shade: 12,
  DefaultScale: 39,
  GeneratorRadius: 43,
  Translucency: 76,
} as const;

export const Text = { Name: 1, Sex: 3, HeritageGroup: 4, GeneratorEvent: 34 } as const;

export const DataId = {
  Setup: 1,
  MotionTable: 2,
  PaletteBase: 6,
  ClothingBase: 7,
  Icon: 8,
  EyesTexture: 9,
  NoseTexture: 10,
  MouthTexture: 11,
  DefaultEyesTexture: 12,
  DefaultNoseTexture: 13,
  DefaultMouthTexture: 14,
  HairPalette: 15,
  EyesPalette: 16,
  SkinPalette: 17,
  HeadObject: 18,
  WieldedTreasureType: 32,
  IconOverlay: 50,
  IconUnderlay: 52,
} as const;

export const PositionType = { Destination: 2, RelativeDestination: 26 } as const;

/** Bits of a generator row's `whereCreate`. */
export const Where = { Scatter: 0x2, Specific: 0x4, Inside: 0x28, Treasure: 0x40 } as const;

/** The weenie whose instances only mark where a portal leads. */
export const PORTAL_DESTINATION = 10762;

/** Some values of a weenie's `type`. */
export const WeenieType = {
  Generic: 1,
  Clothing: 2,
  MissileLauncher: 3,
  Missile: 4,
  Ammunition: 5,
  MeleeWeapon: 6,
  Portal: 7,
  Creature: 10,
  Vendor: 12,
  Cow: 15,
  Door: 19,
  Chest: 20,
  LifeStone: 25,
  Caster: 35,
  Hook: 56,
  Storage: 57,
  HousePortal: 59,
  GamePiece: 61,
  Pet: 69,
  CombatPet: 71,
} as const;
