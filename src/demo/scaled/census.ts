import type { RecordType } from "../../records/record_type.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import type { Random } from "../kit/random.ts";

/** How many records of each type the end-of-retail portal and highres dats hold. */
const RETAIL_COUNTS: Record<string, number> = {
  RenderSurface: 20684 + 2294,
  GfxObj: 15318,
  SurfaceTexture: 7221,
  Surface: 6152,
  Setup: 5935,
  Palette: 4521,
  PhysicsScript: 4248,
  GfxObjDegradeInfo: 4131,
  PalSet: 2681,
  Animation: 2066,
  ParticleEmitter: 2051,
  ClothingTable: 1917,
  Wave: 786,
  Environment: 772,
  MotionTable: 436,
  SoundTable: 190,
  Scene: 179,
  PhysicsScriptTable: 164,
};

/** Brings the records of a catalogue up to a share of retail's counts. */
export class Census {
  readonly catalogue: Catalogue;
  readonly random: Random;
  readonly scale: number;

  constructor(catalogue: Catalogue, random: Random, scale: number) {
    this.catalogue = catalogue;
    this.random = random;
    this.scale = scale;
  }

  /** The share of a retail count, but at least one. */
  share(count: number): number {
    return Math.max(1, Math.round(count * this.scale));
  }

  /** How many more records of a type are due. */
  due(type: RecordType): number {
    return this.share(RETAIL_COUNTS[type.name]) - this.catalogue.count(type);
  }

  /** Calls `add`, which adds one record of a type, as often as is due and at least once. */
  fill<T>(type: RecordType, add: (progress: number, index: number) => T): T[] {
    const count = Math.max(1, this.due(type));
    return times(count, (index) => add(index / count, index));
  }

  /** The same, given each record's value. Returns their ids. */
  fillWith<T>(type: RecordType<T>, make: (id: number) => NoInfer<T>): number[] {
    return this.fill(type, () => this.catalogue.add(type, make));
  }

  /** An item close to a share of the way through a list, so that neighbours share what they use. */
  near<T>(items: readonly T[], progress: number, reach = 6): T {
    return items[Math.floor(progress * items.length + this.random.range(0, reach)) % items.length];
  }
}
