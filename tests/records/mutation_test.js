import { assertEquals } from "@std/assert";
import { openDats } from "../../src/dat/open.ts";
import { Random } from "../../src/demo/kit/random.ts";
import { RECORD_TYPES } from "../../src/records/registry.ts";
import {
  containerTrial,
  imageTrial,
  jsonTrial,
  meshTrial,
  recordTrial,
  runTrial,
} from "../../tools/fuzz/targets.ts";
import { RECORDS, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("read");

/** Runs seeded trials, and checks that the damage was neither always fatal nor always harmless. */
function runTrials(trials, count) {
  const outcomes = new Set();
  for (const [name, trial] of trials) {
    for (let seed = 0; seed < count; seed++) {
      try {
        outcomes.add(runTrial(trial, new Random(seed).fork(name)));
      } catch (cause) {
        throw new Error(`${name} fails with seed ${seed}`, { cause });
      }
    }
  }
  assertEquals(outcomes.size, 2);
}

test("damaged records of every type end in a DatError, or a value that re-encodes", () => {
  using dats = openDats(RECORDS);
  runTrials(RECORD_TYPES.map((type) => [type.name, recordTrial(dats, type)]), 40);
});

test("damaged JSON of every type ends in a DatError, or bytes that decode", () => {
  using dats = openDats(RECORDS);
  runTrials(RECORD_TYPES.map((type) => [type.name, jsonTrial(dats, type)]), 20);
});

test("damaged images and meshes end in a value or a DatError", () => {
  using dats = openDats(WORLD);
  runTrials([["image", imageTrial(dats)]], 150);
  runTrials([["mesh", meshTrial(dats)]], 150);
});

Deno.test("damaged containers end in records or a DatError", () => {
  runTrials([["container", containerTrial()]], 200);
});
