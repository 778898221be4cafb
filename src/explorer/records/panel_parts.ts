// What the panels of records and of weenies are both made of.

import { button, type Child, element, heading, saveFile, showErrorIn } from "../dom.ts";
import type { Download } from "../worker/downloads.ts";

export const section = (title: string, ...content: Child[]): HTMLElement =>
  element("section", "", { ariaLabel: title }, heading("h3", title), ...content);

/** A button that saves what `make` gives. A failure shows in `status`. */
export function downloadButton(
  text: string,
  make: () => Promise<Download>,
  status: Element,
): HTMLElement {
  const made = button(text, () => {
    if (made.ariaBusy) return;
    made.ariaBusy = "true";
    make().then(({ name, bytes }) => saveFile(name, bytes), showErrorIn(status))
      .finally(() => made.ariaBusy = null);
  }, "download");
  return Object.assign(made, { ariaLabel: `Download ${text}` });
}
