import { DatError } from "../../base/errors.ts";
import type { OverlayChange } from "../../dat/overlay.ts";
import type { DatKind } from "../../records/record_type.ts";
import {
  type Child,
  div,
  element,
  fill,
  heading,
  notice,
  progress,
  showErrorIn,
  span,
} from "../dom.ts";
import { messageOf } from "../failures.ts";
import { hashOf, type Ignore, type RecordsRoute } from "../route.ts";
import type { Session } from "../session.ts";
import type { Details } from "../worker/details.ts";
import type { Link } from "../worker/links.ts";
import { linkCards } from "./links.ts";
import { type Listing, matchListing, typeListing } from "./lists.ts";
import { hasModelPreview } from "./model_preview.ts";
import type { ModelViewer } from "./model_viewer.ts";
import type { PanelContext, PanelState } from "./panel_context.ts";
import { recordPanel } from "./record_panel.ts";
import type { Thumbnails } from "./thumbnails.ts";
import { TypeList } from "./type_list.ts";
import { UserScans } from "./user_scans.ts";
import { VirtualList } from "./virtual_list.ts";

const MOST_STATES_KEPT = 200;

/** A route whose dat is an open one. */
type CheckedRoute = RecordsRoute & { dat?: DatKind };

/** The record browser: types, a list and one record, side by side. */
export class RecordsView {
  readonly element: HTMLElement = element("section", "records", { ariaLabel: "Records" });
  readonly #session: Session;
  readonly #shared: Omit<PanelContext, "state" | "signal">;
  /** By address, the latest last. */
  readonly #states = new Map<string, PanelState>();
  readonly #list = new VirtualList();
  readonly #title = div("title");
  readonly #status = div("status");
  readonly #panel = element("article", "record", { tabIndex: -1 });
  #types: TypeList | undefined;
  /** What is listed, or on its way there. */
  #listed: { key: string; listing: Promise<Listing>; work: AbortController } | undefined;
  /** Ends the work for the record that is shown. */
  #visit = new AbortController();
  /** What that visit shows. */
  #shown: { route: RecordsRoute; record?: Details | undefined } | undefined;
  #reading: Promise<unknown> = Promise.resolve();

