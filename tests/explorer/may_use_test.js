import { assert, assertEquals } from "@std/assert";
import { decodeRecord, listRecords, openDats, RECORD_TYPES } from "../../mod.ts";
import { mayUse } from "../../src/explorer/worker/may_use.ts";
import { codecOf } from "../../src/records/record_type.ts";
import { RECORDS } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("read");

test("the search for a record's users skips no type whose layout names it", () => {
  using dats = openDats(RECORDS);
  const pairs = new Set();
  for (const record of listRecords(dats)) {
    const value = decodeRecord(dats, record);
    codecOf(record.type).layoutOf(value).visitIds?.(value, (_, named) => {
      const names = named === "model" ? ["GfxObj", "Setup"] : [named];
      for (
        const type of RECORD_TYPES.filter(({ name }) => named === "any" || names.includes(name))
      ) {
        pairs.add(`${record.type.name} uses ${type.name}: ${mayUse(record.type, type)}`);
      }
    });
  }
  assert(pairs.has("EnvCell uses Environment: true"));
  assertEquals([...pairs].filter((pair) => pair.endsWith("false")), []);
});
