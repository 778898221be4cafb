import { assertEquals } from "@std/assert";
import { openDats } from "../../src/dat/open.ts";
import { parsePlace } from "../../src/space/places.ts";
import { findProgram } from "../support/test.js";

const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** With only the first of these, drawing to a canvas loses the device. */
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

/** Long enough for a busy machine that draws in software. Nothing waits this long if all is well. */
const PATIENCE_MS = 120_000;

/** Chromium draws in software, so pictures of the world are small. */
export const SMALL = { width: 760, height: 420 };

/**
 * Runs `use` on a new page of Chromium. It fails if the page threw, or the browser refused it
 * anything but what is `expected`. The other options are those of a Playwright context.
 */
export async function withPage({ gpu, expected, ...options }, use) {
  const { chromium } = await import("playwright-core");
  await using browser = await chromium.launch({
    executablePath: findProgram("chromium"),
    args: [...QUIET, ...gpu ? WEBGPU : ["--disable-gpu"]],
  });
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) faults.push(message.text());
  });
  try {
    await use(page);
  } catch (error) {
    throw faults.length > 0 ? new Error(faults.join("\n"), { cause: error }) : error;
  }
  assertEquals(faults, []);
}

/** Clicks the button of this name, and gives the `{ name, bytes }` of the file that it saves. */
export async function downloadBy(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: Deno.readFileSync(await download.path()) };
}

let bundling;

/** The page's script from the source as it stands, so that no test waits for `deno task build`. */
const freshScript = () =>
  bundling ??= import("../../tools/bundle_explorer.ts").then((tool) => tool.bundleExplorer());

/** Serves the dats in a folder, with `changes` to their origin, until the end of an `await using`. */
export async function served(folder, changes, port = 0) {
  const { serveExplorer } = await import("../../src/cli/explorer/server.ts");
  using dats = openDats(folder);
  const script = await freshScript();
  const server = serveExplorer({ ...dats.origin, ...changes }, { port, script });
  return { ...server, [Symbol.asyncDispose]: server.close };
}

/** Serves open dats, whose changes the page follows. */
export async function servedLive(dats, content, spawns) {
  const { serveExplorer } = await import("../../src/cli/explorer/server.ts");
  const server = serveExplorer(dats, { port: 0, script: await freshScript(), content, spawns });
  return { ...server, [Symbol.asyncDispose]: server.close };
}

/** A plain static host, which has the page below its root, adds `headers` and notes each request. */
export async function hosted({ headers, port = 0 } = {}) {
  const { siteFiles } = await import("../../src/cli/explorer/site.ts");
  const site = siteFiles({ script: await freshScript() });
  const requests = new Set();
  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, ({ method, url }) => {
    const name = new URL(url).pathname.replace("/tools/acdat/", "") || "index.html";
    requests.add(`${method} ${name}`);
    const { type, text } = site.get(name) ?? { type: "text/plain", text: "" };
    return new Response(text, { headers: { "content-type": type, ...headers } });
  });
  const url = `http://127.0.0.1:${server.addr.port}/tools/acdat/`;
  const close = () => server.shutdown();
  return { url, requests, close, [Symbol.asyncDispose]: close };
}

/** Waits until the record browser shows the record with this title. */
export const showing = (page, title) =>
  page.getByRole("article").getByRole("heading", { name: title }).waitFor();

/** Waits until the world has loaded, with nothing to complain of. */
export async function hasLoaded(page) {
  await page.locator(".world[aria-busy=false] fieldset:enabled, [role=alert]").first().waitFor();
  assertEquals(await page.getByRole("alert").allTextContents(), []);
}

/** Drops files or folders on the page, as from the desktop. */
export async function drop(page, ...files) {
  const desktop = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await desktop.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
}

export const membersOf = (page) => new URLSearchParams(page.url().split("?")[1]);
export const placeOf = (page) => parsePlace(membersOf(page).get("at") ?? "");
