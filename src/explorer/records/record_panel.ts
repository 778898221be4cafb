import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import { COMPRESSED } from "../../dat/node.ts";
import {
  button,
  type Child,
  div,
  element,
  fill,
  heading,
  notice,
  progress,
  saveFile,
  showErrorIn,
  span,
} from "../dom.ts";
import { formatSize } from "../format.ts";
import { hashOf } from "../route.ts";
import type { Session } from "../session.ts";
import type { Details } from "../worker/details.ts";
import type { DownloadForm, ModelLook } from "../worker/downloads.ts";
import type { Link } from "../worker/links.ts";
import { fieldTree } from "./field_tree.ts";
import { flatPreview } from "./flat_previews.ts";
import { linkCards } from "./links.ts";
import { coordinatesOf } from "./lists.ts";
import { hasModelPreview, modelPreview } from "./model_preview.ts";
import type { ModelStage } from "./model_stage.ts";
import type { Thumbnails } from "./thumbnails.ts";

export interface PanelContext {
  session: Session;
  stage: ModelStage;
  thumbnails: Thumbnails;
  /** Aborts when the user moves on. */
  signal: AbortSignal;
}

/** With dats smaller than this, finding a record's users is quick enough to do unasked. */
const SMALL_DATS = 32e6;

/** So that passing through a list starts no search. */
const LINGER_MS = 400;

const section = (title: string, ...content: Child[]): HTMLElement =>
  element("section", "", { ariaLabel: title }, heading("h3", title), ...content);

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

function downloads(record: Details, look: ModelLook, session: Session, status: Element): Child[] {
  const { dat, id, preview } = record;
  function offer(text: string, form: DownloadForm): HTMLElement {
    const made = button(text, () => {
      if (made.ariaBusy) return;
      made.ariaBusy = "true";
      session.reader.run("download", { dat, id, form, look })
        .then(({ name, bytes }) => saveFile(name, bytes), showErrorIn(status))
        .finally(() => made.ariaBusy = null);
    }, "download");
    return Object.assign(made, { ariaLabel: `Download ${text}` });
  }
  const isDecoded = record.fields !== undefined;
  return [
    preview &&
    (preview.kind === "sound"
      ? offer(preview.audio.extension.toUpperCase(), "audio")
      : offer("PNG", "png")),
    isDecoded && (hasModelPreview(record.type) || hasPlace(record)) && offer("GLB", "glb"),
    isDecoded && offer("JSON", "json"),
    offer("Bytes", "bytes"),
  ];
}

function usedBy({ dat, id }: Link, { session, thumbnails, signal }: PanelContext): HTMLElement {
  const [results, status] = [div(""), div("row")];
  function find(): void {
    const bar = progress("Reading every record that could use it");
    const sofar: Link[] = [];
    fill(status, bar);
    session.scan((pool, channel) => pool.run("users", { dat, id, channel }), ({ share, found }) => {
      bar.report(share);
      if (found.length === 0) return;
      for (const link of found) sofar.push(link);
      fill(results, linkCards(sofar, thumbnails));
    }, signal).then((users) => {
      fill(results, users.length > 0 && linkCards(users, thumbnails));
      const none = "No record uses it. A game server may.";
      fill(status, span("dim", users.length > 0 ? formatCount(users.length, "record") : none));
    }, showErrorIn(status));
  }
  const size = session.files.reduce((sum, { size }) => sum + size, 0);
  // The users of a cell are all in its own landblock.
  if (dat === "cell" || size < SMALL_DATS) setTimeout(() => signal.aborted || find(), LINGER_MS);
  else fill(status, button("Find what uses it", find), span("dim", "This reads much of the dats."));
  return section("Used by", div("stack", results, status));
}

/** All that is shown of one record. `field` is the path of one to bring into sight. */
export function recordPanel(record: Details, context: PanelContext, field?: string): Child[] {
  const { type, id, preview, problem, uses } = record;
  const status = div("status", problem && notice("error", problem));
  const look: ModelLook = { id };
  const isDecoded = record.fields !== undefined;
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
        ...downloads(record, look, context.session, status),
      ),
    ),
    status,
    isDecoded && hasModelPreview(type) && modelPreview(record, look, context),
    preview && flatPreview(preview, context.signal),
    isDecoded && section("Fields", fieldTree(record, field)),
    uses.length > 0 && section("Uses", linkCards(uses, context.thumbnails)),
    usedBy(record, context),
  ];
}
