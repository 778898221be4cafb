import type { LandblockRequest } from "../assets/requests.ts";
import { DatError, tolerate, type Warn, warnOnce } from "../base/errors.ts";
import { checkWhole } from "../base/whole_number.ts";
import type { Dats } from "../dat/dats.ts";
import { listRecords } from "../dat/stored_records.ts";
import { isDungeon } from "../landblock/info.ts";
import { AtomicFile } from "../platform/atomic_files.ts";
import { exists, openFile } from "../platform/files.ts";
import { release } from "../platform/memory.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import { EnvCell } from "../records/env_cell.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { LandBlock } from "../records/land_block.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { Setup } from "../records/setup.ts";
import { skyModelIds } from "../sky/sky_objects.ts";
import {
  BLOCKS_PER_SIDE,
  cellId,
  landBlockId,
  landblockOf,
  neighbourhood,
} from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL } from "../space/places.ts";
import { type Baked, type BakeTasks, bakeWorker, type WantedTexture } from "./bake_worker.ts";
import { type PakHeader, readHeader, RECIPE_VERSION } from "./header.ts";
import { type Identity, identityOf, LAND_RINGS, type PakScope } from "./identity.ts";
import { meshName, type MeshSubject, textureName } from "./names.ts";
import { Pak, stalenessOf } from "./pak.ts";
import { PakWriter } from "./pak_writer.ts";

/** Options of {@link bakePak}. */
export interface BakeOptions {
  /** Only what is drawn there, with the land itself. By default, every model and cell shape. */
  scope?: PakScope;
  /** The most threads to use. By default, one for each core, up to three. */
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
  /** The landblocks whose scenery, statics and rooms it holds. Without a scope there are none. */
  landblocks: number;
  /** The assets that had a problem. A viewer prepares those from the dats. */
  leftOut: number;
  /** The size of the file. */
  bytes: number;
}

// Large enough that messages cost little, and small enough that those in flight take little room.
const LANDBLOCKS_PER_TASK = 8;
const PATCHES_PER_TASK = 32;
const MESHES_PER_TASK = 64;
const PIXELS_PER_TASK = 1 << 18;
const LEAST_PIXELS = PIXELS_PER_TASK / 32;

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
  readonly counts = { meshes: 0, textures: 0, landblocks: 0, leftOut: 0 };
  readonly #meshNames = new Set<string>();
  readonly #waiting: MeshSubject[] = [];
  readonly #textures = new Map<string, WantedTexture>();

  constructor(
    readonly dats: Dats,
    readonly pool: WorkerPool<Dats["origin"], BakeTasks>,
    readonly writer: PakWriter,
    readonly onProgress: BakeOptions["onProgress"],
  ) {}

  async findEverything(warn: Warn): Promise<void> {
    const models = listRecords(this.dats, { types: [GfxObj, Setup] }, warn);
    this.#want(Array.from(models, ({ id }) => id));
    const columns = [...Array(256).keys()];
    await this.#find(this.pool.map("cellShapes", columns), columns.length);
  }

  async findAround({ landblock: centre, radius }: PakScope, warn: Warn): Promise<void> {
    const region = tolerate(warn, () => this.dats.get(Region, REGION_ID));
    this.#want(region?.skyInfo?.dayGroups.flatMap(skyModelIds) ?? []);
    const tasks = this.#tasksAround(centre, radius);
    await this.#find(this.pool.map("placedIn", tasks), tasks.length);
  }

  async bakeLand({ landblock: centre, radius }: PakScope): Promise<void> {
    const tasks = this.#tasksAround(centre, Math.min(radius, LAND_RINGS));
    const far = batchesOf(neighbourhood(centre, LAND_RINGS), PATCHES_PER_TASK);
    for await (const baked of this.pool.map("landblocks", tasks)) this.#store("landblocks", baked);
    for await (const baked of this.pool.map("patches", far)) this.#store(undefined, baked);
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

  async bakeTextures(warn: Warn): Promise<void> {
    // Models can be shown from dats that have no Region.
    if (tolerate(warn, () => this.dats.has(Region, REGION_ID))) {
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

  /** As in the viewer, a dungeon shows only if it is the centre. */
  #tasksAround(centre: number, radius: number): LandblockRequest[][] {
    const requests = neighbourhood(centre, radius)
      .map((landblock) => ({
        landblock,
        dungeonOnly: landblock === centre && isDungeon(this.dats, centre),
      }));
    return [...batchesOf(requests, LANDBLOCKS_PER_TASK)];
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
  #store(
    kind: "meshes" | "textures" | "landblocks" | undefined,
    { blobs, leftOut, meshes, textures }: Baked,
  ): number {
    for (const blob of blobs) {
      this.writer.add(blob);
      release(blob.bytes);
    }
    this.#want(meshes);
    for (const texture of textures) this.#textures.set(textureName(texture.ref), texture);
    if (kind) this.counts[kind] += blobs.length;
    this.counts.leftOut += leftOut;
    return blobs.length + leftOut;
  }
}

/** A pak that exists. Its `header` is unknown if that is damaged. */
interface Found {
  header?: PakHeader;
  damage?: string;
}

/** What is at `path`, if anything. It throws if that is a file which must not be replaced. */
function inspect(path: string): Found | undefined {
  if (!exists(path)) return undefined;
  const source = openFile(path);
  let header;
  try {
    header = readHeader(source);
    return { header: new Pak(source, () => {}).header };
  } catch (error) {
    if (!(error instanceof DatError) || error.code !== "corrupt") throw error;
    return { header, damage: error.reason };
  } finally {
    source.close();
  }
}

/** A mistyped place would otherwise give a pak that fits the dats and is of no use. */
function checked(dats: Dats, scope: PakScope | undefined): PakScope | undefined {
  if (!scope) return undefined;
  const landblock = landblockOf(scope.landblock), { radius } = scope;
  checkWhole("radius", radius, 0, BLOCKS_PER_SIDE);
  const isThere = (at: number): boolean =>
    // A damaged directory is reported when the bake meets it.
    tolerate(() => {}, () =>
      dats.has(LandBlock, landBlockId(at)) || dats.has(EnvCell, cellId(at, FIRST_INDOOR_CELL))) ??
      true;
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
  const { scope, workers, onProgress } = options, warn = warnOnce(options.warn ?? (() => {}));
  using pool = new WorkerPool(bakeWorker, dats.origin, { size: workers, warn });
  using file = new AtomicFile(path);

  const baker = new Baker(dats, pool, new PakWriter(file), onProgress);
  await (scope ? baker.findAround(scope, warn) : baker.findEverything(warn));
  if (scope) await baker.bakeLand(scope);
  await baker.bakeMeshes();
  await baker.bakeTextures(warn);
  const bytes = baker.writer.finish({ recipe: RECIPE_VERSION, scope, identity });
  // Another file may have taken the name in the meantime.
  inspect(path);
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
  const scope = checked(dats, options.scope);
  const { header, damage } = inspect(path) ?? {};
  const staleness = damage ?? (header && stalenessOf(header, identityOf(dats, header.scope)));
  if (staleness) options.onStale?.(staleness);
  return await bake(dats, path, identityOf(dats, scope), { ...options, scope });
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
  const { header, damage }: Found = inspect(path) ?? { damage: "it does not exist yet" };
  const scope = header ? header.scope : checked(dats, options.scope);
  const identity = identityOf(dats, scope);
  const staleness = damage ?? stalenessOf(header!, identity);
  if (!staleness) return identity;
  options.onStale?.(staleness);
  await bake(dats, path, identity, { ...options, scope });
  return identity;
}
