import type { MeshRequest } from "../assets/requests.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { Loader } from "./loader.ts";

/** Keeps the edge lines of the sink's meshes there too, but only while they are shown. */
export class Wireframes {
  readonly #loader: Loader;
  readonly #sink: RenderSink;
  readonly #meshes = new Map<number, MeshRequest>();
  #areShown = false;

  constructor(loader: Loader, sink: RenderSink) {
    this.#loader = loader;
    this.#sink = sink;
  }

  set areShown(areShown: boolean) {
    if (areShown === this.#areShown) return;
    this.#areShown = areShown;
    for (const [id, request] of this.#meshes) this.addMesh(id, request);
  }

  addMesh(id: number, request: MeshRequest): void {
    this.#meshes.set(id, request);
    if (this.#areShown) this.#loader.tasks.track(this.#load(id, request));
    else this.#sink.setEdgeLines(id, null);
  }

  removeMesh(id: number): void {
    this.#meshes.delete(id);
    this.#sink.setEdgeLines(id, null);
  }

  /** A mesh that is reloaded comes again under another id, so its lines need no watching. */
  async #load(id: number, request: MeshRequest): Promise<void> {
    const { value: lines = null } = await this.#loader.load("edgeLines", request);
    await this.#loader.tasks.step(() => {
      if (this.#areShown && this.#meshes.has(id)) this.#sink.setEdgeLines(id, lines);
    });
  }
}
