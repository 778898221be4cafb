import { createHash } from "node:crypto";
import { assert, assertEquals } from "@std/assert";
import { openDats } from "../../src/dat/open.ts";
import { recordTypeOf } from "../../src/records/registry.ts";
import { expectedRecords, RECORD_DATS, RECORDS } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("read");

for (const kind of Object.keys(RECORD_DATS)) {
  test(`every record of the ${kind} dat has its expected bytes and value, and re-encodes`, () => {
    using dats = openDats(RECORDS);
    const file = dats.file(kind);
    const expected = expectedRecords(kind);
    assertEquals([...file.ids()], expected.map(({ id }) => Number(id)));
    for (const { id, type: name, sha256, value } of expected) {
      const entry = file.entry(Number(id));
      const bytes = file.read(entry);
      assertEquals(createHash("sha256").update(bytes).digest("hex"), sha256, id);
      const type = recordTypeOf(kind, Number(id));
      assertEquals(type.name, name, id);
      const decoded = file.decode(type, entry, dats.context);
      assertEquals(JSON.parse(type.toJson(decoded)), value, id);
      assert(Buffer.from(type.encode(decoded)).equals(bytes), `${name} ${id} re-encodes`);
      const viaJson = type.decode(type.encode(type.fromJson(value)), dats.context);
      assertEquals(JSON.parse(type.toJson(viaJson)), value, `${id} through JSON`);
    }
  });
}
