import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { LIMITS } from "../base/limits.ts";
import { optionalFunction } from "../base/option_fields.ts";
import { Quota } from "../base/quota.ts";
import { memoized } from "../dat/tracked_source.ts";
import type { CellShape } from "../mesh/cell_mesh.ts";
import {
  cellEnvironmentId,
  type CellPortal,
  cellSurfaceIds,
  EnvCell,
  EnvCellFlags,
  Environment,
  PortalFlags,
} from "../records/env_cell.ts";
import { LandBlockInfo } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { isFiniteFrame, placePlane, placePoint, type Plane } from "../space/frame.ts";
import { cellId, formatLandblock, landblockOf } from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL, LAST_INDOOR_CELL } from "../space/places.ts";
import { placeCorners, planeOf } from "../space/polygon.ts";
import { cellsJoinedToOutdoors } from "./cell_groups.ts";
import { lightsReaching, lightsSeenFrom, placeLight, readLights } from "./cell_lights.ts";
import { CellOutline } from "./cell_outline.ts";
import { isDungeon, objectQuota, placementsOf, readInfo } from "./info.ts";
import {
  type Cell,
  cellOf,
  type Interior,
  type Opening,
  OUTDOORS,
  type PointLight,
  type Portal,
} from "./interior.ts";
import { JuttingStatics } from "./jutting_statics.ts";
import { ShellOpenings } from "./shell_openings.ts";

/** The cells whose shape could be read, by the low half of its id. */
type ShapedCells = Map<number, { record: EnvCell; outline: CellOutline }>;

function reversed({ normal: { x, y, z }, d }: Plane): Plane {
  return { normal: { x: -x, y: -y, z: -z }, d: -d };
}

function leadsOutdoors({ flags, otherCellId }: CellPortal): boolean {
  return otherCellId === OUTDOORS || (flags & PortalFlags.Outdoors) !== 0;
}

/** Reads the cells of landblocks, and keeps the shapes and lights that they share. */
export class InteriorReader {
  readonly #source: RecordSource;
  readonly #warn: Warn;
  readonly #outlinesOf: (environmentId: number) => Map<number, CellOutline> | undefined;
  readonly #lightsOf: (sourceId: number) => PointLight[];
  readonly #shells: ShellOpenings;
  readonly #jutting: JuttingStatics;

  /** Whatever is missing or bad goes to `warn`, and is left out. */
  constructor(source: RecordSource, warn: Warn) {
    this.#source = source;
    this.#warn = warn;
    this.#outlinesOf = memoized(source, (id: number) => this.#readOutlines(id));
    this.#lightsOf = memoized(source, (id: number) => readLights(source, id, warn));
    this.#shells = new ShellOpenings(source);
    this.#jutting = new JuttingStatics(source);
  }

