import { Animation, MotionTable } from "./animation.ts";
import { ClothingTable, PalSet } from "./appearance.ts";
import { CharGen } from "./char_gen.ts";
import { CombatTable, ExperienceTable, SkillTable, VitalTable } from "./character_tables.ts";
import { ChatPoseTable, NameFilterTable, TabooTable } from "./chat_tables.ts";
import { ParticleEmitter, PhysicsScript, PhysicsScriptTable } from "./effects.ts";
import { EnvCell, Environment } from "./env_cell.ts";
import { BadDataTable, ContractTable, ObjectHierarchy, QualityFilter } from "./game_tables.ts";
import { GfxObj, GfxObjDegradeInfo } from "./gfx_obj.ts";
import { Palette, RenderSurface, Surface, SurfaceTexture } from "./images.ts";
import { ActionMap, MasterInputMap } from "./input.ts";
import { Iteration } from "./iteration.ts";
import { LandBlock, LandBlockInfo } from "./land_block.ts";
import { LanguageInfo } from "./language_info.ts";
import { LayoutDesc } from "./layout_desc.ts";
import { DualEnumIDMap, EnumIDMap, EnumMapper } from "./mappers.ts";
import { MasterProperty } from "./master_property.ts";
import { MaterialInstance, MaterialModifier, RenderMaterial, RenderTexture } from "./materials.ts";
import { DBProperties } from "./properties.ts";
import type { DatKind, RecordType } from "./record_type.ts";
import { Region } from "./region.ts";
import { Scene } from "./scene.ts";
import { Setup } from "./setup.ts";
import { SoundTable, Wave } from "./sounds.ts";
import { SpellComponentTable } from "./spell_components.ts";
import { SpellTable } from "./spells.ts";
import { Font, LanguageString, StringTable } from "./text.ts";

/** Every type of record, in the order of their ids; then the cell dat's three, and Iteration. */
export const RECORD_TYPES: readonly RecordType[] = [
  GfxObj,
  Setup,
  Animation,
  Palette,
  SurfaceTexture,
  RenderSurface,
  Surface,
  MotionTable,
  Wave,
  Environment,
  CharGen,
  VitalTable,
  SkillTable,
  ChatPoseTable,
  ObjectHierarchy,
  SpellTable,
  SpellComponentTable,
  ExperienceTable,
  BadDataTable,
  ContractTable,
  TabooTable,
  NameFilterTable,
  QualityFilter,
  PalSet,
  ClothingTable,
  GfxObjDegradeInfo,
  Scene,
  Region,
  MasterInputMap,
  RenderTexture,
  RenderMaterial,
  MaterialModifier,
  MaterialInstance,
  SoundTable,
  LayoutDesc,
  EnumMapper,
  StringTable,
  EnumIDMap,
  ActionMap,
  DualEnumIDMap,
  CombatTable,
  LanguageString,
  ParticleEmitter,
  PhysicsScript,
  PhysicsScriptTable,
  MasterProperty,
  Font,
  LanguageInfo,
  DBProperties,
  EnvCell,
  LandBlockInfo,
  LandBlock,
  Iteration,
];

const typesByDat: Partial<Record<DatKind, RecordType[]>> = {};

/** The type of a record, which follows from its dat and its id. Some ids have none. */
export function recordTypeOf(dat: DatKind, id: number): RecordType | undefined {
  const types = typesByDat[dat] ??= RECORD_TYPES.filter((type) => type.dats.includes(dat));
  return types.find((type) => type.owns(id));
}
