/**
 * Feeds damaged dats, records, JSON, images, meshes and content to the library. Anything but a value or a
 * `DatError` is a failure, which `--seed N --rounds 1` repeats.
 *
 * @module
 */
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { openDats, RECORD_TYPES } from "../mod.ts";
import { Random } from "../src/demo/kit/random.ts";
import { contentJsonTrial, sqlTrial, zipTrial } from "./fuzz/content.ts";
import {
  containerTrial,
  imageTrial,
  jsonTrial,
  meshTrial,
  recordTrial,
  runTrial,
  type Trial,
} from "./fuzz/targets.ts";

const SLOW_MILLISECONDS = 2000;

/** The container and the kernels have far more to go wrong than one record type has. */
const TRIALS_PER_ROUND = 10;

const { seconds, rounds, seed } = new Command("fuzz")
  .option("--seconds <n>", "how long to run", Number, 60)
  .option("--rounds <n>", "stop after this many rounds", Number, Infinity)
  .option("--seed <n>", "the seed of the first round", Number, 1)
  .parse(Deno.args, { from: "user" }).opts();

const fixtures = (name: string): string =>
  fileURLToPath(new URL(`../tests/fixtures/${name}`, import.meta.url));
using records = openDats(fixtures("records"));
using world = openDats(fixtures("world"));

type Target = [kind: string, name: string, trial: Trial];

const repeated = (kind: string, trial: Trial): Target[] =>
  Array.from({ length: TRIALS_PER_ROUND }, (_, index) => [kind, String(index), trial]);

const targets = [
  ...RECORD_TYPES.map((type): Target => ["record", type.name, recordTrial(records, type)]),
  ...RECORD_TYPES.map((type): Target => ["json", type.name, jsonTrial(records, type)]),
  ...repeated("container", containerTrial()),
  ...repeated("image", imageTrial(world)),
  ...repeated("mesh", meshTrial(world)),
  ...repeated("sql", sqlTrial(world)),
  ...repeated("content json", contentJsonTrial(world)),
  ...repeated("zip", zipTrial(world)),
];

const tallies: Record<string, { accepted: number; refused: number; failed: number }> = {};
const end = performance.now() + 1000 * seconds;
for (let round = seed; round < seed + rounds && performance.now() < end; round++) {
  for (const [kind, name, trial] of targets) {
    const tally = tallies[kind] ??= { accepted: 0, refused: 0, failed: 0 };
    try {
      const start = performance.now();
      const wasAccepted = runTrial(trial, new Random(round).fork(kind + name));
      const time = Math.round(performance.now() - start);
      if (time > SLOW_MILLISECONDS) throw new Error(`It took ${time} ms`);
      tally[wasAccepted ? "accepted" : "refused"]++;
    } catch (error) {
      tally.failed++;
      console.error(`seed ${round}, ${kind} ${name}: ${(error as Error).stack?.slice(0, 1000)}`);
      Deno.exitCode = 1;
    }
  }
}
console.table(tallies);
