import type { Dats } from "../dat/dats.ts";
import type { OverlayChange } from "../dat/overlay.ts";

/** Makes several changes as one: all of them, or if `edit` throws, none. */
export function atomically<T>(dats: Dats, edit: (draft: Dats) => T): T {
  using draft = dats.fork();
  const changes: OverlayChange[] = [];
  draft.onChange((made) => changes.push(...made));
  const result = edit(draft);
  dats.apply(changes);
  return result;
}
