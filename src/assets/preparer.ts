import { type Attachment, withAttached } from "../animation/attachments.ts";
import { type Behaviour, readBehaviour, stillPoseOf } from "../animation/behaviour.ts";
import { tolerate, type Warn } from "../base/errors.ts";
import type { Content } from "../content/content.ts";
import { populate } from "../content/look/population.ts";
import { memoized, TrackedSource } from "../dat/tracked_source.ts";
import { cellsJoinedToOutdoors } from "../landblock/cell_groups.ts";
import { placeLight, readLights } from "../landblock/cell_lights.ts";
import { isDungeon } from "../landblock/info.ts";
import type { PointLight } from "../landblock/interior.ts";
import { type LandblockContents, LandblockReader } from "../landblock/landblock.ts";
import { buildCellMesh } from "../mesh/cell_mesh.ts";
import { type EdgeLines, edgeLinesOf } from "../mesh/edge_lines.ts";
import { markerMesh } from "../mesh/marker_mesh.ts";
import { faded, isTextured, type Material } from "../mesh/material.ts";
import { buildMesh, type Mesh, type MeshBatch } from "../mesh/mesh.ts";
import { type Model, readModel } from "../mesh/model.ts";
import { pixelCountOf } from "../mesh/texture_size.ts";
import { DegradeMode, GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Region } from "../records/region.ts";
import type { DayGroup } from "../records/region_sky.ts";
import { Setup } from "../records/setup.ts";
import { frameAt, isFiniteFrame, placeFrame, scaledBy, UNIT_SCALE } from "../space/frame.ts";
import { neighbourhood } from "../space/landblocks.ts";
import { type DetailTexture, readDetailTextures } from "../terrain/detail_textures.ts";
import { type Ground, readGround } from "../terrain/ground.ts";
import { holesIn } from "../terrain/holes.ts";
import { readTerrainLayer, type TerrainArray, terrainSide } from "../terrain/layers.ts";
import { PATCH_WORDS, PatchPacker } from "../terrain/patch.ts";
import { mipChain } from "../texture/mipmaps.ts";
import {
  missingTexture,
  type PreparedTexture,
  prepareTexture,
} from "../texture/prepare_texture.ts";
import { readImage } from "../texture/read_image.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { textureKey, type TextureRef } from "../texture/texture_ref.ts";
import { packScenery } from "./packed_scenery.ts";
import type {
  Patches,
  PopulatedLandblock,
  Prefab,
  PreparedLandblock,
  PreparedModel,
  PreparedPart,
  SizedMesh,
} from "./prepared.ts";
import type {
  HeldRequest,
  LandblockRequest,
  MarkerKind,
  MeshRequest,
  MeshStyle,
  ModelRequest,
  NearRequest,
  PrefabRequest,
} from "./requests.ts";
import { weenieEntity } from "./weenies.ts";

/** Each patch needs nine grounds. This many span a ring around the whole map, three deep. */
const MOST_KEPT_GROUNDS = 4096;

/** A shell's untextured slots fill its doorways, so they are left out. */
export function showsBatch({ cell, isShell }: MeshStyle, { material }: MeshBatch): boolean {
  return !cell && !isShell || isTextured(material);
}

const MARKER_COLORS: Record<MarkerKind, Material["color"]> = {
  marker: [0.1, 0.8, 1, 1],
  hidden: [1, 0.5, 0.1, 1],
};

/** A part at the origin that shows nothing. */
const EMPTY_PART: PreparedPart = {
  gfxObjId: 0,
  frame: frameAt(0, 0, 0),
  scale: UNIT_SCALE,
  sortCenter: { x: 0, y: 0, z: 0 },
  levels: [],
};

/** A model whose one mesh comes from no GfxObj. */
function modelOfStyle(style: MeshStyle): PreparedModel {
  const levels = [{ gfxObjId: 0, near: 0, far: Infinity, mode: DegradeMode.Posed }];
  return { id: 0, parts: [{ ...EMPTY_PART, levels, ...style }] };
}

/** Among the sources of an asset, these stand for a server's content: all of it, and one landblock's. */
export const ALL_CONTENT = -2;
export const contentNumber = (landblock: number): number => 2 ** 33 + landblock;

/** The landblocks whose patches are made from a LandBlock. Its neighbours' edges are lit by it. */
export function patchesMadeFrom(landblock: number): number[] {
  return neighbourhood(landblock, 1);
}

/**
 * Makes assets from records, for the viewer, the pak and export. What cannot be made goes to `warn`,
 * and is `null` or magenta; but all that concerns land throws if the Region is missing or bad. It
 * remembers some of what it reads, so make another after the records change.
 */
export class Preparer {
  /** Its `track` gives the records that an asset was made from. */
  readonly source: TrackedSource;
  readonly warn: Warn;
  /** Whether BCn textures stay compressed. */
  readonly compressed: boolean;
  /** It populates landblocks. Unlike the records, it may be replaced at any time. */
  content: Content | undefined;
  /** The ground of a landblock, unless it is absent or bad. */
  readonly ground: (landblock: number) => Ground | undefined;
  /** Made when first needed, since a model can be shown from dats that have no Region. */
  readonly #land: (none?: undefined) => { reader: LandblockReader; packer: PatchPacker };
  readonly #pixelsOf: (imageId: number) => number;

