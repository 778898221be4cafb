import { formatCount } from "../../base/format_count.ts";
import { button, type Child, div, fill, notice, progress, showErrorIn, span } from "../dom.ts";
import { isAbort, messageOf } from "../failures.ts";
import type { Link } from "../worker/links.ts";
import { linkCards, weenieCards } from "./links.ts";
import type { PanelContext } from "./panel_context.ts";
import type { UserScan } from "./user_scans.ts";

/** With dats smaller than this, finding a record's users is quick enough to do unasked. */
const SMALL_DATS = 32e6;

/** The search starts after this delay, so that stepping through a list starts none. */
const LINGER_MS = 400;

/** It says that nothing uses a record only if every record was read. */
function verdictOf({ users, damaged }: UserScan, hasContent: boolean): Child {
  const records = new Set(users.map(({ dat, id }) => `${dat} ${id}`)).size;
  const found = formatCount(records, "record") +
    (users.length > records ? `, in ${formatCount(users.length, "field")}` : "");
  if (damaged === 0) {
    const none = `No record uses it.${hasContent ? "" : " A game server may."}`;
    return span("dim", records > 0 ? found : none);
  }
  const doubt = `${formatCount(damaged, "damaged record")} could not be searched, and may use it`;
  return notice("error", `Found ${found}, but ${doubt}.`);
}

function weenieUsers({ id }: Link, context: PanelContext): HTMLElement {
  const { session, state, signal } = context, place = div("stack");
  async function show(): Promise<void> {
    if (signal.aborted || !session.content) return fill(place);
    const uses = await session.reader.run("weeniesUsing", id);
    const count = new Set(uses.map(({ wcid }) => wcid)).size;
    fill(
      place,
      count > 0 && weenieCards(uses, context, state.cards.weenieUsers),
      span("dim", count > 0 ? formatCount(count, "weenie") : "No weenie uses it."),
    );
  }
  const refresh = (): void => void show().catch(showErrorIn(place));
  setTimeout(refresh, LINGER_MS);
  session.events.addEventListener("content", refresh, { signal });
  return place;
}

/** The weenies that name a record, and the fields that do, as far as a scan has found them. */
export function usedBy(record: Link, context: PanelContext): HTMLElement {
  const { session, thumbnails, userScans, state, signal } = context;
  const [results, status] = [div(""), div("row")];
  const findButton = (text: string): HTMLElement =>
    button(text, () => follow(userScans.start(record)));

  function follow(scan: UserScan): void {
    const bar = progress("Reading every record that could use it");
    fill(status, bar, button("Cancel", () => scan.cancel()));
    let shown = -1;
    (scan.onChange = () => {
      if (signal.aborted) return;
      const { users, error } = scan;
      if (users.length !== shown || scan.state === "done") {
        fill(results, users.length > 0 && linkCards(users, thumbnails, state.cards.usedBy));
      }
      shown = users.length;
      if (scan.state === "running") bar.report(scan.share);
      else if (scan.state === "done") fill(status, verdictOf(scan, session.content !== undefined));
      else {
        const cause = isAbort(error) ? "The search was cancelled." : messageOf(error);
        fill(status, findButton("Search again"), span("dim", `${cause} Other records may use it.`));
      }
    })();
  }

  const size = session.files.reduce((sum, { size }) => sum + size, 0);
  const earlier = userScans.of(record);
  if (earlier) follow(earlier);
  // The users of a cell are all in its own landblock.
  else if (record.dat === "cell" || size < SMALL_DATS) {
    setTimeout(() => signal.aborted || follow(userScans.start(record)), LINGER_MS);
    signal.addEventListener("abort", () => userScans.abandon(record));
  } else fill(status, findButton("Find what uses it"), span("dim", "This reads much of the dats."));
  return div("stack", record.dat !== "cell" && weenieUsers(record, context), results, status);
}
