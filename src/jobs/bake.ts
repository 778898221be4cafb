import { DatError, type Warn, warnOnce } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import { type PakScope, readHeader, RECIPE_VERSION } from "../pak/header.ts";
import { type Identity, identityOf } from "../pak/identity.ts";
import { meshName, type MeshSubject, textureName } from "../pak/names.ts";
import { Pak, stalenessOf } from "../pak/pak.ts";
import { PakWriter } from "../pak/pak_writer.ts";
import { AtomicFile, exists, openFile } from "../platform/files.ts";
import { limitGarbage } from "../platform/memory.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import { EnvCell } from "../records/env_cell.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { LandBlock } from "../records/land_block.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { Setup } from "../records/setup.ts";
import {
  BLOCKS_PER_SIDE,
  cellId,
  landBlockId,
  landblockOf,
  neighbourhood,
} from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL } from "../space/places.ts";
import { skyModelIds } from "../world/sky.ts";
import { type Baked, type BakeTasks, bakeWorker, type WantedTexture } from "./bake_worker.ts";

/** Options of {@link bakePak}. */
export interface BakeOptions {
  /** Only what is drawn there. By default, every model, cell shape and ground texture. */
  scope?: PakScope;
  /** The most threads to use. By default, one for each core. */
  workers?: number;
  /** Told once of each problem with the dats. What it concerns is left out. */
  warn?: Warn;
  /** Told why the pak that is there no longer fits, if it does not, before it is replaced. */
  onStale?: (reason: string) => void;
  /** Told how far each stage is. The total of `meshes` grows as parts are found. */
  onProgress?: (stage: "places" | "meshes" | "textures", done: number, total: number) => void;
}

/** What {@link bakePak} did. */
export interface BakeSummary {
  /** The GfxObjs, Setups and cell shapes in the pak. */
  meshes: number;
  /** Its textures, with those of the ground. */
  textures: number;
  /** The assets that had a problem. A viewer prepares those from the dats. */
  leftOut: number;
  /** The size of the file. */
  bytes: number;
}

// Large enough that messages cost little, and small enough that those in flight take little room.
const LANDBLOCKS_PER_TASK = 8;
const MESHES_PER_TASK = 64;
const PIXELS_PER_TASK = 1 << 18;
const LEAST_PIXELS = PIXELS_PER_TASK / 32;

/** The calling thread only passes blobs on, and leaves the room to the workers. */
const WRITER_MEGABYTES = 16;

