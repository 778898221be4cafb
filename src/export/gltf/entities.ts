// What stands in a place, as nodes in its landblock's space.

import { formatId } from "../../base/ids.ts";
import type { PlacedWeenie } from "../../content/look/population.ts";
import { cellGroups, cellsJoinedToOutdoors } from "../../landblock/cell_groups.ts";
import { type Cell, cellOf, type Interior, OUTDOORS } from "../../landblock/interior.ts";
import type { LandblockContents } from "../../landblock/landblock.ts";
import { type EntityKind, type EntityPlacement, isShell } from "../../landblock/placement.ts";
import { Setup } from "../../records/setup.ts";
import { BLOCK_SIZE, blockX, blockY, cellId } from "../../space/landblocks.ts";
import { formatPlacedBy } from "../../space/placed_by.ts";
import { FIRST_INDOOR_CELL, formatLoc, outdoorPosition } from "../../space/places.ts";
import { cornerOf } from "../../space/polygon.ts";
import { uniform, vectorOf } from "./axes.ts";
import type { GlbFile, Node } from "./glb_file.ts";
import { instanced } from "./instancing.ts";
import { lightNodes } from "./lights.ts";
import { animateParts, cellNode, defaultChoice, loopOf, modelNode, modelOf } from "./models.ts";

export interface EntityOptions {
  collision?: boolean;
  scenery?: boolean;
  instancing?: boolean;
}

export const GROUPS = {
  building: "buildings",
  static: "statics",
  scenery: "scenery",
  cell: "cells",
  cellStatic: "cell statics",
} satisfies Partial<Record<EntityKind, string>>;

/** A node over some others, if there are any, so that an editor can hide them together. */
export function group(name: string, children: Node[]): Node[] {
  return children.length > 0 ? [{ name, children }] : [];
}

function roomNode(file: GlbFile, landblock: number, cell: Cell, collision?: boolean): Node {
  const id = cellId(landblock, cell.id);
  const portals = cell.portals.map(({ to, corners }) => ({
    to: to === OUTDOORS ? "outdoors" : formatId(cellId(landblock, to)),
    corners: corners.flatMap((_, at) => at % 3 === 0 ? vectorOf(cornerOf(corners, at / 3)) : [])
      .map((value) => Math.round(1000 * value) / 1000),
  }));
  const extras = { id: formatId(id), portals };
  return { ...cellNode(file, id, cell.shape, collision), frame: cell.frame, extras };
}

const isEmpty = ({ mesh, extensions, children = [] }: Node): boolean =>
  mesh === undefined && !extensions && children.every(isEmpty);

/** Gives no node if the model is missing, or has nothing to show. */
export function placedNodes(
  file: GlbFile,
  { kind, sourceId, landblock, cell, frame, scale, placedBy }: EntityPlacement,
  { collision }: EntityOptions,
): Node[] {
  const model = modelOf(file, isShell(kind) ? { sourceId, isShell: true } : { sourceId });
  if (!model) return [];
  // As in the game, lamps shine only indoors.
  const lights = cell ? lightNodes(file, sourceId) : [];
  const node = modelNode(file, model, { collision, lights });
  if (isEmpty(node)) return [];
  const loop = loopOf(file, defaultChoice(file, sourceId));
  if (loop) animateParts(file, model, node, loop);
  return [{
    ...node,
    frame,
    scale: uniform(scale),
    extras: {
      id: formatId(sourceId),
      cell: formatId(cell ? cellId(landblock, cell) : outdoorPosition(landblock, frame).cellId),
      placedBy: placedBy && formatPlacedBy(placedBy),
    },
  }];
}

/** One that shows nothing, such as a portal that is all particles, still marks its place. */
export function weenieNode(
  file: GlbFile,
  landblock: number,
  { guid, wcid, name, position, look, destination }: PlacedWeenie,
  { collision }: EntityOptions,
): Node {
  const { sourceId, appearance, translucency, held, scale } = look;
  const model = modelOf(file, { sourceId, appearance });
  const shines = model && look.lightsOn && (position.cellId & 0xFFFF) >= FIRST_INDOOR_CELL;
  const lights = shines ? lightNodes(file, sourceId) : [];
  const node = model && modelNode(file, model, { translucency, held, collision, lights });
  const loop = model && Setup.owns(sourceId) &&
    loopOf(file, look.animation ?? defaultChoice(file, sourceId));
  if (loop) animateParts(file, model, node!, loop);
  // A generator can put it over the edge, where its position counts from the next landblock.
  const { origin: { x, y, z }, orientation } = position.frame, home = position.cellId >>> 16;
  const origin = {
    x: x + BLOCK_SIZE * (blockX(home) - blockX(landblock)),
    y: y + BLOCK_SIZE * (blockY(home) - blockY(landblock)),
    z,
  };
  return {
    ...node,
    name: name || `weenie ${wcid}`,
    frame: { origin, orientation },
    scale: uniform(scale),
    extras: {
      ...{ id: formatId(sourceId), cell: formatId(position.cellId) },
      ...{ wcid, guid: formatId(guid), name },
      destination: destination && formatLoc(destination),
    },
  };
}

/**
 * The rooms that stay when a building is removed: bare, and with a door that no building has. The
 * game never shows them, but here they would stand in the open.
 */
function abandonedRooms(interior: Interior): Set<Cell> {
  const joined = new Set(cellsJoinedToOutdoors(interior));
  const isAbandoned = (cells: Cell[]): boolean =>
    cells.every((cell) => !joined.has(cell) && cell.statics.length === 0) &&
    cells.some(({ portals }) => portals.some(({ to }) => to === OUTDOORS));
  return new Set(interior.isDungeon ? [] : cellGroups(interior).filter(isAbandoned).flat());
}

/** A group for each kind of entity that there is. */
export function groupNodes(
  file: GlbFile,
  { entities, interior }: LandblockContents,
  options: EntityOptions,
): Node[] {
  const abandoned = interior && abandonedRooms(interior);
  const nodesOf = (entity: EntityPlacement): Node[] => {
    if (entity.kind !== "cell") return placedNodes(file, entity, options);
    const cell = cellOf(interior!, entity.cell!)!;
    return abandoned!.has(cell) ? [] : [roomNode(file, entity.landblock, cell, options.collision)];
  };
  const isInstanced = ({ kind, sourceId }: EntityPlacement): boolean =>
    kind === "scenery" && Boolean(options.instancing) &&
    modelOf(file, { sourceId }) !== undefined &&
    !defaultChoice(file, sourceId);
  return Object.entries(GROUPS).flatMap(([kind, name]) => {
    if (kind === "scenery" && options.scenery === false) return [];
    const all = entities.filter((entity) => entity.kind === kind);
    return group(name, [
      ...instanced(file, all.filter(isInstanced).flatMap(nodesOf)),
      ...all.filter((entity) => !isInstanced(entity)).flatMap(nodesOf),
    ]);
  });
}
