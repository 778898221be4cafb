import { type Behaviour, readBehaviour } from "../animation/behaviour.ts";
import { tolerate, type Warn } from "../base/errors.ts";
import { memoized, TrackedSource } from "../dat/tracked_source.ts";
import { cellsJoinedToOutdoors } from "../landblock/cell_groups.ts";
import { isDungeon } from "../landblock/info.ts";
import { type LandblockContents, LandblockReader } from "../landblock/landblock.ts";
import { buildCellMesh, type CellShape } from "../mesh/cell_mesh.ts";
import { type EdgeLines, edgeLinesOf } from "../mesh/edge_lines.ts";
import { isTextured } from "../mesh/material.ts";
import { buildMesh, type Mesh, type MeshBatch } from "../mesh/mesh.ts";
import { type Model, readModel } from "../mesh/model.ts";
import { pixelCountOf } from "../mesh/texture_size.ts";
import { DegradeMode, GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Region } from "../records/region.ts";
import type { DayGroup } from "../records/region_sky.ts";
import { frameAt, UNIT_SCALE } from "../space/frame.ts";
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
import type { Patches, Prefab, PreparedLandblock, PreparedModel, SizedMesh } from "./prepared.ts";
import type {
  LandblockRequest,
  MeshRequest,
  MeshStyle,
  ModelRequest,
  PrefabRequest,
} from "./requests.ts";

/** Each patch needs nine grounds. This many span a ring around the whole map, three deep. */
const MOST_KEPT_GROUNDS = 4096;

/** A shell's untextured slots fill its doorways, so they are left out. */
export function showsBatch({ cell, isShell }: MeshStyle, { material }: MeshBatch): boolean {
  return !cell && !isShell || isTextured(material);
}

function modelOfCell(cell: CellShape): PreparedModel {
  const frame = frameAt(0, 0, 0);
  const levels = [{ gfxObjId: 0, near: 0, far: Infinity, mode: DegradeMode.Posed }];
  return {
    id: 0,
    parts: [{ gfxObjId: 0, frame, scale: UNIT_SCALE, sortCenter: frame.origin, levels, cell }],
  };
}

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
    if ("cell" in request) return modelOfCell(request.cell);
    const { id, parts } = this.readModel(request);
    return {
      id,
      parts: request.isShell ? parts.map((part) => ({ ...part, isShell: true })) : parts,
    };
  }

  behaviour({ sourceId, animation }: ModelRequest): Behaviour | null {
    return readBehaviour(this.source, sourceId, this.warn, animation);
  }

  prefab(request: PrefabRequest): Prefab {
    const modelOf = (request: PrefabRequest): PreparedModel | null =>
      tolerate(this.warn, () => this.model(request)) ?? null;
    const model = modelOf(request);
    const behaviour = model && "sourceId" in request ? this.behaviour(request) : null;
    const particles = behaviour?.particleGfxObjIds.map((sourceId) => modelOf({ sourceId })) ?? [];
    return { model, behaviour, particles };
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
    const mesh = this.wholeMesh(request);
    return mesh && { ...mesh, batches: mesh.batches.filter((batch) => showsBatch(request, batch)) };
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
    const grounds = landblocks.flatMap((landblock) => this.ground(landblock) ?? []);
    const patches = new Uint32Array(PATCH_WORDS * grounds.length);
    grounds.forEach((ground, index) => {
      const neighbours = patchesMadeFrom(ground.landblock).slice(1)
        .flatMap((other) => this.ground(other) ?? []);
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

  protected readModel({ sourceId, appearance }: ModelRequest): Model {
    return readModel(this.source, sourceId, this.warn, appearance);
  }
}
