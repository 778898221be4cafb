import { DatError, PlatformError } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import { formatId } from "../base/ids.ts";
import type { Dats } from "../dat/dats.ts";
import { toPng } from "../export/png.ts";
import { formatPlace, placeIn, viewpointIn } from "../landblock/towns.ts";
import { writeFile } from "../platform/atomic_files.ts";
import { readFile } from "../platform/files.ts";
import type { Plugin, PluginLog } from "../plugins/plugin.ts";
import { loadPlugins } from "../plugins/plugin_files.ts";
import { formatPlacedBy } from "../space/placed_by.ts";
import { formatLoc, parsePlace } from "../space/places.ts";
import type { ModelView } from "../viewer/navigator.ts";
import type { PictureSize } from "../viewer/options.ts";
import { Viewer } from "../viewer/viewer.ts";
import type { EntitySnapshot } from "../world/entities.ts";
import { parseSpawnList } from "../world/spawn_list.ts";
import { placeArgument, UsageError, userPath } from "./arguments.ts";
import { bakeProgress } from "./baking.ts";
import { hasDesktop, viewInBrowser } from "./browser_options.ts";
import { contentFor, contentPaths, watchContent } from "./content_options.ts";
import { openFor } from "./dat_command.ts";
import { defaultDatFolder } from "./default_dats.ts";
import { exitingOnInterrupt } from "./interrupts.ts";
import {
  asksForList,
  changesModel,
  type ChosenModel,
  chosenModel,
  figureOption,
  printList,
  withMotion,
} from "./model_options.ts";
import { flush, note, print, warn, warnAgain } from "./output.ts";
import type { ViewOptions } from "./view_options.ts";
import { printStats } from "./view_stats.ts";

const STATS_INTERVAL_MS = 1000;

/** The first frame uploads everything, so timings need more. */
const FRAMES_FOR_STATS = 11;

const PLUGIN_LOG: PluginLog = {
  info: (message) => note(message),
  warn: (message) => note(`warning: ${message}`),
  error: (message) => note(`error: ${message}`),
};

/** Whether the options ask for one model, in place of the world. */
function showsModel(options: ViewOptions): boolean {
  const figure = figureOption(options), isChanged = changesModel(options);
  if (figure && (options.at !== undefined || options.topDown || options.spawns)) {
    throw new UsageError(`${figure} shows one model, so it takes no --at, --top-down or --spawns.`);
  }
  if (options.motion?.[1] !== undefined || options.motion?.includes("all")) {
    throw new UsageError("The viewer plays one motion. --motion list shows them all.");
  }
  if (figure || options.model !== undefined) return true;
  if (!isChanged) return false;
  throw new UsageError(
    "The options that dress or animate a model need --model, --weenie or --character.",
  );
}

function sizeOf(options: ViewOptions): PictureSize {
  const { size, topDown, screenshot } = options;
  if (screenshot && showsModel(options)) return size ?? { width: 512, height: 512 };
  return size ?? (topDown ? { width: 1024, height: 1024 } : { width: 1280, height: 720 });
}

async function pluginsAt(paths: string[]): Promise<Plugin[]> {
  const byId = new Map<string, Plugin>();
  for (const file of paths) {
    for (const plugin of await loadPlugins(file, warn)) {
      if (!byId.has(plugin.id)) byId.set(plugin.id, plugin);
      else warn(new DatError("invalid", `a second plugin "${plugin.id}" is left out`, { file }));
    }
  }
  return [...byId.values()];
}

/** In quotes, since a name is text from outside. */
function describe({ wcid, guid, name, destination }: EntitySnapshot): string {
  if (wcid === undefined) return "";
  const end = destination ? `, leads to ${formatLoc(destination)}` : "";
  return `, wcid ${wcid} ${JSON.stringify(name)}, guid ${formatId(guid!)}${end}`;
}

function printPick(entity: EntitySnapshot | undefined): void {
  if (!entity) return;
  const { id, kind, sourceId, location, placedBy } = entity;
  const placer = placedBy ? `, placed by ${formatPlacedBy(placedBy)}` : describe(entity);
  print(`picked ${kind} ${formatId(sourceId)} (entity ${id}) at ${formatLoc(location)}${placer}`);
  flush();
}

async function watchOverlay(dats: Dats, paths: string[]): Promise<Disposable> {
  const { watchFiles } = await import("../authoring/loose_files.ts");
  const watcher = watchFiles(dats, paths, { warn: warnAgain });
  dats.onChange(({ length }) => note(`Reloading ${formatCount(length, "record")}.`));
  return watcher;
}

/** A look is made from both the content and the dats, so a change of either may give another. */
function lookFollower(
  viewer: Viewer,
  first: ModelView,
  read: () => Promise<ModelView>,
): () => void {
  let shown = JSON.stringify(first);
  return () =>
    read().then((look) => {
      const before = shown;
      shown = JSON.stringify(look);
      if (shown === before) return;
      return viewer.showModel(look, { keepsCamera: true });
    }).catch(warnAgain);
}

async function saveScreenshot(viewer: Viewer, path: string, options: ViewOptions): Promise<void> {
  const shot = { ...sizeOf(options), hud: options.hud };
  for (let frame = 1; options.stats && frame < FRAMES_FOR_STATS; frame++) {
    await viewer.screenshot(shot);
  }
  writeFile(path, toPng(await viewer.screenshot(shot)));
  if (options.stats) printStats(viewer);
  note(`Wrote ${path}`);
}

