import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import {
  cellEnvironmentId,
  type CellPortal,
  cellSurfaceIds,
  EnvCell,
  EnvCellFlags,
  Environment,
  PortalFlags,
} from "../records/env_cell.ts";
import { LandBlock, LandBlockInfo } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Setup } from "../records/setup.ts";
import { isFiniteFrame, placePlane, placePoint, type Plane } from "../space/frame.ts";
import { blockX, blockY, cellId, landBlockId, landblockOf } from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL, LAST_INDOOR_CELL } from "../space/places.ts";
import { lightsOf, placeLight, shareLights } from "./cell_lights.ts";
import { CellOutline } from "./cell_outline.ts";
import {
  type Cell,
  type CellShape,
  type Interior,
  type Opening,
  OUTDOORS,
  type PointLight,
  type Portal,
} from "./interior.ts";
import { readInfo, soundPlacements } from "./placements.ts";

/** A cell that can be shown, by the low half of its id. */
type Rooms = Map<number, { record: EnvCell; outline: CellOutline }>;

function reversed({ normal: { x, y, z }, d }: Plane): Plane {
  return { normal: { x: -x, y: -y, z: -z }, d: -d };
}

function leadsOutdoors({ flags, otherCellId }: CellPortal): boolean {
  return otherCellId === OUTDOORS || (flags & PortalFlags.Outdoors) !== 0;
}

/** No flag marks a dungeon. This is the test that servers use. */
export function isDungeon(
  source: RecordSource,
  landblock: number,
  { buildings }: LandBlockInfo,
): boolean {
  const isOnFlatIsland = blockX(landblock) < 8 && blockY(landblock) > 247;
  if (buildings.length > 0 || isOnFlatIsland) return false;
  // Bad land is reported by whoever wants the land.
  const land = tolerate(() => {}, () => source.get(LandBlock, landBlockId(landblock)));
  return !land?.height.some((height) => height > 0);
}

/** Reads the rooms of landblocks, and keeps the shapes and lights that they share. */
export class InteriorReader {
  readonly #source: RecordSource;
  readonly #warn: Warn;
  readonly #outlines = new Map<number, Map<number, CellOutline> | undefined>();
  readonly #lights = new Map<number, PointLight[]>();

  /** Whatever is missing or bad goes to `warn`, and is left out. */
  constructor(source: RecordSource, warn: Warn) {
    this.#source = source;
    this.#warn = warn;
  }

