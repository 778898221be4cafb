import { crc32, deflateSync } from "node:zlib";
import { assertEquals, assertThrows } from "@std/assert";
import { decode } from "fast-png";
import { DatError } from "../../mod.ts";
import { decodePng } from "../../src/texture/decode_png.ts";
import { expectedWorld, hex, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("read");

const word = (number) => hex(number.toString(16).padStart(8, "0"));

function chunk(name, data = []) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(data)]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

function png({ width, height, depth = 8, type = 0, interlace = 0 }, rows, ...chunks) {
  const header = [...word(width), ...word(height), depth, type, 0, 0, interlace];
  const parts = [chunk("IHDR", header), ...chunks, chunk("IDAT", deflateSync(rows)), chunk("IEND")];
  return Buffer.concat([hex("89504E470D0A1A0A"), ...parts]);
}

/** The pass of each pixel of a tile, as the PNG specification draws it. */
const ADAM7 = "16462646 77777777 56565656 77777777 36463646 77777777 56565656 77777777".split(" ");

/** `samplesAt(x, y)` lists a pixel's samples. */
function rowsOf({ width, height, depth, interlace }, samplesAt) {
  const bytes = [], range = (length) => [...Array(length).keys()];
  for (const pass of interlace ? "1234567" : "0") {
    for (const y of range(height)) {
      const bits = range(width).filter((x) => !interlace || ADAM7[y % 8][x % 8] === pass)
        .flatMap((x) => samplesAt(x, y)).map((sample) => sample.toString(2).padStart(depth, "0"));
      const row = bits.join("").match(/.{1,8}/g);
      if (row) bytes.push(0, ...row.map((byte) => parseInt(byte.padEnd(8, "0"), 2)));
    }
  }
  return Uint8Array.from(bytes);
}

Deno.test("every colour type, depth and interlacing is read, at sizes that leave passes empty", () => {
  const depths = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
  for (const [type, channels] of [[0, 1], [2, 3], [3, 1], [4, 2], [6, 4]]) {
    for (const depth of depths[type]) {
      for (
        const [width, height, interlace] of [[1, 1, 0], [1, 1, 1], [3, 2, 1], [11, 9, 1], [9, 3, 0]]
      ) {
        const form = { width, height, depth, type, interlace }, max = 2 ** depth - 1;
        const isOn = (x, y, channel) => (7 * x + 3 * y + channel) % 5 < 2;
        const samplesAt = (x, y) =>
          Array.from({ length: channels }, (_, at) => isOn(x, y, at) * max);
        const palette = chunk("PLTE", [...Array(3 * max % 768).fill(0), 255, 255, 255]);
        const file = png(form, rowsOf(form, samplesAt), ...type === 3 ? [palette] : []);
        const sources = [[0, 0, 0], [0, 0, 0, 1], [0, 1, 2], [0, 1, 2, 3]][channels - 1];
        const expected = new Uint8Array(4 * width * height).map((_, at) => {
          const [pixel, source] = [at >> 2, sources[at % 4]];
          return source === undefined || isOn(pixel % width, pixel / width | 0, source) ? 255 : 0;
        });
        assertEquals(decodePng(file).pixels, expected, JSON.stringify(form));
      }
    }
  }
});

Deno.test("a colour key and a palette's alphas make pixels transparent", () => {
  const one = { width: 1, height: 1 };
  const cases = [
    [png({ ...one, type: 2 }, hex("00 010203"), chunk("tRNS", hex("0001 0002 0003"))), "01020300"],
    [png({ ...one, type: 2 }, hex("00 010204"), chunk("tRNS", hex("0001 0002 0003"))), "010204FF"],
    [png({ ...one, depth: 2 }, hex("00 40"), chunk("tRNS", hex("0001"))), "55555500"],
    [
      png({ ...one, type: 3 }, hex("00 00"), chunk("PLTE", [1, 2, 3]), chunk("tRNS", [9])),
      "01020309",
    ],
  ];
  for (const [file, expected] of cases) assertEquals(decodePng(file).pixels, hex(expected));
});

test("the filtered PNGs of the fixtures read as another decoder reads them", () => {
  for (const { png: name } of expectedWorld("textures").textures) {
    const file = Deno.readFileSync(`${WORLD}/expected/${name}`), { data, channels } = decode(file);
    assertEquals(decodePng(file).pixels.filter((_, at) => at % 4 < channels), data, name);
  }
});

Deno.test("a PNG that is cut short anywhere, or holds too much or too little, is refused", () => {
  const form = { width: 2, height: 2 }, file = png(form, new Uint8Array(6));
  for (let length = 8; length < file.length; length++) {
    assertThrows(() => decodePng(file.subarray(0, length)), DatError, "cut short");
  }
  assertThrows(() => decodePng(png(form, new Uint8Array(5))), DatError, "fewer pixels");
  assertThrows(() => decodePng(png(form, new Uint8Array(1 << 24))), DatError, "more pixels");
  assertThrows(() => decodePng(png({ ...form, width: 4097 }, hex("00"))), DatError, "4096");
});
