import { assertEquals } from "@std/assert";
import { openDats } from "../../src/dat/open.ts";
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

/** Runs `use` on a new page of Chromium. It fails if the page threw, or the browser refused it anything. */
export async function withPage({ gpu, viewport = { width: 1280, height: 720 } }, use) {
  const { chromium } = await import("playwright-core");
  await using browser = await chromium.launch({
    executablePath: findProgram("chromium"),
    args: [...QUIET, ...gpu ? WEBGPU : ["--disable-gpu"]],
  });
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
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

/** Serves the dats in a folder, with `changes` to their origin, until the end of an `await using`. */
export async function served(folder, changes) {
  const { serveExplorer } = await import("../../src/cli/explorer/server.ts");
  using dats = openDats(folder);
  const server = await serveExplorer({ ...dats.origin, ...changes }, { port: 0 });
  return { url: server.url, [Symbol.asyncDispose]: server.close };
}

const MEDIA_TYPES = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
};

/** A plain static host, which has the folder's files below its root and notes each request. */
export function hosted(folder) {
  const requests = new Set();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ method, url }) => {
      const name = new URL(url).pathname.replace("/tools/acdat/", "") || "index.html";
      requests.add(`${method} ${name}`);
      const headers = { "content-type": MEDIA_TYPES[name.split(".").pop()] };
      return new Response(Deno.readFileSync(`${folder}/${name}`), { headers });
    },
  );
  const url = `http://127.0.0.1:${server.addr.port}/tools/acdat/`;
  return { url, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** Waits until the record browser shows the record with this title. */
export const showing = (page, title) =>
  page.getByRole("article").getByRole("heading", { name: title }).waitFor();
