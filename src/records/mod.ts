/**
 * The public face of the records: each type, the interfaces of its values, and its named numbers.
 * Layouts stay inside.
 *
 * @module
 */
export type { TableConverter } from "../binary/columns.ts";
export type { DecodeContext } from "../binary/reader.ts";
export {
  Animation,
  AnimationFlags,
  type AnimData,
  type MotionData,
  MotionDataFlags,
  motionKey,
  MotionTable,
} from "./animation.ts";
export {
  type CloObjectEffect,
  type CloSubPalEffect,
  type CloSubPalette,
  ClothingTable,
  type ObjDesc,
  PalSet,
  type SubPalette,
} from "./appearance.ts";
export {
  type BspNode,
  BspNodeType,
  type BspTree,
  type CellNode,
  type DrawingNode,
  type PhysicsNode,
} from "./bsp.ts";
export {
  CharGen,
  type GearCG,
  type HeritageGroupCG,
  type SexCG,
  type TemplateCG,
} from "./char_gen.ts";
export {
  Attribute,
  type CombatManeuver,
  CombatTable,
  ExperienceTable,
  type SkillBase,
  type SkillFormula,
  SkillTable,
  VitalTable,
} from "./character_tables.ts";
export {
  ChatPoseTable,
  type NameFilterLanguageData,
  NameFilterTable,
  TabooTable,
} from "./chat_tables.ts";
export type { Color, Stab } from "./common.ts";
export {
  EmitterType,
  ParticleEmitter,
  ParticleType,
  PhysicsScript,
  PhysicsScriptTable,
} from "./effects.ts";
export {
  cellEnvironmentId,
  type CellPortal,
  type CellStruct,
  cellSurfaceIds,
  EnvCell,
  EnvCellFlags,
  Environment,
  PortalFlags,
} from "./env_cell.ts";
export {
  BadDataTable,
  type Contract,
  ContractTable,
  ObjectHierarchy,
  type ObjHierarchyNode,
  QualityFilter,
} from "./game_tables.ts";
export { DegradeMode, GfxObj, GfxObjDegradeInfo, GfxObjFlags, type GfxObjInfo } from "./gfx_obj.ts";
export { type AnimationHook, type AttackCone, type Hook, HookType, type Ramp } from "./hooks.ts";
export {
  Palette,
  PixelFormat,
  RenderSurface,
  Surface,
  SurfaceTexture,
  SurfaceType,
} from "./images.ts";
export {
  ActionMap,
  type ActionMapValue,
  type ControlSpecification,
  type InputMapping,
  MasterInputMap,
} from "./input.ts";
export { Iteration, ITERATION_ID, type IterationItem } from "./iteration.ts";
export {
  type BuildingInfo,
  type BuildingPortal,
  LandBlock,
  LandBlockInfo,
  terrainRoad,
  terrainScenery,
  terrainType,
} from "./land_block.ts";
export { LanguageInfo } from "./language_info.ts";
export {
  type ElementDesc,
  IncorporationFlags,
  LayoutDesc,
  type MediaDesc,
  MediaType,
  type StateDesc,
} from "./layout_desc.ts";
export { DualEnumIDMap, EnumIDMap, EnumMapper } from "./mappers.ts";
export { type BasePropertyDesc, MASTER_PROPERTY_ID, MasterProperty } from "./master_property.ts";
export { MaterialInstance, MaterialModifier, RenderMaterial, RenderTexture } from "./materials.ts";
export {
  type Polygon,
  PolygonTable,
  SidesType,
  Stippling,
  type Vertex,
  type VertexArray,
  VertexTable,
} from "./polygons.ts";
export {
  DBProperties,
  type Property,
  PropertyType,
  type PropertyValue,
  type StringInfo,
} from "./properties.ts";
export type { DatKind, RecordSource, RecordType } from "./record_type.ts";
export {
  type AmbientSound,
  type AmbientSoundSet,
  type LandDefs,
  Region,
  REGION_ID,
  type RegionMisc,
  RegionParts,
  type SceneType,
} from "./region.ts";
export type {
  DayGroup,
  GameTime,
  SkyDesc,
  SkyObject,
  SkyObjectReplace,
  SkyTimeOfDay,
} from "./region_sky.ts";
export {
  type TerrainDesc,
  type TerrainTex,
  TerrainType,
  type TerrainTypeInfo,
  type TexMerge,
} from "./region_terrain.ts";
export { RECORD_TYPES, recordTypeOf } from "./registry.ts";
export { type ObjectDesc, Scene } from "./scene.ts";
export {
  type AnimationFrame,
  type CylSphere,
  type LightInfo,
  type LocationType,
  Placement,
  Setup,
  SetupFlags,
} from "./setup.ts";
export { type SoundEntry, type SoundNode, SoundTable, Wave } from "./sounds.ts";
export { ComponentType, type SpellComponentBase, SpellComponentTable } from "./spell_components.ts";
export { MagicSchool, type SpellBase, type SpellSet, SpellTable, SpellType } from "./spells.ts";
export {
  Font,
  type FontCharDesc,
  LanguageString,
  StringTable,
  type StringTableString,
} from "./text.ts";
