/**
 * What the fuzzer and the mutation tests try. Each trial must end in a value or a `DatError`, and
 * throws anything else.
 *
 * @module
 */
import { deepStrictEqual } from "node:assert";
import { tolerate } from "../../src/base/errors.ts";
import { formatId } from "../../src/base/ids.ts";
import { FIRST_BLOCK, LINK_SIZE } from "../../src/dat/blocks.ts";
import { checkContainer } from "../../src/dat/check_container.ts";
import { DatFile } from "../../src/dat/dat_file.ts";
import { DatWriter } from "../../src/dat/dat_writer.ts";
import type { Dats } from "../../src/dat/dats.ts";
import type { Random } from "../../src/demo/kit/random.ts";
import { buildMesh } from "../../src/mesh/mesh.ts";
import { MemorySink, memorySource } from "../../src/platform/bytes.ts";
import { GfxObj } from "../../src/records/gfx_obj.ts";
import { PixelFormat, RenderSurface } from "../../src/records/images.ts";
import { codecOf, type RecordType } from "../../src/records/record_type.ts";
import { decodeImage } from "../../src/texture/decode_image.ts";
import { below, mutateBytes, mutateJson, mutateWords } from "./mutate.ts";

/** Damages some input, tries it, and says whether it was accepted. */
export type Trial = (random: Random) => boolean;

const attempt = <T>(action: () => T): T | undefined => tolerate(() => {}, action);

function samplesOf(dats: Dats, type: RecordType): Uint8Array[] {
  return dats.files.filter(({ kind }) => type.dats.includes(kind)).flatMap((file) =>
    [...file.entries(type.firstId, type.lastId)]
      .filter(({ id }) => type.owns(id)).map((entry) => file.read(entry))
  );
}

/** Bytes that still decode must encode as they were, and their JSON must give the same value. */
export function recordTrial(dats: Dats, type: RecordType): Trial {
  const samples = samplesOf(dats, type);
  return (random) => {
    const bytes = mutateBytes(random.pick(samples), random);
    const value = attempt(() => type.decode(bytes, dats.context));
    if (value === undefined) return false;
    for (const at of codecOf(type).paddingOf(value)) bytes[at] = 0;
    deepStrictEqual(type.encode(value), bytes);
    const json = JSON.parse(type.toJson(value));
    const again = type.decode(type.encode(type.fromJson(json)), dats.context);
    deepStrictEqual(JSON.parse(type.toJson(again)), json);
    return true;
  };
}

/** JSON that is accepted must give bytes that decode, unless it now disagrees with another record. */
export function jsonTrial(dats: Dats, type: RecordType): Trial {
  const samples = samplesOf(dats, type);
  return (random) => {
    const text = type.toJson(type.decode(random.pick(samples), dats.context));
    const json = JSON.parse(text);
    mutateJson(json, random);
    const bytes = attempt(() => type.encode(type.fromJson(json)));
    if (bytes === undefined) return false;
    const decode = (): unknown => type.decode(bytes, dats.context);
    if (text.includes('"masterPropertyId"')) attempt(decode);
    else deepStrictEqual(type.encode(decode()), bytes);
    return true;
  };
}

export function imageTrial(dats: Dats): Trial {
  const byFormat = Map.groupBy(dats.all(RenderSurface), ([, image]) => image.format);
  const samples = [...byFormat.values()];
  return (random) => {
    const [, sample] = random.pick(random.pick(samples));
    const image = { ...sample, sourceData: mutateBytes(sample.sourceData, random) };
    if (random.chance(0.2)) image.format = random.pick(Object.values(PixelFormat));
    for (const side of ["width", "height"] as const) {
      if (random.chance(0.2)) image[side] = random.pick([-1, 0, 1, 3, 5, 17, 4096, 2 ** 31 - 1]);
    }
    const palette = { colors: new Uint32Array(random.pick([0, 1, 256, 2048, 70000])) };
    const decoded = attempt(() => decodeImage(image, { palette, clip: random.chance(0.5) }));
    if (decoded) deepStrictEqual(decoded.pixels.length, 4 * decoded.width * decoded.height);
    return decoded !== undefined;
  };
}

export function meshTrial(dats: Dats): Trial {
  const samples = samplesOf(dats, GfxObj);
  return (random) => {
    const bytes = mutateBytes(random.pick(samples), random);
    const mesh = attempt(() => buildMesh(dats, GfxObj.decode(bytes)));
    const stray = mesh?.indices.find((index) => 8 * index >= mesh.vertices.length);
    if (stray !== undefined) throw new Error(`The mesh has no vertex ${stray}`);
    return mesh !== undefined;
  };
}

/** Two levels of directory, long and short chains and compressed records, in 100 kB. */
function smallDat(): Uint8Array {
  const sink = new MemorySink();
  const writer = new DatWriter(sink, "cell");
  for (let index = 0; index < 150; index++) {
    const bytes = Uint8Array.from({ length: index * 37 % 900 }, (_, at) => at % 5 ? 0 : at);
    writer.add(0x01000100 + 3 * index, bytes, { compress: index % 4 === 0 });
  }
  writer.finish();
  return sink.bytes;
}

function readAll(bytes: Uint8Array, random: Random): boolean {
  using file = new DatFile(memorySource("mutant.dat", bytes));
  let isSound = true;
  const warn = (): void => void (isSound = false);
  checkContainer(memorySource(file.name, bytes), warn);
  tolerate(warn, () => file.ids());
  tolerate(warn, () => file.entry(0x01000100 + below(random, 500)));
  let last = -1;
  for (const entry of file.entries(0, 0xFFFFFFFF, warn)) {
    if (entry.id <= last) throw new Error(`${formatId(entry.id)} is listed out of order`);
    last = entry.id;
    tolerate(warn, () => file.read(entry));
  }
  return isSound;
}

export function containerTrial(): Trial {
  const dat = smallDat();
  const { blockSize, rootBlock } = new DatFile(memorySource("small.dat", dat)).header;
  const every = (step: number, from: number, to: number): number[] =>
    Array.from({ length: Math.floor((to - from) / step) }, (_, index) => from + index * step);
  const nodeSize = 7 * blockSize;
  const regions = [
    every(4, 0x140, 0x164),
    every(blockSize, FIRST_BLOCK, dat.length),
    every(blockSize, FIRST_BLOCK + LINK_SIZE, dat.length),
    every(4, FIRST_BLOCK, dat.length),
    // The writer puts the leaves just before their root.
    every(4, rootBlock - 3 * nodeSize, rootBlock),
    [...every(4, rootBlock, rootBlock + 20), ...every(4, rootBlock + 252, rootBlock + 320)],
  ];
  return (random) =>
    attempt(() => readAll(mutateWords(dat, random.pick(regions), random), random)) ?? false;
}

/** An image at the size limit takes 64 MiB in WASM memory, and as much again when copied out. */
const MAX_GROWTH = 256 * 2 ** 20;

/** Runs one trial, and also fails it if it takes far more memory than its small input could need. */
export function runTrial(trial: Trial, random: Random): boolean {
  const used = (): number => {
    const { external, heapUsed } = Deno.memoryUsage();
    return external + heapUsed;
  };
  const before = used();
  const wasAccepted = trial(random);
  const growth = used() - before;
  if (growth > MAX_GROWTH) throw new Error(`It took ${growth} bytes of memory`);
  return wasAccepted;
}
