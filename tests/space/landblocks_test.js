import { assertEquals } from "@std/assert";
import {
  formatLandblock,
  landBlockId,
  landBlockInfoId,
  landblockOf,
  landblockUnder,
  neighbourhood,
  ringDistance,
} from "../../src/space/landblocks.ts";

Deno.test("every way of naming a landblock gives the same one", () => {
  for (const id of [0xA9B4, 0xA9B40000, 0xA9B40019, 0xA9B4FFFE, 0xA9B4FFFF]) {
    assertEquals(landblockOf(id), 0xA9B4);
  }
  assertEquals([0, 0xFFFF, 0xFFFE, 0x0001FFFF, 0xFEFE].map(landblockOf), [0, 0, 0, 1, 0xFEFE]);
});

Deno.test("ids in the east of the map are not negative", () => {
  assertEquals([landBlockId(0xA9B4), landBlockInfoId(0xFEFE)], [0xA9B4FFFF, 0xFEFEFFFE]);
  assertEquals(formatLandblock(0x1D9), "0x01D9");
});

Deno.test("a neighbourhood is nearest first and stops at the map's edge", () => {
  const blocks = neighbourhood(0xA9B4, 2);
  assertEquals([new Set(blocks).size, blocks[0]], [25, 0xA9B4]);
  assertEquals(blocks.slice(1, 5).sort(), [0xA8B4, 0xA9B3, 0xA9B5, 0xAAB4]);
  assertEquals(new Set(neighbourhood(0x00FE, 1)), new Set([0x00FE, 0x00FD, 0x01FE, 0x01FD]));
  assertEquals(neighbourhood(0xFE00, 255).length, 255 ** 2);
  assertEquals(ringDistance(0xA9B4, 0xA7B7), 3);
});

Deno.test("a point off the map belongs to the nearest landblock", () => {
  assertEquals(landblockUnder(32532, 34567.1), 0xA9B4);
  assertEquals(landblockUnder(-5, 1e6), 0x00FE);
});
