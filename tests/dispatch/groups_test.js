import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { GroupTable } from "../../src/dispatch/groups.ts";
import { batch, entity, NORTH, part, Rig } from "./rig.js";

Deno.test("batches with one key share a draw, across parts, models and landblocks", () => {
  const rig = new Rig().prop(10).mesh(11, batch(10)).model(12, part(10), part(11, 2));
  rig.add(entity(1, 10), entity(2, 12), entity(3, 10, { landblock: NORTH }));
  assertEquals(rig.drawn(), [[10, 1, 2, 2, 3]]);
});

Deno.test("a difference in any part of the key makes another draw", () => {
  const differences = [
    { firstIndex: 11 },
    { indexCount: 6 },
    { baseVertex: 1 },
    { texture: 1 },
    { layer: 1 },
    { cutout: true },
    ...["alpha", "inverseAlpha", "additive", "alphaAdditive", "inverseAlphaAdditive"].map((
      blend,
    ) => ({ blend })),
  ];
  const rig = new Rig().mesh(10, batch(10), ...differences.map((other) => batch(10, other)));
  assertEquals(rig.model(10, part(10)).add(entity(1, 10)).frame().length, 1 + differences.length);
});

Deno.test("opaque batches are drawn first, then cut-outs, blended ones and additive ones", () => {
  const rig = new Rig().prop(10, { blend: "additive" }).prop(11, { blend: "alpha" })
    .prop(12, { cutout: true }).prop(13, { texture: 2 }).prop(14, { texture: 1 });
  rig.add(...[10, 11, 12, 13, 14].map((id) => entity(id, id)));
  assertEquals(rig.drawn().map(([name]) => name), [14, 13, 12, 11, 10]);
});

Deno.test("blended instances go far to near, and only neighbours in that order share a draw", () => {
  const rig = new Rig().prop(10, { blend: "alpha" }).prop(11, { blend: "inverseAlpha" });
  rig.add(
    ...[[10, 30], [11, 40], [10, 10], [10, 50], [10, 20]].map(([id, y]) => entity(y, id, { y })),
  );
  assertEquals(rig.drawn(), [[10, 50], [11, 40], [10, 30, 20, 10]]);
  assertEquals(rig.drawn({ y: 60, heading: Math.PI }), [[10, 10, 20, 30], [11, 40], [10, 50]]);
});

Deno.test("the blended batches of one mesh keep the order of their slots", () => {
  const rig = new Rig().mesh(10, ...[3, 1, 2].map((name) => batch(name, { blend: "alpha" })));
  rig.model(10, part(10)).add(entity(1, 10), entity(2, 10, { y: 30 }));
  assertEquals(rig.drawn(), [[3, 2], [1, 2], [2, 2], [3, 1], [1, 1], [2, 1]]);
});

Deno.test("additive instances stay in one draw whatever lies between them", () => {
  const rig = new Rig().prop(10, { blend: "alphaAdditive" }).prop(11, { blend: "alpha" });
  rig.add(entity(1, 10, { y: 10 }), entity(2, 11, { y: 20 }), entity(3, 10, { y: 30 }));
  assertEquals(rig.drawn(), [[11, 2], [10, 1, 3]]);
});

Deno.test("a group goes with its last user, and its id is announced when it is used again", () => {
  const rig = new Rig().prop(10).prop(11).prop(12, { blend: "additive" });
  const { dispatcher, dispatcher: { groups } } = rig;
  rig.add(entity(1, 10), entity(2, 10), entity(3, 11)).frame();
  assertEquals(groups.added.splice(0), [0, 1]);
  dispatcher.remove(1);
  assertEquals(groups.size, 2);
  dispatcher.remove(2);
  assertEquals(groups.size, 1);
  assertEquals(rig.add(entity(4, 12)).drawn(), [[11, 3], [12, 4]]);
  assertEquals(groups.added, [0]);
});

Deno.test("the drawing order is that of a full sort, however groups came and went", async () => {
  const blends = ["opaque", "alpha", "additive"];
  const key = fc.tuple(fc.nat(2), fc.nat(2), fc.nat(3));
  const frames = fc.array(fc.array(key, { maxLength: 6 }), { maxLength: 20, size: "max" });
  const holds = (frames) => {
    const groups = new GroupTable(), live = new Map();
    for (const toggled of frames) {
      for (const [blend, texture, firstIndex] of toggled) {
        const name = `${blend}${texture}${firstIndex}`, marked = live.get(name);
        if (live.delete(name)) groups.release(marked);
        else live.set(name, groups.acquire(batch(firstIndex, { blend: blends[blend], texture })));
      }
      const [order, before] = groups.drawingOrder(), names = [...live.keys()].sort();
      const idsOf = (names) => names.map((name) => groups.get(live.get(name)).id);
      const living = (ids) => ids.filter((id) => groups.byId[id]);
      assertEquals(living(order.slice(0, before)), idsOf(names.filter((name) => name < "2")));
      assertEquals(living(order.slice(before)), idsOf(names.filter((name) => name > "2")));
      assertEquals(order.toSorted((a, b) => a - b), [...groups.byId.keys()]);
    }
  };
  await fc.assert(fc.property(frames, holds), { seed: 1, numRuns: 100 });
});
