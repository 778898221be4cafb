import type { Snapshot } from "../../compositor/compositor.ts";
import type { Font } from "../../compositor/font.ts";
import type { ImageResolver, LiveImage } from "../../compositor/host.ts";
import type { HudLayer } from "../../compositor/hud_layer.ts";
import { LayerStack } from "../../compositor/layer_stack.ts";
import { Dashboard } from "./dashboard.ts";
import type { HudState } from "./hud_state.ts";

const NOTHING: Snapshot = Object.freeze([]);

/** The viewer's panels and its plugins' layers, as snapshots for a host. It reads no dats. */
export class Hud {
  /** While it is false the snapshot is empty, plugins' layers and all, and nothing is painted. */
  visible = true;
  readonly #stack: LayerStack;
  #dashboard: Dashboard | undefined;

  /** `datImage` gives the images that plugins name by id. It is asked on every frame that has one. */
  constructor(datImage?: ImageResolver) {
    this.#stack = new LayerStack(datImage);
  }

  /** Gives the images of the snapshot's ids. It needs no `this`, so hand it to a host as it is. */
  readonly image = (id: number): LiveImage | undefined => this.#stack.image(id);

  /** Call it on every frame. It paints only what has changed. */
  update(state: HudState): void {
    const { width, height, isPlaceless = false, pixelRatio = 1 } = state, old = this.#dashboard;
    if (old?.width !== width || old.height !== height || old.isPlaceless !== isPlaceless) {
      this.#dashboard = new Dashboard(this.#stack, width, height, isPlaceless, pixelRatio);
      Object.assign(this.#stack, { width, height, textSize: this.#dashboard.theme.font.size });
    }
    if (this.visible) this.#dashboard!.update(state);
  }

  /** That of the panels, once there has been an update. */
  get font(): Font {
    return this.#dashboard!.theme.font;
  }

  /** Makes the next update ask for the counters at once, as a screenshot needs. */
  recount(): void {
    this.#dashboard?.recount();
  }

  snapshot(): Snapshot {
    return this.visible ? this.#stack.compositor.snapshot() : NOTHING;
  }

  /** The layer of a plugin, counted from 0. Later ones lie on top, and all lie over the panels. */
  layer(pluginIndex: number): HudLayer {
    return this.#stack.layer(pluginIndex);
  }
}