function* batchesOf<T>(items: Iterable<T>, most: number, weightOf = (_: T) => 1): Generator<T[]> {
  let [batch, weight] = [[] as T[], 0];
  for (const item of items) {
    batch.push(item);
    if ((weight += weightOf(item)) < most) continue;
    yield batch;
    [batch, weight] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Fills a pak. Results are taken in the order of the tasks, so the workers leave no trace in it. */
class Baker {
  readonly counts = { meshes: 0, textures: 0, leftOut: 0 };
  readonly #meshNames = new Set<string>();
  readonly #waiting: MeshSubject[] = [];
  readonly #textures = new Map<string, WantedTexture>();

  constructor(
    readonly dats: Dats,
    readonly pool: WorkerPool<Dats["origin"], BakeTasks>,
    readonly writer: PakWriter,
    readonly onProgress: BakeOptions["onProgress"],
  ) {}

  async findEverything(): Promise<void> {
    this.#want([...this.dats.ids(GfxObj), ...this.dats.ids(Setup)]);
    const columns = [...Array(256).keys()];
    await this.#find(this.pool.map("cellShapes", columns), columns.length);
  }

  async findAround({ landblock: centre, radius }: PakScope): Promise<void> {
    this.#want(this.dats.get(Region, REGION_ID).skyInfo?.dayGroups.flatMap(skyModelIds) ?? []);
    const tasks = [...batchesOf(neighbourhood(centre, radius), LANDBLOCKS_PER_TASK)]
      .map((landblocks) => ({ landblocks, centre }));
    await this.#find(this.pool.map("placedIn", tasks), tasks.length);
  }

  async bakeMeshes(): Promise<void> {
    for (let done = 0; this.#waiting.length > 0;) {
      const batches = batchesOf(this.#waiting.splice(0), MESHES_PER_TASK);
      for await (const baked of this.pool.map("meshes", batches)) {
        done += this.#store("meshes", baked);
        this.onProgress?.("meshes", done, this.#meshNames.size);
      }
    }
  }

  async bakeTextures(): Promise<void> {
    // Models can be shown from dats that have no Region.
    if (this.dats.has(Region, REGION_ID)) {
      this.#store("textures", await this.pool.run("terrain", null));
    }
    const weightOf = ({ pixels }: WantedTexture): number => Math.max(pixels, LEAST_PIXELS);
    const batches = batchesOf(this.#textures.values(), PIXELS_PER_TASK, weightOf);
    let done = 0;
    for await (const baked of this.pool.map("textures", batches)) {
      done += this.#store("textures", baked);
      this.onProgress?.("textures", done, this.#textures.size);
    }
  }

  async #find(results: AsyncIterable<MeshSubject[]>, total: number): Promise<void> {
    let done = 0;
    for await (const subjects of results) {
      this.#want(subjects);
      done++;
      this.onProgress?.("places", done, total);
    }
  }

  #want(subjects: MeshSubject[]): void {
    for (const subject of subjects) {
      const name = meshName(subject);
      if (!this.#meshNames.has(name)) this.#waiting.push(subject);
      this.#meshNames.add(name);
    }
  }

  /** Gives the number of assets that are now dealt with. */
  #store(kind: "meshes" | "textures", { blobs, leftOut, meshes, textures }: Baked): number {
    for (const blob of blobs) this.writer.add(blob);
    this.#want(meshes);
    for (const texture of textures) this.#textures.set(textureName(texture.ref), texture);
    this.counts[kind] += blobs.length;
    this.counts.leftOut += leftOut;
    limitGarbage(WRITER_MEGABYTES);
    return blobs.length + leftOut;
  }
}

/** What is at `path`, if anything. It throws if that is a file which must not be replaced. */
function inspect(
  path: string,
  dats: Identity,
): { staleness?: string; baked?: { scope?: PakScope } } | undefined {
  if (!exists(path)) return undefined;
  const source = openFile(path);
  let baked;
  try {
    baked = readHeader(source);
    return { baked, staleness: stalenessOf(new Pak(source, () => {}).header, dats) };
  } catch (error) {
    if (!(error instanceof DatError) || error.code !== "corrupt") throw error;
    return { baked, staleness: error.reason };
  } finally {
    source.close();
  }
}

/** A mistyped place would otherwise give a pak that fits the dats and is of no use. */
function checked(dats: Dats, scope: PakScope | undefined): PakScope | undefined {
  if (!scope) return undefined;
  const landblock = landblockOf(scope.landblock), { radius } = scope;
  if (!Number.isInteger(radius) || radius < 0 || radius > BLOCKS_PER_SIDE) {
    const reason = `radius must be a whole number from 0 to ${BLOCKS_PER_SIDE}, not ${radius}`;
    throw new DatError("limit", reason);
  }
  const isThere = (at: number): boolean =>
    dats.has(LandBlock, landBlockId(at)) || dats.has(EnvCell, cellId(at, FIRST_INDOOR_CELL));
  if (neighbourhood(landblock, radius).some(isThere)) return { landblock, radius };
  const where = { file: dats.file("cell")?.name, type: LandBlock.name, id: landBlockId(landblock) };
  throw new DatError("missing", `there is no land here or within a radius of ${radius}`, where);
}

async function bake(
  dats: Dats,
  path: string,
  identity: Identity,
  options: BakeOptions,
): Promise<BakeSummary> {
  const { scope, workers, warn = () => {}, onProgress } = options;
  using pool = new WorkerPool(bakeWorker, dats.origin, { size: workers, warn: warnOnce(warn) });
  using cleanup = new DisposableStack();
  const file = cleanup.use(new AtomicFile(path));
  // The draft may be gigabytes, and a program that exits runs no `using`.
  const dropDraft = (): void => file[Symbol.dispose]();
  addEventListener("unload", dropDraft);
  cleanup.defer(() => removeEventListener("unload", dropDraft));

  const baker = new Baker(dats, pool, new PakWriter(file), onProgress);
  await (scope ? baker.findAround(scope) : baker.findEverything());
  await baker.bakeMeshes();
  await baker.bakeTextures();
  const bytes = baker.writer.finish({ recipe: RECIPE_VERSION, scope, identity });
  // Another file may have taken the name in the meantime.
  inspect(path, identity);
  file.commit();
  return { ...baker.counts, bytes };
}

/**
 * Prepares meshes and textures into a pak, from which a viewer starts sooner. The file appears whole
 * or not at all. It replaces an earlier pak, but throws a `DatError` if `path` is any other file, or
 * a pak of a newer format.
 */
export async function bakePak(
  dats: Dats,
  path: string,
  options: BakeOptions = {},
): Promise<BakeSummary> {
  const identity = identityOf(dats), scope = checked(dats, options.scope);
  const staleness = inspect(path, identity)?.staleness;
  if (staleness) options.onStale?.(staleness);
  return await bake(dats, path, identity, { ...options, scope });
}

/**
 * Bakes the pak unless it fits the dats already, and gives their identity. A stale one keeps its
 * scope; that of `options` is for a new one. `onStale` is told of a missing one too.
 */
export async function refreshPak(
  dats: Dats,
  path: string,
  options: BakeOptions,
): Promise<Identity> {
  const identity = identityOf(dats);
  const { staleness, baked } = inspect(path, identity) ?? { staleness: "it does not exist yet" };
  if (!staleness) return identity;
  const scope = baked ? baked.scope : checked(dats, options.scope);
  options.onStale?.(staleness);
  await bake(dats, path, identity, { ...options, scope });
  return identity;
}
