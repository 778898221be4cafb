import { Animation, MotionTable } from "../../records/animation.ts";
import { ClothingTable, PalSet } from "../../records/appearance.ts";
import { EnvCell, Environment } from "../../records/env_cell.ts";
import { GfxObj, GfxObjDegradeInfo } from "../../records/gfx_obj.ts";
import { Palette, RenderSurface, Surface, SurfaceTexture } from "../../records/images.ts";
import { LandBlockInfo } from "../../records/land_block.ts";
import type { RecordType } from "../../records/record_type.ts";
import { Setup } from "../../records/setup.ts";

/** These types are most of the dats, so it pays to know all that their layouts can name. */
const ONLY_USES = new Map<RecordType, RecordType[]>([
  [GfxObj, [Surface, GfxObjDegradeInfo]],
  [SurfaceTexture, [RenderSurface]],
  [RenderSurface, [Palette]],
  [Surface, [SurfaceTexture, Palette]],
  [MotionTable, [Animation]],
  [PalSet, [Palette]],
  [ClothingTable, [Setup, GfxObj, SurfaceTexture, RenderSurface, PalSet]],
  [GfxObjDegradeInfo, [GfxObj]],
  [EnvCell, [Surface, Environment, GfxObj, Setup]],
  [LandBlockInfo, [GfxObj, Setup]],
]);

export function mayUse(user: RecordType, used: RecordType): boolean {
  return ONLY_USES.get(user)?.includes(used) ?? true;
}
