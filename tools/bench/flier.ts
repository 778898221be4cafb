// Flies across the map and back at 60 frames a second, and prints what that cost as JSON. It is a
// program of its own, so that its memory and its reads are the viewer's alone. It needs Linux.
import { loadContent } from "../../content.ts";
import { openDats } from "../../mod.ts";
import { Viewer, type ViewEvent, type ViewHost } from "../../render.ts";
import { pictureOn, SCREEN, withEmptyDraws } from "./screen.ts";
import { peakMegabytes, readMegabytes, residentMegabytes, threadMs } from "./usage.ts";

const FRAME_MS = 1000 / 60;
const STEADY_FRAMES = 300;
/** As fast as Shift goes at the speed that the viewer starts with. */
const FULL_SPEED = 400;
const FULL_SPEED_FRAMES = 900;
/** The crossing is faster still, so that it takes seconds and not minutes. */
const CROSSING_SPEED = 2500;
const CROSSING_METRES = 30_000;
const NO_EVENTS: ViewEvent[] = [];

let picture: GPUTextureView | undefined;

const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

/** Runs frames while `goesOn` says so, and gives the frame thread's time in each, messages included. */
async function frames(viewer: Viewer, goesOn: (frame: number) => boolean): Promise<number[]> {
  const costs: number[] = [];
  let [due, used] = [performance.now(), threadMs()];
  await viewer.run((device): ViewHost => {
    picture ??= pictureOn(device);
    return {
      ...SCREEN,
      poll: () => NO_EVENTS,
      currentView: () => picture,
      present(): void {},
      captureCursor(): void {},
      setTitle(): void {},
      [Symbol.dispose](): void {},
      async nextFrame(): Promise<void> {
        due = Math.max(due + FRAME_MS, performance.now());
        await new Promise((resolve) => setTimeout(resolve, Math.max(0, due - performance.now())));
        costs.push(-used + (used = threadMs()));
        if (!goesOn(costs.length)) viewer.close();
      },
    };
  });
  return costs;
}

async function fly(folder: string, contentPath?: string): Promise<Record<string, number>> {
  using dats = openDats(folder);
  const content = contentPath ? loadContent(contentPath) : undefined;
  const readBefore = readMegabytes();
  using viewer = await Viewer.open(dats, { content });
  let firstPictureReadMegabytes = 0;
  await frames(viewer, () => {
    if (viewer.stats.landblocks > 0) firstPictureReadMegabytes ||= readMegabytes() - readBefore;
    return viewer.progress < 1;
  });
  const wholeViewReadMegabytes = readMegabytes() - readBefore;
  const steady = await frames(viewer, (frame) => frame < STEADY_FRAMES);
  const atStart = residentMegabytes();

  const { cameras, cameras: { fly } } = viewer;
  cameras.mode = "fly";
  const start = [...fly.eye];
  const leg = (speed: number, heading: number, frameCount: number): Promise<number[]> => {
    fly.place([...fly.eye], heading, -0.2);
    fly.speed = speed;
    return frames(viewer, (frame) => (fly.move(1, 0, 0, FRAME_MS / 1000), frame < frameCount));
  };
  const flying = await leg(FULL_SPEED, 3.6, FULL_SPEED_FRAMES);
  const crossing = CROSSING_METRES / CROSSING_SPEED * 60;
  await leg(CROSSING_SPEED, 3.9, crossing);
  const farSide = residentMegabytes();
  await leg(CROSSING_SPEED, 3.9 - Math.PI, crossing);
  fly.place(start, 0, 0);
  await viewer.loaded();
  return {
    steadyMedianMs: quantile(steady, 0.5),
    steadyP99Ms: quantile(steady, 0.99),
    flyingMedianMs: quantile(flying, 0.5),
    flyingP99Ms: quantile(flying, 0.99),
    firstPictureReadMegabytes,
    wholeViewReadMegabytes,
    startMegabytes: atStart,
    farSideMegabytes: farSide,
    endMegabytes: residentMegabytes(),
    peakMegabytes: peakMegabytes(),
  };
}

async function wholeMap(folder: string): Promise<Record<string, number>> {
  const started = performance.now();
  using dats = openDats(folder);
  using viewer = await Viewer.open(dats, { far: 255 });
  await viewer.loaded();
  const completeMs = performance.now() - started;
  await frames(viewer, (frame) => frame < STEADY_FRAMES);
  return { completeMs, peakMegabytes: peakMegabytes() };
}

using _ = withEmptyDraws();
const [job, folder, contentPath] = Deno.args;
console.error(
  JSON.stringify(await (job === "wholeMap" ? wholeMap(folder) : fly(folder, contentPath))),
);