  /**
   * The cells of a landblock that has this LandBlockInfo, or `null` if there are none. It throws if
   * they are past a limit. Their furniture counts against `objects`.
   */
  read(landblock: number, info: LandBlockInfo, objects: Quota): Interior | null {
    const items = new Quota(
      LIMITS.landblockCellItems,
      `the cells of landblock ${formatLandblock(landblock)} have`,
      "triangles, sides, portals, visible cells and lights",
    );
    const shaped = this.#readCells(landblock, info, objects, items);
    if (shaped.size === 0) return null;
    const shapes = new Map<string, CellShape>();
    const cells = [...shaped.keys()].sort((a, b) => a - b)
      .map((id) => this.#cellOf(landblock, id, shaped, shapes));
    const interior = {
      landblock,
      isDungeon: isDungeon(this.#source, landblock, info),
      cells,
      openings: this.#openingsOf(landblock, info, shaped, items),
    };
    this.#markJuttingStatics(interior, items);
    const lights = new Map(cells.map((cell) => [cell.id, this.#lightsIn(cell, items)]));
    for (const cell of cells) {
      const seen = lightsSeenFrom(cell, (id) => lights.get(id) ?? []);
      items.spend(seen.length);
      cell.lights = lightsReaching(cell, seen);
    }
    return interior;
  }

  /**
   * `numCells` is too low in some retail landblocks. So it reads on while the next id exists, and
   * reads whatever cell another names.
   */
  #readCells(landblock: number, info: LandBlockInfo, objects: Quota, items: Quota): ShapedCells {
    const { id, numCells, buildings } = info;
    const wanted = new Set<number>();
    const want = (cell: number): void => {
      if (cell >= FIRST_INDOOR_CELL && cell <= LAST_INDOOR_CELL) wanted.add(cell);
    };
    const wantIfThere = (cell: number): void => {
      if (wanted.has(cell) || cell > LAST_INDOOR_CELL) return;
      if (tolerate(this.#warn, () => this.#source.has(EnvCell, cellId(landblock, cell)))) {
        want(cell);
      }
    };
    for (let index = 0; index < Math.min(numCells, 0xFFFF); index++) {
      want(FIRST_INDOOR_CELL + index);
    }
    wantIfThere(FIRST_INDOOR_CELL + wanted.size);
    for (const { otherCellId, stabList } of buildings.flatMap(({ portals }) => portals)) {
      want(otherCellId);
      stabList.forEach(want);
    }
    const subject = `landblock ${formatLandblock(landblock)} has`;
    const count = new Quota(LIMITS.landblockCells, subject, "cells");
    const shaped: ShapedCells = new Map();
    const absent: number[] = [];
    for (const cell of wanted) {
      const fullId = cellId(landblock, cell);
      const record = tolerate(this.#warn, () => {
        if (this.#source.has(EnvCell, fullId)) return this.#source.get(EnvCell, fullId);
        absent.push(fullId);
      });
      if (absent.at(-1) !== fullId) wantIfThere(cell + 1);
      if (!record) continue;
      const { cellPortals, visibleCells, staticObjects } = record;
      count.spend(1);
      objects.spend(staticObjects.length);
      items.spend(cellPortals.length + visibleCells.length);
      for (const { otherCellId } of cellPortals) want(otherCellId);
      visibleCells.forEach(want);
      const outline = this.#outlineOf(fullId, record);
      if (!outline) continue;
      items.spend(outline.triangleCount + outline.planes.length);
      shaped.set(cell, { record, outline });
    }
    if (absent.length > 0) {
      const others = absent.length > 1 ? ` and ${absent.length - 1} more are` : " is";
      const reason = `its cell ${formatId(absent[0])}${others} missing`;
      this.#warn(new DatError("missing", reason, { type: LandBlockInfo.name, id }));
    }
    return shaped;
  }

  #outlineOf(id: number, record: EnvCell): CellOutline | undefined {
    if (!isFiniteFrame(record.position)) return this.#warnOfCell(id, "its frame is not a number");
    const environmentId = cellEnvironmentId(record);
    const outlines = this.#outlinesOf(environmentId);
    return outlines && (outlines.get(record.cellStructure) ?? this.#warnOfCell(
      id,
      `Environment ${formatId(environmentId)} has no shape ${record.cellStructure}`,
    ));
  }

  #readOutlines(id: number): Map<number, CellOutline> | undefined {
    const environment = tolerate(this.#warn, () => this.#source.get(Environment, id));
    const location = { type: Environment.name, id };
    return environment && new Map(Array.from(environment.cells, ([key, cellStruct]) => [
      key,
      new CellOutline(
        cellStruct,
        (fault) => this.#warn(new DatError("corrupt", `its shape ${key} ${fault}`, location)),
      ),
    ]));
  }

  #cellOf(
    landblock: number,
    id: number,
    shaped: ShapedCells,
    shapes: Map<string, CellShape>,
  ): Cell {
    const { record, outline } = shaped.get(id)!;
    const { position: frame, cellStructure } = record;
    const look = `${record.environmentId} ${cellStructure} ${record.surfaces}`;
    if (!shapes.has(look)) {
      const environmentId = cellEnvironmentId(record);
      shapes.set(look, { environmentId, cellStructure, surfaces: cellSurfaceIds(record) });
    }
    const planes = new Float32Array(4 * outline.planes.length);
    outline.planes.forEach((plane, index) => {
      const { normal, d } = placePlane(frame, plane);
      planes[4 * index] = normal.x;
      planes[4 * index + 1] = normal.y;
      planes[4 * index + 2] = normal.z;
      planes[4 * index + 3] = d;
    });
    return {
      id,
      frame,
      shape: shapes.get(look)!,
      bounds: { origin: placePoint(frame, outline.bounds.origin), radius: outline.bounds.radius },
      planes,
      polygons: outline.polygons,
      seenOutside: (record.flags & EnvCellFlags.SeenOutside) !== 0,
      visibleCells: record.visibleCells.filter((other) => shaped.has(other)),
      portals: record.cellPortals.map((portal) => this.#portalOf(landblock, id, portal, shaped))
        .filter((portal) => portal !== undefined),
      statics: placementsOf("cellStatic", cellId(landblock, id), record.staticObjects, this.#warn),
      lights: [],
    };
  }

  #portalOf(
    landblock: number,
    cell: number,
    portal: CellPortal,
    shaped: ShapedCells,
  ): Portal | undefined {
    const { record: { position }, outline } = shaped.get(cell)!;
    const id = cellId(landblock, cell);
    const to = leadsOutdoors(portal) ? OUTDOORS : portal.otherCellId;
    if (to !== OUTDOORS && !shaped.has(to)) {
      return this.#warnOfCell(id, `its portal to ${formatId(cellId(landblock, to))} leads nowhere`);
    }
    const polygon = outline.polygon(portal.polygonId);
    const face = polygon && planeOf(polygon.corners);
    if (!face) {
      return this.#warnOfCell(
        id,
        `its portal's polygon ${portal.polygonId} is missing or has no area`,
      );
    }
    const corners = placeCorners(position, polygon.corners), plane = placePlane(position, face);
    return { to, corners, plane: portal.flags & PortalFlags.PortalSide ? plane : reversed(plane) };
  }

  /** An opening is a cell's portal to the outdoors, seen from outside. */
  #openingsOf(
    landblock: number,
    info: LandBlockInfo,
    shaped: ShapedCells,
    items: Quota,
  ): Opening[] {
    return info.buildings.flatMap((building) =>
      building.portals.flatMap(({ otherCellId: to, otherPortalId, stabList }, index) => {
        const ways = shaped.get(to)?.record.cellPortals ?? [];
        const named = ways[otherPortalId];
        const exits = named && leadsOutdoors(named) ? [named] : ways.filter(leadsOutdoors);
        if (exits.length === 0) {
          const reason = `a building's portal to ${formatId(cellId(landblock, to))} leads nowhere`;
          this.#warn(new DatError("corrupt", reason, { type: LandBlockInfo.name, id: info.id }));
        }
        const visibleCells = stabList.filter((cell) => shaped.has(cell));
        const ranges = this.#shells.rangesOf(building, index);
        items.spend(exits.length * (1 + visibleCells.length + ranges.length));
        return exits.flatMap((exit) => this.#portalOf(landblock, to, exit, shaped) ?? [])
          .map(({ corners, plane }) => (
            { to, corners, plane: reversed(plane), visibleCells, ranges }
          ));
      })
    );
  }

  /** It looks only at cells that can be seen from outdoors, which leaves out caves under a building. */
  #markJuttingStatics(interior: Interior, items: Quota): void {
    const listed = new Set(interior.openings.flatMap(({ visibleCells }) => visibleCells));
    for (const cell of interior.isDungeon ? [] : cellsJoinedToOutdoors(interior)) {
      if (cell.statics.length === 0 || !cell.seenOutside && !listed.has(cell.id)) continue;
      const around = new Set([cell.id, ...cell.portals.map(({ to }) => to), ...cell.visibleCells]);
      const cells = [...around].flatMap((id) => cellOf(interior, id) ?? []);
      items.spend(cell.statics.length * (cells.length + cell.polygons.length));
      cell.statics = cell.statics.map((placement) => {
        const outdoorShare = this.#jutting.shareOutside(placement, cells);
        return outdoorShare > 0 ? { ...placement, outdoorShare } : placement;
      });
    }
  }

  #lightsIn({ statics }: Cell, items: Quota): PointLight[] {
    return statics.flatMap((placement) => {
      const lights = this.#lightsOf(placement.sourceId);
      items.spend(lights.length);
      return lights.map((light) => ({ ...placeLight(placement, light), owner: placement }));
    });
  }

  #warnOfCell(id: number, reason: string): undefined {
    this.#warn(new DatError("corrupt", reason, { type: EnvCell.name, id }));
  }
}

/**
 * The cells of a landblock, or `null` if it has none. What is missing or bad goes to `warn`. It
 * throws a `DatError` if they are past a limit.
 */
export function readInterior(
  source: RecordSource,
  id: number,
  warn: Warn = () => {},
): Interior | null {
  optionalFunction(warn, "warn");
  const landblock = landblockOf(id);
  const info = readInfo(source, landblock, warn);
  if (!info) return null;
  return new InteriorReader(source, warn).read(landblock, info, objectQuota(landblock));
}
