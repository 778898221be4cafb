// Finds the entry that puts an entity where it is.

import type { Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { LandBlockInfo } from "../../records/land_block.ts";
import type { RecordType } from "../../records/record_type.ts";
import { Scene } from "../../records/scene.ts";
import { distanceBetween, type Frame } from "../../space/frame.ts";
import { landBlockInfoId } from "../../space/landblocks.ts";
import { readGround } from "../../terrain/ground.ts";
import type { EntitySnapshot } from "../../world/entities.ts";
import { LandblockReader } from "../../landblock/landblock.ts";
import { SceneryReader } from "../../landblock/scenery.ts";
import { type Link, linkTo } from "./links.ts";

/** An entry of a record's list, and the model that it places. */
interface Entry {
  type: RecordType;
  id: number;
  field: string;
  sourceId: number;
  frame: Frame;
}

function sceneryEntries(dats: Dats, landblock: number, warn: Warn): Entry[] {
  const { region } = new LandblockReader(dats, warn);
  const ground = readGround(dats, region, landblock)!;
  const entries: Entry[] = [];
  new SceneryReader(dats, region, warn).plant(ground, [], ({ sourceId, frame }, id, index) => {
    entries.push({ type: Scene, id, field: `objects[${index}]`, sourceId, frame });
  });
  return entries;
}

function entriesLike(
  dats: Dats,
  { kind, location: { cellId } }: EntitySnapshot,
  warn: Warn,
): Entry[] {
  const entriesOf = (
    type: RecordType,
    id: number,
    list: string,
    items: { id: number; frame: Frame }[],
  ): Entry[] =>
    items.map(({ id: sourceId, frame }, index) => ({
      type,
      id,
      field: `${list}[${index}]`,
      sourceId,
      frame,
    }));
  if (kind === "spawn") return [];
  if (kind === "scenery") return sceneryEntries(dats, cellId >>> 16, warn);
  if (kind === "cell" || kind === "cellStatic") {
    const { position: frame, staticObjects } = dats.get(EnvCell, cellId);
    return kind === "cell"
      ? [{ type: EnvCell, id: cellId, field: "position", sourceId: cellId, frame }]
      : entriesOf(EnvCell, cellId, "staticObjects", staticObjects);
  }
  const infoId = landBlockInfoId(cellId >>> 16);
  const { objects, buildings } = dats.get(LandBlockInfo, infoId);
  const models = buildings.map(({ modelId: id, frame }) => ({ id, frame }));
  return kind === "building"
    ? entriesOf(LandBlockInfo, infoId, "buildings", models)
    : entriesOf(LandBlockInfo, infoId, "objects", objects);
}

/** Among the entries with the entity's model, the one that stands and is turned most like it. */
export function placerOf(dats: Dats, entity: EntitySnapshot, warn: Warn): Link | undefined {
  const { origin, orientation: own } = entity.location.frame;
  const gapTo = ({ frame, frame: { orientation: { w, x, y, z } } }: Entry): number =>
    distanceBetween(frame.origin, origin) + Math.hypot(w - own.w, x - own.x, y - own.y, z - own.z);
  const [entry] = entriesLike(dats, entity, warn)
    .filter((entry) => entry.sourceId === entity.sourceId && Number.isFinite(gapTo(entry)))
    .sort((a, b) => gapTo(a) - gapTo(b));
  return entry && { ...linkTo(dats, entry.type, entry.id), field: entry.field };
}
