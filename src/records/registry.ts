import { GfxObj, GfxObjDegradeInfo } from "./gfx_obj.ts";
import { Palette, RenderSurface, Surface, SurfaceTexture } from "./images.ts";
import { Iteration } from "./iteration.ts";
import { LandBlock, LandBlockInfo } from "./land_block.ts";
import type { DatKind, RecordType } from "./record_type.ts";
import { Region } from "./region.ts";
import { Setup } from "./setup.ts";

/** Every type of record. */
export const RECORD_TYPES: readonly RecordType[] = [
  GfxObj,
  Setup,
  Palette,
  SurfaceTexture,
  RenderSurface,
  Surface,
  GfxObjDegradeInfo,
  Region,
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
