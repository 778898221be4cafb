// Dats from `acdat view --browser`, which gives them only to those who know its run's key.

import { PlatformError } from "../base/errors.ts";
import type { NamedOrigin } from "./local_dats.ts";
import { type DatsManifest, originOf } from "./manifest.ts";

/** Not a cookie, which the browser would also send to other users' ports of this machine. */
const STORED_KEY = "acdat-key";

/** Takes the key out of the address, so that the address of a view stays short and can be shared. */
export function takeKeyFromAddress(): string | null {
  const key = new URLSearchParams(location.search).get("key");
  if (key) history.replaceState(null, "", location.pathname + location.hash);
  return key;
}

/** Asks the server for its dats, with the key from the address or the one that last worked. */
export async function servedDats(manifestUrl: string, given: string | null): Promise<NamedOrigin> {
  for (const key of new Set([given, localStorage.getItem(STORED_KEY)])) {
    const url = `${manifestUrl}?${new URLSearchParams({ key: key ?? "" })}`;
    const response = await fetch(url).catch(() => {
      throw new PlatformError("The explorer's server does not answer. Start it again.");
    });
    if (response.status === 403) continue;
    if (!response.ok) throw new PlatformError(`The dats cannot be read: ${await response.text()}`);
    const manifest: DatsManifest = await response.json();
    localStorage.setItem(STORED_KEY, manifest.key);
    return { name: "Dats", origin: originOf(manifest, response.url) };
  }
  throw new PlatformError(
    "The explorer has a new key each time it is started. Open the address that it printed.",
  );
}
