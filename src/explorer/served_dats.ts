import { DatError, PlatformError } from "../base/errors.ts";
import { Content } from "../content/content.ts";
import type { DatsSource } from "./dats_source.ts";
import { changesIn, type DatsManifest, type DatsUpdate, originOf } from "./manifest.ts";
import { Session } from "./session.ts";

/** Not a cookie, which the browser would also send to other users' ports of this machine. */
const STORED_KEY = "acdat-key";

const UPDATE_INTERVAL_MS = 200;

const NO_ANSWER = "The explorer's server does not answer. Start it again.";
const NEW_KEY = "The explorer has a new key each time that it is started. " +
  "Open the address that it printed, in any tab.";

/** A browser that is told to block cookies refuses this too. The key then lasts until a reload. */
function storage(): Storage | undefined {
  try {
    return globalThis.localStorage;
  } catch {
    return undefined;
  }
}

async function fetchContent(
  { contentUrl }: DatsManifest,
  base: string,
): Promise<Content | undefined> {
  if (!contentUrl) return undefined;
  const response = await fetch(new URL(contentUrl, base));
  if (response.ok) return new Content(await response.bytes());
  throw new PlatformError(await response.text());
}

/** It asks again and again: a request that is held open would use up one of a browser's six. */
async function followChanges(
  session: Session,
  manifest: DatsManifest,
  base: string,
): Promise<void> {
  for (let known: DatsUpdate = manifest; !session.signal.aborted;) {
    const response = await fetch(new URL(`${manifest.updateUrl}&since=${known.version}`, base));
    const update: DatsUpdate = await response.json();
    if (update.version > known.version) session.applyChanges(changesIn(update));
    if (update.contentVersion! > known.contentVersion!) {
      session.setContent(await fetchContent(manifest, base));
    }
    known = update;
    await new Promise((resolve) => setTimeout(resolve, UPDATE_INTERVAL_MS));
  }
}

/** The dats of the explorer's own server, which gives them only to those who know its run's key. */
export class ServedDats implements DatsSource {
  readonly #manifestUrl: string;
  #key: string | null = new URLSearchParams(location.search).get("key");

  constructor(manifestUrl: string) {
    this.#manifestUrl = manifestUrl;
    // Without the key, the address of a view is short and can be shared.
    if (this.#key) history.replaceState(null, "", location.pathname + location.hash);
  }

  async open(): Promise<Session> {
    const response = await this.#ask();
    if (typeof response === "string") throw new PlatformError(response);
    if (!response.ok) throw new PlatformError(await response.text());
    const manifest: DatsManifest = await response.json();
    this.#key = manifest.key;
    storage()?.setItem(STORED_KEY, manifest.key);
    const content = await fetchContent(manifest, response.url);
    const session = await Session.open({ name: "Dats", origin: originOf(manifest, response.url) });
    session.served = { hasContent: content !== undefined, spawns: manifest.spawns ?? [] };
    session.setContent(content);
    if (manifest.updateUrl) {
      followChanges(session, manifest, response.url)
        .catch(() => session.endIfUnreadable(new DatError("io", "the server does not answer")));
    }
    return session;
  }

  async outage(): Promise<string | undefined> {
    const key = this.#key, response = await this.#ask();
    if (typeof response === "string") return response;
    await response.body?.cancel();
    return key === this.#key ? undefined : "The explorer was started again. Wait a moment.";
  }

  /** Tries the key that it has, and the one that another tab may have got since. */
  async #ask(): Promise<Response | string> {
    for (const key of new Set([this.#key, storage()?.getItem(STORED_KEY)])) {
      if (!key) continue;
      const response = await fetch(`${this.#manifestUrl}?${new URLSearchParams({ key })}`)
        .catch(() => undefined);
      if (!response) return NO_ANSWER;
      if (response.status === 403) continue;
      this.#key = key;
      return response;
    }
    return NEW_KEY;
  }
}
