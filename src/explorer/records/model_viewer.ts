import { CanvasHost } from "../../platform/canvas_host.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import type { ViewerOptions } from "../../viewer/options.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { MIDDAY } from "../../sky/daylight.ts";
import { element } from "../dom.ts";
import { LazyViewer } from "../lazy_viewer.ts";
import type { Session } from "../session.ts";
import type { ModelLook } from "../worker/downloads.ts";

/** A room's own landblock, and a little land to see through its windows. */
const AROUND_A_CELL = { radius: 0, far: 1 };

export interface Showing {
  /** The id is that of an EnvCell, to stand in. */
  isCell: boolean;
  /** Ends the drawing. */
  signal: AbortSignal;
  /** Hears if the drawing fails later. */
  onError(error: unknown): void;
}

/** Draws models for the record browser. Thumbnails have their own viewer, so that neither waits. */
export class ModelViewer {
  readonly #previews: LazyViewer;
  readonly #thumbnails: LazyViewer;
  #shown: { place: HTMLElement; id: number } | undefined;

  constructor(session: Session) {
    this.#previews = new LazyViewer(session);
    this.#thumbnails = new LazyViewer(session);
  }

  thumbnail(sourceId: number, side: number): Promise<RgbaImage> {
    return this.#thumbnails.use({ model: { sourceId } }, async (viewer, isNew) => {
      if (!isNew) await viewer.showModel({ sourceId });
      return viewer.screenshot({ width: side, height: side });
    });
  }

  /** Draws in a canvas within `place`. Showing the same record again keeps the angle of view. */
  show(
    place: HTMLElement,
    { id, name: _, ...changes }: ModelLook,
    showing: Showing,
  ): Promise<void> {
    const model = { sourceId: id, ...changes };
    const at = { landblock: id >>> 16, cell: id & 0xFFFF };
    const options: ViewerOptions = { ...AROUND_A_CELL, ...showing.isCell ? { at } : { model } };
    return this.#previews.use(options, async (viewer, isNew) => {
      showing.signal.throwIfAborted();
      const { orbit } = viewer.cameras;
      const { heading, pitch } = orbit;
      if (!isNew) await (showing.isCell ? viewer.goTo(at) : viewer.showModel(model));
      viewer.timeOfDay = MIDDAY;
      await viewer.loaded();
      showing.signal.throwIfAborted();
      if (isNew || this.#shown?.place !== place) this.#draw(viewer, place, showing);
      if (!isNew && this.#shown?.id === id) {
        orbit.place(orbit.target, orbit.distance, heading, -pitch);
      }
      this.#shown = { place, id };
    });
  }

  #draw(viewer: Viewer, place: HTMLElement, { signal, onError }: Showing): void {
    const canvas = element("canvas", "", {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The model. Drag or use the arrows to turn it, and the wheel or + and - to zoom.",
    });
    // Until it is clicked, the wheel scrolls the page.
    canvas.addEventListener("wheel", (event) => {
      if (document.activeElement !== canvas) event.stopImmediatePropagation();
    });
    place.querySelector("canvas")?.remove();
    place.prepend(canvas);
    viewer.showsHud = false;
    viewer.run((device) => new CanvasHost(canvas, device)).catch((error) => {
      this.#previews.fail(error);
      onError(error);
    });
    signal.addEventListener("abort", () => viewer.close());
  }
}
