import type { Font } from "../../compositor/font.ts";
import { LayerStack } from "../../compositor/layer_stack.ts";
import { modelBounds } from "../../dispatch/model_bounds.ts";
import { BLOCK_SIZE, blockX, blockY } from "../../space/landblocks.ts";
import type { LoadedPrefab } from "../../world/entity.ts";
import { cellKeyOf, OUTDOORS_KEY } from "../../world/visibility.ts";
import type { WorldScene } from "../scene.ts";
import { shortened } from "./panels.ts";
import { ACCENT, FAINT_INK, INK } from "./theme.ts";

const MOST_LABELS = 48;
/** In metres. Seen from straight above there is no such limit. */
const FARTHEST = 250;
/** For what is all particles, as a portal is. */
const USUAL_HEIGHT = 2;
const LONGEST_NAME = 40;
const BACKGROUND = 0x90101620;

interface Label {
  text: string;
  color: number;
  /** The pixel that it stands on, and its squared distance from the eye. */
  x: number;
  y: number;
  squared: number;
}

/** The names of the nearest weenies in view. One that a nearer name would overlap is left out. */
export class Labels {
  readonly stack: LayerStack = new LayerStack();
  readonly #scene: WorldScene;
  readonly #heights = new WeakMap<LoadedPrefab, number>();
  #count = 0;

  constructor(scene: WorldScene) {
    this.#scene = scene;
  }

  /** Call it after the scene has been drawn in a picture of this size. */
  update(width: number, height: number, font: Font): void {
    const layer = this.stack.layer(0), placed: { x: number; y: number; half: number }[] = [];
    const padding = Math.round(0.7 * font.size), tall = font.size + 2 * padding;
    for (const { text, color, x, y } of this.#inView(width, height)) {
      const half = font.widthOf(text) / 2 + padding;
      const overlaps = (other: typeof placed[0]): boolean =>
        Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < tall;
      if (placed.some(overlaps)) continue;
      const style = { color, background: BACKGROUND, size: font.size };
      layer.drawText(placed.length, text, Math.round(x - half), Math.round(y - tall), style);
      if (placed.push({ x, y, half }) === MOST_LABELS) break;
    }
    if (placed.length < this.#count) layer.erase(placed.length, this.#count - placed.length);
    this.#count = placed.length;
  }

  /** Nearest first. */
  #inView(width: number, height: number): Label[] {
    const { frustum: { eye, usesLevels, viewProjection: matrix }, world } = this.#scene;
    const { outdoors, cells, cellCount } = world.visibility, labels: Label[] = [];
    const seen = new Set(cells.subarray(0, cellCount));
    if (outdoors) seen.add(OUTDOORS_KEY);
    for (const { placement, prefab } of world.registry.weenies) {
      if (!prefab || !seen.has(cellKeyOf(placement))) continue;
      const { landblock, frame: { origin }, scale, weenie } = placement;
      const east = BLOCK_SIZE * blockX(landblock) + origin.x - eye[0];
      const north = BLOCK_SIZE * blockY(landblock) + origin.y - eye[1];
      const squared = east ** 2 + north ** 2 + (origin.z - eye[2]) ** 2;
      if (usesLevels && squared > FARTHEST ** 2) continue;
      const up = origin.z + scale * this.#heightOf(prefab) - eye[2];
      const [x, y, w] = [0, 1, 3].map((row) =>
        matrix[row] * east + matrix[4 + row] * north + matrix[8 + row] * up + matrix[12 + row]
      );
      if (!(Math.abs(x) < w && Math.abs(y) < w)) continue;
      const { name, wcid, isHidden, destination } = weenie!;
      labels.push({
        text: shortened(name.replace(/\s+/g, " ").trim() || `weenie ${wcid}`, LONGEST_NAME),
        color: isHidden ? FAINT_INK : destination ? ACCENT : INK,
        x: (1 + x / w) * width / 2,
        y: (1 - y / w) * height / 2,
        squared,
      });
    }
    return labels.sort((a, b) => a.squared - b.squared);
  }

  #heightOf(prefab: LoadedPrefab): number {
    return this.#heights.getOrInsertComputed(prefab, ({ model }) => {
      const bounds = modelBounds(this.#scene.renderer.assets, model);
      return bounds ? bounds.origin.z + bounds.radius : USUAL_HEIGHT;
    });
  }
}
