import { DatError, PlatformError, tolerate } from "../../base/errors.ts";
import type { Content } from "../../content/content.ts";
import { DAT_KINDS, type Dats, type DatsOrigin } from "../../dat/dats.ts";
import type { ByteSource } from "../../platform/bytes.ts";
import type { SpawnOptions } from "../../world/entities.ts";
import { ChangeLog, manifestOf, withDat } from "./served_dats.ts";
import { siteFiles } from "./site.ts";

const LOOPBACK = "127.0.0.1";

/** The same port each time keeps bookmarks alive. If it is taken, any free one does. */
const USUAL_PORT = 9204;

const [MANIFEST, UPDATE, CONTENT] = ["dats.json", "changes.json", "content"];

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
  /** The page's address, with the secret of this run. */
  url: string;
  /** An address that works once. It is for a command line, which every user of the machine sees. */
  oneTimeUrl: string;
  /** Resolves once it has been closed. */
  finished: Promise<void>;
  /** Stops serving. */
  close(): Promise<void>;
}

export interface ServerOptions {
  /** 0 is any free one. */
  port?: number | undefined;
  /** In place of the page's script that was last built. */
  script?: string;
  /** A server's content. Pages follow it when `current` is replaced. */
  content?: { current: Content } | undefined;
  /** What pages add to the world. */
  spawns?: SpawnOptions[] | undefined;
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

function listen(
  port: number | undefined,
  handle: (request: Request) => Response,
): Deno.HttpServer<Deno.NetAddr> {
  const onError = (error: unknown): Response =>
    respond(500, error instanceof DatError ? error.reason : "the request could not be answered");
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

/**
 * Serves the explorer and these dats, to one user of this machine. Given a `Dats`, and not only its
 * origin, pages follow its changes.
 */
export function serveExplorer(
  dats: Dats | DatsOrigin,
  { port, script, content, spawns }: ServerOptions = {},
): ExplorerServer {
  const site = siteFiles({ manifestUrl: MANIFEST, script });
  const [key, oneTimeKey] = [crypto.randomUUID(), crypto.randomUUID()];
  const unusedKeys = new Set<string | null>([oneTimeKey]);

  const log = new ChangeLog(), isLive = "onChange" in dats;
  const unsubscribe = isLive ? dats.onChange((changes) => log.add(changes)) : undefined;
  let served: Content | undefined, contentVersion = 0;
  const json = (value: unknown): Response =>
    respond(200, JSON.stringify(value), { "content-type": "application/json" });

  /** A path is only ever compared with known names, so no request can name another file. */
  function answer({ method, url, headers }: Request): Response {
    if (method !== "GET") return respond(405, "The explorer only reads.", { allow: "GET" });
    const { pathname, searchParams: query } = new URL(url);
    const name = pathname.slice(1) || "index.html";
    // The page is the same for everybody, and says nothing of the dats.
    const file = site.get(name);
    if (file) return respond(200, file.text, { "content-type": `${file.type}; charset=utf-8` });
    if (query.get("key") !== key && !unusedKeys.delete(query.get("key"))) {
      return respond(403, "Open the address that the explorer printed, which holds its key.");
    }
    if (served !== content?.current) {
      [served, contentVersion] = [content!.current, contentVersion + 1];
    }
    if (name === UPDATE) return json({ ...log.since(Number(query.get("since"))), contentVersion });
    if (name === CONTENT && served) {
      return respond(200, served.bytes, { "content-type": "application/octet-stream" });
    }
    const origin = isLive ? dats.origin : dats;
    if (name === MANIFEST) {
      let problem = "";
      const manifest = tolerate(
        ({ message }) => problem = message,
        () => manifestOf(origin, key, log.version),
      );
      if (!manifest) return respond(500, problem);
      const updateUrl = isLive || served ? `${UPDATE}?key=${key}` : undefined;
      const contentUrl = served && `${CONTENT}?key=${key}`;
      return json({ ...manifest, updateUrl, spawns, ...served && { contentUrl, contentVersion } });
    }
    const kind = DAT_KINDS.find((kind) => name === `dats/${kind}` && origin[kind]);
    if (!kind) return respond(404, "This is neither the page nor one of its dats.");
    return withDat(origin[kind]!, query.get("version"), (dat) => partOf(dat, headers.get("range")));
  }

  const server = listen(port, (request): Response => {
    const reason = refusal(request, server.addr.port);
    return reason ? respond(403, reason) : answer(request);
  });
  const urlWith = (key: string): string => `http://${LOOPBACK}:${server.addr.port}/?key=${key}`;
  return {
    url: urlWith(key),
    oneTimeUrl: urlWith(oneTimeKey),
    finished: server.finished.finally(unsubscribe),
    close: () => server.shutdown(),
  };
}
