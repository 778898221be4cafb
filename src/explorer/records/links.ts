import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import { button, div, element, span } from "../dom.ts";
import { hashOf, recordRoute } from "../route.ts";
import type { Link } from "../worker/links.ts";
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

/** Cards that lead to records: the first few, and more on request. `kept` remembers how many. */
export function linkCards(
  links: readonly Link[],
  thumbnails: Thumbnails,
  kept: { count?: number } = {},
): HTMLElement {
  const more = button("", () => add(MORE_CARDS)[0].focus(), "quiet");
  const cards = div("cards", more);
  function add(count: number): HTMLElement[] {
    const shown = cards.childElementCount - 1;
    const added = links.slice(shown, shown + count).map((link) => card(link, thumbnails));
    kept.count = shown + count;
    more.before(...added);
    more.textContent = `${formatCount(links.length - shown - count)} more`;
    more.hidden = links.length <= shown + count;
    return added;
  }
  add(kept.count ?? FIRST_CARDS);
  return cards;
}
