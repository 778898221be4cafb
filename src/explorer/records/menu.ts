import { element, fill, labelled } from "../dom.ts";
import type { Motion } from "../worker/model_choices.ts";

/** A menu that is hidden while it offers no choice. */
export class Menu<Item> {
  readonly element: HTMLElement;
  readonly #select = element("select");
  readonly #nameOf: (item: Item) => string;
  #items: Item[] = [];

  constructor(name: string, nameOf: (item: Item) => string, onchange: () => void) {
    this.#nameOf = nameOf;
    this.#select.onchange = onchange;
    this.element = Object.assign(labelled(name, this.#select), { hidden: true });
  }

  get chosen(): Item | undefined {
    return this.#items[this.#select.selectedIndex];
  }

  offer(items: Item[], chosen = 0): void {
    this.#items = items;
    fill(this.#select, ...items.map((item) => new Option(this.#nameOf(item))));
    this.#select.selectedIndex = Math.max(0, chosen);
    this.element.hidden = items.length < 2;
  }
}

/** A menu of stances, and one of the motions in the chosen stance. */
export class MotionMenu {
  readonly elements: HTMLElement[];
  readonly #stances: Menu<Motion[]>;
  readonly #motions: Menu<Motion>;

  constructor(onchange: () => void) {
    this.#motions = new Menu("Motion", ({ name }) => name, onchange);
    this.#stances = new Menu("Stance", ([{ stance }]) => stance ?? "", () => {
      this.#offerInStance(this.#motions.chosen?.name);
      onchange();
    });
    this.elements = [this.#stances.element, this.#motions.element];
  }

  get chosen(): Motion["choice"] | undefined {
    return this.#motions.chosen?.choice;
  }

  /** The first is chosen. */
  offer(motions: Motion[]): void {
    this.#stances.offer([...Map.groupBy(motions, ({ stance }) => stance).values()]);
    this.#offerInStance();
  }

  #offerInStance(kept?: string): void {
    const motions = this.#stances.chosen ?? [];
    this.#motions.offer(motions, motions.findIndex(({ name }) => name === kept));
  }
}
