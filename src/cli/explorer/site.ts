import { ICON, pageHtml } from "../../explorer/html.ts";
import { STYLE } from "../../explorer/style/mod.ts";
import { EXPLORER_SCRIPT } from "./script.generated.ts";

/** The files of the page, by name. */
export type Site = Map<string, { type: string; text: string }>;

export interface SiteOptions {
  /** The page shows the dats that are listed there. Without it, it asks the visitor for some. */
  manifestUrl?: string;
  /** In place of the script that was last built. */
  script?: string;
}

export function siteFiles({ manifestUrl, script = EXPLORER_SCRIPT }: SiteOptions = {}): Site {
  return new Map([
    ["explorer.js", { type: "text/javascript", text: script }],
    ["explorer.css", { type: "text/css", text: STYLE }],
    ["explorer.svg", { type: "image/svg+xml", text: ICON }],
    ["index.html", { type: "text/html", text: pageHtml(manifestUrl) }],
  ]);
}
