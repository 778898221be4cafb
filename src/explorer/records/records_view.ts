import type { OverlayChange } from "../../dat/overlay.ts";
import type { DatKind } from "../../records/record_type.ts";
import { type Child, element, fill, heading, notice } from "../dom.ts";
import { messageOf } from "../failures.ts";
import { hashOf, type Ignore, type RecordsRoute } from "../route.ts";
import type { Session } from "../session.ts";
import type { Details } from "../worker/details.ts";
import type { Link } from "../worker/links.ts";
import type { WeenieDetails } from "../worker/weenies.ts";
import { linkCards } from "./links.ts";
import { ListColumn } from "./list_column.ts";
import { WEENIE_TYPE } from "./lists.ts";
import { hasModelPreview } from "./model_preview.ts";
import type { ModelViewer } from "./model_viewer.ts";
import type { PanelContext, PanelState } from "./panel_context.ts";
import { recordPanel } from "./record_panel.ts";
import type { Thumbnails } from "./thumbnails.ts";
import { UserScans } from "./user_scans.ts";
import { weeniePanel } from "./weenie_panel.ts";

const MOST_STATES_KEPT = 200;

/** A route whose dat is an open one. */
type CheckedRoute = RecordsRoute & { dat?: DatKind };

/** What the panel shows. */
type Subject = Details | WeenieDetails;

/** The list that goes with an address, and with what was found there. */
function listFor(route: CheckedRoute, subject: Subject | undefined): RecordsRoute {
  if (route.q) return { view: "records", q: route.q };
  if (route.weenie) return { view: "records", type: WEENIE_TYPE };
  const { dat, type } = subject && "id" in subject ? subject : route;
  return { view: "records", dat, type };
}

/** The record browser: types, a list and one record or weenie, side by side. */
export class RecordsView {
  readonly element: HTMLElement = element("section", "records", { ariaLabel: "Records" });
  readonly #session: Session;
  readonly #shared: Omit<PanelContext, "state" | "signal">;
  /** By address, the latest last. */
  readonly #states = new Map<string, PanelState>();
  readonly #panel = element("article", "record", { tabIndex: -1 });
  #column: ListColumn | undefined;
  /** Ends the work for what is shown. */
  #visit = new AbortController();
  /** What that visit shows. */
  #shown: { route: CheckedRoute; subject?: Subject | undefined } | undefined;
  #reading: Promise<unknown> = Promise.resolve();

  constructor(session: Session, models: ModelViewer, thumbnails: Thumbnails) {
    this.#session = session;
    this.#shared = { session, models, thumbnails, userScans: new UserScans(session) };
    // Later than the other listeners, which drop what this would otherwise show again.
    session.onChange((changes) => queueMicrotask(() => this.#refresh(changes)));
    session.events.addEventListener("content", () => queueMicrotask(() => this.#refresh()));
  }

  leave(): void {
    this.#visit.abort();
  }

  async show(given: RecordsRoute, ignore: Ignore, keepsPanel = false): Promise<void> {
    if (!this.#column) {
      this.#column = new ListColumn(this.#session, this.#shared.thumbnails);
      fill(this.element, this.#column.types.element, this.#column.element, this.#panel);
    }
    const dats = this.#session.files.map(({ dat }) => dat);
    const route = { ...given, dat: dats.find((dat) => dat === given.dat?.toLowerCase()) };
    if (given.dat && !route.dat) ignore("dat", `The open dats are ${dats.join(", ")}.`);
    if (!keepsPanel) {
      this.leave();
      this.#visit = new AbortController();
      this.#shown = { route };
    }
    const { signal } = this.#visit, visited = this.#shown!;
    const hasPanel = Boolean(route.id || route.weenie);
    this.#panel.hidden = !hasPanel;
    if (hasPanel && !keepsPanel) visited.subject = await this.#showPanel(route, signal);
    const { subject } = visited;
    if (signal.aborted) return;

    const listed = listFor(route, subject), { dat = "portal", type } = listed;
    const listing = await this.#column.show(listed);
    if (signal.aborted || !listing) return;
    if (type && listing.label.toLowerCase() !== type.toLowerCase() && !subject) {
      ignore("type", `The ${dat} dat holds no such records.`);
    }
    this.#column.select(listing, subject && { ...subject, field: route.field });
    if (!hasPanel) document.title = `${listing.label} – acdat`;
  }

  /**
   * After `changes` of the dats, or without them, of the content. A record's panel follows the
   * content by itself, and a model's preview follows all but its own record.
   */
  #refresh(changes?: readonly OverlayChange[]): void {
    this.#column?.forget();
    if (!this.#shown || this.#visit.signal.aborted) return;
    const { route, subject } = this.#shown;
    const keepsPanel = subject && "id" in subject &&
      (!changes || hasModelPreview(subject.type) && !changes.some(({ id }) => id === subject.id));
    this.show(route, () => {}, keepsPanel);
  }

  /** One at a time, so that a held arrow key leaves no queue of records that nobody waits for. */
  #read({ id, dat, weenie }: CheckedRoute, signal: AbortSignal): Promise<Subject | Link[]> {
    const { reader } = this.#session;
    const found = this.#reading.then((): Promise<Subject | Link[]> => {
      signal.throwIfAborted();
      return weenie ? reader.run("weenie", weenie) : reader.run("details", { text: id!, dat });
    });
    this.#reading = found.catch(() => {});
    return found;
  }

  #stateAt(route: RecordsRoute): PanelState {
    const key = hashOf(route);
    const cards = { uses: {}, usedBy: {}, weenies: {}, weenieUsers: {}, places: {} };
    const state = this.#states.get(key) ?? { folds: new Map(), cards };
    this.#states.delete(key);
    this.#states.set(key, state);
    if (this.#states.size > MOST_STATES_KEPT) {
      this.#states.delete(this.#states.keys().next().value!);
    }
    return state;
  }

  async #showPanel(route: CheckedRoute, signal: AbortSignal): Promise<Subject | undefined> {
    const panel = this.#panel, state = this.#stateAt(route);
    const context = { ...this.#shared, state, signal };
    let subject: Subject | undefined, content: Child[];
    panel.ariaBusy = "true";
    try {
      const found = await this.#read(route, signal);
      signal.throwIfAborted();
      if (Array.isArray(found)) {
        const title = heading("h2", `“${route.id}” names several records`);
        content = [title, linkCards(found, context.thumbnails)];
      } else {
        const isWeenie = "wcid" in found;
        content = isWeenie ? weeniePanel(found, context) : recordPanel(found, context, route);
        document.title = `${isWeenie ? found.name : `${found.type} ${route.id}`} – acdat`;
        subject = found;
      }
    } catch (error) {
      if (signal.aborted) return undefined;
      content = [notice("error", messageOf(error))];
    }
    // A narrow screen has room for the panel alone.
    const href = hashOf(listFor(route, subject));
    const hadFocus = panel.contains(document.activeElement);
    fill(panel, element("a", "button to-list", { href }, "← To the list"), ...content);
    panel.ariaBusy = null;
    if (hadFocus) panel.focus();
    this.#restoreScroll(state, signal);
    return subject;
  }

  /** Scrolls to where the panel was left, or else to the field or text that was searched for. */
  #restoreScroll(state: PanelState, signal: AbortSignal): void {
    const panel = this.#panel;
    panel.scrollTop = state.scrollTop ?? 0;
    const sought = panel.querySelector("mark") ?? panel.querySelector(".sought");
    if (state.scrollTop === undefined) sought?.scrollIntoView({ block: "center" });
    panel.addEventListener("scroll", () => state.scrollTop = panel.scrollTop, { signal });
  }
}
