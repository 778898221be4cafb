import { DatError } from "../base/errors.ts";
import { Wave } from "../records/sounds.ts";

/** A sound that any player can open. */
export interface AudioFile {
  /** What its name should end in, without the dot. */
  extension: "wav" | "mp3";
  /** The whole file. */
  bytes: Uint8Array;
}

const MP3_TAG = 0x55;
const LEAST_HEADER_SIZE = 16;

/** A RIFF chunk. A pad byte keeps the next one at an even offset, and its size leaves that out. */
function chunk(name: string, ...pieces: Uint8Array[]): Uint8Array {
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const bytes = new Uint8Array(8 + size + size % 2);
  new TextEncoder().encodeInto(name, bytes);
  new DataView(bytes.buffer).setUint32(4, size, true);
  let at = 8;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/** A Wave as a WAV file, or as the MP3 file that it holds. The samples are not converted. */
export function toAudio({ id, header, data }: Wave): AudioFile {
  if (header.length < LEAST_HEADER_SIZE) {
    const reason = `its format header has ${header.length} bytes, and needs ${LEAST_HEADER_SIZE}`;
    throw new DatError("corrupt", reason, { type: Wave.name, id });
  }
  if ((header[0] | header[1] << 8) === MP3_TAG) return { extension: "mp3", bytes: data };
  const form = new TextEncoder().encode("WAVE");
  return {
    extension: "wav",
    bytes: chunk("RIFF", form, chunk("fmt ", header), chunk("data", data)),
  };
}
