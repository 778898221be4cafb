import { assertEquals, assertMatch } from "@std/assert";
import { runCapped } from "../support/capped.js";
import { needing } from "../support/test.js";

const test = await needing("run", "gpu");

/** Each task must meet a problem that matches its pattern, or none at all if that is null. */
async function assertProblems(scenario, megabytes, patterns) {
  const met = await runCapped(import.meta.resolve("./huge_worlds.js"), scenario, megabytes);
  for (const [task, pattern] of Object.entries(patterns)) {
    if (pattern) assertMatch(met[task].join("\n"), pattern, task);
    else assertEquals(met[task], [], task);
  }
}

test("a Setup of 10,000 parts is left out of a view, an export and a pak, by name", () => {
  const named = /0x02007000: its 10000 parts are past the limit of 1024/;
  return assertProblems("hugeSetup", 1000, { view: named, export: named, bake: named });
});

test("ten million parts are cut short in a view, and refused by an export", () =>
  assertProblems("manyPlacements", 1500, {
    view: /^landblock 0xA9B4 has more than the limit of 262144 pieces, so some are not drawn$/,
    export: /^limit: the file would have more than the limit of 524288 nodes/,
  }));

test("a landblock of 65,000 cells is refused by a view, an export, a floor plan and a bake", () => {
  const refused = /landblock 0x01D9 has more than the limit of 16384 cells/;
  return assertProblems("tooManyCells", 1000, {
    view: refused,
    export: refused,
    plan: refused,
    bake: refused,
  });
});

test("the most cells that are allowed are drawn, unless a plan would paint them all in one spot", () =>
  assertProblems("mostCells", 1500, {
    view: null,
    plan: null,
    piledPlan: /^limit: the plan would paint more than .* choose a smaller size/,
  }));

// A software GPU keeps its textures in the process, and the limit allows 1.4 GB of them.
test("143 images of 4096² are cut short in a view, and refused by an export", () =>
  assertProblems("hugeImages", 2500, {
    view: /^the textures in view have more than the limit of 268435456 pixels/,
    export: /^limit: the file's textures would have more than the limit of 268435456 pixels/,
  }));
