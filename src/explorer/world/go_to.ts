import type { Town } from "../../landblock/towns.ts";
import { div, element, fill, showErrorIn } from "../dom.ts";

/** The box that takes a place. If going there fails, it shows why and keeps the focus. */
export class GoToBox {
  readonly element: HTMLElement;
  readonly #input = element("input", "", {
    type: "text",
    placeholder: "Town or 42.1N 33.6E",
    title: "A town, a landblock, coordinates, a cell id or a /loc",
    ariaLabel: "Place",
    spellcheck: false,
  });
  readonly #status = div("status");
  readonly #travel: (at: string) => Promise<void>;

  constructor(towns: Promise<Town[]>, travel: (at: string) => Promise<void>) {
    this.#travel = travel;
    const names = element("datalist", "", { id: "towns" });
    towns.then((all) => fill(names, ...all.map(({ name }) => new Option(name))));
    this.#input.setAttribute("list", names.id);
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      if (this.#input.value.trim()) this.go(this.#input.value.trim());
    };
    const go = element("button", "primary", {}, "Go");
    this.element = div(
      "stack",
      element("form", "row tight", { onsubmit }, this.#input, names, go),
      this.#status,
    );
  }

  select(): void {
    this.#input.focus();
    this.#input.select();
  }

  clearError(): void {
    fill(this.#status);
  }

  go(at: string): void {
    this.clearError();
    this.#travel(at).catch((error) => {
      showErrorIn(this.#status)(error);
      this.select();
    });
  }
}
