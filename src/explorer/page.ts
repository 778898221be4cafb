/**
 * The explorer. It is bundled into one script, which the page and all its workers load, so no
 * module under it may touch the document until it is called.
 *
 * @module
 */
import { insideWorker } from "../platform/worker_messages.ts";
import { Additions } from "./additions.ts";
import type { DatsSource } from "./dats_source.ts";
import { button, type Child, div, fill, notice, progress } from "./dom.ts";
import { isAbort, messageOf } from "./failures.ts";
import { takeDrops } from "./local_files.ts";
import { PickedDats } from "./picked_dats.ts";
import { ServedDats } from "./served_dats.ts";
import { showShell } from "./shell.ts";
import { welcomeScreen } from "./welcome.ts";

const RETRY_INTERVAL_MS = 1000;

/** In place of the whole page, since nothing there can be trusted while the dats cannot be read. */
function showStatus(content: Child): void {
  fill(document.body, welcomeScreen(div("status", content)));
  takeDrops(document.body, () => {}); // Or the browser would leave the page to show the file.
}

/** Waits for as long as the server is away, and says whether it was. */
async function waitForServer(source: DatsSource): Promise<boolean> {
  let shown: string | undefined;
  for (let outage; (outage = await source.outage());) {
    if (outage !== shown) {
      showStatus(notice("error", `${outage} This page then goes on by itself.`));
    }
    shown = outage;
    await new Promise((resolve) => setTimeout(resolve, RETRY_INTERVAL_MS));
  }
  return shown !== undefined;
}

function waitForUser(failure: unknown): Promise<void> {
  return new Promise((resolve) => {
    const again = div("row", button("Open the dats again", resolve, "primary"));
    showStatus(notice("error", div("stack", div("", messageOf(failure)), again)));
  });
}

/** Shows the dats until they can no longer be read, and then again, at the same address. */
async function explore(source: DatsSource, additions: Additions): Promise<never> {
  for (;;) {
    showStatus(progress("Opening the dats"));
    const failure = await source.open().then(async (session) => {
      if (additions.names.length > 0) {
        const bar = progress("Reading the content");
        showStatus(bar);
        await additions.applyTo(session, bar.report);
      }
      showShell(session, additions, { canOpenOthers: source instanceof PickedDats });
      return session.failure;
    }).catch((error) => error);
    if (await waitForServer(source)) continue;
    await waitForUser(failure);
    source.forget?.();
  }
}

/** Runs the page. In a worker it does nothing: there, loading the script defined the tasks. */
export function start(): void {
  if (insideWorker()) return;
  // Work that was cancelled needs no handler.
  addEventListener(
    "unhandledrejection",
    (event) => isAbort(event.reason) && event.preventDefault(),
  );
  const { manifest } = document.documentElement.dataset;
  const additions = new Additions();
  explore(manifest ? new ServedDats(manifest) : new PickedDats(additions), additions);
}
