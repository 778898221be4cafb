import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { patchDats } from "../../export.ts";
import { DatError, EnvCell, Iteration, ITERATION_ID, openDats, PalSet } from "../../mod.ts";
import { hex, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("write");
const [NEW_SET, CELL, BLOCK] = [0x0F00F000, 0x01D90101, 0x01D9FFFF];

/** The world's dats are at retail's levels: portal 2072, cell 982 and highres 497. */
function world({ portal, cell } = {}) {
  const dats = openDats(WORLD);
  if (portal) dats.put(PalSet, NEW_SET, { id: NEW_SET, palettes: [] });
  if (cell) dats.put(EnvCell, CELL, { ...dats.get(EnvCell, CELL), visibleCells: [] });
  return dats;
}

/** For each dat, its level and the ids of the entries that are above the world's. */
function stampsIn(folder) {
  using before = openDats(WORLD), after = openDats(folder);
  const levelOf = (file) => file.decode(Iteration, file.entry(ITERATION_ID)).currentIteration;
  return after.files.map((file, at) => {
    const stamped = [...file.entries()].filter((entry) =>
      entry.iteration > levelOf(before.files[at])
    );
    for (const { iteration } of stamped) assertEquals(iteration, levelOf(file));
    return [levelOf(file), ...stamped.map(({ id }) => id)];
  });
}

test("next raises each dat that changes, and stamps its changed records and no other", () => {
  using folder = tempFolder(), dats = world({ portal: true, cell: true });
  patchDats(dats, folder.path, { iteration: "next" });
  assertEquals(stampsIn(folder.path), [[2073, NEW_SET], [983, CELL], [497]]);
  using patched = openDats(folder.path);
  const portal = patched.file("portal");
  assertEquals(portal.read(portal.entry(ITERATION_ID)), hex("19080000 E7F7FFFF 01000000"));
});

test("a number that is lower, the same, or fits only one dat is refused", () => {
  using folder = tempFolder(), one = world({ portal: true });
  using two = world({ portal: true, cell: true }), none = world();
  const cases = [
    [one, 983, "lower than the portal dat's 2072"],
    [one, 2072, "no change would be sent"],
    [one, 1.5, "whole number"],
    [two, 2073, "portal is at 2072, cell is at 982"],
    [none, 2073, "cannot fit several"],
  ];
  for (const [dats, iteration, reason] of cases) {
    assertThrows(() => patchDats(dats, folder.path, { iteration }), DatError, reason);
  }
  none.put(Iteration, ITERATION_ID, { currentIteration: 0, iterations: [] }, "cell");
  assertThrows(() => patchDats(none, folder.path), DatError, "lower than the cell dat's 982");
});

test("what an earlier patch changed without an iteration is stamped by the next", () => {
  using folder = tempFolder(), dats = world({ portal: true });
  patchDats(dats, `${folder.path}/tried`);
  using tried = openDats(`${folder.path}/tried`);
  patchDats(tried, `${folder.path}/shipped`, { iteration: "next" });
  assertEquals(stampsIn(`${folder.path}/shipped`), [[2073, NEW_SET], [982], [497]]);
});

test("a deleted cell stamps its landblock, and another deletion is said not to be sent", () => {
  using folder = tempFolder(), dats = world();
  const warnings = [], warn = ({ reason }) => warnings.push(reason);
  patchDats(dats, folder.path, {
    remove: [CELL, 0x0600202E],
    iteration: "next",
    warn,
    force: true,
  });
  assertEquals(stampsIn(folder.path), [[2073], [983, BLOCK], [497]]);
  assertMatch(warnings.join(), /^a server cannot send a deletion.*portal dat/);
});

test("a second release that gets the first one's level is named, and the same release is not", () => {
  using folder = tempFolder(), dats = world({ portal: true });
  const warnings = [], options = { iteration: "next", warn: ({ reason }) => warnings.push(reason) };
  for (let run = 0; run < 2; run++) patchDats(dats, folder.path, options);
  assertEquals(warnings, []);
  dats.put(PalSet, NEW_SET + 1, { id: NEW_SET + 1, palettes: [] });
  patchDats(dats, folder.path, options);
  assertMatch(warnings.join(), /^the dat that it replaces had iteration 2073/);
});