  /** The rooms of a landblock that has this LandBlockInfo, or `null` if there are none. */
  read(landblock: number, info: LandBlockInfo): Interior | null {
    const rooms = this.#readRooms(landblock, info);
    if (rooms.size === 0) return null;
    const shapes = new Map<string, CellShape>();
    const cells = [...rooms.keys()].sort((a, b) => a - b)
      .map((id) => this.#cellOf(landblock, id, rooms, shapes));
    shareLights(
      cells,
      cells.flatMap(({ statics }) => statics).flatMap((placement) =>
        this.#lightsOf(placement.sourceId).map((light) => placeLight(placement, light))
      ),
    );
    const openings = this.#openingsOf(landblock, info, rooms);
    return { landblock, isDungeon: isDungeon(this.#source, landblock, info), cells, openings };
  }

  /** `numCells` is too low in some retail landblocks, so cells that others name are read too. */
  #readRooms(landblock: number, { id, numCells, buildings }: LandBlockInfo): Rooms {
    const wanted = new Set<number>();
    const want = (cell: number): void => {
      if (cell >= FIRST_INDOOR_CELL && cell <= LAST_INDOOR_CELL) wanted.add(cell);
    };
    for (let index = 0; index < Math.min(numCells, 0xFFFF); index++) {
      want(FIRST_INDOOR_CELL + index);
    }
    for (const { otherCellId, stabList } of buildings.flatMap(({ portals }) => portals)) {
      want(otherCellId);
      stabList.forEach(want);
    }
    const rooms: Rooms = new Map();
    const absent: number[] = [];
    for (const cell of wanted) {
      const fullId = cellId(landblock, cell);
      const record = tolerate(this.#warn, () => {
        if (this.#source.has(EnvCell, fullId)) return this.#source.get(EnvCell, fullId);
        absent.push(fullId);
      });
      if (!record) continue;
      for (const { otherCellId } of record.cellPortals) want(otherCellId);
      record.visibleCells.forEach(want);
      const outline = this.#outlineOf(fullId, record);
      if (outline) rooms.set(cell, { record, outline });
    }
    if (absent.length > 0) {
      const others = absent.length > 1 ? ` and ${absent.length - 1} more are` : " is";
      const reason = `its cell ${formatId(absent[0])}${others} missing`;
      this.#warn(new DatError("missing", reason, { type: LandBlockInfo.name, id }));
    }
    return rooms;
  }

  #outlineOf(id: number, record: EnvCell): CellOutline | undefined {
    if (!isFiniteFrame(record.position)) return this.#blame(id, "its frame is not a number");
    const environmentId = cellEnvironmentId(record);
    if (!this.#outlines.has(environmentId)) {
      this.#outlines.set(environmentId, this.#readOutlines(environmentId));
    }
    const outlines = this.#outlines.get(environmentId);
    return outlines && (outlines.get(record.cellStructure) ?? this.#blame(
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

  #cellOf(landblock: number, id: number, rooms: Rooms, shapes: Map<string, CellShape>): Cell {
    const { record, outline } = rooms.get(id)!;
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
      seenOutside: (record.flags & EnvCellFlags.SeenOutside) !== 0,
      visibleCells: record.visibleCells.filter((other) => rooms.has(other)),
      portals: record.cellPortals.map((portal) => this.#portalOf(landblock, id, portal, rooms))
        .filter((portal) => portal !== undefined),
      statics: soundPlacements(
        record.staticObjects.map(({ id: sourceId, frame }) => (
          { kind: "cellStatic", sourceId, landblock, cell: id, frame, scale: 1 }
        )),
        { type: EnvCell.name, id: cellId(landblock, id) },
        this.#warn,
      ),
      lights: [],
    };
  }

  #portalOf(landblock: number, cell: number, portal: CellPortal, rooms: Rooms): Portal | undefined {
    const { record: { position }, outline } = rooms.get(cell)!;
    const id = cellId(landblock, cell);
    const to = leadsOutdoors(portal) ? OUTDOORS : portal.otherCellId;
    if (to !== OUTDOORS && !rooms.has(to)) {
      return this.#blame(id, `its portal to ${formatId(cellId(landblock, to))} leads nowhere`);
    }
    const face = outline.face(portal.polygonId);
    if (!face) {
      return this.#blame(id, `its portal's polygon ${portal.polygonId} is missing or has no area`);
    }
    const corners: number[] = [];
    for (const corner of face.corners) {
      const { x, y, z } = placePoint(position, corner);
      corners.push(x, y, z);
    }
    const plane = placePlane(position, face.plane);
    return { to, corners, plane: portal.flags & PortalFlags.PortalSide ? plane : reversed(plane) };
  }

  /** An opening is a room's way out, seen from the other side. */
  #openingsOf(landblock: number, { id, buildings }: LandBlockInfo, rooms: Rooms): Opening[] {
    const portals = buildings.flatMap(({ portals }) => portals);
    return portals.flatMap(({ otherCellId: to, otherPortalId, stabList }) => {
      const ways = rooms.get(to)?.record.cellPortals ?? [];
      const named = ways[otherPortalId];
      const exits = named && leadsOutdoors(named) ? [named] : ways.filter(leadsOutdoors);
      if (exits.length === 0) {
        const reason = `a building's portal to ${formatId(cellId(landblock, to))} leads nowhere`;
        this.#warn(new DatError("corrupt", reason, { type: LandBlockInfo.name, id }));
      }
      const visibleCells = stabList.filter((cell) => rooms.has(cell));
      return exits.flatMap((exit) => this.#portalOf(landblock, to, exit, rooms) ?? [])
        .map(({ corners, plane }) => ({ to, corners, plane: reversed(plane), visibleCells }));
    });
  }

  #lightsOf(id: number): PointLight[] {
    let lights = this.#lights.get(id);
    if (!lights) {
      const setup = Setup.owns(id) && tolerate(this.#warn, () => this.#source.get(Setup, id));
      this.#lights.set(id, lights = setup ? lightsOf(setup, this.#warn) : []);
    }
    return lights;
  }

  #blame(id: number, reason: string): undefined {
    this.#warn(new DatError("corrupt", reason, { type: EnvCell.name, id }));
  }
}

/** The rooms of a landblock, or `null` if it has none. What is missing or bad goes to `warn`. */
export function readInterior(
  source: RecordSource,
  id: number,
  warn: Warn = () => {},
): Interior | null {
  const landblock = landblockOf(id);
  const info = readInfo(source, landblock, warn);
  return info ? new InteriorReader(source, warn).read(landblock, info) : null;
}
