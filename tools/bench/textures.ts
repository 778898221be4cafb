// Each side decodes 1024×1024 pixels of random data into reused memory of its own. The kernels'
// times include copying the input into WASM memory.
import dxt from "dxt-js";
import { bcByteLength, decodeBc } from "../../src/kernels/bc.ts";
import { decodePalette } from "../../src/kernels/palette.ts";
import { decodeBcTwin } from "../../tests/twins/bc.ts";
import { decodePaletteTwin } from "../../tests/twins/palette.ts";
import { type Benchmark, measure, type Result } from "./measure.ts";

const SIDE = 1024, PIXELS = SIDE * SIDE, PALETTE_COLORS = 2048;

/** Decodes into the buffer if one is given, else leaves the pixels where it made them. */
type Decode = (into?: Uint8Array) => Uint8Array;

function randomWords(count: number): Uint32Array<ArrayBuffer> {
  let state = 1;
  return Uint32Array.from({ length: count }, () => {
    state ^= state << 13, state ^= state >>> 17, state ^= state << 5;
    return state;
  });
}

function compare(
  { kernel, twin, dxtJs }: { kernel: Decode; twin: Decode; dxtJs?: Decode },
  target: number,
  seconds: number,
): Omit<Result, "name"> {
  const twinPixels = twin(), copy = new Uint8Array(PIXELS * 4);
  if (kernel().some((byte, at) => byte !== twinPixels[at])) {
    throw new Error("The kernel and its twin disagree");
  }
  const times = measure<string>({
    kernel: () => kernel(),
    twin: () => twin(twinPixels),
    withCopy: () => kernel(copy),
    memoryCopy: () => copy.set(twinPixels),
    ...dxtJs && { dxtJs },
  }, seconds);
  const speed = (name: string): number => PIXELS / 1000 / times[name].median;
  return {
    ratio: speed("kernel") / speed("twin"),
    target,
    against: "TypeScript twin",
    figures: {
      kernelMpxPerS: speed("kernel"),
      twinMpxPerS: speed("twin"),
      memoryCopyMpxPerS: speed("memoryCopy"),
      withCopyOutRatio: speed("withCopy") / speed("twin"),
      ...dxtJs && { twinToDxtJsRatio: speed("twin") / speed("dxtJs") },
    },
  };
}

function bcBenchmark(kind: "bc1" | "bc3", dxtJsFlags: number): Benchmark {
  return {
    name: kind,
    run(seconds: number): Omit<Result, "name"> {
      const blocks = new Uint8Array(randomWords(bcByteLength(kind, SIDE, SIDE) / 4).buffer);
      const decoders = {
        kernel: (into?: Uint8Array) => decodeBc(kind, blocks, SIDE, SIDE, into),
        twin: (into?: Uint8Array) => decodeBcTwin(kind, blocks, SIDE, SIDE, into),
        dxtJs: () => dxt.decompress(blocks, SIDE, SIDE, dxtJsFlags),
      };
      return compare(decoders, 3, seconds);
    },
  };
}

export const bc1: Benchmark = bcBenchmark("bc1", dxt.flags.DXT1);
export const bc3: Benchmark = bcBenchmark("bc3", dxt.flags.DXT5);

export const palette: Benchmark = {
  name: "palette",
  run(seconds: number): Omit<Result, "name"> {
    const colors = randomWords(PALETTE_COLORS);
    const words = Uint16Array.from(randomWords(PIXELS), (word) => word % PALETTE_COLORS);
    const indices = new Uint8Array(words.buffer);
    const decoders = {
      kernel: (into?: Uint8Array) => decodePalette(indices, 2, colors, false, into),
      twin: (into?: Uint8Array) => decodePaletteTwin(indices, 2, colors, false, into),
    };
    return compare(decoders, 1.2, seconds);
  },
};
