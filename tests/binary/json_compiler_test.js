import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { decodeRecord, GfxObj, LandBlock, listRecords, openDats } from "../../mod.ts";
import { Codec } from "../../src/binary/codec.ts";
import { stringifyJson } from "../../src/binary/json_text.ts";
import { list } from "../../src/binary/lists.ts";
import { f64 } from "../../src/binary/numbers.ts";
import { codecOf } from "../../src/records/record_type.ts";
import { RECORDS, WORLD } from "../support/fixtures.js";

function assertAsUncompiled(codec, value) {
  for (const step of [0, 2, 7]) {
    assertEquals(
      stringifyJson(codec.toDocument(value), step),
      stringifyJson(codec.toJson(value), step),
    );
  }
}

Deno.test("compiled JSON is the text of each type's plain JSON", () => {
  const types = new Set();
  for (const folder of [RECORDS, WORLD]) {
    using dats = openDats(folder);
    for (const record of listRecords(dats)) {
      assertAsUncompiled(codecOf(record.type), decodeRecord(dats, record));
      types.add(record.type);
    }
  }
  assert(types.size >= 53);
});

Deno.test("that holds for NaN, -0, a key that comes twice, and encounters", () => {
  using dats = openDats(WORLD);
  const [, mesh] = dats.all(GfxObj).next().value, { vertices } = mesh.vertexArray;
  vertices.origin.set([NaN, -0, -Infinity]);
  assertAsUncompiled(codecOf(GfxObj), mesh);
  vertices.key[1] = vertices.key[0];
  assertAsUncompiled(codecOf(GfxObj), mesh);
  const [, land] = dats.all(LandBlock).next().value;
  land.terrain[5] |= 0x80;
  assertAsUncompiled(codecOf(LandBlock), land);
});

Deno.test("numbers are written as JavaScript writes them, in a list of any length", () => {
  const codec = new Codec([list(f64)]);
  const number = fc.oneof(fc.double(), fc.integer(), fc.nat(2 ** 32), fc.nat(1001));
  const textOf = (x) => Object.is(x, -0) ? "-0" : Number.isFinite(x) ? `${x}` : `"${x}"`;
  const check = (numbers) => {
    assertEquals(stringifyJson(codec.toDocument(numbers)), `[${numbers.map(textOf)}]`);
    assertAsUncompiled(codec, numbers);
  };
  fc.assert(fc.property(fc.array(number), check), { seed: 1 });
  check(Array.from({ length: 300000 }, (_, at) => 10 ** (at % 11) - at % 2));
});
