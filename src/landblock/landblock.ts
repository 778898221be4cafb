import { DatError, type Warn } from "../base/errors.ts";
import { optionalFunction } from "../base/option_fields.ts";
import { LandBlock, type LandBlockInfo } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Region } from "../records/region.ts";
import {
  cellId,
  CELLS_PER_SIDE,
  formatLandblock,
  landBlockId,
  landblockOf,
} from "../space/landblocks.ts";
import { type Ground, groundOf, splitsSwNe } from "../terrain/ground.ts";
import { objectQuota, placementsOf, readInfo } from "./info.ts";
import type { Interior } from "./interior.ts";
import type { EntityPlacement } from "./placement.ts";
import { InteriorReader } from "./read_interior.ts";
import { readRegion } from "./region.ts";
import { SceneryReader } from "./scenery.ts";

/** All that a landblock holds but its ground. */
export interface LandblockContents {
  /** The statics, buildings, scenery, cells and the cells' statics, in that order. */
  entities: EntityPlacement[];
  /** Its cells, if it has any. */
  interior: Interior | null;
}

/** The ground of a landblock and what stands on it. */
export interface Landblock extends Ground, LandblockContents {
  /** For cell (x, y), at `8 * x + y`: whether its diagonal runs from SW to NE. */
  splits: boolean[];
}

function outdoorPlacements(
  { id, objects, buildings }: LandBlockInfo,
  warn: Warn,
): EntityPlacement[] {
  const shells = buildings.map(({ modelId, frame }) => ({ id: modelId, frame }));
  return [
    ...placementsOf("static", id, objects, warn),
    ...placementsOf("building", id, shells, warn),
  ];
}

function indoorPlacements({ landblock, cells }: Interior): EntityPlacement[] {
  return [
    ...cells.map(({ id, frame }): EntityPlacement => (
      { kind: "cell", sourceId: cellId(landblock, id), landblock, cell: id, frame, scale: 1 }
    )),
    ...cells.flatMap(({ statics }) => statics),
  ];
}

/** Reads many landblocks faster than {@link readLandblock}, by keeping what they share. */
export class LandblockReader {
  /** What the whole world shares. */
  readonly region: Region;
  readonly #source: RecordSource;
  readonly #warn: Warn;
  readonly #scenery: SceneryReader;
  readonly #interiors: InteriorReader;

  /** It throws if the Region is missing or bad. What a landblock can do without goes to `warn`. */
  constructor(source: RecordSource, warn: Warn = () => {}) {
    optionalFunction(warn, "warn");
    this.region = readRegion(source, warn);
    this.#source = source;
    this.#warn = warn;
    this.#scenery = new SceneryReader(source, this.region, warn);
    this.#interiors = new InteriorReader(source, warn);
  }

  /** Reads a landblock, named as `0xA9B4` or by a full id. It throws if it has no good LandBlock. */
  read(id: number): Landblock {
    const landblock = landblockOf(id);
    const block = this.#source.get(LandBlock, landBlockId(landblock));
    const ground = groundOf(landblock, block, this.region);
    const splits = Array.from(
      { length: CELLS_PER_SIDE ** 2 },
      (_, cell) => splitsSwNe(landblock, cell >> 3, cell & 7),
    );
    return { ...ground, splits, ...this.contents(landblock, ground) };
  }

  /**
   * What the landblock `0xXXYY` holds. Without its ground it has no scenery. It throws if that is
   * past a limit.
   */
  contents(landblock: number, ground?: Ground): LandblockContents {
    const info = readInfo(this.#source, landblock = landblockOf(landblock), this.#warn);
    if (ground && ground.landblock !== landblock) {
      throw new DatError("invalid", `the ground is not that of ${formatLandblock(landblock)}`);
    }
    const objects = objectQuota(landblock);
    if (info) objects.spend(info.objects.length + info.buildings.length);
    const interior = info ? this.#interiors.read(landblock, info, objects) : null;
    const entities = [
      ...info ? outdoorPlacements(info, this.#warn) : [],
      ...ground ? this.#scenery.plant(ground, info?.buildings ?? [], objects) : [],
      ...interior ? indoorPlacements(interior) : [],
    ];
    return { entities, interior };
  }
}

/**
 * Reads a landblock, named as `0xA9B4` or by a full id. It throws if its LandBlock or the Region is
 * missing or bad, or if it is past a limit. A problem with what stands on it goes to `warn`.
 */
export function readLandblock(source: RecordSource, id: number, warn?: Warn): Landblock {
  return new LandblockReader(source, warn).read(id);
}
