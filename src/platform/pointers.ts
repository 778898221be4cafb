import type { PagePointerEvent } from "./page_types.ts";

/** What one pointer event did to all the pointers that are down, in the page's pixels. */
export interface Gesture {
  /** How many are down. */
  count: number;
  /** Their middle, within the element. */
  x: number;
  y: number;
  /** How far their middle moved. */
  dx: number;
  dy: number;
  /** How much further apart they are, as a factor. */
  scale: number;
}

/** Follows a held mouse, or the fingers on an element. Safari gives a finger no `movementX`. */
export class Pointers {
  readonly #down = new Map<number, { x: number; y: number }>();
  /** Whether this gesture has had two fingers. If so, lifting the last one is no click. */
  wasPinch = false;

  press({ pointerId, isPrimary, offsetX: x, offsetY: y }: PagePointerEvent): void {
    if (isPrimary) this.#down.clear();
    this.wasPinch = this.#down.set(pointerId, { x, y }).size > 1;
  }

  release({ pointerId }: PagePointerEvent): void {
    this.#down.delete(pointerId);
  }

  /** Gives nothing for a pointer that is not down. */
  move({ pointerId, offsetX, offsetY }: PagePointerEvent): Gesture | undefined {
    if (!this.#down.has(pointerId)) return undefined;
    const before = this.#measure();
    this.#down.set(pointerId, { x: offsetX, y: offsetY });
    const { x, y, spread } = this.#measure();
    const scale = before.spread * spread > 0 ? spread / before.spread : 1;
    return { count: this.#down.size, x, y, dx: x - before.x, dy: y - before.y, scale };
  }

  #measure(): { x: number; y: number; spread: number } {
    const points = [...this.#down.values()];
    const mean = (of: (point: { x: number; y: number }) => number): number =>
      points.reduce((sum, point) => sum + of(point), 0) / points.length;
    const [x, y] = [mean((point) => point.x), mean((point) => point.y)];
    return { x, y, spread: mean((point) => Math.hypot(point.x - x, point.y - y)) };
  }
}
