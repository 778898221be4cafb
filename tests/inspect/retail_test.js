import { assert, assertEquals } from "@std/assert";
import { recordTypeOf, verifyDats } from "../../mod.ts";
import { RECORD_FACTS } from "../../src/inspect/retail/check.ts";
import { match } from "../../src/inspect/retail/pattern.ts";
import { expectedRecords, hex } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { datsOf, palSet } from "../support/dats.js";

const RETAIL_PALETTES = [0x040005F3, 0x040005F4, 0x040005F5, 0x040005F2];

function reasonsAbout(id, records, list = "failures") {
  return verifyDats(datsOf(records), { retail: true })[list]
    .filter((finding) => finding.id === id).map(({ reason }) => reason);
}

Deno.test("a record that is as in retail passes, and one that is not says how", () => {
  const withPalettes = (palettes) =>
    reasonsAbout(0x0F000001, { portal: [palSet(0x0F000001, ...palettes)] });
  assertEquals(withPalettes(RETAIL_PALETTES), []);
  assertEquals(withPalettes(RETAIL_PALETTES.with(1, 0x04000001)), [
    "palettes[1] is 0x04000001, but 0x040005F4 in retail",
  ]);
});

Deno.test("retail's facts count only when asked for", () => {
  assertEquals(verifyDats(datsOf({ portal: [palSet(0x0F000001)] })).failures, []);
});

Deno.test("a cell that a player never visited is a note, not a failure", () => {
  assertEquals(reasonsAbout(0x7D64010D, {}), []);
  assertEquals(reasonsAbout(0x7D64010D, {}, "notes").length, 1);
});

Deno.test("the bytes that retail's id map must have satisfy all its facts", () => {
  const bytes = hex(`14000025  01 02 00000000 00000000 01000000 00000013
    01 02 00000000 05 556E646566 01000000 06 446572657468  01 00  01 00`);
  const { failures } = verifyDats(datsOf({ portal: [[0x25000014, bytes]] }), { retail: true });
  assertEquals(failures.filter(({ type }) => type === "EnumIDMap").map(({ id }) => id), [
    0x25000000,
    0x2500000C,
  ]);
});

Deno.test("a decimal in a fact matches the float nearest to it, and no other", () => {
  const faults = [];
  for (const diffuse of [Math.fround(0.800781), Math.fround(0.800782)]) {
    match({ diffuse }, { diffuse: 0.800781 }, (fault) => faults.push(fault !== undefined));
  }
  assertEquals(faults, [false, true]);
});

const readingTest = await needing("read");

// No retail file is at hand, so a misspelt field would show only as a failure on an owner's dats.
readingTest("every fact names fields that its type has, with values of their kind", () => {
  const isObject = (value) => typeof value === "object" && value !== null;
  const itemsOf = (values) => values.filter(isObject).flatMap(Object.values);
  const misfits = [];
  function check(values, pattern, path) {
    if (!isObject(pattern)) {
      if (!values.some((value) => typeof value === typeof pattern)) misfits.push(path);
      return;
    }
    for (const [step, inner] of Object.entries(pattern)) {
      const isItem = /^(\d+|first|last)$/.test(step) || /chat(Poses|Emotes)$/.test(path);
      const next = step === "count"
        ? values.filter(isObject).map(() => 0)
        : ["sorted", "byKey", "begins", "ends"].includes(step)
        ? values
        : isItem
        ? itemsOf(values)
        : values.filter((value) => isObject(value) && step in value).map((value) => value[step]);
      if (next.length === 0) misfits.push(`${path}.${step}`);
      else check(next, inner, `${path}.${step}`);
    }
  }
  for (const [dat, facts] of RECORD_FACTS) {
    const examples = Map.groupBy(expectedRecords(dat), ({ type }) => type);
    assert(Object.keys(facts).length > 0);
    for (const [id, pattern] of Object.entries(facts)) {
      const { name } = recordTypeOf(dat, Number(id));
      check(examples.get(name).map(({ value }) => value), pattern, name);
    }
  }
  assertEquals(misfits, []);
});
