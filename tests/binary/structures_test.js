import { assertEquals } from "@std/assert";
import { columns } from "../../src/binary/columns.ts";
import { bits, optional, when } from "../../src/binary/conditions.ts";
import { array, bytes, clist, list, rest, typedArray } from "../../src/binary/lists.ts";
import { f32, f64, i8, idOf, u16, u8 } from "../../src/binary/numbers.ts";
import { pstr } from "../../src/binary/strings.ts";
import { align, countOf, derived, struct } from "../../src/binary/struct.ts";
import { dict, hlist, ihash, phash } from "../../src/binary/tables.ts";
import { peek, variants } from "../../src/binary/variants.ts";
import { assertRefuses } from "../dat/handmade.js";
import { hex } from "../support/fixtures.js";
import { assertStores, typeOf } from "./layouts.js";

Deno.test("lists have their literal bytes", () => {
  assertStores(list(u8), "02000000 0708", [7, 8]);
  assertStores(clist(u16), "01 0700", [7]);
  assertStores(array(u8, 2), "0708", [7, 8]);
  assertStores(bytes(rest), "070809", Uint8Array.of(7, 8, 9));
  assertStores(typedArray(Uint16Array, u8, u16), "02 0100 0201", Uint16Array.of(1, 0x102));
});

Deno.test("a decoded value shares no memory with its bytes", () => {
  const source = Buffer.from([1, 2]);
  const value = typeOf(bytes(2)).decode(source);
  source.fill(0);
  assertEquals(value, Uint8Array.of(1, 2));
});

Deno.test("a count may come early, and padding counts from the record's start", () => {
  const inner = struct({
    _count: countOf(u8, "items"),
    _padding: align,
    items: array(u8, "_count"),
  });
  assertStores(struct({ head: u8, inner }), "09 02 0000 0708", {
    head: 9,
    inner: { items: [7, 8] },
  });
});

const flagged = struct({
  flags: u8,
  size: when(bits("flags", 1), u8),
  point: optional(bits("flags", 2), struct({ x: u8 })),
});

Deno.test("a field that a flag leaves out is zero or null, and is never dropped silently", () => {
  assertStores(flagged, "03 07 08", { flags: 3, size: 7, point: { x: 8 } });
  assertStores(flagged, "80", { flags: 0x80, size: 0, point: null });
  const encode = (value) => () => typeOf(flagged).encode({ size: 0, point: null, ...value });
  assertRefuses(encode({ flags: 0, size: 7 }), "invalid", "size: it would be lost, since flags");
  assertRefuses(encode({ flags: 0, point: { x: 0 } }), "invalid", "point: it would be lost");
  assertRefuses(encode({ flags: 2 }), "invalid", "point: expected an object, but found null");
});

Deno.test("a derived word that differs is carried until its source changes", () => {
  const type = typeOf(struct({ id: u8, _again: derived(u8, ({ id }) => id) }));
  const value = type.decode(hex("01 09"));
  assertEquals([value.id, type.encode({ ...value })], [1, hex("01 09")]);
  value.id = 2;
  assertEquals(type.encode(value), hex("02 02"));
});

Deno.test("a new table has the usual bucket field", () => {
  const table = new Map([[1, 7], [2, 8]]);
  assertStores(dict(u8, u8), "02000000 0107 0208", table);
  assertStores(phash(u8, u8), "0200 2000 0107 0208", table);
  assertStores(ihash(u8, u8), "01 02 0107 0208", table);
  assertStores(hlist(u8, u8), "0B 02 0107 0208", table);
  assertStores(dict(i8, u8, u8), "01 FF07", new Map([[-1, 7]]));
  assertStores(dict(pstr, u8, u8), "01 09 5F5F70726F746F5F5F 07", new Map([["__proto__", 7]]));
});

Deno.test("a table keeps its order, its bucket field and repeated keys, of which the first counts", () => {
  const type = typeOf(struct({ table: phash(u8, u8) }));
  const stored = hex("0400 0700 0901 0202 0903 0504");
  const value = structuredClone(type.decode(stored));
  assertEquals(type.toJson(value), '{"table":{"9":1,"2":2,"5":4}}');
  assertEquals(type.encode(value), stored);
  value.table.delete(9);
  assertEquals(type.encode(value), hex("0200 0700 0202 0504"));
});

