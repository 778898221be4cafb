import { formatId } from "../../base/ids.ts";
import type { NamedPlace, PlaceName } from "../../content/names.ts";
import { completePlace, formatPlace, LISTED_PLACES, type Town } from "../../landblock/towns.ts";
import { cellId } from "../../space/landblocks.ts";
import { parsePlace } from "../../space/places.ts";
import { button, div, element, fill, moveFocusByArrows, showErrorIn, span } from "../dom.ts";
import type { Session } from "../session.ts";
import { facingText, SeveralPlaces, whereIs } from "./destination.ts";
import { Suggestions } from "./suggestions.ts";

/** The box that takes a place. If going there fails, it shows why and keeps the focus. */
export class GoToBox {
  readonly element: HTMLElement;
  readonly #input = element("input", "", {
    type: "text",
    placeholder: "Name or 42.1N 33.6E",
    title: "A name, a landblock, coordinates, a cell id or a /loc",
    ariaLabel: "Place",
    spellcheck: false,
    autocomplete: "off",
  });
  readonly #status = div("status");
  /** It stays after one of them was gone to, so that the others can be tried. */
  readonly #choices = element("div", "matches", { role: "group", ariaLabel: "Matches" });
  readonly #suggestions: Suggestions;
  readonly #session: Session;
  readonly #travel: (at: string) => Promise<void>;

  constructor(session: Session, towns: Promise<Town[]>, travel: (at: string) => Promise<void>) {
    this.#session = session;
    this.#travel = travel;
    let known: Town[] = [];
    towns.then((all) => known = all);
    // A name that reads as hexadecimal, such as Bed, would lead to a landblock.
    const complete = (typed: string): PlaceName[] =>
      completePlace(known, typed, typed.trim() ? session.content : undefined)
        .filter(({ name, kind }) => kind === "town" || !parsePlace(name));
    this.#suggestions = new Suggestions(this.#input, complete, (name) => {
      this.#input.value = name;
      this.go(name);
    });
    moveFocusByArrows(this.#choices, "button");
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      if (this.#input.value.trim()) this.go(this.#input.value.trim());
    };
    const go = element("button", "primary", {}, "Go");
    this.element = div(
      "stack",
      element("form", "row tight go-to", { onsubmit }, this.#input, go, this.#suggestions.element),
      this.#status,
      this.#choices,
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
    fill(this.#choices);
    this.#try(at);
  }

  /** Lists the places that a name can mean. */
  offer({ places }: SeveralPlaces): void {
    const choice = ({ name, kind, place }: NamedPlace): HTMLElement => {
      const cell = formatId(cellId(place.landblock, place.cell ?? 0));
      const where = span("dim", `${whereIs(place, this.#session.content)} · ${cell}`);
      const at = kind === "weenie" ? facingText(place) : formatPlace(place);
      return button(span("", span("name", name), where), () => this.#try(at));
    };
    const count = places.length > LISTED_PLACES ? `The first ${LISTED_PLACES}` : places.length;
    fill(
      this.#choices,
      span("dim", `${count} matches`),
      ...places.slice(0, LISTED_PLACES).map(choice),
    );
  }

  #try(at: string): void {
    this.clearError();
    this.#suggestions.close();
    this.#travel(at).catch((error) => {
      if (error instanceof SeveralPlaces) {
        this.offer(error);
        return this.#choices.querySelector("button")!.focus();
      }
      showErrorIn(this.#status)(error);
      this.select();
    });
  }
}
