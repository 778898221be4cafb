import { Setup } from "../../records/setup.ts";
import { landBlockId, landBlockInfoId } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL, formatCoordinates, formatLoc } from "../../space/places.ts";
import type { EntitySnapshot } from "../../world/entities.ts";
import type { EntityKind } from "../../world/entity.ts";
import { facts } from "../dialogs.ts";
import { type Child, element } from "../dom.ts";
import { idLink } from "../records/links.ts";
import type { Link } from "../worker/links.ts";

const KIND_NAMES: Record<EntityKind, string> = {
  static: "A static object",
  building: "A building",
  scenery: "Scenery",
  cell: "A room",
  cellStatic: "Furniture",
  spawn: "A spawned object",
};

/** The record that puts an entity where it is. Scenery follows from the terrain. */
function placerOf({ kind, location: { cellId } }: EntitySnapshot): Link {
  const landblock = cellId >>> 16;
  if (kind === "scenery") return { dat: "cell", type: "LandBlock", id: landBlockId(landblock) };
  return kind === "cellStatic" && (cellId & 0xFFFF) >= FIRST_INDOOR_CELL
    ? { dat: "cell", type: "EnvCell", id: cellId }
    : { dat: "cell", type: "LandBlockInfo", id: landBlockInfoId(landblock) };
}

/** What was picked, with links to its records. */
export function inspection(entity: EntitySnapshot): Child[] {
  const { kind, sourceId: id, position, location, scale } = entity;
  const source: Link = kind === "cell"
    ? { dat: "cell", type: "EnvCell", id }
    : { dat: "portal", type: Setup.owns(id) ? "Setup" : "GfxObj", id };
  return [
    element(
      "strong",
      "",
      {},
      KIND_NAMES[kind],
      scale !== 1 && `, at ${scale.toFixed(2)}× its size`,
    ),
    facts(
      ["Shows", idLink(source)],
      ["Placed by", idLink(placerOf(entity))],
      ["At", formatCoordinates(position.x, position.y)],
    ),
    element("code", "loc", { title: "Its /loc" }, formatLoc(location)),
  ];
}
