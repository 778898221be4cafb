import { assertEquals } from "@std/assert";
import { inPortal, recordType } from "../../src/records/record_type.ts";
import { hex } from "../support/fixtures.js";

/** A record type made of one layout. */
export const typeOf = (layout) => recordType("Test", inPortal(1), layout);

/** The layout reads these bytes as this value, and writes the value as these bytes. */
export function assertStores(layout, digits, value) {
  const type = typeOf(layout);
  assertEquals(type.decode(hex(digits)), value);
  assertEquals(type.encode(value), hex(digits));
  assertEquals(type.fromJson(JSON.parse(type.toJson(value))), value);
}