Deno.test("a table keeps its bucket field when an edit moves it", () => {
  const type = typeOf(struct({ name: pstr, first: ihash(u8, u8), second: ihash(u8, u8) }));
  const value = type.decode(hex("00 0100 0500"));
  assertEquals(type.encode({ ...value, name: "A" }), hex("0141 0100 0500"));
});

Deno.test("two spellings of one key are refused", () => {
  const type = typeOf(dict(u8, u8));
  assertRefuses(() => type.fromJson({ "6": 1, "06": 2 }), "invalid", "the key 6 comes twice");
});

Deno.test("a number that JSON cannot hold is refused, not taken as infinite", () => {
  for (const layout of [f32, f64]) {
    assertRefuses(() => typeOf(layout).fromJson(JSON.parse("-1e400")), "invalid", "too large");
  }
});

Deno.test("a table gets more buckets before the client would find it crowded", () => {
  const type = typeOf(hlist(u8, u8));
  const table = type.decode(hex("0B 00"));
  for (let key = 0; key < 23; key++) table.set(key, 0);
  assertEquals(type.encode(table).slice(0, 2), Uint8Array.of(23, 23));
});

Deno.test("a tag picks the fields that follow", () => {
  const payloads = { Bare: {}, Sized: { size: u16 } };
  const tags = { Bare: 0, Sized: 5 };
  const shape = variants("tag", peek(u8), tags, (name) => ({ tag: u8, ...payloads[name] }));
  assertStores(array(shape, 2), "05 0100 00", [{ tag: 5, size: 1 }, { tag: 0 }]);
  assertRefuses(() => typeOf(shape).decode(hex("01")), "corrupt", "tag 1 has no known layout");
  assertRefuses(() => typeOf(shape).encode({ tag: 1 }), "invalid", "tag: expected one of 0, 5");
});

Deno.test("rows are stored one after another, and decoded into a typed array for each field", () => {
  const row = struct({
    _count: countOf(u8, "items"),
    point: struct({ x: i8, y: i8 }),
    items: array(u16, "_count"),
  });
  assertStores(columns(row).layout(u8), "02 0300 02 01FF 0A00 0B00 0900 00 0304", {
    key: Uint16Array.of(3, 9),
    point: Int8Array.of(1, -1, 3, 4),
    items: Uint16Array.of(10, 11),
    itemsStart: Uint32Array.of(0, 2, 2),
  });
});

Deno.test("an error in JSON says the way to the field", () => {
  const type = typeOf(struct({ parts: list(struct({ table: dict(u8, u8) })) }));
  const refuses = (part, reason) =>
    assertRefuses(() => type.fromJson({ parts: [{ table: {} }, part] }), "invalid", reason);
  refuses({ table: { 3: 300 } }, "Test: parts[1].table.3: expected a whole number from 0 to 255");
  refuses(
    { table: { x: 1 } },
    'parts[1].table.x: expected a whole number from 0 to 255, but found "x"',
  );
  refuses({}, "parts[1].table: expected an object, but found nothing");
  refuses({ tabel: {} }, 'parts[1]: "tabel" is not one of table');
});

Deno.test("indented JSON keeps a list of numbers on one line", () => {
  const json = typeOf(struct({ ids: list(u8), names: list(pstr) }))
    .toJson({ ids: [1, 2], names: ['"\n'] }, 1);
  assertEquals(json, '{\n "ids": [1,2],\n "names": [\n  "\\"\\n"\n ]\n}');
});

Deno.test("a layout reports the ids in a value, with their types, and skips 0", () => {
  const layout = struct({ size: u8, ids: dict(idOf("Setup"), list(idOf("Surface", u16, 0x800))) });
  const found = [];
  layout.visitIds({ size: 9, ids: new Map([[0, [0]], [2, [5]]]) }, (...pair) => found.push(pair));
  assertEquals(found, [[0x800, "Surface"], [2, "Setup"], [0x805, "Surface"]]);
});
