import { clamp } from "../../base/math.ts";
import { Canvas } from "../../compositor/canvas.ts";
import type { LayerStack } from "../../compositor/layer_stack.ts";
import { minuteOf } from "../../sky/clock.ts";
import type { HudRow, HudState } from "./hud_state.ts";
import { Minimap } from "./minimap.ts";
import { paintMessage, paintProgress, paintTable, paintWhereabouts, type Space } from "./panels.ts";
import { degreesOf, pickedRows, whereaboutsOf } from "./readouts.ts";
import { ACCENT, FAINT_INK, type Theme, themeFor } from "./theme.ts";
import { ChangeDetector } from "./change_detector.ts";

const COUNTERS_INTERVAL_MS = 250;

/** The handles from back to front. Each has the slot of its own number. */
const [KEYS, COUNTERS, PICKED, WHEREABOUTS, MINIMAP] = [0, 1, 2, 3, 4];
const [PROGRESS, MESSAGE] = [100, 101];

class Panel {
  readonly canvas = new Canvas();
  readonly changes = new ChangeDetector();
  /** What it takes up with its margin. Both are 0 while it is hidden. */
  width = 0;
  height = 0;

  constructor(readonly handle: number) {}
}

/**
 * The HUD's own panels at one size of picture. On the left are the whereabouts, the counters and the
 * picked entity; on the right the minimap and the keys; between them the progress and the message.
 * A panel is painted only when what it shows has changed, or the room that the others leave it.
 */
export class Dashboard {
  readonly width: number;
  readonly height: number;
  readonly isPlaceless: boolean;
  readonly theme: Theme;
  readonly #stack: LayerStack;
  readonly #minimap: Minimap;
  readonly #whereabouts = new Panel(WHEREABOUTS);
  readonly #picked = new Panel(PICKED);
  readonly #counters = new Panel(COUNTERS);
  readonly #keys = new Panel(KEYS);
  readonly #progress = new Panel(PROGRESS);
  readonly #message = new Panel(MESSAGE);
  #counterRows: readonly HudRow[] = [];
  #countedAt = -Infinity;

  constructor(
    stack: LayerStack,
    width: number,
    height: number,
    isPlaceless: boolean,
    pixelRatio: number,
  ) {
    const theme = this.theme = themeFor(width, height, pixelRatio);
    this.width = width;
    this.height = height;
    this.isPlaceless = isPlaceless;
    this.#stack = stack;
    this.#minimap = new Minimap(stack, MINIMAP, theme, width - theme.margin, theme.margin);
    if (!isPlaceless) return;
    this.#minimap.hide();
    this.#hide(this.#whereabouts);
  }

  update(state: HudState): void {
    if (!this.isPlaceless) {
      this.#minimap.update(state);
      this.#updateWhereabouts(state);
    }
    this.#updatePicked(state);
    this.#count(state);
    this.#updateCounters();
    this.#updateKeys(state);
    this.#updateProgress(state);
    this.#updateMessage(state);
  }

  /** Makes the next update ask for the counters, however recent they are. */
  recount(): void {
    this.#countedAt = -Infinity;
  }

