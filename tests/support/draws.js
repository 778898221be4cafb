import { DRAW_WORDS, PICK_WORDS } from "../../src/kernels/select.ts";
import { assertEquals } from "@std/assert";

/** A selector's last draws, each as its group and the instance word of each of its picks. */
export function drawsIn({ u32 }, { draws, drawCount, picks }) {
  return Array.from({ length: drawCount }, (_, index) => {
    const [group, first, length] = u32.subarray((draws.address >> 2) + DRAW_WORDS * index);
    const instances = Array.from({ length }, (_, pick) => {
      const at = (picks.address >> 2) + PICK_WORDS * (first + pick);
      assertEquals(u32[at + 1], group, "a pick lies in the draw of another group");
      return u32[at];
    });
    return { group, instances };
  });
}
