import { DatError } from "../../base/errors.ts";
import type { WeenieSummary } from "../../content/weenie.ts";
import { div, fill, heading, notice, progress, showErrorIn, span } from "../dom.ts";
import { NO_CONTENT } from "../failures.ts";
import type { RecordsRoute } from "../route.ts";
import type { Session } from "../session.ts";
import type { Link } from "../worker/links.ts";
import {
  type Listing,
  matchListing,
  searchWeenies,
  typeListing,
  WEENIE_TYPE,
  weenieListing,
} from "./lists.ts";
import type { Thumbnails } from "./thumbnails.ts";
import { TypeList } from "./type_list.ts";
import { filterBox, VirtualList } from "./virtual_list.ts";

/** The middle column of the record browser, and the types that choose what it lists. */
export class ListColumn {
  readonly types: TypeList;
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #thumbnails: Thumbnails;
  readonly #list = new VirtualList();
  readonly #title = div("title");
  readonly #status = div("status");
  readonly #filter = filterBox(
    "Filter by name or wcid",
    this.#list,
    () => this.show({ type: WEENIE_TYPE }),
  );
  /** What is listed, or on its way there. */
  #listed: { key: string; listing: Promise<Listing>; work: AbortController } | undefined;

  constructor(session: Session, thumbnails: Thumbnails) {
    this.#session = session;
    this.#thumbnails = thumbnails;
    this.types = new TypeList(session);
    this.element = div("listing", this.#title, this.#filter, this.#status, this.#list.element);
  }

  /** Gives nothing if the list cannot be made, which it then says itself. */
  show({ q, dat = "portal", type }: Omit<RecordsRoute, "view">): Promise<Listing | void> {
    const listsWeenies = !q && type?.toLowerCase() === WEENIE_TYPE.toLowerCase();
    this.#filter.hidden = !listsWeenies || !this.#session.content;
    if (q) return this.#show(`? ${q}`, (signal) => this.#search(q, signal));
    if (listsWeenies) return this.#show(`weenies ${this.#filter.value}`, () => this.#listWeenies());
    return this.#show(`${dat} ${type}`, (signal) => this.#listType(dat, type, signal));
  }

  select(listing: Listing, shown: Link | WeenieSummary | undefined): void {
    this.#list.select(shown ? listing.indexOf(shown, this.#list.selected) : -1);
  }

  /** The next `show` makes its list anew. */
  forget(): void {
    this.#listed?.work.abort();
    this.#listed = undefined;
  }

  #show(
    key: string,
    make: (signal: AbortSignal) => Listing | Promise<Listing>,
  ): Promise<Listing | void> {
    if (this.#listed?.key !== key) {
      this.forget();
      const work = new AbortController();
      fill(this.#title);
      this.#list.element.hidden = true;
      const listing = Promise.try(make, work.signal).then((listing) => {
        work.signal.throwIfAborted();
        fill(this.#title, heading("h2", listing.label), span("dim", listing.caption));
        fill(
          this.#status,
          listing.count === 0 && notice("info", "No name, text or id matches that."),
        );
        this.#list.element.hidden = false;
        this.#list.show(listing);
        return listing;
      });
      listing.catch((error) => work.signal.aborted || showErrorIn(this.#status)(error));
      this.#listed = { key, listing, work };
    }
    return this.#listed.listing.catch(() => {});
  }

  async #listType(dat: string, type: string | undefined, signal: AbortSignal): Promise<Listing> {
    fill(this.#status, progress("Reading the directory"));
    const index = await this.types.find(dat, type) ?? await this.types.find(dat);
    signal.throwIfAborted();
    this.types.mark(index);
    if (index) return typeListing(index, this.#thumbnails);
    throw new DatError("missing", `The ${dat} dat holds no record.`);
  }

  #listWeenies(): Listing {
    const { content } = this.#session;
    this.types.mark(WEENIE_TYPE);
    if (content) return weenieListing(content, this.#filter.value, this.#thumbnails);
    throw new DatError("missing", NO_CONTENT);
  }

  /** Records with that id come first, then weenies, and then the strings of records. */
  async #search(text: string, signal: AbortSignal): Promise<Listing> {
    fill(this.#status, progress("Searching"));
    this.types.mark(undefined);
    const matches = await this.#session.scan((pool) => pool.run("search", text), () => {}, signal);
    const { byId = [], byText = [] } = Object.groupBy(
      matches,
      ({ text }) => text === undefined ? "byId" : "byText",
    );
    const { content } = this.#session, weenies = content ? searchWeenies(content, text) : [];
    return matchListing(text, [...byId, ...weenies, ...byText], this.#thumbnails);
  }
}
