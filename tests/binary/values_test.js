import { assertEquals } from "@std/assert";
import {
  bool32,
  bool8,
  cu,
  f32,
  f64,
  i16,
  i32,
  i8,
  u16,
  u32,
  u8,
} from "../../src/binary/numbers.ts";
import { packedId } from "../../src/binary/packed_id.ts";
import { hashText, ostr, pstr, str16, wstr } from "../../src/binary/strings.ts";
import { struct } from "../../src/binary/struct.ts";
import { guid, u64 } from "../../src/binary/wide_values.ts";
import { codecOf } from "../../src/records/record_type.ts";
import { assertRefuses } from "../dat/handmade.js";
import { hex } from "../support/fixtures.js";
import { assertStores, typeOf } from "./layouts.js";

const modelId = packedId("GfxObj", 0x01000000);

const CASES = {
  "integers": [
    [u8, "FE", 254],
    [i8, "FE", -2],
    [u16, "01FF", 0xFF01],
    [i16, "0080", -32768],
    [u32, "010203F4", 0xF4030201],
    [i32, "E8F7FFFF", -2072],
    [u64, "0100000000000080", 2n ** 63n + 1n],
  ],
  "floats": [
    [f32, "0000C03F", 1.5],
    [f32, "CDCCCC3D", 0.10000000149011612],
    [f32, "00000080", -0],
    [f32, "000080FF", -Infinity],
    [f32, "0000C07F", NaN],
    [f64, "9A9999999999B93F", 0.1],
  ],
  "booleans": [[bool8, "01", true], [bool32, "00000000", false], [bool32, "01000000", true]],
  "compressed numbers": [
    [cu, "7F", 0x7F],
    [cu, "8080", 0x80],
    [cu, "BFFF", 0x3FFF],
    [cu, "C0000040", 0x4000],
    [cu, "C0014523", 0x12345],
    [cu, "FFFFFFFF", 0x3FFFFFFF],
  ],
  "packed ids": [
    [modelId, "3412", 0x01001234],
    [modelId, "FF3F", 0x01003FFF],
    [modelId, "0080 574E", 0x01004E57],
    [modelId, "0180 0200", 0x01010002],
  ],
  "strings": [
    [str16, "0000 0000", ""],
    [str16, "0200 4869", "Hi"],
    [str16, "0300 80E992 000000", "€é’"],
    [str16, `FEFF ${"61".repeat(0xFFFE)}`, "a".repeat(0xFFFE)],
    [str16, `FFFF FFFF0000 ${"61".repeat(0xFFFF)} 000000`, "a".repeat(0xFFFF)],
    [ostr, "0200 84 29", "H’"],
    [pstr, "03 EFBBBF", "ï»¿"],
    [pstr, `8080 ${"61".repeat(128)}`, "a".repeat(128)],
    [wstr, "03 4800 3DD8 00DE", "H😀"],
    [wstr, "02 FFFE 3DD8", "\uFEFF\uD83D"],
  ],
  "GUIDs": [[guid, "D2D7A734 2F72 464C 8AB4EF514F856FFD", "34a7d7d2-722f-4c46-8ab4-ef514f856ffd"]],
};

for (const [kind, cases] of Object.entries(CASES)) {
  Deno.test(`${kind} have their literal bytes`, () => {
    for (const [layout, digits, value] of cases) assertStores(layout, digits, value);
  });
}

Deno.test("an unusual spelling is kept until the value is edited", () => {
  for (
    const [layout, digits, value, edit, edited] of [
      [bool32, "07000000", true, false, "00000000"],
      [f32, "0100807F", NaN, 1, "0000803F"],
      [cu, "8005", 5, 6, "06"],
      [modelId, "0080 0500", 0x01000005, 0x01000006, "0600"],
      [str16, "0200 4800", "H", "I", "0100 4900"],
    ]
  ) {
    const type = typeOf(struct({ field: layout }));
    const decoded = type.decode(hex(digits));
    assertEquals([decoded.field, type.encode(decoded)], [value, hex(digits)]);
    decoded.field = edit;
    assertEquals(type.encode(decoded), hex(edited));
  }
});

Deno.test("stale padding is accepted, written as zeros, and can be told from the rest", () => {
  const type = typeOf(str16);
  assertEquals(type.encode(type.decode(hex("0300 616263 CDCDCD"))), hex("0300 616263 000000"));
  assertEquals(codecOf(type).paddingOf("abc"), [5, 6, 7]);
});

Deno.test("a value that cannot be stored is refused, from code and from JSON", () => {
  for (
    const [layout, value, reason] of [
      [u8, 256, "from 0 to 255, but found 256"],
      [u32, -1, "from 0 to 4294967295, but found -1"],
      [i16, 1.5, "a whole number"],
      [u32, "7", 'but found "7"'],
      [cu, 0x40000000, "from 0 to 1073741823"],
      [f32, 1e39, "fits a 32-bit float"],
      [f32, null, "expected a number, but found null"],
      [bool8, 1, "true or false"],
      [u64, 2 ** 60, "expected a"],
      [modelId, 5, "from 16777216"],
      [pstr, "a☃", '"☃" is not in Windows-1252'],
      [wstr, undefined, "expected a string, but found nothing"],
      [guid, "1234", "a GUID"],
    ]
  ) {
    const type = typeOf(layout);
    assertRefuses(() => type.encode(value), "invalid", reason);
    assertRefuses(() => type.encode(type.fromJson(value)), "invalid", reason);
  }
});

Deno.test("a string longer than its record is refused", () => {
  assertRefuses(() => typeOf(wstr).decode(hex("02 4800")), "corrupt", "a length of 4");
  assertRefuses(() => typeOf(str16).decode(hex("FFFF FFFFFFFF")), "corrupt", "4294967295");
});

Deno.test("the string hash takes bytes as signed, and folds its top four bits back", () => {
  assertEquals(["", "AB", "A’", "é", "AAAAAAAA"].map(hashText), [
    0,
    0x410 + 0x42,
    0x410 - 0x6E,
    0x0FFFFF19,
    0x05555101,
  ]);
});
