import { assertEquals, assertThrows } from "@std/assert";
import { toAudio, toPng } from "../../export.ts";
import { DatError, openDats, Wave } from "../../mod.ts";
import { hex, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { picture } from "./glb.js";

const readingTest = await needing("read");

const PCM = "0100 0100 112B0000 112B0000 0100 0800 0000";

Deno.test("a WAV is the header and samples in RIFF chunks, padded to even sizes", () => {
  assertEquals(toAudio({ id: 0x0A000001, header: hex(PCM), data: hex("807F81") }), {
    extension: "wav",
    bytes: hex(`52494646 2A000000 57415645 666D7420 12000000 ${PCM} 64617461 03000000 807F81 00`),
  });
});

Deno.test("MP3 frames come out as they are, and a short header is refused", () => {
  const data = hex("FFFB9064");
  assertEquals(toAudio({ id: 0x0A000001, header: hex(`55${PCM.slice(2)}`), data }), {
    extension: "mp3",
    bytes: data,
  });
  assertThrows(
    () => toAudio({ id: 0x0A000001, header: hex("0100"), data }),
    DatError,
    "Wave 0x0A000001",
  );
});

readingTest("the conformance tone is a quarter second of 440 Hz", () => {
  using dats = openDats(WORLD);
  const { bytes } = toAudio(dats.get(Wave, 0x0A000001)), view = new DataView(bytes.buffer);
  assertEquals([view.getUint16(22, true), view.getUint32(24, true), view.getUint16(34, true)], [
    1,
    11025,
    16,
  ]);
  const samples = new Int16Array(bytes.slice(28 + view.getUint32(16, true)).buffer);
  const cycles = samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length;
  assertEquals([samples.length, cycles], [2756, 110]);
});

Deno.test("a PNG keeps every pixel, and drops alpha only where all is opaque", () => {
  for (const [alpha, channels] of [[255, 3], [254, 4], [0, 4]]) {
    const pixels = Uint8Array.of(1, 2, 3, 255, 4, 5, 6, alpha);
    const png = picture(toPng({ width: 1, height: 2, pixels }));
    assertEquals([png.channels, png.height, ...png.at(0, 0), ...png.at(0, 1)], [
      channels,
      2,
      ...pixels,
    ]);
  }
  assertThrows(() => toPng({ width: 2, height: 2, pixels: new Uint8Array(4) }), DatError, "2x2");
});
