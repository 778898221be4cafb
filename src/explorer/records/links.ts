import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import type { WeenieUse } from "../../content/uses.ts";
import { button, div, element, span } from "../dom.ts";
import { hashOf, recordRoute, weenieRoute } from "../route.ts";
import type { Link } from "../worker/links.ts";
import type { PanelContext } from "./panel_context.ts";
import { hasThumbnail, type Thumbnails } from "./thumbnails.ts";

const FIRST_CARDS = 12;
const MORE_CARDS = 200;

/** An id within a line of text, and its type. */
export function idLink(link: Link): HTMLElement {
  const { id, type, missing, field } = link;
  return span(
    "",
    missing
      ? span("id missing", formatId(id))
      : element("a", "id", { href: hashOf(recordRoute(link)) }, formatId(id)),
    span("dim", missing ? ` ${type}, missing` : ` ${type} ${field ?? ""}`.trimEnd()),
  );
}

function card(link: Link, thumbnails: Thumbnails): HTMLElement {
  const { id, type, missing, field, label } = link;
  const text = div(
    "",
    div("id", formatId(id)),
    div("dim", missing ? `${type}, missing` : type),
    field && div("dim", label || field),
  );
  if (missing) return div("card missing", text);
  const href = hashOf(recordRoute(link));
  return element(
    "a",
    "card",
    { href, title: field ?? "" },
    hasThumbnail(type) && thumbnails.of(link),
    text,
  );
}

/** Cards for the first few items, and for more on request. `kept` remembers how many. */
export function cardList<Item>(
  items: readonly Item[],
  cardOf: (item: Item) => HTMLElement,
  kept: { count?: number } = {},
): HTMLElement {
  const more = button("", () => add(MORE_CARDS)[0].focus(), "quiet");
  const cards = div("cards", more);
  function add(count: number): HTMLElement[] {
    const shown = cards.childElementCount - 1;
    const added = items.slice(shown, shown + count).map(cardOf);
    kept.count = shown + count;
    more.before(...added);
    more.textContent = `${formatCount(items.length - shown - count)} more`;
    more.hidden = items.length <= shown + count;
    return added;
  }
  add(kept.count ?? FIRST_CARDS);
  return cards;
}

/** Cards that lead to records. */
export function linkCards(
  links: readonly Link[],
  thumbnails: Thumbnails,
  kept?: { count?: number },
): HTMLElement {
  return cardList(links, (link) => card(link, thumbnails), kept);
}

/** Cards that lead to weenies. */
export function weenieCards(
  uses: readonly WeenieUse[],
  { session, thumbnails }: PanelContext,
  kept?: { count?: number },
): HTMLElement {
  return cardList(uses, ({ wcid, as }) => {
    const name = session.content?.summary(wcid)?.name;
    const text = div("", div("name", name ?? "Missing"), div("dim", `${wcid} · ${as}`));
    if (name === undefined) return div("card missing", text);
    const link = { href: hashOf(weenieRoute(wcid)), title: name };
    return element("a", "card", link, thumbnails.ofWeenie(wcid), text);
  }, kept);
}
