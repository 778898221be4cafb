// The game's names for values, spelled as servers' SQL comments spell them. A list of numbers starts
// at 0, and a list of bits at the lowest. A dash stands for one that has no name.

const list = (words: string): readonly string[] =>
  words.trim().split(/\s+/).map((word) => word === "-" ? "" : word);

export const ITEM_TYPE_BITS: readonly string[] = list(`
  MeleeWeapon Armor Clothing Jewelry Creature Food Money Misc MissileWeapon Container Useless Gem
  SpellComponents Writable Key Caster Portal Lockable PromissoryNote ManaStone Service
  MagicWieldable CraftCookingBase CraftAlchemyBase - CraftFletchingBase CraftAlchemyIntermediate
  CraftFletchingIntermediate LifeStone TinkeringTool TinkeringMaterial Gameboard`);

export const SPELL_FLAG_BITS: readonly string[] = list(`
  Resistable PKSensitive Beneficial SelfTargeted Reversed NotIndoor NotOutdoor NotResearchable
  Projectile CreatureSpell ExcludedFromItemDescriptions IgnoresManaConversion NonTrackingProjectile
  FellowshipSpell FastCast IndoorLongRange DamageOverTime`);

export const UI_EFFECT_BITS: readonly string[] = list(`
  Magical Poisoned BoostHealth BoostMana BoostStamina Fire Lightning Frost Acid Bludgeoning Slashing
  Piercing Nether`);

export const DAMAGE_TYPE_BITS: readonly string[] = list(
  "Slash Pierce Bludgeon Cold Fire Acid Electric Health Stamina Mana Nether",
);

export const LOCATION_BITS: readonly string[] = list(`
  HeadWear ChestWear AbdomenWear UpperArmWear LowerArmWear HandWear UpperLegWear LowerLegWear
  FootWear ChestArmor AbdomenArmor UpperArmArmor LowerArmArmor UpperLegArmor LowerLegArmor NeckWear
  WristWearLeft WristWearRight FingerWearLeft FingerWearRight MeleeWeapon Shield MissileWeapon
  MissileAmmo Held TwoHanded TrinketOne Cloak SigilOne SigilTwo SigilThree`);

export const AMMO_TYPE_BITS: readonly string[] = list(`
  Arrow Bolt Atlatl ArrowCrystal BoltCrystal AtlatlCrystal ArrowChorizite BoltChorizite
  AtlatlChorizite`);

export const PORTAL_BITS: readonly string[] = list(`
  Unrestricted NoPk NoPKLite NoNPK NoSummon NoRecall OnlyOlthoiPCs NoOlthoiPCs NoVitae
  NoNewAccounts`);

/** The dats name only the skills that are still in use, and old weapons ask for the others. */
export const SKILLS: readonly string[] = list(`
  None Axe Bow Crossbow Dagger Mace MeleeDefense MissileDefense Sling Spear Staff Sword ThrownWeapon
  UnarmedCombat ArcaneLore MagicDefense ManaConversion Spellcraft ItemTinkering AssessPerson
  Deception Healing Jump Lockpick Run Awareness ArmsAndArmorRepair AssessCreature WeaponTinkering
  ArmorTinkering MagicItemTinkering CreatureEnchantment ItemEnchantment LifeMagic WarMagic
  Leadership Loyalty Fletching Alchemy Cooking Salvaging TwoHandedCombat Gearcraft VoidMagic
  HeavyWeapons LightWeapons FinesseWeapons MissileWeapons Shield DualWield Recklessness SneakAttack
  DirtyFighting Challenge Summoning`);

export const CREATURE_TYPES: readonly string[] = list(`
  Invalid Olthoi Banderling Drudge Mosswart Lugian Tumerok Mite Tusker PhyntosWasp Rat Auroch Cow
  Golem Undead Gromnie Reedshark Armoredillo Fae Virindi Wisp Knathtead Shadow Mattekar Mumiyah
  Rabbit Sclavus ShallowsShark Monouga Zefir Skeleton Human Shreth Chittick Moarsman OlthoiLarvae
  Slithis Deru FireElemental Snowman Unknown Bunny LightningElemental Rockslide Grievver Niffis
  Ursuin Crystal HollowMinion Scarecrow Idol Empyrean Hopeslayer Doll Marionette Carenzi Siraluun
  AunTumerok HeaTumerok Simulacrum AcidElemental FrostElemental Elemental Statue Wall AlteredHuman
  Device Harbinger DarkSarcophagus Chicken GotrokLugian Margul BleachedRabbit NastyRabbit
  GrimacingRabbit Burun Target Ghost Fiun Eater Penguin Ruschk Thrungus ViamontianKnight Remoran
  Swarm Moar EnchantedArms Sleech Mukkir Merwart Food ParadoxOlthoi Harvest Energy Apparition Aerbax
  Touched BlightedMoarsman GearKnight Gurog Anekshay`);

export const MATERIALS: readonly string[] = list(`
  Unknown Ceramic Porcelain Cloth Linen Satin Silk Velvet Wool Gem Agate Amber Amethyst Aquamarine
  Azurite BlackGarnet BlackOpal Bloodstone Carnelian Citrine Diamond Emerald FireOpal GreenGarnet
  GreenJade Hematite ImperialTopaz Jet LapisLazuli LavenderJade Malachite Moonstone Onyx Opal
  Peridot RedGarnet RedJade RoseQuartz Ruby Sapphire SmokeyQuartz Sunstone TigerEye Tourmaline
  Turquoise WhiteJade WhiteQuartz WhiteSapphire YellowGarnet YellowTopaz Zircon Ivory Leather
  ArmoredilloHide GromnieHide ReedSharkHide Metal Brass Bronze Copper Gold Iron Pyreal Silver Steel
  Stone Alabaster Granite Marble Obsidian Sandstone Serpentine Wood Ebony Mahogany Oak Pine Teak`);

export const WIELD_REQUIREMENTS: readonly string[] = list(`
  Invalid Skill RawSkill Attrib RawAttrib SecondaryAttrib RawSecondaryAttrib Level Training IntStat
  BoolStat CreatureType HeritageType`);

export const WEAPON_TYPES: readonly string[] = list(
  "Undef Unarmed Sword Axe Mace Spear Dagger Staff Bow Crossbow Thrown TwoHanded Magic",
);

export const HERITAGES: readonly string[] = list(`
  Invalid Aluvian Gharundim Sho Viamontian Shadowbound Gearknight Tumerok Lugian Empyrean Penumbraen
  Undead Olthoi OlthoiAcid`);

export const GENDERS: readonly string[] = list("Invalid Male Female");

export const COMBAT_USES: readonly string[] = list("None Melee Missile Ammo Shield TwoHanded");

export const SKILL_CATEGORIES: readonly string[] = list("- Combat Other Magic");

export const ATTACK_TYPE_BITS: readonly string[] = list(`
  Punch Thrust Slash Kick OffhandPunch DoubleSlash TripleSlash DoubleThrust TripleThrust
  OffhandThrust OffhandSlash OffhandDoubleSlash OffhandTripleSlash OffhandDoubleThrust
  OffhandTripleThrust`);

export const HOOK_TYPE_BITS: readonly string[] = list("Floor Wall Ceiling Yard Roof");

export const HOUSE_TYPES: readonly string[] = list("Undef Cottage Villa Mansion Apartment");

export const ATTUNEMENTS: readonly string[] = list("Normal Attuned Sticky");

/** This one starts at -2. */
export const BONDS: readonly string[] = list("Destroy Slippery Normal Bonded Sticky");
