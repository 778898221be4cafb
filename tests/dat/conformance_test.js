import { assertEquals } from "@std/assert";
import { formatId } from "../../src/base/ids.ts";
import { BlockReader } from "../../src/dat/blocks.ts";
import { Directory } from "../../src/dat/directory.ts";
import { memorySource } from "../../src/platform/bytes.ts";
import { RECORD_DATS, RECORDS } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { open } from "./handmade.js";

const test = await needing("read");

for (const [kind, name] of Object.entries(RECORD_DATS)) {
  test(`the ${kind} dat has its expected header, tree and chains`, () => {
    const all = JSON.parse(Deno.readTextFileSync(`${RECORDS}/expected/containers.json`));
    const expected = all[`${name}.dat`];
    const bytes = Deno.readFileSync(`${RECORDS}/${name}.dat`);
    const file = open(bytes);
    const { version: _, transactions: __, majorVersion, ...words } = file.header;
    assertEquals({ ...words, majorVersionHex: majorVersion.toHex() }, expected.header);
    assertEquals(file.kind, kind);

    const entries = [...file.entries()];
    assertEquals(entries.length, expected.records);
    assertEquals(entries.map(({ id }) => file.entry(id)), entries);

    const { blockSize, rootBlock } = file.header;
    const blocks = new BlockReader(memorySource(name, bytes), blockSize);
    const payload = blockSize - 4;
    const idsWhere = (holds) => entries.filter(holds).map(({ id }) => formatId(id));
    const isScattered = ({ offset, size }) =>
      size > payload && (blocks.linkOf(offset) !== offset + blockSize ||
        isScattered({ offset: offset + blockSize, size: size - payload }));
    assertEquals(idsWhere(({ flags }) => flags & 1), expected.compressed);
    assertEquals(idsWhere(isScattered), expected.nonContiguous);
    assertEquals(idsWhere(({ size }) => size === payload), expected.exactlyOneBlock);
    assertEquals(
      idsWhere(({ size }) => size > payload && size <= payload + (kind === "cell" ? 2 : 1)),
      expected.justOverOneBlock,
    );

    const markerOfLevel = [];
    const onNode = (_, depth, node) => markerOfLevel[depth] = node[0];
    Array.from(new Directory(blocks, rootBlock, name).runs({ firstId: 0, lastId: 0, onNode }));
    assertEquals(markerOfLevel.length, expected.treeDepth);
    assertEquals(markerOfLevel.at(-1), expected.leafFirstBranch);
  });
}
