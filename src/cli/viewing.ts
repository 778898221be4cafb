import { PlatformError } from "../base/errors.ts";
import { toPng } from "../export/png.ts";
import { writeFile } from "../platform/files.ts";
import type { FrameStats } from "../render/renderer.ts";
import { formatLoc } from "../space/places.ts";
import { type PictureSize, Viewer } from "../viewer/viewer.ts";
import { placeIn, UsageError, userPath } from "./arguments.ts";
import { type DatOptions, openFor } from "./dat_command.ts";
import { defaultDatFolder } from "./default_dats.ts";
import { count, flush, note, print, warn } from "./output.ts";

export interface ViewOptions extends DatOptions {
  at: string;
  radius: number;
  size?: PictureSize;
  topDown?: boolean;
  screenshot?: string;
  stats?: boolean;
  crossCheck?: boolean;
}

const STATS_INTERVAL_MS = 1000;

/** The first frame classifies and uploads everything, so timings need more. */
const FRAMES_FOR_STATS = 21;

function printStats(viewer: Viewer): void {
  const stats = viewer.stats;
  const time = (label: string, timing: FrameStats["gpuTime"]): string[] =>
    timing
      ? [`${label} median ${timing.median.toFixed(3)} ms, p95 ${timing.p95.toFixed(3)} ms`]
      : [];
  print(
    `${viewer.cameras.mode} camera at ${formatLoc(viewer.position)}`,
    `entities seen ${stats.entitiesSeen}, drawn ${stats.entitiesDrawn}; meshes missing ${stats.meshesMissing}; ` +
      `groups ${stats.groups}, instances ${stats.instances}, draws ${stats.draws}`,
    `cache hits ${stats.cacheHits}, classified ${stats.classified}, static matrices uploaded ${stats.staticUploads}`,
    [
      ...time("dispatch CPU", stats.dispatchTime),
      ...time("frame CPU", stats.frameTime),
      ...time("GPU", stats.gpuTime),
    ].join("; "),
  );
  flush();
}

async function saveScreenshot(
  viewer: Viewer,
  size: PictureSize,
  path: string,
  stats = false,
): Promise<void> {
  for (let frame = 1; stats && frame < FRAMES_FOR_STATS; frame++) await viewer.screenshot(size);
  writeFile(path, toPng(await viewer.screenshot(size)));
  if (stats) printStats(viewer);
  note(`Wrote ${path}`);
}

/** Gives the reason if there can be no window. */
async function showWindow(
  viewer: Viewer,
  size: PictureSize,
  stats = false,
): Promise<PlatformError | undefined> {
  let isOpen = false;
  let timer: ReturnType<typeof setInterval> | undefined;
  try {
    await viewer.runInWindow(size, () => {
      isOpen = true;
      note("Drag to turn, wheel to zoom, F to fly (W A S D, Space, Ctrl), Escape to close.");
      if (stats) timer = setInterval(() => printStats(viewer), STATS_INTERVAL_MS);
    });
  } catch (error) {
    if (isOpen || !(error instanceof PlatformError)) throw error;
    return error;
  } finally {
    clearInterval(timer);
  }
  if (stats) printStats(viewer);
}

export async function runView(datdir: string | undefined, options: ViewOptions): Promise<void> {
  const { radius, topDown, screenshot, stats } = options;
  if (screenshot && !/\.png$/i.test(screenshot)) {
    throw new UsageError(`A screenshot is a PNG, so its name must end in .png: ${screenshot}`);
  }
  const size = options.size ??
    (topDown ? { width: 1024, height: 1024 } : { width: 1280, height: 720 });
  using folder = datdir ? undefined : await defaultDatFolder();
  using dats = await openFor(datdir ?? folder!.path, options);
  const differences = new Set<string>();
  using viewer = await Viewer.open(dats, {
    at: placeIn(dats, options.at),
    radius,
    topDown,
    warn,
    timeGpu: stats,
    onCacheDifference: options.crossCheck ? (difference) => differences.add(difference) : undefined,
  });

  const noWindow = screenshot ? undefined : await showWindow(viewer, size, stats);
  if (noWindow) note(noWindow.message, "Taking a screenshot instead.");
  if (screenshot || noWindow) {
    await saveScreenshot(viewer, size, screenshot ?? userPath("acdat.png"), stats);
  }
  if (options.crossCheck) {
    note(...differences, `The cross-check found ${count(differences.size, "difference")}.`);
  }
}
