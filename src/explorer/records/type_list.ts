import { formatCount } from "../../base/format_count.ts";
import type { DatKind } from "../../records/record_type.ts";
import {
  div,
  element,
  fill,
  heading,
  moveFocusByArrows,
  progress,
  showErrorIn,
  span,
} from "../dom.ts";
import { hashOf } from "../route.ts";
import type { Session } from "../session.ts";
import type { TypeIndex } from "../worker/scans.ts";
import { WEENIE_TYPE } from "./lists.ts";

/** The types in each dat, with their counts. Those take a walk of its directory, and no record. */
export class TypeList {
  readonly element: HTMLElement = element("nav", "types", { ariaLabel: "Types of record" });
  readonly #indexes = new Map<string, Promise<TypeIndex[]>>();
  readonly #links = new Map<TypeIndex | typeof WEENIE_TYPE, HTMLElement>();

  constructor(session: Session) {
    const ofContent = div("");
    const countWeenies = (): void => {
      const count = session.content?.counts.weenies;
      this.#links.delete(WEENIE_TYPE);
      if (count === undefined) return fill(ofContent);
      fill(
        ofContent,
        heading("h3", "content"),
        this.#link(WEENIE_TYPE, { type: WEENIE_TYPE }, count),
      );
    };
    countWeenies();
    session.events.addEventListener("content", countWeenies);
    this.element.append(ofContent);
    for (const { dat, name } of session.files) {
      const place = div("");
      this.element.append(heading("h3", name), place);
      this.#count(session, dat, place);
      session.onChange((changes) => {
        if (changes.some((change) => change.dat === dat)) this.#count(session, dat, place);
      });
    }
    moveFocusByArrows(this.element, "a");
  }

  /** The records of a type, or with no `type`, of the first that the dat holds. */
  async find(dat: string, type?: string): Promise<TypeIndex | undefined> {
    const types = await this.#indexes.get(dat);
    return types?.find((index) => !type || index.type.toLowerCase() === type.toLowerCase());
  }

  /** Only the marked link is a stop for Tab. The arrows reach the others. */
  mark(current: TypeIndex | typeof WEENIE_TYPE | undefined): void {
    const stop = this.#links.get(current!) ?? this.element.querySelector("a");
    for (const [type, link] of this.#links) {
      link.ariaCurrent = type === current ? "true" : null;
      link.tabIndex = link === stop ? 0 : -1;
    }
    if (current) stop?.scrollIntoView({ block: "nearest" });
  }

  #count(session: Session, dat: DatKind, place: HTMLElement): void {
    const bar = progress("Counting");
    if (!place.querySelector("a")) fill(place, bar);
    const index: Promise<TypeIndex[]> = session.scan(
      (pool, channel) => pool.run("index", { dat, channel }),
      ({ share }) => bar.report(share),
    ).then((types) => {
      if (this.#indexes.get(dat) !== index) return types;
      for (const old of this.#links.keys()) {
        if (old !== WEENIE_TYPE && old.dat === dat) this.#links.delete(old);
      }
      fill(
        place,
        ...types.map((type) => this.#link(type, { dat, type: type.type }, type.ids.length)),
      );
      if (!this.element.querySelector("[aria-current]")) this.mark(undefined);
      return types;
    });
    index.catch(showErrorIn(place));
    this.#indexes.set(dat, index);
  }

  #link(
    key: TypeIndex | typeof WEENIE_TYPE,
    listed: { dat?: DatKind; type: string },
    count: number,
  ): HTMLElement {
    const link = element(
      "a",
      "",
      { href: hashOf({ view: "records", ...listed }), tabIndex: -1 },
      span("name", listed.type),
      span("dim", formatCount(count)),
    );
    this.#links.set(key, link);
    return link;
  }
}