/** Gives the reason if there can be no window. */
async function showWindow(
  viewer: Viewer,
  options: ViewOptions,
): Promise<PlatformError | undefined> {
  let isOpen = false;
  let timer: ReturnType<typeof setInterval> | undefined;
  // Ctrl+C closes it as Escape does, so that plugins are disabled.
  const close = (): void => viewer.close();
  Deno.addSignalListener("SIGINT", close);
  try {
    await viewer.runInWindow(sizeOf(options), () => {
      isOpen = true;
      note("Drag to turn, wheel to zoom, F to fly (W A S D, Space, Ctrl), Escape to close.");
      if (options.stats) timer = setInterval(() => printStats(viewer), STATS_INTERVAL_MS);
    });
  } catch (error) {
    if (isOpen || !(error instanceof PlatformError)) throw error;
    return error;
  } finally {
    clearInterval(timer);
    Deno.removeSignalListener("SIGINT", close);
  }
  if (options.stats) printStats(viewer);
}

export async function runView(datdir: string | undefined, options: ViewOptions): Promise<void> {
  const { at, radius, far, time, dayGroup, seconds, topDown, screenshot } = options;
  if (screenshot && !/\.png$/i.test(screenshot)) {
    throw new UsageError(`A screenshot is a PNG, so its name must end in .png: ${screenshot}`);
  }
  const isOfModel = showsModel(options);
  const plugins = await pluginsAt(options.plugin ?? []);
  using folder = datdir ? undefined : await defaultDatFolder();
  const watched = screenshot ? undefined : options.overlay;
  using dats = await openFor(
    datdir ?? folder!.path,
    watched ? { ...options, overlay: undefined } : options,
  );
  using _watcher = watched && await watchOverlay(dats, watched);
  // AC_CONTENT is for the user's own dats, and would put a whole town on the demo's island.
  const isDemo = folder?.content && options.content !== false;
  const paths = isDemo ? [folder.content!, ...options.content || []] : contentPaths(options);
  const isLive = paths.length > 0 && !screenshot && !asksForList(options);
  using live = isLive ? await watchContent(paths) : undefined;
  const content = live?.current ?? await contentFor({ content: paths });
  const choose = (): Promise<ChosenModel> =>
    chosenModel(dats, live?.current ?? content, options.model, options);
  if (asksForList(options)) return await printList(dats, options, choose);
  const readModel = async (): Promise<ModelView> => {
    const { name: _, ...look } = await withMotion(dats, await choose(), options);
    return look;
  };
  // The explorer also shows a weenie that has no model.
  const needsModel = isOfModel && !(options.browser && options.weenie !== undefined);
  const model = needsModel ? await readModel() : undefined;
  const place = at === undefined ? undefined : placeArgument(dats, at, content, viewpointIn);
  const spawns = (options.spawns ?? []).flatMap((file) =>
    parseSpawnList(readFile(file), file, (text) => placeIn(dats, text, content))
  );
  const browse = (): Promise<void> => {
    // The page takes a short number for hexadecimal, where the dats may have said decimal.
    const read = place && parsePlace(at!), isMisread = read && read.landblock !== place.landblock;
    const address = isMisread ? formatPlace(place) : at;
    return viewInBrowser(dats, { ...options, at: address }, live, spawns);
  };
  if (options.browser) return await browse();
  const mayBrowse = !screenshot && hasDesktop();
  const browseInstead = ({ message }: PlatformError): Promise<void> => {
    note(message, "Opening the explorer in a browser instead.");
    return browse();
  };
  const differences = new Set<string>();
  const opened = await exitingOnInterrupt(() =>
    Viewer.open(dats, {
      ...{ radius, far, time, dayGroup, seconds, topDown, model, plugins, warn },
      at: place,
      content: model ? undefined : content,
      pak: options.pak,
      onBakeProgress: bakeProgress(),
      log: PLUGIN_LOG,
      onPick: printPick,
      timeGpu: options.stats,
      onCacheDifference: options.crossCheck
        ? (difference) => differences.add(difference)
        : undefined,
    })
  ).catch((error) => mayBrowse && error instanceof PlatformError ? error : Promise.reject(error));
  if (opened instanceof PlatformError) return await browseInstead(opened);
  await using viewer = opened;
  viewer.layers = { labels: options.labels ?? false, markers: options.hidden ?? false };
  if (figureOption(options)) {
    const follow = lookFollower(viewer, model!, readModel);
    dats.onChange(follow);
    if (live) live.onChange = follow;
  } else if (live && !model) {
    viewer.content = live.current;
    live.onChange = (content) => viewer.content = content;
  }
  for (const spawn of spawns) viewer.entities.spawn(spawn);

  const noWindow = screenshot ? undefined : await showWindow(viewer, options);
  if (noWindow && mayBrowse) {
    await viewer[Symbol.asyncDispose]();
    delete live?.onChange;
    return await browseInstead(noWindow);
  }
  if (noWindow) {
    note(noWindow.message, "Taking a screenshot instead. With --browser it serves the explorer.");
  }
  if (screenshot || noWindow) {
    await saveScreenshot(viewer, screenshot ?? userPath("acdat.png"), options);
  }
  if (options.crossCheck) {
    note(...differences, `The cross-check found ${formatCount(differences.size, "difference")}.`);
  }
}
