import { DatError } from "../base/errors.ts";
import type { Wave } from "../records/sounds.ts";

type Sound = Pick<Wave, "header" | "data">;

const [PCM, MP3, EXTENSIBLE] = [1, 0x55, 0xFFFE];

/** Offsets in a WAVEFORMATEX, and in the WAVEFORMATEXTENSIBLE that goes on from it. */
const [CHANNELS, BITS_PER_SAMPLE, EXTRA_SIZE, HEADER_SIZE, SUBFORMAT] = [2, 14, 16, 18, 24];

/** What a recorder that cannot seek back leaves as a chunk's size. */
const OPEN_ENDED = 0x7FFFFFFF;

/** The format and the samples of a WAV file, as they are there. */
export function readWav(file: Uint8Array): Sound {
  const nameAt = (at: number): string => String.fromCharCode(...file.subarray(at, at + 4));
  if (nameAt(0) !== "RIFF" || nameAt(8) !== "WAVE") {
    throw new DatError("invalid", "this is not a WAV file");
  }
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  let header: Uint8Array | undefined;
  for (let at = 12; at + 8 <= file.length;) {
    const [start, size] = [at + 8, view.getUint32(at + 4, true)];
    if (start + size > file.length && size < OPEN_ENDED) break;
    if (nameAt(at) === "fmt ") header = file.slice(start, start + size);
    if (nameAt(at) === "data" && header) return { header, data: file.slice(start, start + size) };
    at = start + size + size % 2;
  }
  throw new DatError("corrupt", "the WAV file ends before its format and samples do");
}

/** The header that retail's sounds have for a format. It refuses one that they never use. */
export function clientHeader(format: Uint8Array): Uint8Array {
  const wordAt = (at: number): number => format[at] | format[at + 1] << 8;
  const tag = wordAt(0) === EXTENSIBLE ? wordAt(SUBFORMAT) : wordAt(0);
  if (tag === MP3) return format;
  const [channels, bits] = [wordAt(CHANNELS), wordAt(BITS_PER_SAMPLE)];
  if (tag !== PCM || ![1, 2].includes(channels) || ![8, 16].includes(bits)) {
    const reason = `it has format ${tag}, ${bits} bits and ${channels} channels; ` +
      "save it as 8-bit or 16-bit PCM, mono or stereo";
    throw new DatError("unsupported", reason);
  }
  const header = new Uint8Array(HEADER_SIZE);
  header.set(format.subarray(0, EXTRA_SIZE));
  header.set([PCM, 0]);
  return header;
}
