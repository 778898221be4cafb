import type { PlaceName } from "../../content/names.ts";
import { element, fill, span } from "../dom.ts";
import { markHit } from "../records/hits.ts";

/** The names that drop down from a text box while it is typed in. The box keeps the focus. */
export class Suggestions {
  readonly element: HTMLElement = element("div", "suggestions", {
    id: "suggestions",
    role: "listbox",
    ariaLabel: "Suggestions",
    hidden: true,
    tabIndex: -1,
    onmousedown: (event) => event.preventDefault(),
  });
  readonly #input: HTMLInputElement;
  readonly #complete: (typed: string) => PlaceName[];
  readonly #choose: (name: string) => void;
  #names: PlaceName[] = [];
  #active = -1;

  constructor(
    input: HTMLInputElement,
    complete: (typed: string) => PlaceName[],
    choose: (name: string) => void,
  ) {
    this.#input = input;
    this.#complete = complete;
    this.#choose = choose;
    Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
    input.setAttribute("aria-controls", this.element.id);
    input.oninput = input.onclick = () => this.#offer(complete(input.value));
    input.onblur = () => this.close();
    input.onkeydown = (event) => this.#press(event);
  }

  close(): void {
    this.#offer([]);
  }

  #offer(names: PlaceName[]): void {
    this.#names = names;
    const options = names.map(({ name, kind }) =>
      element(
        "div",
        "",
        { role: "option", onclick: () => this.#choose(name) },
        span("name", ...markHit(name, this.#input.value.trim())),
        span("dim", kind),
      )
    );
    fill(this.element, ...options);
    this.element.hidden = names.length === 0;
    this.#input.ariaExpanded = String(names.length > 0);
    this.#activate(-1);
  }

  #activate(index: number): void {
    const options = [...this.element.children];
    this.#active = index;
    options.forEach((option, at) => option.ariaSelected = String(at === index));
    this.#input.ariaActiveDescendantElement = options[index] ?? null;
    options[index]?.scrollIntoView({ block: "nearest" });
  }

  #press(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) {
      if (this.element.hidden) this.#offer(this.#complete(this.#input.value));
      // Between the last and the first lies the typed text itself.
      const stops = this.#names.length + 1;
      this.#activate((this.#active + 1 + step + stops) % stops - 1);
    } else if (event.key === "Enter" && this.#active >= 0) {
      this.#choose(this.#names[this.#active].name);
    } else if (event.key === "Escape") this.close();
    else return;
    event.preventDefault();
  }
}
