import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import type { Content } from "../../content/content.ts";
import type { WeeniePlace } from "../../content/places.ts";
import { weenieTypeName } from "../../content/property_names.ts";
import { toPng } from "../../export/png.ts";
import { formatPlace } from "../../landblock/towns.ts";
import { type Child, div, element, heading, notice, span } from "../dom.ts";
import { canvasOf } from "../pictures.ts";
import { hashOf } from "../route.ts";
import type { Download, ModelLook } from "../worker/downloads.ts";
import type { WeenieDetails } from "../worker/weenies.ts";
import { facingText, whereIs } from "../world/destination.ts";
import { fieldTree } from "./field_tree.ts";
import { cardList, linkCards, weenieCards } from "./links.ts";
import { lookPreview } from "./look_preview.ts";
import type { PanelContext } from "./panel_context.ts";
import { downloadButton, section } from "./panel_parts.ts";

function worldLink(at: string, className: string, ...content: Child[]): HTMLElement {
  return element("a", className, { href: hashOf({ view: "world", at }) }, ...content);
}

function placeCard(at: string, where: string, detail: string): HTMLElement {
  const card = worldLink(at, "card", div("", div("name", where), div("dim", detail)));
  return Object.assign(card, { title: `${where}, ${detail}` });
}

function placed(
  { places, hasMorePlaces }: WeenieDetails,
  content: Content,
  kept: { count?: number },
): HTMLElement {
  if (places.length === 0) return span("dim", "Nothing puts it in the world.");
  function cardOf({ place, guid, generator }: WeeniePlace): HTMLElement {
    const own = guid === undefined ? "An encounter" : formatId(guid);
    const detail = generator === undefined ? own : `By ${content.summary(generator)?.name}`;
    return placeCard(facingText(place), whereIs(place, content), detail);
  }
  const count = (hasMorePlaces ? "The first " : "") + formatCount(places.length, "place");
  return div("stack", cardList(places, cardOf, kept), span("dim", count));
}

/** The preview, and the button that saves what it shows. */
function model(
  { wcid, name, look }: WeenieDetails,
  context: PanelContext,
  status: Element,
): { preview: Child; button?: Child } {
  if (!look.sourceId) return { preview: notice("info", "It has no model.") };
  const { sourceId: id, ...changes } = look;
  let shown: ModelLook = { ...changes, id, name };
  const preview = lookPreview({
    read: () => Promise.resolve({ ...look, name }),
    controls: [],
    onLook: (chosen) => shown = chosen,
  }, context);
  preview.refresh();
  const make = async (): Promise<Download> => (
    { name: `${wcid} ${name}.glb`, bytes: await context.session.reader.run("glb", shown) }
  );
  return { preview, button: downloadButton("GLB", make, status) };
}

/** All that is shown of one weenie. */
export function weeniePanel(weenie: WeenieDetails, context: PanelContext): Child[] {
  const { wcid, name, className, type, icon, fields, destination, places, uses, has, users } =
    weenie;
  const { session, thumbnails, state: { folds, cards } } = context, content = session.content!;
  const status = div("status"), { preview, button } = model(weenie, context, status);
  const png = (): Promise<Download> =>
    Promise.resolve({ name: `${wcid} ${name}.png`, bytes: toPng(icon!) });
  const summary = [`Weenie ${wcid}`, className, weenieTypeName(type)].filter(Boolean).join(" · ");
  const exit = destination && formatPlace(destination);
  return [
    element(
      "header",
      "",
      {},
      div(
        "weenie-title",
        icon && canvasOf(icon, "Its icon"),
        div("", heading("h2", name || `Weenie ${wcid}`), div("dim", summary)),
      ),
      div(
        "row",
        places.length > 0 && worldLink(facingText(places[0].place), "button primary", "Go there"),
        button,
        icon && downloadButton("PNG", png, status),
      ),
    ),
    status,
    preview,
    exit &&
    section("Leads to", div("cards", placeCard(exit, whereIs(destination, content), exit))),
    section("Placed", placed(weenie, content, cards.places)),
    section("Properties", fieldTree({ dat: "portal", id: wcid, fields, uses }, {}, folds)),
    uses.length + has.length > 0 && section(
      "Uses",
      div(
        "stack",
        has.length > 0 && weenieCards(has, context, cards.weenies),
        uses.length > 0 && linkCards(uses, thumbnails, cards.uses),
      ),
    ),
    users.length > 0 && section("Used by", weenieCards(users, context, cards.weenieUsers)),
  ];
}
