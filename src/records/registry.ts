import { Animation, MotionTable } from "./animation.ts";
import { ClothingTable, PalSet } from "./appearance.ts";
import { ParticleEmitter, PhysicsScript, PhysicsScriptTable } from "./effects.ts";
import { EnvCell, Environment } from "./env_cell.ts";
import { GfxObj, GfxObjDegradeInfo } from "./gfx_obj.ts";
import { Palette, RenderSurface, Surface, SurfaceTexture } from "./images.ts";
import { Iteration } from "./iteration.ts";
import { LandBlock, LandBlockInfo } from "./land_block.ts";
import type { DatKind, RecordType } from "./record_type.ts";
import { Region } from "./region.ts";
import { Scene } from "./scene.ts";
import { Setup } from "./setup.ts";
import { SoundTable, Wave } from "./sounds.ts";

/** Every type of record. */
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
  PalSet,
  ClothingTable,
  GfxObjDegradeInfo,
  Scene,
  Region,
  SoundTable,
  ParticleEmitter,
  PhysicsScript,
  PhysicsScriptTable,
  EnvCell,
  LandBlock,
  LandBlockInfo,
  Iteration,
];

const typesByDat: Partial<Record<DatKind, RecordType[]>> = {};

/** The type of a record, which follows from its dat and its id. Some ids have none. */
export function recordTypeOf(dat: DatKind, id: number): RecordType | undefined {
  const types = typesByDat[dat] ??= RECORD_TYPES.filter((type) => type.dats.includes(dat));
  return types.find((type) => type.owns(id));
}
