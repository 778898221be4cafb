import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { jsonLine, stringifyJson } from "../../src/binary/json_text.ts";

Deno.test("JSON text parses to the value that it was made from", () => {
  const check = (value, step) =>
    assertEquals(JSON.parse(stringifyJson(value, step)), structuredClone(value));
  fc.assert(fc.property(fc.jsonValue({ stringUnit: "binary" }), fc.nat(4), check), { seed: 1 });
});

Deno.test("JSON text keeps -0, the order of keys and every byte, and spells out controls", () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, at) => at);
  assertEquals(stringifyJson(bytes), `[${bytes.join()}]`);
  assertEquals(
    stringifyJson(new Map([[2, -0], [1, "é\x9B\u202E\uD800"]])),
    String.raw`{"2":-0,"1":"é\u009b\u202e\ud800"}`,
  );
});

Deno.test("indented JSON has a line for each item, but for numbers in a list", () => {
  const line = jsonLine({ a: [1, 2], b: [",", {}], c: [], d: new Uint8Array(0) }, 1);
  assertEquals(
    new TextDecoder().decode(line),
    '{\n "a": [1,2],\n "b": [\n  ",",\n  {}\n ],\n "c": [],\n "d": []\n}\n',
  );
});
