import { DatError, PlatformError } from "../../base/errors.ts";
import { DAT_KINDS, type DatsOrigin, sourceAt } from "../../dat/dats.ts";
import { type DatsManifest, packOverlay } from "../../explorer/manifest.ts";
import type { ByteSource } from "../../platform/bytes.ts";
import { nameOf } from "../../platform/files.ts";
import { buildSite, type Site } from "./bundle.ts";

const LOOPBACK = "127.0.0.1";

/** The same port each time keeps bookmarks alive. If it is taken, any free one does. */
const USUAL_PORT = 9204;

const MANIFEST = "dats.json";

/** Far above what the page asks for at once. */
const LARGEST_RANGE = 16 * 2 ** 20;

const COMMON_HEADERS = {
  "cache-control": "no-store",
  // The page narrows this in its own head. Workers compile the layouts of records to functions.
  "content-security-policy": "default-src 'self' blob: 'unsafe-eval'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

/** The explorer, being served. */
export interface ExplorerServer {
  /** The page's address. */
  url: string;
  /** Resolves once it has been closed. */
  finished: Promise<void>;
  /** Stops serving, and closes the dats. */
  close(): Promise<void>;
}

function respond(status: number, body: BodyInit, headers: Record<string, string> = {}): Response {
  return new Response(body, { status, headers: { ...COMMON_HEADERS, ...headers } });
}

/** Why a request is not from the page. A name other than ours would be a rebound DNS name. */
function refusal({ headers }: Request, port: number): string | undefined {
  const host = headers.get("host")?.toLowerCase();
  if (host !== `${LOOPBACK}:${port}` && host !== `localhost:${port}`) {
    return `The explorer answers only at http://${LOOPBACK}:${port}/`;
  }
  const isOwn = [null, `http://${host}`].includes(headers.get("origin")) &&
    [null, "none", "same-origin"].includes(headers.get("sec-fetch-site"));
  return isOwn ? undefined : "Other sites may not use the explorer. Enter its address yourself.";
}

function partOf(dat: ByteSource, range: string | null): Response {
  const [, first, last] = /^bytes=(\d+)-(\d+)$/.exec(range ?? "")?.map(Number) ?? [];
  const length = Math.min(last + 1, dat.size) - first;
  if (!(length > 0 && length <= LARGEST_RANGE)) {
    const reason = `Ask for one range within the file, of at most ${LARGEST_RANGE} bytes.`;
    return respond(416, reason, { "content-range": `bytes */${dat.size}` });
  }
  const bytes = new Uint8Array(length);
  dat.read(bytes, first);
  return respond(206, bytes, {
    "content-type": "application/octet-stream",
    "content-range": `bytes ${first}-${first + length - 1}/${dat.size}`,
  });
}

/** A path is only ever a key of these two tables, so no request can name another file. */
function answer(request: Request, site: Site, dats: Map<string, ByteSource>): Response {
  if (request.method !== "GET") return respond(405, "The explorer only reads.", { allow: "GET" });
  const name = new URL(request.url).pathname.slice(1) || "index.html";
  const [file, dat] = [site.get(name), dats.get(name)];
  if (file) return respond(200, file.text, { "content-type": `${file.type}; charset=utf-8` });
  if (dat) return partOf(dat, request.headers.get("range"));
  return respond(404, "This is neither the page nor one of its dats.");
}

function listen(
  port: number | undefined,
  handle: (request: Request) => Response,
): Deno.HttpServer<Deno.NetAddr> {
  const onError = (error: unknown): Response =>
    respond(500, error instanceof DatError ? error.reason : "The request could not be answered.");
  try {
    return Deno.serve(
      { hostname: LOOPBACK, port: port ?? USUAL_PORT, onListen(): void {}, onError },
      handle,
    );
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    if (port === undefined) return listen(0, handle);
    throw new PlatformError(`Cannot listen on port ${port}: ${(error as Error).message}`);
  }
}

/** Serves the explorer and these dats, to this machine only. Port 0 is any free one. */
export async function serveExplorer(
  origin: DatsOrigin,
  { port }: { port?: number } = {},
): Promise<ExplorerServer> {
  const site = await buildSite(MANIFEST);
  using opened = new DisposableStack();
  const dats = new Map<string, ByteSource>();
  const manifest: DatsManifest = { files: {}, overlay: packOverlay(origin.overlay) };
  for (const kind of DAT_KINDS.filter((kind) => origin[kind])) {
    const source = opened.adopt(sourceAt(origin[kind]!), (source) => source.close());
    const url = `dats/${kind}`;
    dats.set(url, source);
    manifest.files[kind] = { name: nameOf(source.name), url, size: source.size };
  }
  site.set(MANIFEST, { type: "application/json", text: JSON.stringify(manifest) });

  const server = listen(port, (request): Response => {
    const reason = refusal(request, server.addr.port);
    return reason ? respond(403, reason) : answer(request, site, dats);
  });
  const files = opened.move();
  const finished = server.finished.finally(() => files.dispose());
  return {
    url: `http://${LOOPBACK}:${server.addr.port}/`,
    finished,
    close: () => server.shutdown().then(() => finished),
  };
}
