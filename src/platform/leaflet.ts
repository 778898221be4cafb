// Leaflet is never run here. Its files are copied from the package, for a map that works offline.

import { builtin } from "./builtin.ts";
import { joinPath, parentOf, readFile } from "./files.ts";

/** The bytes of its script, its style sheet and its licence, by their names. */
export function leafletFiles(
  // This is never called. It tells Deno to install the package.
  _dependency: () => unknown = () => import("leaflet"),
): Record<string, Uint8Array> {
  // Publishing rewrites the name in `import.meta.resolve`, but not within another call's arguments.
  const url = import.meta.resolve("leaflet");
  const dist = parentOf(builtin("node:url").fileURLToPath(url));
  return {
    "leaflet.js": readFile(joinPath(dist, "leaflet.js")),
    "leaflet.css": readFile(joinPath(dist, "leaflet.css")),
    "LICENSE": readFile(joinPath(parentOf(dist), "LICENSE")),
  };
}
