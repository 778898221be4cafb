import type { EdgeLines } from "../mesh/edge_lines.ts";
import { type AssetKey, meshKeyOf, type MeshRequest } from "../assets/requests.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";
import type { Loader } from "./loader_worker.ts";
import { type Lease, SharedAssets } from "./shared_assets.ts";

/** Keeps the edge lines of a sink's meshes there too, but only while they are shown. */
export class Wireframes {
  readonly #lines: SharedAssets<MeshRequest, EdgeLines>;
  readonly #meshes = new Map<AssetKey, { request: MeshRequest; lease?: Lease }>();
  #areShown = false;

  constructor(tasks: FrameTaskQueue, loader: Loader, sink: RenderSink) {
    this.#lines = new SharedAssets(tasks, {
      batchSize: 64,
      keyOf: meshKeyOf,
      load: (requests) => loader.run("edgeLines", requests),
      install(lines, key): () => void {
        sink.addEdgeLines(key, lines);
        return () => sink.removeEdgeLines(key);
      },
    });
  }

  set areShown(areShown: boolean) {
    if (areShown === this.#areShown) return;
    this.#areShown = areShown;
    for (const mesh of this.#meshes.values()) {
      mesh.lease?.release();
      mesh.lease = this.#leaseOn(mesh.request);
    }
  }

  addMesh(key: AssetKey, request: MeshRequest): void {
    this.#meshes.set(key, { request, lease: this.#leaseOn(request) });
  }

  removeMesh(key: AssetKey): void {
    this.#meshes.get(key)!.lease?.release();
    this.#meshes.delete(key);
  }

  #leaseOn(request: MeshRequest): Lease | undefined {
    return this.#areShown ? this.#lines.acquire(request) : undefined;
  }
}
