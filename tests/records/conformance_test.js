import { createHash } from "node:crypto";
import { assert, assertEquals } from "@std/assert";
import { cu } from "../../src/binary/numbers.ts";
import { str16 } from "../../src/binary/strings.ts";
import { struct } from "../../src/binary/struct.ts";
import { openDats } from "../../src/dat/open.ts";
import { stringInfo } from "../../src/records/properties.ts";
import { RECORD_TYPES, recordTypeOf } from "../../src/records/registry.ts";
import { typeOf } from "../binary/layouts.js";
import { expectedRecords, hex, RECORD_DATS, RECORDS } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("read");

function assertConforms(type, bytes, value, label, context) {
  const decoded = type.decode(bytes, context);
  // The expected values say nothing of eras.
  const parse = (json) => JSON.parse(json, (key, value) => key === "era" ? undefined : value);
  assertEquals(parse(type.toJson(decoded)), value, label);
  for (const copy of [decoded, structuredClone(decoded), { ...decoded }]) {
    assert(Buffer.from(type.encode(copy)).equals(bytes), `${label} re-encodes`);
  }
  const viaJson = type.decode(type.encode(type.fromJson(value)), context);
  assertEquals(parse(type.toJson(viaJson, 2)), value, `${label} through JSON`);
}

test("all 5,183 records, of all 53 types, have their bytes and values, and re-encode", () => {
  using dats = openDats(RECORDS);
  const types = [];
  for (const kind of Object.keys(RECORD_DATS)) {
    const file = dats.file(kind);
    const expected = expectedRecords(kind);
    assertEquals([...file.ids()], expected.map(({ id }) => Number(id)));
    for (const { id, type: name, sha256, value } of expected) {
      const bytes = file.read(file.entry(Number(id)));
      assertEquals(createHash("sha256").update(bytes).digest("hex"), sha256, id);
      const type = recordTypeOf(kind, Number(id));
      assertEquals(type.name, name, id);
      assertConforms(type, bytes, value, `${name} ${id}`, dats.context);
      types.push(type);
    }
  }
  assertEquals([types.length, new Set(types).size, RECORD_TYPES.length], [5183, 53, 53]);
});

test("all 16 vectors have their values, and re-encode", () => {
  const vectors = JSON.parse(Deno.readTextFileSync(`${RECORDS}/expected/vectors.json`));
  const layouts = { cu, str16, StringInfo: stringInfo };
  for (const vector of vectors) {
    const type = RECORD_TYPES.find(({ name }) => name === vector.type);
    // Unusual spellings are remembered by record, so a bare layout is tried as a field of one.
    const [holder, value] = type
      ? [type, vector.value]
      : [typeOf(struct({ field: layouts[vector.type] })), { field: vector.value }];
    assertConforms(holder, hex(vector.hex), value, vector.name);
  }
  assertEquals(vectors.length, 16);
});
