import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { CLUSTER_INDICES } from "../../src/kernels/instance.generated.ts";
import { CALL_WORDS, DrawCalls } from "../../src/render/draw_calls.ts";
import { entity, Rig } from "./rig.js";

/** Blended balls of a metre's radius, as the calls draw them, and the number of calls. */
function drawn(balls) {
  const rig = new Rig(), plan = new DrawCalls(), order = [];
  balls.forEach(({ x, y, texture, indexCount = 3 }, at) =>
    rig.prop(at + 1, { blend: "alpha", texture, indexCount }).add(entity(at + 1, at + 1, { x, y }))
  );
  const farToNear = rig.drawn().map(([id]) => balls[id - 1]), { groups } = rig.dispatcher;
  for (const id of groups.added) plan.learn(groups.get(id));
  plan.plan(rig.dispatcher, false);
  for (let at = 0; at < CALL_WORDS * plan.callCount; at += CALL_WORDS) {
    const [group, first, count, picks, firstPick] = plan.calls.subarray(at);
    const clusters = Array.from(
      { length: count / CLUSTER_INDICES },
      (_, n) => first / CLUSTER_INDICES + n,
    );
    for (const pick of picks ? [firstPick] : clusters.map((cluster) => plan.picks[2 * cluster])) {
      order.push(balls[rig.pickOf(plan.picks[2 * pick]).id - 1]);
      assertEquals(order.at(-1).texture, groups.get(group).texture);
    }
  }
  return { farToNear, order, calls: plan.callCount };
}

/** Whether some ray from the eye meets both. */
function overlap(a, b) {
  const halfAngle = ({ x, y }) => Math.hypot(x, y) > 1 ? Math.asin(1 / Math.hypot(x, y)) : Math.PI;
  return Math.abs(Math.atan2(a.x, a.y) - Math.atan2(b.x, b.y)) < halfAngle(a) + halfAngle(b);
}

Deno.test("blended batches that overlap on the screen are drawn far to near", () => {
  const ball = fc.record({
    x: fc.integer({ min: -150, max: 150 }).map((x) => x / 10),
    y: fc.integer({ min: -10, max: 600 }).map((y) => y / 10),
    texture: fc.nat(3),
    indexCount: fc.constantFrom(3, 3, 3, 3000),
  });
  let moved = 0;
  const check = (balls) => {
    const { farToNear, order } = drawn(balls);
    assertEquals(order.map((one) => farToNear.indexOf(one)).sort((a, b) => a - b), [
      ...farToNear.keys(),
    ]);
    farToNear.forEach((far, at) => {
      moved += order[at] !== far;
      for (const near of farToNear.slice(at + 1).filter((near) => overlap(far, near))) {
        assert(order.indexOf(far) < order.indexOf(near));
      }
    });
  };
  fc.assert(fc.property(fc.array(ball, { minLength: 20, maxLength: 40 }), check), { seed: 1 });
  assert(moved > 100);
});

Deno.test("those that don't share a call for each texture array", () => {
  const row = (xOf) =>
    Array.from({ length: 8 }, (_, at) => ({ x: xOf(at), y: 60 - at, texture: at % 2 }));
  assertEquals(drawn(row((at) => 6 * at - 21)).calls, 2);
  assertEquals(drawn(row(() => 0)).calls, 8);
});
