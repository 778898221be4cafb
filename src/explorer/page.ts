/**
 * The explorer. It is bundled into one script, which the page and all its workers load, so no
 * module under it may touch the document until it is called.
 *
 * @module
 */
import { insideWorker } from "../platform/worker_messages.ts";
import { div, fill, progress, showErrorIn } from "./dom.ts";
import { servedDats, takeKeyFromAddress } from "./served_dats.ts";
import { Session } from "./session.ts";
import { showShell } from "./shell.ts";
import { askForDats, welcomeScreen } from "./welcome.ts";

/** Runs the page. In a worker it does nothing: there, loading the script defined the tasks. */
export function start(): void {
  if (insideWorker()) return;
  const { manifest } = document.documentElement.dataset;
  const status = div("status", progress("Opening the dats"));
  fill(document.body, welcomeScreen(status));
  (manifest ? servedDats(manifest, takeKeyFromAddress()).then(Session.open) : askForDats())
    .then((session) => showShell(session, { canOpenOthers: !manifest }), showErrorIn(status));
}
