import type { Random } from "../../src/demo/kit/random.ts";

export const below = (random: Random, limit: number): number => Math.floor(random.range(0, limit));

/** Counts at the edge of each width, flag bits, a NaN, junk memory and two kinds of BSP node. */
// deno-fmt-ignore
const WORDS = [
  0, 1, 2, 3, 0x7F, 0x80, 0xFF, 0x100, 0x1000, 0x1001, 0x7FFF, 0x8000, 0xFFFF, 0x10000, 0x3FFFFFF,
  0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF, 0x7F800001, 0xCDCDCDCD, 0x4C454146, 0x42506E6E,
];

function setWord(bytes: Uint8Array, at: number, word: number, width = 4): void {
  for (let index = 0; index < width; index++) bytes[at + index] = word >>> 8 * index;
}

/** Headers and counts come first, so the start is picked more often. */
function placeIn(bytes: Uint8Array, random: Random): number {
  return below(random, random.chance(0.3) ? Math.min(32, bytes.length) : bytes.length);
}

function changedOnce(bytes: Uint8Array, random: Random): Uint8Array {
  const at = placeIn(bytes, random);
  const span = 1 + below(random, 40);
  const spliced = (added: Uint8Array, removed: number): Uint8Array =>
    new Uint8Array([...bytes.subarray(0, at), ...added, ...bytes.subarray(at + removed)]);
  const kind = random.range();
  if (kind < 0.3) bytes[at] ^= 1 << below(random, 8);
  else if (kind < 0.5) bytes[at] = below(random, 256);
  else if (kind < 0.65) setWord(bytes, at, random.pick(WORDS), random.pick([1, 2, 4]));
  else if (kind < 0.8) setWord(bytes, at & ~3, random.pick(WORDS));
  else if (kind < 0.88) bytes.copyWithin(placeIn(bytes, random), at, at + span);
  else if (kind < 0.92) return bytes.subarray(0, at);
  else if (kind < 0.96) return spliced(new Uint8Array(), span);
  else return spliced(bytes.subarray(at, at + span), 0);
  return bytes;
}

/** A copy of a record with a few changes. */
export function mutateBytes(bytes: Uint8Array, random: Random): Uint8Array {
  let mutant = changedOnce(bytes.slice(), random);
  while (random.chance(0.4)) mutant = changedOnce(mutant, random);
  return mutant;
}

/** A copy of a dat with a few of the words at `offsets` changed, often into another of them. */
export function mutateWords(bytes: Uint8Array, offsets: number[], random: Random): Uint8Array {
  const mutant = bytes.slice();
  const view = new DataView(mutant.buffer);
  const wordAt = (offset: number): number => view.getUint32(offset, true);
  do {
    const at = random.pick(offsets);
    const flipped = wordAt(at) ^ 1 << below(random, 32);
    const ownBlock = at & ~0xFF;
    const words = [random.pick(WORDS), wordAt(random.pick(offsets)), flipped, ownBlock];
    setWord(mutant, at, random.pick(words));
  } while (random.chance(0.6));
  return random.chance(0.03) ? mutant.subarray(0, below(random, mutant.length)) : mutant;
}

// deno-fmt-ignore
const JSON_VALUES = [
  null, true, false, 0, 1, 2, -1, 0.5, 255, 256, 65536, 2 ** 31, 2 ** 32, 1e40, "", "1", "NaN", "\0",
  "☃", [], [0], [null], {}, { 1: 1 }, { x: 0 },
];

/** Replaces, removes, repeats or renames one value somewhere in parsed JSON. */
export function mutateJson(json: object, random: Random): void {
  const owner = json as Record<string, unknown>;
  const key = random.pick(Object.keys(owner));
  const value = owner[key];
  const hasInside = typeof value === "object" && value !== null && Object.keys(value).length > 0;
  if (hasInside && random.chance(0.8)) return mutateJson(value, random);
  if (random.chance(0.7)) owner[key] = structuredClone(random.pick<unknown>(JSON_VALUES));
  else if (Array.isArray(owner)) owner.splice(Number(key), 1, ...random.pick([[], [value, value]]));
  else {
    delete owner[key];
    if (random.chance(0.5)) owner[random.pick(["7", "-7", "4294967296", "x"])] = value;
  }
}
