import { DatError } from "../../base/errors.ts";
import { parseId } from "../../base/ids.ts";
import { div, element, fill, heading, notice, progress, showErrorIn, span } from "../dom.ts";
import type { RecordsRoute } from "../route.ts";
import type { Session } from "../session.ts";
import type { Details } from "../worker/details.ts";
import { type Listing, matchListing, typeListing } from "./lists.ts";
import { ModelStage } from "./model_stage.ts";
import { recordPanel } from "./record_panel.ts";
import { Thumbnails } from "./thumbnails.ts";
import { TypeList } from "./type_list.ts";
import { VirtualList } from "./virtual_list.ts";

/** The record browser: types, a list and one record, side by side. */
export class RecordsView {
  readonly element: HTMLElement = element("section", "records", { ariaLabel: "Records" });
  readonly #session: Session;
  readonly #stage: ModelStage;
  readonly #thumbnails: Thumbnails;
  readonly #list = new VirtualList();
  readonly #title = div("title");
  readonly #status = div("status");
  readonly #panel = element("article", "record", { tabIndex: -1 });
  #types: TypeList | undefined;
  /** What is listed, or on its way there. */
  #listed: { key: string; listing: Promise<Listing>; work: AbortController } | undefined;
  /** Ends the work for the record that is shown. */
  #visit = new AbortController();
  #reading: Promise<unknown> = Promise.resolve();

  constructor(session: Session) {
    this.#session = session;
    this.#stage = new ModelStage(session);
    this.#thumbnails = new Thumbnails(session, this.#stage);
  }

  leave(): void {
    this.#visit.abort();
  }

  async show(route: RecordsRoute): Promise<void> {
    if (!this.#types) {
      this.#types = new TypeList(this.#session);
      const middle = div("listing", this.#title, this.#status, this.#list.element);
      fill(this.element, this.#types.element, middle, this.#panel);
    }
    this.leave();
    const { signal } = this.#visit = new AbortController();
    this.#panel.hidden = !route.id;
    const record = route.id ? await this.#showRecord(route, signal) : undefined;
    if (signal.aborted) return;

    const { q } = route;
    const { dat = "portal", type } = record ?? route;
    const listing =
      await (q
        ? this.#showList(`? ${q}`, (signal) => this.#search(q, signal))
        : this.#showList(`${dat} ${type}`, (signal) => this.#listType(dat, type, signal)));
    if (signal.aborted || !listing) return;
    this.#list.select(record ? listing.indexOf(record, route.field) : -1);
    if (!route.id) document.title = `${listing.label} – acdat`;
  }

  /** One at a time, so that a held arrow key leaves no queue of records that nobody waits for. */
  #read({ id: text, dat: kind }: RecordsRoute, signal: AbortSignal): Promise<Details> {
    const details = this.#reading.then(() => {
      signal.throwIfAborted();
      const id = parseId(text!);
      const dat = this.#session.files.find(({ dat }) => dat === kind?.toLowerCase())?.dat;
      if (id === undefined) {
        throw new DatError("invalid", `“${text}” is not an id like 0x0600202E.`);
      }
      if (kind && !dat) throw new DatError("missing", `No ${kind} dat is open.`);
      return this.#session.reader.run("details", { id, dat });
    });
    this.#reading = details.catch(() => {});
    return details;
  }

  async #showRecord(route: RecordsRoute, signal: AbortSignal): Promise<Details | undefined> {
    const panel = this.#panel;
    panel.ariaBusy = "true";
    try {
      const details = await this.#read(route, signal);
      signal.throwIfAborted();
      const hadFocus = panel.contains(document.activeElement);
      const context = {
        session: this.#session,
        stage: this.#stage,
        thumbnails: this.#thumbnails,
        signal,
      };
      fill(panel, ...recordPanel(details, context, route.field));
      panel.scrollTop = 0;
      panel.querySelector(".sought")?.scrollIntoView({ block: "center" });
      if (hadFocus) panel.focus();
      document.title = `${details.type} ${route.id} – acdat`;
      return details;
    } catch (error) {
      if (!signal.aborted) showErrorIn(panel)(error);
    } finally {
      if (!signal.aborted) panel.ariaBusy = null;
    }
  }

  #showList(key: string, make: (signal: AbortSignal) => Promise<Listing>): Promise<Listing | void> {
    if (this.#listed?.key !== key) {
      this.#listed?.work.abort();
      const work = new AbortController();
      fill(this.#title);
      this.#list.element.hidden = true;
      const listing = make(work.signal).then((listing) => {
        work.signal.throwIfAborted();
        fill(this.#title, heading("h2", listing.label), span("dim", listing.caption));
        fill(
          this.#status,
          listing.count === 0 && notice("info", "No name, text or id in these dats matches that."),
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
    const index = await this.#types!.find(dat.toLowerCase(), type);
    signal.throwIfAborted();
    this.#types!.mark(index);
    if (index) return typeListing(index, this.#thumbnails);
    throw new DatError("missing", `The ${dat} dat holds no ${type ?? "record"}.`);
  }

  async #search(text: string, signal: AbortSignal): Promise<Listing> {
    fill(this.#status, progress("Searching"));
    this.#types!.mark(undefined);
    const matches = await this.#session.scan((pool) => pool.run("search", text), () => {}, signal);
    return matchListing(text, matches);
  }
}
