import { RangeAllocator } from "../base/range_allocator.ts";
import type { ResidentAssets, ResidentMesh } from "../dispatch/shapes.ts";
import { VERTEX_FLOATS } from "../kernels/triangulate.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { Drawable } from "../world/drawable.ts";
import { CellLights } from "./cell_lights.ts";
import { EdgeStore } from "./edge_store.ts";
import { GrowingBuffer } from "./growing_buffer.ts";
import { TexturePages } from "./texture_pages.ts";
import type { Samplers } from "./textures.ts";

interface StoredMesh extends ResidentMesh {
  free(): void;
}

/** Plain colours multiply this texture. */
const WHITE = 0;

/** The objects' assets on the GPU. All meshes share one vertex buffer and one index buffer. */
export class AssetStore implements ResidentAssets {
  readonly meshes: Map<number, StoredMesh | null> = new Map();
  version = 0;
  readonly textures: TexturePages;
  readonly lights: CellLights;
  readonly edges: EdgeStore;
  readonly vertices: GrowingBuffer;
  readonly indices: GrowingBuffer;
  readonly #vertexRanges = new RangeAllocator();
  readonly #indexRanges = new RangeAllocator();

  constructor(device: GPUDevice, samplers: Samplers) {
    const { INDEX, STORAGE } = GPUBufferUsage;
    this.vertices = new GrowingBuffer(device, "vertices", STORAGE);
    this.indices = new GrowingBuffer(device, "indices", INDEX | STORAGE);
    this.textures = new TexturePages(device, samplers);
    this.lights = new CellLights(device);
    this.edges = new EdgeStore(device);
    const levels = [new Uint8Array(4).fill(255)];
    this.textures.add(WHITE, { key: "white", width: 1, height: 1, format: "rgba8unorm", levels })
      .toArray();
  }

  lightingOf(entity: Drawable): number {
    return this.lights.lightingOf(entity);
  }

  /** Its textures must be there already. */
  addMesh(id: number, mesh: Mesh | null, textureIds: readonly number[]): void {
    this.meshes.set(id, mesh && this.#upload(mesh, [...textureIds]));
    this.version++;
  }

  removeMesh(id: number): void {
    this.meshes.get(id)?.free();
    this.meshes.delete(id);
  }

  #upload({ vertices, indices, batches, bounds }: Mesh, textureIds: number[]): StoredMesh {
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
        ...this.textures.locate(material.texture ? textureIds.shift()! : WHITE, wraps),
      })),
      free: () => {
        this.#vertexRanges.free(baseVertex, vertexCount);
        this.#indexRanges.free(baseIndex, indexTotal);
      },
    };
  }
}