  constructor(records: RecordSource, warn: Warn, compressed: boolean = false) {
    const source = this.source = new TrackedSource(records);
    this.warn = warn;
    this.compressed = compressed;
    this.#land = memoized(source, () => {
      const reader = new LandblockReader(source, warn);
      return { reader, packer: new PatchPacker(reader.region.terrainInfo.landSurfaces.texMerge) };
    });
    this.ground = memoized(source, (landblock: number) => {
      const region = this.region();
      return tolerate(warn, () => readGround(source, region, landblock));
    }, MOST_KEPT_GROUNDS);
    this.#pixelsOf = memoized(source, (imageId: number) => pixelCountOf(source, imageId));
  }

  /** Unlike the others, it throws if the model itself or its clothing cannot be read. */
  model(request: PrefabRequest): PreparedModel {
    if (!("sourceId" in request)) return modelOfStyle(request);
    const { id, parts } = this.readModel(request), { isShell, translucency } = request;
    if (!isShell && !translucency) return { id, parts };
    // A wholly translucent part is hidden, even if its blending takes no notice of alpha.
    const style = isShell ? { isShell } : translucency! < 1 ? { translucency } : { levels: [] };
    return { id, parts: parts.map((part) => ({ ...part, ...style })) };
  }

  behaviour({ sourceId, animation }: ModelRequest, held?: Attachment[]): Behaviour | null {
    return readBehaviour(this.source, sourceId, this.warn, animation, held);
  }

  prefab(request: PrefabRequest): Prefab {
    const body = this.#modelOrNull(request);
    if (!body || !("sourceId" in request)) {
      return { model: body, behaviour: null, particles: [], lights: [] };
    }
    const held = request.held?.flatMap((item) => this.#held(item, body) ?? []) ?? [];
    const frames = withAttached(body.parts.map(({ frame }) => frame), held);
    let behaviour = this.behaviour(request, held);
    // A pose that never changes goes into the model, which can then be cached like any static.
    const pose = behaviour && stillPoseOf(behaviour);
    if (behaviour && pose) {
      const hasEffects = behaviour.switchesLights || behaviour.emitters.size > 0;
      behaviour = hasEffects ? { ...behaviour, changesParts: false } : null;
    }
    const parts = [body, ...held].flatMap(({ parts }) => parts)
      .map((part, index) => ({ ...part, frame: pose?.[index] ?? frames[index] }));
    return {
      model: { ...body, parts },
      behaviour,
      particles: behaviour?.particleGfxObjIds.map((sourceId) => this.#modelOrNull({ sourceId })) ??
        [],
      lights: [...this.#lights(request), ...held.flatMap(({ lights }) => lights)],
    };
  }

  /** A mesh with every slot, also those that a shell leaves out. */
  wholeMesh({ cell, gfxObjId, skin }: MeshRequest): Mesh | null {
    const { source, warn } = this;
    return tolerate(
      warn,
      () =>
        cell
          ? buildCellMesh(source, cell, warn)
          : buildMesh(source, source.get(GfxObj, gfxObjId), warn, skin),
    ) ?? null;
  }

  mesh(request: MeshRequest): Mesh | null {
    const { marker, translucency } = request;
    const mesh = marker ? markerMesh(MARKER_COLORS[marker]) : this.wholeMesh(request);
    if (!mesh) return null;
    const batches = mesh.batches.filter((batch) => showsBatch(request, batch)).map((batch) =>
      translucency ? { ...batch, material: faded(batch.material, translucency) } : batch
    );
    return { ...mesh, batches };
  }

  sizedMesh(request: MeshRequest): SizedMesh | null {
    const mesh = this.mesh(request);
    const refs = mesh?.batches.flatMap(({ material }) => material.texture ?? []) ?? [];
    return mesh &&
      { ...mesh, textures: refs.map((ref) => ({ ref, pixels: this.#pixelsOf(ref.imageId) })) };
  }

  edgeLines(request: MeshRequest): EdgeLines {
    const mesh = this.mesh(request);
    return mesh ? edgeLinesOf(mesh) : [];
  }

  texture(ref: TextureRef): PreparedTexture {
    return tolerate(this.warn, () => prepareTexture(this.source, ref, this)) ??
      missingTexture(textureKey(ref));
  }

  image(id: number): RgbaImage | undefined {
    return tolerate(this.warn, () => readImage(this.source, id));
  }

  region(): Region {
    return this.#land().reader.region;
  }

  dayGroups(): DayGroup[] {
    return this.region().skyInfo?.dayGroups ?? [];
  }

  detailTextures(): (DetailTexture | undefined)[] {
    return readDetailTextures(this.source, this.region(), this.warn);
  }

  terrainArray(): TerrainArray {
    const { layers } = this.#land().packer;
    const side = terrainSide(this.source, layers);
    return { types: layers.types, layerCount: layers.sources.length, side };
  }

  /** One layer of the terrain's texture array, with its mipmaps. A changed Region may have none. */
  terrainLayer({ layer, side }: { layer: number; side: number }): PreparedTexture | undefined {
    const texture = this.#land().packer.layers.sources[layer];
    if (!texture) return undefined;
    const image = readTerrainLayer(this.source, texture, side, this.warn);
    const levels = mipChain(image).map(({ pixels }) => pixels as Uint8Array<ArrayBuffer>);
    return {
      key: `terrain layer ${layer}`,
      width: side,
      height: side,
      format: "rgba8unorm",
      levels,
    };
  }

  /** Landblocks that have no ground are left out. */
  patches(landblocks: number[]): Patches {
    const { packer } = this.#land();
    // Each is wanted nine times, and `ground` notes its sources every time.
    const known = new Map<number, Ground | undefined>();
    const groundsOf = (landblocks: number[]): Ground[] =>
      landblocks.map((at) => known.getOrInsertComputed(at, this.ground))
        .filter((ground) => ground !== undefined);
    const grounds = groundsOf(landblocks), patches = new Uint32Array(PATCH_WORDS * grounds.length);
    grounds.forEach((ground, index) => {
      const neighbours = groundsOf(patchesMadeFrom(ground.landblock).slice(1));
      patches.set(packer.pack(ground, neighbours), PATCH_WORDS * index);
    });
    return { patches, layers: packer.takeLayersUsed() };
  }

  /**
   * What a landblock shows. Dungeons overlap each other and the sea, so one shows nothing unless it
   * is the only thing shown. Unlike {@link landblock}, this throws past a limit.
   */
  contents({ landblock, dungeonOnly }: LandblockRequest): LandblockContents {
    const { reader } = this.#land();
    if (dungeonOnly) return reader.contents(landblock);
    if (isDungeon(this.source, landblock)) return { entities: [], interior: null };
    return reader.contents(landblock, this.ground(landblock));
  }

  landblock(request: LandblockRequest): PreparedLandblock {
    const { landblock, dungeonOnly } = request;
    const ground = dungeonOnly ? undefined : this.ground(landblock);
    const { entities = [], interior = null } = tolerate(this.warn, () => this.contents(request)) ??
      {};
    const holes = ground && interior && holesIn(ground, cellsJoinedToOutdoors(interior));
    return { landblock, ground, entities, interior, holes: holes ?? null };
  }

  populatedLandblock({ markers, ...request }: NearRequest): PopulatedLandblock {
    const { source, content, warn } = this, block = this.landblock(request);
    const { landblock, interior } = block;
    source.note(ALL_CONTENT);
    source.note(contentNumber(landblock));
    const isShown = content && (request.dungeonOnly || !isDungeon(source, landblock));
    const placed = isShown ? populate(source, content, landblock, { hidden: markers, warn }) : [];
    return {
      ...block,
      entities: block.entities.filter(({ kind }) => kind !== "scenery"),
      scenery: packScenery(block.entities.filter(({ kind }) => kind === "scenery")),
      weenies: placed.map((weenie) => weenieEntity(weenie, landblock, interior)),
    };
  }

  protected readModel({ sourceId, appearance }: ModelRequest): Model {
    return readModel(this.source, sourceId, this.warn, appearance);
  }

  #modelOrNull(request: PrefabRequest): PreparedModel | null {
    return tolerate(this.warn, () => this.model(request)) ?? null;
  }

  #lights({ sourceId, lightsOn }: ModelRequest): PointLight[] {
    return lightsOn ? readLights(this.source, sourceId, this.warn) : [];
  }

  /** Its lights are in the holder's space, and stay where they are when that is at rest. */
  #held(
    item: HeldRequest,
    holder: Model,
  ): Attachment & { parts: PreparedPart[]; lights: PointLight[] } | undefined {
    const { sourceId, partIndex, frame: grip, scale: by } = item, model = this.#modelOrNull(item);
    if (!model || !isFiniteFrame(grip)) return undefined;
    const setup = Setup.owns(sourceId) ? this.source.get(Setup, sourceId) : undefined;
    const poses = setup?.placementFrames.get(item.placement)?.frames ?? [];
    const scriptId = setup?.defaultScript ?? 0, scale = { x: by, y: by, z: by };
    const parts = model.parts.map((part, index) => {
      const { origin, orientation } = poses[index] && isFiniteFrame(poses[index])
        ? poses[index]
        : part.frame;
      const frame = placeFrame(grip, { origin: scaledBy(origin, scale), orientation });
      return { ...part, frame, scale: scaledBy(part.scale, scale) };
    });
    if (scriptId) parts.push({ ...EMPTY_PART, frame: grip });
    const frame = placeFrame((holder.parts[partIndex] ?? EMPTY_PART).frame, grip);
    const lights = this.#lights(item).map((light) => placeLight({ frame, scale: by }, light));
    return { partIndex, frames: parts.map(({ frame }) => frame), scriptId, parts, lights };
  }
}
