import type { Viewer } from "../../viewer/viewer.ts";
import type { LazyViewer } from "../lazy_viewer.ts";
import type { Session } from "../session.ts";

/** Keeps the session's spawns in the world. */
export class Spawns {
  readonly #session: Session;
  #ids: number[] = [];

  constructor(session: Session, world: LazyViewer) {
    this.#session = session;
    session.events.addEventListener("spawns", () => {
      const viewer = world.current;
      if (!viewer) return;
      for (const id of this.#ids) viewer.entities.despawn(id);
      this.addTo(viewer);
    });
  }

  /** Call it for each new viewer. */
  addTo({ entities }: Viewer): void {
    const { served, addedSpawns } = this.#session;
    this.#ids = [...served.spawns, ...addedSpawns].map((spawn) => entities.spawn(spawn));
  }
}
