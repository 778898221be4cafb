import type { Dats } from "../../dat/dats.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { LandBlockInfo } from "../../records/land_block.ts";
import { Scene } from "../../records/scene.ts";
import type { EntitySnapshot } from "../../world/entities.ts";
import { type Link, linkTo } from "./links.ts";

/** A link to the entry that puts an entity where it is. */
export function placerOf(
  dats: Dats,
  { kind, sourceId, placedBy }: EntitySnapshot,
): Link | undefined {
  if (kind === "cell") return { ...linkTo(dats, EnvCell, sourceId), field: "position" };
  const type = kind === "scenery" ? Scene : kind === "cellStatic" ? EnvCell : LandBlockInfo;
  return placedBy &&
    { ...linkTo(dats, type, placedBy.id), field: `${placedBy.list}[${placedBy.index}]` };
}
