import { absolutePath, isFolder, nameOf, onFile, parentOf } from "./files.ts";

/** An editor writes a file in several steps, and a tool writes several files. */
const QUIET_MS = 60;

/** Something that writes all the time must not put the call off for ever. */
const LONGEST_WAIT_MS = 400;

/** Calls `onChange` soon after something changes at or below any of `paths`, with the paths that did. */
export function watchPaths(
  paths: readonly string[],
  onChange: (changed: string[]) => void,
): Disposable {
  using held = new DisposableStack();
  const changed = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined, since = 0;
  held.defer(() => clearTimeout(timer));
  function call(): void {
    const paths = [...changed];
    changed.clear();
    onChange(paths);
  }
  for (const path of paths.map((path) => absolutePath(path))) {
    // A file that is saved by renaming another is a new one, which only its folder sees.
    const recursive = isFolder(path),
      watcher = onFile(path, () => Deno.watchFs(recursive ? path : parentOf(path), { recursive }));
    let isOpen = true;
    held.defer(() => (isOpen = false, watcher.close()));
    (async () => {
      for await (const { kind, paths } of watcher) {
        if (
          !isOpen || kind === "access" ||
          !recursive && !paths.some((other) => nameOf(other) === nameOf(path))
        ) continue;
        if (changed.size === 0) since = performance.now();
        for (const path of paths) changed.add(path);
        clearTimeout(timer);
        timer = setTimeout(call, Math.min(QUIET_MS, since + LONGEST_WAIT_MS - performance.now()));
      }
    })();
  }
  return held.move();
}
