// The working tree against a commit from git. Each run is a process of its own, and they take turns.
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Benchmark } from "./measure.ts";
import type { Worlds } from "./worlds.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

async function output(program: string, args: string[], cwd: string, keeps = true): Promise<string> {
  const stdout = keeps ? "piped" : "null", decoder = new TextDecoder();
  const result = await new Deno.Command(program, { args, cwd, stdout }).output();
  if (!result.success) {
    throw new Error(`${args.join(" ")} failed: ${decoder.decode(result.stderr)}`);
  }
  return keeps ? decoder.decode(result.stdout) : "";
}

const denoRun = (tree: string, args: string[], keeps: boolean): Promise<string> =>
  output(
    Deno.execPath(),
    ["run", "-A", "--unstable-webgpu", "--config", `${tree}/deno.json`, ...args],
    tree,
    keeps,
  );

/** Copies a commit's files out of the repository, which it leaves as it is. */
async function checkOut(commit: string, folder: string): Promise<string> {
  const archive = `${folder}.tar`;
  await output("git", ["archive", "--output", archive, "--end-of-options", commit], ROOT);
  Deno.mkdirSync(folder);
  await output("tar", ["-xf", archive], folder);
  return folder;
}

/** What a script would write, after it has opened `dats`. */
const SCRIPTS: [name: string, entry: string, body: string, target: number][] = [
  ["open", "records.ts", "dats.get(acdat.Setup, 0x02000001);", 1],
  ["open-main", "mod.ts", "dats.get(acdat.Setup, 0x02000001);", 1],
  ["meshes", "records.ts", "for (const _ of dats.all(acdat.GfxObj));", 1],
  [
    "cells",
    "records.ts",
    "for (const type of [acdat.LandBlock, acdat.LandBlockInfo, acdat.EnvCell]) " +
    "for (const _ of dats.all(type));",
    2,
  ],
];

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export function against(worlds: Worlds, commit: string): Benchmark[] {
  let theirs: Promise<string> | undefined;

  /** `time` gives the milliseconds of one run in a tree. */
  const compare = (
    name: string,
    target: number,
    turns: number,
    time: (tree: string, dats: string) => Promise<number>,
  ): Benchmark => ({
    name,
    async run() {
      const trees = [ROOT, await (theirs ??= checkOut(commit, worlds.scratchPath("commit")))];
      const dats = Deno.realPathSync(await worlds.folder("full")), times: number[][] = [[], []];
      // The first run of a tree compiles its TypeScript.
      for (const tree of trees) await denoRun(tree, ["cli.ts", "info", dats], false);
      for (let turn = 0; turn < turns; turn++) {
        for (const [index, tree] of trees.entries()) times[index].push(await time(tree, dats));
      }
      const [medianMs, commitMedianMs] = times.map(median);
      const ratio = commitMedianMs / medianMs;
      return { ratio, target, against: commit, figures: { medianMs, commitMedianMs } };
    },
  });
  const timed = async (tree: string, args: string[]): Promise<number> => {
    const started = performance.now();
    await denoRun(tree, args, false);
    return performance.now() - started;
  };
  const command = (name: string, target: number, turns: number, ...args: string[]): Benchmark =>
    compare(name, target, turns, (tree, dats) => timed(tree, ["cli.ts", name, dats, ...args]));
  const writing = (name: string, target: number, file: string): Benchmark =>
    compare(name, target, 1, async (tree, dats) => {
      const path = worlds.scratchPath(file);
      const milliseconds = await timed(tree, ["cli.ts", name, dats, "-o", path]);
      Deno.removeSync(path);
      return milliseconds;
    });
  /** By the tree's own benchmark, since these reach inside. */
  const inner = (name: string, target: number): Benchmark =>
    compare(name, target, 3, async (tree, dats) => {
      const json = await denoRun(
        tree,
        ["tools/bench/main.ts", name, "--json", "--dats", dats],
        true,
      );
      return JSON.parse(json)[0].figures.medianMs;
    });

  return [
    ...SCRIPTS.map(([name, entry, body, target]) =>
      compare(name, target, 9, (tree, dats) => {
        const script = `${worlds.scratchPath(name)}-${tree === ROOT ? "ours" : "theirs"}.js`;
        const url = JSON.stringify(pathToFileURL(`${tree}/${entry}`));
        const start = `import * as acdat from ${url}; const dats = acdat.openDats(Deno.args[0]);`;
        Deno.writeTextFileSync(script, start + body);
        return timed(tree, [script, dats]);
      })
    ),
    command("refs", 1, 3, "--to", "0x08000010"),
    command("dump", 3, 1),
    command("verify", 2, 3),
    writing("extract", 2.5, "all.zip"),
    writing("bake", 1, "all.pak"),
    inner("dispatch", 1),
    inner("frame", 2),
  ];
}
