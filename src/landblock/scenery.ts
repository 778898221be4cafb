import { DatError, tolerate, type Warn } from "../base/errors.ts";
import type { Quota } from "../base/quota.ts";
import { memoized } from "../dat/tracked_source.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { terrainScenery, terrainType } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Region } from "../records/region.ts";
import { type ObjectDesc, Scene } from "../records/scene.ts";
import { Setup } from "../records/setup.ts";
import { type Frame, isFiniteFrame, placePoint, type Sphere } from "../space/frame.ts";
import { BLOCK_SIZE, blockX, blockY, CELL_SIZE, CELLS_PER_SIDE } from "../space/landblocks.ts";
import type { PlacedBy } from "../space/placed_by.ts";
import { type Ground, groundAt, VERTICES_PER_SIDE } from "../terrain/ground.ts";
import type { EntityPlacement } from "./placement.ts";
import {
  chanceAt,
  Draw,
  isOnRoad,
  offsetAt,
  orientationAt,
  scaleAt,
  sceneIndexAt,
} from "./scenery_rules.ts";

const NO_SCENE: Scene = { id: 0, objects: [] };

/** The circles, in a model's own space, that must lie within the landblock. */
function readFootprint(source: RecordSource, id: number, warn: Warn): Sphere[] {
  if (!Setup.owns(id)) {
    const { physicsBSP } = source.get(GfxObj, id);
    return physicsBSP ? [physicsBSP.root.boundingSphere] : [];
  }
  const { parts, sortingSphere, cylSpheres, spheres } = source.get(Setup, id);
  const isSolid = (part: number): boolean =>
    Boolean(tolerate(warn, () => source.get(GfxObj, part))?.physicsBSP);
  if ([...new Set(parts)].some(isSolid)) return [sortingSphere];
  if (cylSpheres.length > 0) return cylSpheres;
  return spheres.length > 0 ? [sortingSphere] : [];
}

function isInBlock(x: number, y: number, margin = 0): boolean {
  return x >= margin && x < BLOCK_SIZE - margin && y >= margin && y < BLOCK_SIZE - margin;
}

function fits(footprint: Sphere[], frame: Frame): boolean {
  return footprint.every(({ origin, radius }) => {
    const { x, y } = placePoint(frame, origin);
    return isInBlock(x, y, radius);
  });
}

function cellUnder(x: number, y: number): number {
  return isInBlock(x, y)
    ? CELLS_PER_SIDE * Math.floor(x / CELL_SIZE) + Math.floor(y / CELL_SIZE)
    : -1;
}

/** An object of a Scene whose roll has come up, and where in the landblock it would stand. */
interface Candidate {
  object: ObjectDesc;
  placedBy: PlacedBy;
  /** Its terrain vertex, counted from the corner of the map. */
  gx: number;
  gy: number;
  x: number;
  y: number;
}

/**
 * Grows the trees, bushes and rocks that the dats do not store, just where the client does. It
 * keeps the Scenes and collision shapes that it has read, so use one for many landblocks.
 */
export class SceneryReader {
  readonly #region: Region;
  readonly #warn: Warn;
  readonly #sceneOf: (id: number) => Scene | undefined;
  readonly #footprintOf: (id: number) => Sphere[] | undefined;

  /** A Scene or model that is missing or bad goes to `warn`, and does not grow. */
  constructor(source: RecordSource, region: Region, warn: Warn) {
    this.#region = region;
    this.#warn = warn;
    this.#sceneOf = memoized(source, (id: number) => tolerate(warn, () => source.get(Scene, id)));
    this.#footprintOf = memoized(
      source,
      (id: number) => tolerate(warn, () => readFootprint(source, id, warn)),
    );
  }

  /** A landblock's scenery, in the client's order. None grows in a cell with a building's origin. */
  plant(
    ground: Ground,
    buildings: readonly { frame: Frame }[],
    objects?: Quota,
  ): EntityPlacement[] {
    const { landblock, words } = ground;
    const builtOn = new Set(buildings.map(({ frame: { origin: { x, y } } }) => cellUnder(x, y)));
    const planted: EntityPlacement[] = [];
    this.forEachCandidate(ground, ({ object, placedBy, gx, gy, x, y }) => {
      if (isOnRoad(words, x, y) || builtOn.has(cellUnder(x, y))) return;
      const { z, normal } = groundAt(ground, x, y), { id, index } = placedBy;
      if (normal.z < object.minSlope || normal.z > object.maxSlope) return;
      const orientation = orientationAt(gx, gy, index, object, normal);
      const frame = { origin: { x, y, z }, orientation };
      const scale = scaleAt(gx, gy, index, object);
      if (!isFiniteFrame(frame) || !Number.isFinite(scale)) {
        const reason = `the frame or scale of its object ${index} is not a number`;
        return this.#warn(new DatError("corrupt", reason, { type: Scene.name, id }));
      }
      const footprint = this.#footprintOf(object.objectId);
      if (!footprint || !fits(footprint, frame)) return;
      planted.push({
        kind: "scenery",
        sourceId: object.objectId,
        landblock,
        frame,
        scale,
        placedBy,
      });
      objects?.spend(1);
    });
    return planted;
  }

  /** Visits what would grow but for roads, buildings, slopes and size. It reads no models. */
  forEachCandidate({ landblock, words }: Ground, visit: (candidate: Candidate) => void): void {
    // Both neighbours visit a vertex on their edge, and each keeps what lands on its own side.
    for (let vertex = 0; vertex < words.length; vertex++) {
      const column = Math.floor(vertex / VERTICES_PER_SIDE);
      const row = vertex % VERTICES_PER_SIDE;
      const gx = CELLS_PER_SIDE * blockX(landblock) + column;
      const gy = CELLS_PER_SIDE * blockY(landblock) + row;
      const { id, objects } = this.#sceneAt(gx, gy, words[vertex]) ?? NO_SCENE;
      for (let index = 0; index < objects.length; index++) {
        const object = objects[index];
        if (object.weenieObj || !object.objectId) continue;
        if (!(chanceAt(gx, gy, index, Draw.Frequency) < object.frequency)) continue;
        const [east, north] = offsetAt(gx, gy, index, object);
        const x = CELL_SIZE * column + east, y = CELL_SIZE * row + north;
        if (isInBlock(x, y)) {
          visit({ object, placedBy: { id, list: "objects", index }, gx, gy, x, y });
        }
      }
    }
  }

  #sceneAt(gx: number, gy: number, word: number): Scene | undefined {
    const { terrainInfo, sceneInfo } = this.#region;
    const type = terrainInfo.terrainTypes[terrainType(word)]?.sceneTypes[terrainScenery(word)];
    const ids = sceneInfo?.sceneTypes[type]?.scenes;
    return ids?.length ? this.#sceneOf(ids[sceneIndexAt(gx, gy, ids.length)]) : undefined;
  }
}