  #updateWhereabouts(state: HudState): void {
    const { eye, timeOfDay } = state;
    const panel = this.#whereabouts;
    // Twentieths, because the /loc turns at the middle of a tenth and the cell at its end.
    const x = Math.floor(20 * eye[0]) | 0, y = Math.floor(20 * eye[1]) | 0;
    const z = Math.floor(20 * eye[2]) | 0;
    if (
      !panel.changes.on(x).and(y).and(z).and(degreesOf(state.heading)).and(state.cellId)
        .and(state.dungeon).and(state.cameraMode)
        .and(timeOfDay === undefined ? undefined : minuteOf(timeOfDay)).changed
    ) return;
    paintWhereabouts(panel.canvas, this.theme, whereaboutsOf(state));
    this.#show(panel, this.theme.margin, this.theme.margin);
  }

  #updatePicked({ picked }: HudState): void {
    const panel = this.#picked;
    const origin = picked?.placement.frame.origin;
    const changes = panel.changes.on(picked);
    if (origin) {
      changes.and(Math.round(10 * origin.x) | 0).and(Math.round(10 * origin.y) | 0)
        .and(Math.round(10 * origin.z) | 0);
    }
    if (!changes.changed) return;
    const { margin } = this.theme;
    const room = this.#spaceBeside(0, this.#whereabouts.height);
    const style = { title: `Entity ${picked?.id}`, labelColor: FAINT_INK };
    if (paintTable(panel.canvas, this.theme, picked ? pickedRows(picked) : [], room, style)) {
      this.#show(panel, margin, this.height - margin - panel.canvas.height);
    } else this.#hide(panel);
  }

  #count({ counters, now }: HudState): void {
    if (!counters) {
      if (this.#counterRows.length > 0) this.#counterRows = [];
      return this.recount();
    }
    if (Math.abs(now - this.#countedAt) < COUNTERS_INTERVAL_MS) return;
    this.#countedAt = now;
    const rows = counters();
    if (JSON.stringify(rows) !== JSON.stringify(this.#counterRows)) {
      this.#counterRows = structuredClone(rows);
    }
  }

  #updateCounters(): void {
    const panel = this.#counters;
    const above = this.#whereabouts;
    if (!panel.changes.on(this.#counterRows).and(above.width).and(this.#picked.height).changed) {
      return;
    }
    const { margin } = this.theme;
    const room = this.#spaceBeside(this.#minimap.side + margin, above.height + this.#picked.height);
    const style = { labelColor: FAINT_INK, rightEdge: above.canvas.width };
    if (paintTable(panel.canvas, this.theme, this.#counterRows, room, style)) {
      this.#show(panel, margin, margin + above.height);
    } else this.#hide(panel);
  }

  #updateKeys({ keys }: HudState): void {
    const panel = this.#keys;
    const taken = Math.max(this.#picked.width, this.#counters.width, this.#whereabouts.width);
    if (!panel.changes.on(keys).and(taken).changed) return;
    const { margin } = this.theme;
    const room = this.#spaceBeside(taken, this.#minimap.side + margin);
    if (paintTable(panel.canvas, this.theme, keys ?? [], room, { labelColor: ACCENT })) {
      const { width, height } = panel.canvas;
      this.#show(panel, this.width - margin - width, this.height - margin - height);
    } else this.#hide(panel);
  }

  #updateProgress({ loaded, wanted }: HudState): void {
    const panel = this.#progress;
    const taken = this.#whereabouts.width || this.#counters.width;
    if (!panel.changes.on(loaded).and(wanted).and(taken).changed) return;
    if (loaded >= wanted) return this.#hide(panel);
    paintProgress(panel.canvas, this.theme, loaded, wanted);
    this.#showInMiddle(panel, 0, taken);
  }

  #updateMessage({ message, now }: HudState): void {
    const panel = this.#message;
    const text = message && now < message.until ? message.text : "";
    const taken = Math.max(this.#whereabouts.width, this.#counters.width);
    if (!panel.changes.on(text).and(taken).and(this.#progress.height).changed) return;
    if (text.trim() === "") return this.#hide(panel);
    const { width } = this.#spaceBeside(taken + this.#minimap.side + this.theme.margin, 0);
    paintMessage(panel.canvas, this.theme, text, width);
    this.#showInMiddle(panel, this.#progress.height, taken);
  }

  /** What is left within the margins, after some width and height. */
  #spaceBeside(width: number, height: number): Space {
    const margins = 2 * this.theme.margin;
    return { width: this.width - margins - width, height: this.height - margins - height };
  }

  /** Centres a panel, as far as the columns at its sides allow. */
  #showInMiddle(panel: Panel, below: number, taken: number): void {
    const { margin } = this.theme, { width } = panel.canvas;
    const [least, most] = [margin + taken, this.width - 2 * margin - this.#minimap.side - width];
    if (least <= most) {
      this.#show(panel, clamp(this.width - width >> 1, least, most), margin + below);
    } else this.#hide(panel);
  }

  #show(panel: Panel, left: number, top: number): void {
    panel.width = panel.canvas.width + this.theme.margin;
    panel.height = panel.canvas.height + this.theme.margin;
    this.#stack.place(panel.handle, panel.canvas, left, top);
  }

  #hide(panel: Panel): void {
    panel.width = panel.height = 0;
    this.#stack.compositor.hide(panel.handle);
  }
}
