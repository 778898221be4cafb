import { div, element } from "../dom.ts";

/** Browsers cut an element off somewhere above this; Firefox at 17.9 million pixels. */
const TALLEST_ELEMENT = 8_000_000;

/** Rows beyond each edge, so that scrolling shows no gap before the next frame. */
const SPARE_ROWS = 4;

/** What one unit of a wheel moves, by `WheelEvent.deltaMode`. */
const WHEEL_PIXELS = [1, 40, 600];

export interface ListContent {
  label: string;
  count: number;
  itemHeight: number;
  /** With it the items are tiles, as many to a row as fit at this width. */
  tileWidth?: number;
  render(index: number): HTMLElement;
  /** `isPassing` if by an arrow key, which should not fill the history. */
  choose?(index: number, isPassing: boolean): void;
  /** Hears only of a click or Enter. */
  activate?(index: number): void;
}

/**
 * A list or grid of any length. Only the items in sight exist. One that is taller than an element
 * may be gets a scroll bar to scale, while the wheel and the keys still move it by true pixels.
 */
export class VirtualList {
  readonly element: HTMLElement;
  readonly #spacer = div("spacer");
  readonly #items = new Map<number, HTMLElement>();
  #content: ListContent | undefined;
  #selected = -1;
  #columns = 1;
  /** How far the list is scrolled, in true pixels, and the scroll bar's position for that. */
  #offset = 0;
  #scrollTop = 0;

  constructor() {
    this.element = element("div", "virtual", { role: "listbox", tabIndex: 0 }, this.#spacer);
    this.element.onscroll = () => {
      if (this.element.scrollTop === this.#scrollTop) return;
      this.#scrollTop = this.element.scrollTop;
      this.#offset = this.#scrollTop * this.#scale;
      this.#draw();
    };
    this.element.addEventListener("wheel", (event) => {
      if (this.#scale === 1 || event.ctrlKey) return;
      event.preventDefault();
      this.#scrollTo(this.#offset + event.deltaY * WHEEL_PIXELS[event.deltaMode]);
    }, { passive: false });
    this.element.onkeydown = (event) => this.#press(event);
    new ResizeObserver(() => this.#layOut()).observe(this.element);
  }

  show(content: ListContent): void {
    this.#content = content;
    this.element.ariaLabel = content.label;
    this.#items.clear();
    this.#spacer.replaceChildren();
    this.#selected = -1;
    this.#offset = 0;
    this.#layOut();
  }

  get selected(): number {
    return this.#selected;
  }

  /** Marks an item and brings it into sight. -1 is none. */
  select(index: number): void {
    this.#selected = index;
    this.#scrollTo(index < 0 ? this.#offset : this.#offsetShowing(index));
  }

  get #height(): number {
    return this.#content
      ? Math.ceil(this.#content.count / this.#columns) * this.#content.itemHeight
      : 0;
  }

  get #scale(): number {
    const seen = this.element.clientHeight;
    return Math.max(1, (this.#height - seen) / (TALLEST_ELEMENT - seen));
  }

  #offsetShowing(index: number): number {
    const { itemHeight } = this.#content!;
    const top = Math.floor(index / this.#columns) * itemHeight;
    const least = top + itemHeight - this.element.clientHeight;
    const isNear = this.#offset > least - 2 * itemHeight && this.#offset < top + 2 * itemHeight;
    return isNear ? Math.min(top, Math.max(least, this.#offset)) : (top + least) / 2;
  }

  #layOut(): void {
    if (!this.#content || this.element.clientWidth === 0) return;
    const { tileWidth = Infinity } = this.#content;
    const columns = Math.max(1, Math.floor(this.element.clientWidth / tileWidth));
    this.#offset *= this.#columns / columns;
    this.#columns = columns;
    this.#spacer.style.height = `${Math.min(this.#height, TALLEST_ELEMENT)}px`;
    this.select(this.#selected);
  }

  #scrollTo(offset: number): void {
    this.#offset = Math.max(0, Math.min(offset, this.#height - this.element.clientHeight));
    this.element.scrollTop = this.#offset / this.#scale;
    this.#scrollTop = this.element.scrollTop;
    this.#draw();
  }

  #draw(): void {
    if (!this.#content) return;
    const { count, itemHeight } = this.#content;
    const rowAt = (pixels: number): number => Math.floor((this.#offset + pixels) / itemHeight);
    const first = Math.max(0, rowAt(0) - SPARE_ROWS) * this.#columns;
    const end = Math.min(
      count,
      (rowAt(this.element.clientHeight) + 1 + SPARE_ROWS) * this.#columns,
    );
    for (const [index, item] of this.#items) {
      if (index >= first && index < end) continue;
      item.remove();
      this.#items.delete(index);
    }
    for (let index = first; index < end; index++) {
      const item = this.#items.get(index) ?? this.#add(index);
      const top = Math.floor(index / this.#columns) * itemHeight - this.#offset + this.#scrollTop;
      item.style.top = `${Math.round(top)}px`;
      item.style.left = `${100 * (index % this.#columns) / this.#columns}%`;
      item.style.width = `${100 / this.#columns}%`;
      item.ariaSelected = String(index === this.#selected);
    }
    this.element.ariaActiveDescendantElement = this.#items.get(this.#selected) ?? null;
  }

  #add(index: number): HTMLElement {
    const { count, itemHeight, render, choose, activate } = this.#content!;
    const item = Object.assign(render(index), {
      role: "option",
      ariaSetSize: `${count}`,
      ariaPosInSet: `${index + 1}`,
      onclick: () => {
        this.#selected = index;
        this.#draw();
        choose?.(index, false);
        activate?.(index);
      },
    });
    item.style.height = `${itemHeight}px`;
    this.#spacer.insertBefore(item, this.#items.get(index + 1) ?? null);
    this.#items.set(index, item);
    return item;
  }

  #press(event: KeyboardEvent): void {
    if (!this.#content?.count || event.altKey || event.metaKey) return;
    const { count, itemHeight, choose, activate } = this.#content;
    const page = Math.max(1, Math.floor(this.element.clientHeight / itemHeight) - 1) *
      this.#columns;
    const step = {
      ArrowRight: 1,
      ArrowLeft: -1,
      ArrowDown: this.#columns,
      ArrowUp: -this.#columns,
      PageDown: page,
      PageUp: -page,
      End: count,
      Home: -count,
      Enter: 0,
    }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const isFirstStep = this.#selected < 0 && Math.abs(step) < count;
    const index = isFirstStep
      ? Math.ceil(this.#offset / itemHeight) * this.#columns
      : this.#selected + step;
    const isPassing = this.#selected >= 0;
    this.select(Math.max(0, Math.min(count - 1, index)));
    choose?.(this.#selected, isPassing);
    if (event.key === "Enter") activate?.(this.#selected);
  }
}

/** A box whose text narrows a list. Enter and the down arrow go on into that. */
export function filterBox(name: string, list: VirtualList, oninput: () => void): HTMLInputElement {
  const onkeydown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    list.element.focus();
    list.element.dispatchEvent(new KeyboardEvent("keydown", event));
  };
  const text = { placeholder: name, ariaLabel: name, spellcheck: false };
  return element("input", "filter", { type: "search", ...text, oninput, onkeydown });
}
