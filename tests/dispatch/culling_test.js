import { assertEquals } from "@std/assert";
import { mat4 } from "wgpu-matrix";
import { frameAt } from "../../src/space/frame.ts";
import { cellKey } from "../../src/world/visibility.ts";
import { batch, entity, HOME, motion, NORTH, part, Rig, SOUTH } from "./rig.js";

const LEVELS = [{ meshId: 10, far: 50 }, { meshId: 11, near: 50, far: 100, mode: 5 }];

const treeRig = () => new Rig().prop(10).prop(11).model(12, part(LEVELS));

Deno.test("a landblock outside the view is culled whole", () => {
  const rig = new Rig().prop(10), { counters } = rig.dispatcher;
  rig.add(
    entity(1, 10, { landblock: NORTH }),
    ...[2, 3].map((id) => entity(id, 10, { landblock: SOUTH })),
  );
  assertEquals([rig.drawn(), counters.entitiesSeen], [[[10, 1]], 1]);
  assertEquals([rig.drawn({ heading: Math.PI }), counters.entitiesSeen], [[[10, 2, 3]], 2]);
});

Deno.test("the camera's own landblock is never culled, though its entities are", () => {
  const rig = new Rig().prop(10).add(entity(1, 10, { y: -20 })), { counters } = rig.dispatcher;
  assertEquals([rig.drawn(), counters.entitiesSeen], [[], 1]);
  assertEquals([rig.drawn({ y: 192 }), counters.entitiesSeen], [[], 0]);
});

Deno.test("a static that reaches into view from a landblock behind the camera is drawn", () => {
  const rig = new Rig().prop(10).add(entity(1, 10, { landblock: SOUTH, y: 90, scale: 150 }));
  assertEquals(rig.drawn(), [[10, 1]]);
});

Deno.test("a part is drawn while its sphere touches any side of the view", () => {
  // The sides lie at 30°, so at 20 m a sphere of 1 m leaves at (20 sin 30° + 1) / cos 30° = 12.70 m.
  for (const [x, z] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
    const at = (id, off) => ({ ...entity(id, 10), frame: frameAt(96 + x * off, 116, z * off) });
    assertEquals(new Rig().prop(10).add(at(1, 12.65), at(2, 12.85)).drawn(), [[10, 1]]);
  }
});

Deno.test("distance picks one level, or past the last none", () => {
  const rig = treeRig().add(...[49, 50, 99, 100].map((y) => entity(y, 12, { y })));
  assertEquals(rig.drawn(), [[10, 49], [11, 50, 99]]);
  assertEquals(rig.frame().map(({ picks }) => picks[0].mode), [1, 5]);
});

Deno.test("a larger entity keeps its levels for longer", () => {
  const rig = treeRig().add(...[99, 101, 201].map((y) => entity(y, 12, { y, scale: 2 })));
  assertEquals(rig.drawn(), [[10, 99], [11, 101]]);
});

Deno.test("an orthographic view shows the nearest level at any distance", () => {
  const rig = treeRig().add(entity(1, 12), entity(2, 12, { motion: motion() }));
  const projection = mat4.ortho(-50, 50, -50, 50, 0, 9999);
  const camera = ({ eye, view }) => ({ eye, view, projection });
  assertEquals(rig.drawn({ y: -5000, camera }), [[10, 1, 2]]);
});

Deno.test("a billboard is drawn if it could turn into view", () => {
  const bounds = { origin: { x: 0, y: -30, z: 0 }, radius: 1 };
  const rig = new Rig().arrive(10, { bounds, batches: [batch(10)] });
  for (const mode of [1, 2, 5]) {
    rig.model(mode, part({ meshId: 10, mode })).add(entity(mode, mode));
  }
  assertEquals(rig.drawn(), [[10, 2, 5]]);
});

Deno.test("only the cells that can be seen count, and from a closed room nothing outdoors", () => {
  const rig = new Rig().prop(10);
  const places = [{}, { cell: 0x100 }, { cell: 0x101 }, { cell: 0x100, landblock: NORTH }];
  for (const [id, place] of places.entries()) {
    rig.add(entity(id, 10, place), entity(10 + id, 10, { ...place, motion: motion() }));
  }
  const [first, second, empty] = [0x100, 0x101, 0x102].map((cell) => cellKey(HOME, cell));
  assertEquals(rig.drawn(), [[10, 0, 10]]);
  assertEquals(rig.drawn({ cells: [second] }), [[10, 0, 2, 10, 12]]);
  assertEquals(rig.drawn({ cells: [first, empty], outdoors: false }), [[10, 1, 11]]);
  const [{ picks }] = rig.frame({ cells: [second] });
  assertEquals(picks.map(({ lighting }) => lighting), [0, 0x101, 0, 0x101]);
});

Deno.test("an entity at a place that is no number is not drawn, and hides no other", () => {
  const rig = new Rig().prop(10);
  rig.add(...[NaN, 0, Infinity].map((x, id) => entity(id, 10, { x, landblock: NORTH })));
  assertEquals(rig.add(entity(3, 10, { x: NaN, motion: motion() })).drawn(), [[10, 1]]);
});

Deno.test("the counters tell what a frame did", () => {
  const rig = new Rig().prop(10).prop(11).arrive(12, null).model(99, part(99));
  rig.model(13, part(10), part(10, 1), part(12)).add(
    entity(1, 13),
    entity(2, 11, { y: -20 }),
    entity(3, 10, { landblock: SOUTH }),
    entity(4, 14),
    entity(5, 99),
    entity(6, 10, { motion: motion() }),
    entity(7, 10, { motion: motion(), y: -20 }),
  ).frame();
  const { dispatcher } = rig;
  assertEquals(dispatcher.counters, {
    entitiesSeen: 5,
    entitiesDrawn: 2,
    meshesMissing: 3,
    groups: 3,
    instances: 3,
    draws: 1,
    cacheHits: 3,
    classified: 4,
  });
  for (const landblock of [HOME, SOUTH]) dispatcher.removeLandblock(landblock);
  rig.frame();
  assertEquals(Object.values(dispatcher.counters), Array(8).fill(0));
});
