import { RangeAllocator } from "../base/range_allocator.ts";
import type { ResidentAssets, ResidentMesh } from "../dispatch/shapes.ts";
import { VERTEX_FLOATS } from "../kernels/triangulate.ts";
import type { Mesh } from "../mesh/mesh.ts";
import { textureKey } from "../texture/texture_ref.ts";
import type { AssetKey, ShownModel } from "../assets/requests.ts";
import type { Entity } from "../world/entity.ts";
import { CellLights } from "./cell_lights.ts";
import { EdgeStore } from "./edge_store.ts";
import { GrowingBuffer } from "./growing_buffer.ts";
import { TexturePages } from "./texture_pages.ts";
import type { Samplers } from "./textures.ts";

interface StoredMesh extends ResidentMesh {
  free(): void;
}

/** Plain colours multiply this texture. */
const WHITE = "white";

/** The objects' assets on the GPU. All meshes share one vertex buffer and one index buffer. */
export class AssetStore implements ResidentAssets {
  readonly models: Map<AssetKey, ShownModel | null> = new Map();
  readonly meshes: Map<AssetKey, StoredMesh | null> = new Map();
  version = 0;
  readonly textures: TexturePages;
  readonly lights: CellLights;
  readonly edges: EdgeStore;
  readonly vertices: GrowingBuffer;
  readonly indices: GrowingBuffer;
  readonly #vertexRanges = new RangeAllocator();
  readonly #indexRanges = new RangeAllocator();

  constructor(device: GPUDevice, samplers: Samplers) {
    const { VERTEX, INDEX, STORAGE } = GPUBufferUsage;
    this.vertices = new GrowingBuffer(device, "vertices", VERTEX | STORAGE);
    this.indices = new GrowingBuffer(device, "indices", INDEX | STORAGE);
    this.textures = new TexturePages(device, samplers);
    this.lights = new CellLights(device);
    this.edges = new EdgeStore(device, this);
    const levels = [new Uint8Array(4).fill(255)];
    this.textures.add({ key: WHITE, width: 1, height: 1, format: "rgba8unorm", levels });
  }

  lightingOf(entity: Entity): number {
    return this.lights.lightingOf(entity);
  }

  addModel(key: AssetKey, model: ShownModel | null): void {
    this.models.set(key, model);
    this.version++;
  }

  removeModel(key: AssetKey): void {
    this.models.delete(key);
  }

  /** Its textures must be there already. */
  addMesh(key: AssetKey, mesh: Mesh | null): void {
    this.meshes.set(key, mesh && this.#upload(mesh));
    this.version++;
  }

  removeMesh(key: AssetKey): void {
    this.meshes.get(key)?.free();
    this.meshes.delete(key);
  }

  #upload({ vertices, indices, batches, bounds }: Mesh): StoredMesh {
    const [vertexCount, indexTotal] = [vertices.length / VERTEX_FLOATS, indices.length];
    const baseVertex = this.#vertexRanges.allocate(vertexCount);
    const baseIndex = this.#indexRanges.allocate(indexTotal);
    this.vertices.write(VERTEX_FLOATS * baseVertex, vertices);
    this.indices.write(baseIndex, indices);
    return {
      bounds,
      batches: batches.map(({ firstIndex, indexCount, wraps, material }) => ({
        firstIndex: baseIndex + firstIndex,
        indexCount,
        baseVertex,
        material,
        ...this.textures.locate(material.texture ? textureKey(material.texture) : WHITE, wraps),
      })),
      free: () => {
        this.#vertexRanges.free(baseVertex, vertexCount);
        this.#indexRanges.free(baseIndex, indexTotal);
      },
    };
  }
}
