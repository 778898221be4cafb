import { formatId } from "../../base/ids.ts";
import { COMPRESSED } from "../../dat/node.ts";
import { type Child, div, element, heading, notice, showErrorIn, span } from "../dom.ts";
import { formatSize } from "../format.ts";
import { hashOf, type RecordsRoute } from "../route.ts";
import type { Session } from "../session.ts";
import type { Details } from "../worker/details.ts";
import type { DownloadForm, ModelLook } from "../worker/downloads.ts";
import type { Link } from "../worker/links.ts";
import { characterPreview } from "./character_preview.ts";
import { fieldTree } from "./field_tree.ts";
import { flatPreview } from "./flat_previews.ts";
import { linkCards } from "./links.ts";
import { coordinatesOf } from "./lists.ts";
import { hasModelPreview, modelPreview } from "./model_preview.ts";
import type { PanelContext } from "./panel_context.ts";
import { downloadButton, section } from "./panel_parts.ts";
import { usedBy } from "./used_by.ts";

const hasPlace = ({ dat, type }: Link): boolean =>
  dat === "cell" && type !== "Iteration" && type !== "Unknown";

function summary(record: Details): string {
  const { size, flags, date, iteration } = record.entry;
  return [
    record.file,
    formatSize(size) + (flags & COMPRESSED ? ", compressed" : ""),
    hasPlace(record) && coordinatesOf(record.id),
    `iteration ${iteration}`,
    date > 0 && new Date(1000 * date).toISOString().slice(0, 10),
  ].filter(Boolean).join(" · ");
}

/** The buttons that save a record. That for a GLB shows once `offerGlb` has a look that can be made. */
function downloads(
  record: Details,
  session: Session,
  status: Element,
): { buttons: Child[]; offerGlb(look: ModelLook): void } {
  const { dat, id, preview } = record;
  let look: ModelLook = { id };
  const offer = (text: string, form: DownloadForm): HTMLElement =>
    downloadButton(text, () => session.reader.run("download", { dat, id, form, look }), status);
  const glb = Object.assign(offer("GLB", "glb"), { hidden: true });
  function offerGlb(chosen: ModelLook): void {
    look = chosen;
    session.reader.run("canMakeGlb", { dat, id, look }).then(
      (can) => glb.hidden = !can,
      showErrorIn(status),
    );
  }
  const buttons = [
    preview &&
    (preview.kind === "sound"
      ? offer(preview.audio.extension.toUpperCase(), "audio")
      : offer("PNG", "png")),
    glb,
    record.fields !== undefined && offer("JSON", "json"),
    offer("Bytes", "bytes"),
  ];
  return { buttons, offerGlb };
}

/** All that is shown of one record. */
export function recordPanel(record: Details, context: PanelContext, route: RecordsRoute): Child[] {
  const { type, id, preview, problem, uses } = record;
  const status = div("status", problem && notice("error", problem));
  const { buttons, offerGlb } = downloads(record, context.session, status);
  const isDecoded = record.fields !== undefined;
  if (isDecoded && hasPlace(record) && !hasModelPreview(type)) offerGlb({ id });
  const inWorld = hashOf({ view: "world", at: formatId(id) });
  return [
    element(
      "header",
      "",
      {},
      div("", heading("h2", `${type} `, span("id", formatId(id))), div("dim", summary(record))),
      div(
        "row",
        hasPlace(record) && element("a", "button primary", { href: inWorld }, "Go there"),
        ...buttons,
      ),
    ),
    status,
    isDecoded && hasModelPreview(type) && modelPreview(record, offerGlb, context),
    isDecoded && type === "CharGen" && characterPreview(route, offerGlb, context),
    preview && flatPreview(preview, context.signal),
    isDecoded && section("Fields", fieldTree(record, route, context.state.folds)),
    uses.length > 0 &&
    section("Uses", linkCards(uses, context.thumbnails, context.state.cards.uses)),
    section("Used by", usedBy(record, context)),
  ];
}
