// Each start is a process of its own, which runs this file, with a cache of its own.
import { contentChanges, ContentReader } from "../../content.ts";
import { landblockNumber, WEENIES, writeDump } from "./content_dump.ts";
import type { Benchmark } from "./measure.ts";
import { peakMegabytes } from "./usage.ts";
import type { Worlds } from "./worlds.ts";

const TARGET_MEGABYTES_A_SECOND = 60, TARGET_START_MS = 500, TARGET_RELOAD_MS = 1000;
const TURNS = 3;

/** A file's stamp is trusted once it is this old. */
const SETTLE_MS = 2100;

interface Start {
  readMs: number;
  peakMegabytes: number;
  /** After an edit of a weenie, and after one of a landblock. */
  reloadMs: number[];
}

/** What one process does. With `edited`, it then changes that file twice. */
function start(dump: string, edited?: string): Start {
  const began = performance.now(), reader = new ContentReader(edited ? [dump, edited] : dump);
  let content = reader.read();
  const readMs = performance.now() - began,
    peak = Deno.build.os === "linux" ? peakMegabytes() : NaN;
  if (content.counts.weenies !== WEENIES) throw new Error("The dump was not read whole");
  const edits = [
    "UPDATE weenie SET type = 99 WHERE class_Id = 412;",
    `DELETE FROM landblock_instance WHERE landblock = ${landblockNumber(9)};`,
  ];
  const reloadMs = (edited ? edits : []).map((sql) => {
    Deno.writeTextFileSync(edited!, sql);
    const began = performance.now();
    const { wcids, landblocks } = contentChanges(content, content = reader.read([edited!]));
    if (wcids.length + landblocks.length === 0) throw new Error("The edit was not seen");
    return performance.now() - began;
  });
  return { readMs, peakMegabytes: peak, reloadMs };
}

function runProcess(cache: string, ...args: string[]): Start & { wallMs: number } {
  const began = performance.now();
  const { stdout, success } = new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--allow-all", import.meta.url, ...args],
    env: { DENO_DIR: denoFolder(), XDG_CACHE_HOME: cache },
    stderr: "inherit",
  }).outputSync();
  if (!success) throw new Error("Reading the dump failed");
  return { ...JSON.parse(new TextDecoder().decode(stdout)), wallMs: performance.now() - began };
}

let knownFolder: string | undefined;

/** Deno's own cache would otherwise move with ours. */
function denoFolder(): string {
  const info = (): Uint8Array =>
    new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout;
  return knownFolder ??= JSON.parse(new TextDecoder().decode(info())).denoDir as string;
}

function medianOf<Run>(runs: Run[], of: (run: Run) => number): number {
  return runs.map(of).sort((a, b) => a - b)[runs.length >> 1];
}

export function content(worlds: Worlds): Benchmark[] {
  let writing: Promise<string> | undefined;
  const dump = (): Promise<string> =>
    writing ??= new Promise((resolve) => {
      const path = worlds.scratchPath("world.sql");
      writeDump(path);
      denoFolder();
      setTimeout(() => resolve(path), SETTLE_MS);
    });
  const inTurns = <Run>(run: (turn: number) => Run): Run[] =>
    Array.from({ length: TURNS }, (_, turn) => run(turn));
  const cache = (name: string): string => worlds.scratchPath(`cache-${name}`);
  return [{
    name: "content",
    async run() {
      const path = await dump(), megabytes = Deno.statSync(path).size / 1e6;
      const runs = inTurns((turn) => runProcess(cache(`${turn}`), path));
      const megabytesASecond = megabytes / medianOf(runs, ({ readMs }) => readMs / 1000);
      return {
        ratio: megabytesASecond / TARGET_MEGABYTES_A_SECOND,
        target: 1,
        against: `${TARGET_MEGABYTES_A_SECOND} MB/s`,
        figures: {
          megabytes,
          megabytesASecond,
          peakMegabytes: medianOf(runs, (run) => run.peakMegabytes),
        },
      };
    },
  }, {
    name: "content-cached",
    async run() {
      const path = await dump();
      runProcess(cache("0"), path);
      const processMilliseconds = medianOf(
        inTurns(() => runProcess(cache("0"), path)),
        (run) => run.wallMs,
      );
      const against = `a start in ${TARGET_START_MS} ms`;
      return {
        ratio: TARGET_START_MS / processMilliseconds,
        target: 1,
        against,
        figures: { processMilliseconds },
      };
    },
  }, {
    name: "content-reload",
    async run() {
      const path = await dump(), edited = worlds.scratchPath("edited.sql");
      const runs = inTurns(() => {
        Deno.writeTextFileSync(edited, "");
        return runProcess(cache("0"), path, edited);
      });
      const [weenieMilliseconds, landblockMilliseconds] = [0, 1].map((edit) =>
        medianOf(runs, ({ reloadMs }) => reloadMs[edit])
      );
      return {
        ratio: TARGET_RELOAD_MS / Math.max(weenieMilliseconds, landblockMilliseconds),
        target: 1,
        against: `a reload in ${TARGET_RELOAD_MS} ms`,
        figures: { weenieMilliseconds, landblockMilliseconds },
      };
    },
  }];
}

if (import.meta.main) console.log(JSON.stringify(start(Deno.args[0], Deno.args[1])));
