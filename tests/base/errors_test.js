import { assertEquals, assertThrows } from "@std/assert";
import { DatError, locate, tolerate, warnOnce } from "../../src/base/errors.ts";

Deno.test("an error names as much of file, type and record as it knows", () => {
  const messageAt = (location) => new DatError("corrupt", "why", location).message;
  assertEquals(messageAt(), "why");
  assertEquals(messageAt({ file: "a.dat", id: 0xA9B4FFFF }), "a.dat: record 0xA9B4FFFF: why");
  assertEquals(messageAt({ type: "Setup", id: 0 }), "Setup 0x00000000: why");
});

Deno.test("locating an error adds only what it lacks", () => {
  const error = locate(new DatError("limit", "why", { type: "Setup" }), {
    file: "a",
    type: "Wave",
  });
  assertEquals([error.code, error.message], ["limit", "a: Setup: why"]);
});

Deno.test("bad data is tolerated and reported once, but a bug is not", () => {
  const reasons = [];
  const warn = warnOnce(({ reason }) => reasons.push(reason));
  const failWith = (error) =>
    tolerate(warn, () => {
      throw error;
    });
  for (const reason of ["a", "b", "a"]) failWith(new DatError("missing", reason));
  assertEquals(reasons, ["a", "b"]);
  assertThrows(() => failWith(new TypeError()), TypeError);
});
