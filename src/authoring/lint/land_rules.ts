// The rules for the records of the cell dat.

import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { cellEnvironmentId, EnvCell, Environment } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { LandBlock, LandBlockInfo } from "../../records/land_block.ts";
import type { RecordSource, RecordType } from "../../records/record_type.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  cellId,
  CELLS_PER_SIDE,
  formatLandblock,
  landBlockId,
  landBlockInfoId,
  neighbourhood,
} from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL, LAST_INDOOR_CELL, outdoorPosition } from "../../space/places.ts";
import { VERTICES_PER_SIDE } from "../../terrain/ground.ts";
import { OUTDOORS } from "../../landblock/interior.ts";
import { nodesOf } from "../geometry/trees.ts";
import { highestSlot } from "./mesh_rules.ts";
import type { Report } from "./rules.ts";

/** One that is missing or bad is reported by another rule. */
function find<T>(source: RecordSource, type: RecordType<T>, id: number): T | undefined {
  return tolerate(() => {}, () => source.has(type, id) ? source.get(type, id) : undefined);
}

export function checkLand(dats: Dats, land: LandBlock, landblock: number, report: Report): void {
  const hasInfo = dats.has(LandBlockInfo, landBlockInfoId(landblock));
  if (land.hasObjects && !hasInfo) {
    report("objects-missing", "hasObjects is set, but it has no LandBlockInfo");
  }
  if (!land.hasObjects && hasInfo) {
    report("objects-unread", "it has a LandBlockInfo, but hasObjects is not set");
  }
  for (const other of neighbourhood(landblock, 1).slice(1)) {
    const heights = find(dats, LandBlock, landBlockId(other))?.height;
    const cracks = heights && land.height.filter((height, at) => {
      const x = Math.floor(at / VERTICES_PER_SIDE) +
        CELLS_PER_SIDE * (blockX(landblock) - blockX(other));
      const y = at % VERTICES_PER_SIDE + CELLS_PER_SIDE * (blockY(landblock) - blockY(other));
      const isShared = Math.min(x, y) >= 0 && Math.max(x, y) <= CELLS_PER_SIDE;
      return isShared && height !== heights[VERTICES_PER_SIDE * x + y];
    }).length;
    if (cracks) {
      report(
        "crack",
        `${cracks} of its heights differ from those of ${formatLandblock(other)} at their edge`,
      );
    }
  }
}

function checkBuilding(
  source: RecordSource,
  landblock: number,
  { modelId, portals }: LandBlockInfo["buildings"][0],
  report: Report,
): void {
  const name = `its building ${formatId(modelId)}`,
    shell = GfxObj.owns(modelId) && find(source, GfxObj, modelId);
  if (shell) {
    const openings = new Set(
      nodesOf(shell.drawingBSP?.root).flatMap((node) => node.portals).map(({ portalIndex }) =>
        portalIndex
      ),
    );
    if (openings.symmetricDifference(new Set(portals.keys())).size > 0) {
      report(
        "shell-portals",
        `${name} has ${portals.length} portals, which its model's openings do not match`,
      );
    }
  }
  for (const { otherCellId, otherPortalId } of portals) {
    const room = find(source, EnvCell, cellId(landblock, otherCellId));
    if (
      room && otherPortalId !== OUTDOORS &&
      room.cellPortals[otherPortalId]?.otherCellId !== OUTDOORS
    ) {
      report(
        "way-back",
        `${name} names portal ${otherPortalId} of ${formatId(room.id)}, which is no way out`,
      );
    }
  }
}

export function checkInfo(
  source: RecordSource,
  info: LandBlockInfo,
  landblock: number,
  report: Report,
): void {
  const last = Math.min(FIRST_INDOOR_CELL + info.numCells - 1, LAST_INDOOR_CELL);
  for (let cell = FIRST_INDOOR_CELL; cell <= last; cell++) {
    if (source.has(EnvCell, cellId(landblock, cell))) continue;
    report(
      "missing-cell",
      `numCells counts ${formatId(cellId(landblock, cell))}, which does not exist`,
    );
    break;
  }
  const placed = [
    ...info.objects,
    ...info.buildings.map(({ modelId: id, frame }) => ({ id, frame })),
  ];
  for (const { id, frame: { origin: { x, y } } } of placed) {
    if (Math.min(x, y) < 0 || Math.max(x, y) >= BLOCK_SIZE) {
      report("outside-block", `${formatId(id)} stands at (${x}, ${y}), outside the landblock`);
    }
  }
  for (
    const [cell, { length }] of Map.groupBy(
      info.buildings,
      ({ frame }) => outdoorPosition(landblock, frame).cellId,
    )
  ) {
    if (length > 1) report("two-buildings", `${length} buildings stand in ${formatId(cell)}`);
  }
  for (const building of info.buildings) checkBuilding(source, landblock, building, report);
}

export function checkCell(source: RecordSource, cell: EnvCell, id: number, report: Report): void {
  const { cellPortals, visibleCells, cellStructure, surfaces } = cell, landblock = id >>> 16;
  const environment = find(source, Environment, cellEnvironmentId(cell)),
    shape = environment?.cells.get(cellStructure);
  if (environment && !shape) {
    report("missing-cell", `${formatId(environment.id)} has no shape ${cellStructure}`);
  }
  if (shape && highestSlot(shape.polygons) >= surfaces.length) {
    report("surface-slot", `its shape uses a slot beyond its ${surfaces.length} surfaces`);
  }
  if (shape && cellPortals.map(({ polygonId }) => polygonId).join() !== shape.portals.join()) {
    report("cell-portals", `its portals are not on its shape's polygons [${shape.portals}]`);
  }
  if (
    new Set(visibleCells).size < visibleCells.length ||
    visibleCells.some((other) => other < FIRST_INDOOR_CELL)
  ) {
    report("visible-cells", "visibleCells repeats a cell, or has an outdoor one");
  }
  for (const { otherCellId, otherPortalId } of cellPortals) {
    const other = find(source, EnvCell, cellId(landblock, otherCellId));
    if (!other) continue;
    if (
      otherPortalId !== OUTDOORS && other.cellPortals[otherPortalId]?.otherCellId !== (id & 0xFFFF)
    ) {
      report(
        "way-back",
        `portal ${otherPortalId} of ${formatId(other.id)} does not lead back to it`,
      );
    }
    if (!visibleCells.includes(otherCellId)) {
      report("unseen-neighbour", `visibleCells lacks its neighbour ${formatId(other.id)}`);
    }
  }
}
