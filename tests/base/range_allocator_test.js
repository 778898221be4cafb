import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { RangeAllocator } from "../../src/base/range_allocator.ts";

Deno.test("a range goes in the smallest gap that fits, and neighbouring gaps join", () => {
  const ranges = new RangeAllocator(10);
  assertEquals([4, 1, 2, 1].map((size) => ranges.allocate(size)), [10, 14, 15, 17]);
  ranges.free(10, 4);
  ranges.free(15, 2);
  assertEquals(ranges.allocate(2), 15);
  ranges.free(15, 2);
  ranges.free(14, 1);
  assertEquals([ranges.allocate(7), ranges.end], [10, 18]);
});

Deno.test("ranges never overlap, and the space is no larger than they make it", async () => {
  const steps = fc.array(fc.tuple(fc.boolean(), fc.nat(999)), { maxLength: 200, size: "max" });
  const holds = (steps) => {
    const ranges = new RangeAllocator(), live = [];
    let units = "";
    const mark = (start, size, unit) => {
      units = (units.slice(0, start) + unit.repeat(size) + units.slice(start + size)).trimEnd();
    };
    for (const [frees, roll] of steps) {
      if (frees && live.length > 2) {
        const [range] = live.splice(roll % live.length, 1);
        ranges.free(...range);
        mark(...range, " ");
      } else {
        const size = roll % 7, start = ranges.allocate(size);
        assert(!units.slice(start, start + size).includes("#"), "it overlaps");
        assert(size === 0 || start < units.length || !units.includes(" ".repeat(size)), "it grew");
        live.push([start, size]);
        mark(start, size, "#");
      }
      assertEquals(ranges.end, units.length);
    }
  };
  await fc.assert(fc.property(steps, holds), { seed: 1, numRuns: 200 });
});
