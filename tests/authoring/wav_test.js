import { assertEquals, assertThrows } from "@std/assert";
import { DatError } from "../../mod.ts";
import { clientSound, readWav } from "../../src/authoring/wav.ts";
import { hex } from "../support/fixtures.js";

/** Mono, at 11,025 samples a second. */
const PCM_16 = "0100 0100 112B0000 22560000 0200 1000";
const word = (number) => new Uint8Array(Uint32Array.of(number).buffer).toHex();

function wav(format, samples, size = hex(samples).length) {
  return hex(`52494646 00000000 57415645  666D7420 ${word(hex(format).length)} ${format}
    4C495354 03000000 616263 00  64617461 ${word(size)} ${samples}`);
}

const stored = (file) => clientSound(readWav(file));

Deno.test("wider samples become 16-bit PCM", () => {
  const guid = "0000 0000 1000 800000AA00389B71";
  const cases = [
    [PCM_16, "0040 0080"],
    ["0100 0100 112B0000 33810000 0300 1800", "000040 000080"],
    ["0100 0100 112B0000 44AC0000 0400 2000", "00000040 00000080"],
    ["0300 0100 112B0000 44AC0000 0400 2000", "0000003F 000000C0"],
    ["0300 0100 112B0000 88580100 0800 4000", "000000000000E03F 000000000000F0BF"],
    [`FEFF 0100 112B0000 33810000 0300 1800 1600 1800 04000000 0100 ${guid}`, "000040 000080"],
  ];
  for (const [format, samples] of cases) {
    assertEquals(stored(wav(format, samples)), {
      header: hex(`${PCM_16} 0000`),
      data: hex("0040 0080"),
    });
  }
});

Deno.test("the samples of a streaming recorder run to the end of the file", () => {
  for (const size of [0, 0x7FFFF000, 0xFFFFFFFF]) {
    assertEquals(stored(wav(PCM_16, "0102 0304 05", size)).data, hex("0102 0304"));
  }
});

Deno.test("a sound that could not play is refused", () => {
  const cases = [
    [wav(PCM_16.replace("112B", "0000"), "0102"), "its rate is 0"],
    [wav(PCM_16, ""), "no samples"],
    [wav(PCM_16, "0102", 4), "ends before"],
    [wav(PCM_16.replace("0100 0100", "0100 0600"), "0102"), "6 channels"],
  ];
  for (const [file, reason] of cases) assertThrows(() => stored(file), DatError, reason);
});
