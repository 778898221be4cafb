/**
 * The explorer. It is bundled into one script, which the page and all its workers load, so no
 * module under it may touch the document until it is called.
 *
 * @module
 */
import { PlatformError } from "../base/errors.ts";
import { insideWorker } from "../platform/worker_messages.ts";
import { div, fill, progress, showErrorIn } from "./dom.ts";
import { originOf } from "./manifest.ts";
import { Session } from "./session.ts";
import { showShell } from "./shell.ts";
import { askForDats, welcomeScreen } from "./welcome.ts";

/** Where the bundler finds this module. Unlike a relative URL, it survives packaging. */
export const PAGE_MODULE: string = import.meta.url;

async function openServedDats(manifestUrl: string): Promise<Session> {
  const response = await fetch(manifestUrl).catch(() => {
    throw new PlatformError("The server does not answer. Start it again: acdat view --browser");
  });
  return Session.open({ name: "Dats", origin: originOf(await response.json(), response.url) });
}

/** Runs the page. In a worker it does nothing: there, loading the script defined the tasks. */
export function start(): void {
  if (insideWorker()) return;
  const { manifest } = document.documentElement.dataset;
  const status = div("status", progress("Opening the dats"));
  fill(document.body, welcomeScreen(status));
  (manifest ? openServedDats(manifest) : askForDats())
    .then((session) => showShell(session, { canOpenOthers: !manifest }), showErrorIn(status));
}
