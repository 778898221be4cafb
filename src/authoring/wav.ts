import { DatError } from "../base/errors.ts";
import { clamp } from "../base/math.ts";
import type { Wave } from "../records/sounds.ts";

type Sound = Pick<Wave, "header" | "data">;

const [PCM, FLOAT, MP3, EXTENSIBLE] = [1, 3, 0x55, 0xFFFE];

/** Offsets in a WAVEFORMATEX, and in the WAVEFORMATEXTENSIBLE that goes on from it. */
const [CHANNELS, RATE, BYTE_RATE, FRAME_SIZE, BITS, EXTRA_SIZE] = [2, 4, 8, 12, 14, 16];
const [HEADER_SIZE, SUBFORMAT] = [18, 24];

/** A recorder that cannot seek back leaves 0 as a chunk's size, or a number from about here up. */
const OPEN_ENDED = 0x7FFF0000;

/** The most that DirectSound, which the client uses, can play. */
const [MIN_RATE, MAX_RATE] = [100, 200_000];

/** Reads a sample as a number from -1 to 1, by the format's tag and the bits in a sample. */
const WIDE_SAMPLES: Record<string, ((view: DataView, at: number) => number) | undefined> = {
  [`${PCM} 24`]: (view, at) => (view.getInt16(at + 1, true) + view.getUint8(at) / 256) / 2 ** 15,
  [`${PCM} 32`]: (view, at) => view.getInt32(at, true) / 2 ** 31,
  [`${FLOAT} 32`]: (view, at) => view.getFloat32(at, true),
  [`${FLOAT} 64`]: (view, at) => view.getFloat64(at, true),
};

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The format and the samples of a WAV file, as they are there. */
export function readWav(file: Uint8Array): Sound {
  const nameAt = (at: number): string => String.fromCharCode(...file.subarray(at, at + 4));
  if (nameAt(0) !== "RIFF" || nameAt(8) !== "WAVE") {
    throw new DatError("invalid", "this is not a WAV file");
  }
  const sizeAt = (at: number): number => viewOf(file).getUint32(at + 4, true);
  const isChunk = (at: number): boolean =>
    /^[\w ]{4}$/.test(nameAt(at)) && at + 8 <= file.length && at + 8 + sizeAt(at) <= file.length;
  let header: Uint8Array | undefined;
  for (let at = 12; at + 8 <= file.length;) {
    const [start, size] = [at + 8, sizeAt(at)];
    if (nameAt(at) === "data" && header) {
      const isOpenEnded = size >= OPEN_ENDED || size === 0 && !isChunk(start);
      if (isOpenEnded) return { header, data: file.slice(start) };
      if (start + size <= file.length) return { header, data: file.slice(start, start + size) };
    }
    if (nameAt(at) === "fmt " && size >= EXTRA_SIZE) header = file.slice(start, start + size);
    at = start + size + size % 2;
  }
  throw new DatError("corrupt", "the WAV file ends before its format and samples do");
}

function sixteenBit(data: Uint8Array, bits: number, tag: number): Uint8Array {
  const [read, view] = [WIDE_SAMPLES[`${tag} ${bits}`]!, viewOf(data)];
  const samples = new Int16Array(data.length * 8 / bits).map((_, at) =>
    clamp(Math.round(read(view, at * bits / 8) * 2 ** 15), -(2 ** 15), 2 ** 15 - 1)
  );
  return new Uint8Array(samples.buffer);
}

/** A sound as retail has them: 8-bit or 16-bit PCM, mono or stereo. Wider samples become 16-bit. */
export function clientSound({ header: format, data }: Sound): Sound {
  const wordAt = (at: number): number => format[at] | format[at + 1] << 8;
  const tag = wordAt(0) === EXTENSIBLE ? wordAt(SUBFORMAT) : wordAt(0);
  const [channels, rate] = [wordAt(CHANNELS), viewOf(format).getUint32(RATE, true)];
  if (rate < MIN_RATE || rate > MAX_RATE) {
    const reason = `its rate is ${rate} samples a second, but must be ${MIN_RATE} to ${MAX_RATE}`;
    throw new DatError("invalid", reason);
  }
  if (tag === MP3) return { header: format, data };
  const bits = 8 * Math.ceil(wordAt(BITS) / 8), isNarrow = tag === PCM && [8, 16].includes(bits);
  if (![1, 2].includes(channels) || !isNarrow && !WIDE_SAMPLES[`${tag} ${bits}`]) {
    const reason = `it has format ${tag}, ${bits} bits and ${channels} channels; ` +
      "save it as PCM or floats, mono or stereo";
    throw new DatError("unsupported", reason);
  }
  const frames = data.subarray(0, data.length - data.length % (channels * bits / 8));
  if (frames.length === 0) throw new DatError("invalid", "it has no samples");
  const header = new Uint8Array(HEADER_SIZE), fields = viewOf(header);
  const storedBits = isNarrow ? bits : 16, frameSize = channels * storedBits / 8;
  fields.setUint16(0, PCM, true);
  fields.setUint16(CHANNELS, channels, true);
  fields.setUint32(RATE, rate, true);
  fields.setUint32(BYTE_RATE, rate * frameSize, true);
  fields.setUint16(FRAME_SIZE, frameSize, true);
  fields.setUint16(BITS, storedBits, true);
  return { header, data: isNarrow ? frames : sixteenBit(frames, bits, tag) };
}
