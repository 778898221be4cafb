import { assertEquals } from "@std/assert";
import { formatId, parseId } from "../../src/base/ids.ts";

Deno.test("ids print as eight capital digits", () => {
  assertEquals([0x600202E, 0xA9B4 << 16].map(formatId), ["0x0600202E", "0xA9B40000"]);
});

Deno.test("ids are read as hexadecimal, however they are typed", () => {
  for (const text of ["0x0600202E", "0X600202e", "0600202e", " 600202E\r\n", "\uFEFF600202E"]) {
    assertEquals(parseId(text), 0x0600202E);
  }
  for (const text of ["", "0x", "-1", "1.5", "Holtburg", "0x100000000", "06 00"]) {
    assertEquals(parseId(text), undefined);
  }
});