  constructor(session: Session, models: ModelViewer, thumbnails: Thumbnails) {
    this.#session = session;
    this.#shared = { session, models, thumbnails, userScans: new UserScans(session) };
    // Later than the other listeners, which drop what this would otherwise show again.
    session.onChange((changes) => queueMicrotask(() => this.#refresh(changes)));
  }

  leave(): void {
    this.#visit.abort();
  }

  async show(given: RecordsRoute, ignore: Ignore, keepsPanel = false): Promise<void> {
    if (!this.#types) {
      this.#types = new TypeList(this.#session);
      const middle = div("listing", this.#title, this.#status, this.#list.element);
      fill(this.element, this.#types.element, middle, this.#panel);
    }
    if (!keepsPanel) {
      this.leave();
      this.#visit = new AbortController();
      this.#shown = { route: given };
    }
    const { signal } = this.#visit, visited = this.#shown!;
    const route = {
      ...given,
      dat: this.#session.files.find(({ dat }) => dat === given.dat?.toLowerCase())?.dat,
    };
    if (given.dat && !route.dat) {
      ignore("dat", `The open dats are ${this.#session.files.map(({ dat }) => dat).join(", ")}.`);
    }
    this.#panel.hidden = !route.id;
    if (route.id && !keepsPanel) visited.record = await this.#showRecord(route, signal);
    const { record } = visited;
    if (signal.aborted) return;

    const { q } = route;
    const { dat = "portal", type } = record ?? route;
    const listing =
      await (q
        ? this.#showList(`? ${q}`, (signal) => this.#search(q, signal))
        : this.#showList(`${dat} ${type}`, (signal) => this.#listType(dat, type, signal)));
    if (signal.aborted || !listing) return;
    if (!q && type && listing.label.toLowerCase() !== type.toLowerCase() && !record) {
      ignore("type", `The ${dat} dat holds no such records.`);
    }
    const shown = record && { ...record, field: route.field };
    this.#list.select(shown ? listing.indexOf(shown, this.#list.selected) : -1);
    if (!route.id) document.title = `${listing.label} – acdat`;
  }

  /** A model's preview follows changes by itself, so its panel stays unless its own record changed. */
  #refresh(changes: readonly OverlayChange[]): void {
    this.#listed?.work.abort();
    this.#listed = undefined;
    if (!this.#shown || this.#visit.signal.aborted) return;
    const { route, record } = this.#shown;
    const keepsPanel = record && hasModelPreview(record.type) &&
      !changes.some(({ id }) => id === record.id);
    this.show(route, () => {}, keepsPanel);
  }

  /** One at a time, so that a held arrow key leaves no queue of records that nobody waits for. */
  #read({ id, dat }: CheckedRoute, signal: AbortSignal): Promise<Details | Link[]> {
    const details = this.#reading.then(() => {
      signal.throwIfAborted();
      return this.#session.reader.run("details", { text: id!, dat });
    });
    this.#reading = details.catch(() => {});
    return details;
  }

  #stateAt(route: RecordsRoute): PanelState {
    const key = hashOf(route);
    const state = this.#states.get(key) ?? { folds: new Map(), uses: {}, usedBy: {} };
    this.#states.delete(key);
    this.#states.set(key, state);
    if (this.#states.size > MOST_STATES_KEPT) {
      this.#states.delete(this.#states.keys().next().value!);
    }
    return state;
  }

  async #showRecord(route: CheckedRoute, signal: AbortSignal): Promise<Details | undefined> {
    const panel = this.#panel, state = this.#stateAt(route);
    let details: Details | undefined, content: Child[];
    panel.ariaBusy = "true";
    try {
      const found = await this.#read(route, signal);
      signal.throwIfAborted();
      if (Array.isArray(found)) {
        content = [
          heading("h2", `“${route.id}” names several records`),
          linkCards(found, this.#shared.thumbnails),
        ];
      } else content = recordPanel(details = found, { ...this.#shared, state, signal }, route);
    } catch (error) {
      if (signal.aborted) return undefined;
      content = [notice("error", messageOf(error))];
    }
    // A narrow screen has room for the record alone.
    const { q } = route, { dat, type } = details ?? route;
    const href = hashOf(q ? { view: "records", q } : { view: "records", dat, type });
    const hadFocus = panel.contains(document.activeElement);
    fill(panel, element("a", "button to-list", { href }, "← To the list"), ...content);
    panel.ariaBusy = null;
    if (hadFocus) panel.focus();
    this.#restoreScroll(state, signal);
    if (details) document.title = `${details.type} ${route.id} – acdat`;
    return details;
  }

  /** Scrolls to where the panel was left, or else to the field or text that was searched for. */
  #restoreScroll(state: PanelState, signal: AbortSignal): void {
    const panel = this.#panel;
    panel.scrollTop = state.scrollTop ?? 0;
    const sought = panel.querySelector("mark") ?? panel.querySelector(".sought");
    if (state.scrollTop === undefined) sought?.scrollIntoView({ block: "center" });
    panel.addEventListener("scroll", () => state.scrollTop = panel.scrollTop, { signal });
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
    const index = await this.#types!.find(dat, type) ?? await this.#types!.find(dat);
    signal.throwIfAborted();
    this.#types!.mark(index);
    if (index) return typeListing(index, this.#shared.thumbnails);
    throw new DatError("missing", `The ${dat} dat holds no record.`);
  }

  async #search(text: string, signal: AbortSignal): Promise<Listing> {
    fill(this.#status, progress("Searching"));
    this.#types!.mark(undefined);
    const matches = await this.#session.scan((pool) => pool.run("search", text), () => {}, signal);
    return matchListing(text, matches);
  }
}
