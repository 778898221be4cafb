import { assertEquals } from "@std/assert";
import { batch, entity, motion, part, Rig, SOUTH } from "./rig.js";

const poseAt = (x, y = 0) => [x, y, 0, 1, 0, 0, 0];
const fieldOf = (draws, field) => draws.flatMap(({ picks }) => picks.map((pick) => pick[field]));

/** Each particle is given as its y from the eye, its scale and its translucency. */
function emitter(gfxObjId, ...particles) {
  const numbers = particles.flatMap(([y, ...rest]) => [...poseAt(96, 96 + y), ...rest]);
  const range = { origin: [96, 116, 0], drawDistance: 100 };
  return { gfxObjId, count: particles.length, particles: Float32Array.from(numbers), ...range };
}

Deno.test("an emitter is hidden from beyond its distance, however near its particles come", () => {
  const emitting = motion({ changesParts: false, particleGfxObjIds: [11] });
  emitting.emitters = [emitter(11, [-70, 1, 0])];
  const rig = new Rig().prop(10).prop(11).add(entity(1, 10, { motion: emitting }));
  assertEquals([rig.drawn({ y: -79 }).length, rig.drawn({ y: -81 }).length], [2, 1]);
});

Deno.test("an animated entity bypasses the cache, and shows each frame's poses and scale", () => {
  const rig = new Rig().prop(10).model(11, part(10), part(10, 2)), moving = motion();
  const { cache } = rig.dispatcher;
  assertEquals(fieldOf(rig.add(entity(1, 11, { motion: moving })).frame(), "x"), [0, 2]);
  moving.poses = Float32Array.from(poseAt(-1));
  assertEquals(fieldOf(rig.frame(), "x"), [-1, 2]);
  moving.scale = 2;
  assertEquals(fieldOf(rig.frame(), "x"), [-2, 4]);
  assertEquals([cache.size, cache.changed], [0, []]);
});

Deno.test("an entity leaves the cache when it starts to animate, and returns when it stops", () => {
  const rig = new Rig().prop(10).add(entity(2, 10, { motion: motion() }));
  const { cache } = rig.dispatcher;
  assertEquals([rig.add(entity(1, 10)).drawn(), cache.size], [[[10, 1, 2]], 1]);
  assertEquals([rig.add(entity(1, 10, { motion: motion() })).drawn(), cache.size], [
    [[10, 2, 1]],
    0,
  ]);
  assertEquals([rig.add(entity(1, 10)).drawn(), cache.size], [[[10, 1, 2]], 1]);
});

Deno.test("an animated entity is tested on its own, since it may reach out of a culled landblock", () => {
  const moving = { ...motion({ reach: 220 }), poses: Float32Array.from(poseAt(0, 200)) };
  const rig = new Rig().prop(10).add(entity(1, 10, { landblock: SOUTH }));
  assertEquals(rig.add(entity(2, 10, { landblock: SOUTH, motion: moving })).drawn(), [[10, 2]]);
});

Deno.test("culling lists only what could show, for the world to advance", () => {
  const rig = new Rig().prop(10).model(11, part({ meshId: 10, far: 50 }));
  rig.add(
    entity(1, 11, { motion: motion() }),
    entity(2, 11, { motion: motion(), y: -20 }),
    entity(3, 11, { motion: motion(), y: 60 }),
  ).frame();
  const { inView, inViewCount } = rig.dispatcher.animated;
  assertEquals(inView.slice(0, inViewCount).map(({ id }) => id), [1]);
});

Deno.test("a hidden body is not drawn, and takes no other's instances for its own", () => {
  const rig = new Rig().prop(10);
  rig.add(
    entity(1, 10, { motion: { ...motion(), hidden: true } }),
    entity(2, 10, { motion: motion() }),
  );
  assertEquals(rig.drawn(), [[10, 2]]);
});

Deno.test("a fading part moves to blended groups, and back when it is solid again", () => {
  const rig = new Rig().prop(13), moving = motion();
  rig.mesh(10, batch(1), batch(2, { cutout: true }), batch(3, { blend: "additive" }));
  rig.model(11, part(10), part(13)).add(entity(1, 11, { motion: moving }));
  const kinds = () =>
    rig.frame().map(({ group: { firstIndex, material } }) =>
      `${firstIndex} ${material.cutout ? "cutout" : material.blend}`
    );
  moving.looks = Float32Array.of(0.4, 1, 0.25, 0.75);
  assertEquals(kinds(), ["13 opaque", "1 alpha", "2 alpha", "3 additive"]);
  assertEquals(fieldOf(rig.frame(), "look").slice(0, 2), [[0, 0, 0, 0], [0.4, 1, 0.25, 0.75]]);
  moving.looks[0] = 0;
  assertEquals(kinds(), ["1 opaque", "13 opaque", "2 cutout", "3 additive"]);
});

Deno.test("an entity that only emits keeps its body in the cache, and its particles are no entities", () => {
  const rig = new Rig().prop(10).prop(11).prop(12, { blend: "additive" });
  const emitting = motion({ changesParts: false, particleGfxObjIds: [11, 12] });
  emitting.emitters = [
    emitter(12, [19, 1, 0], [21, 3, 0]),
    emitter(11, [18, 2, 0]),
    emitter(99, [9, 1, 0]),
  ];
  const draws = rig.add(entity(1, 10, { motion: emitting })).frame();
  assertEquals(draws.map(({ group }) => group.firstIndex), [10, 11, 12]);
  assertEquals(fieldOf(draws, "id"), [1, 1, 1, 1], "a click on a particle picks its emitter");
  assertEquals([fieldOf(draws, "y"), fieldOf(draws, "scale")], [[20, 18, 19, 21], [1, 2, 1, 3]]);
  const { cache, counters } = rig.dispatcher;
  assertEquals([cache.size, counters.entitiesSeen, counters.entitiesDrawn], [1, 1, 1]);
});

Deno.test("translucent particles sort among other blended things, also with a hidden body", () => {
  const emitting = { ...motion({ particleGfxObjIds: [11] }), hidden: true };
  emitting.emitters = [emitter(11, [18, 1, 0.5], [22, 1, 0.25], [23, 1, 0.5])];
  emitting.emitters[0].count = 2;
  const rig = new Rig().prop(10, { blend: "alpha" }).prop(11);
  const draws = rig.add(entity(1, 10), entity(2, 10, { motion: emitting })).frame();
  assertEquals(fieldOf(draws, "y"), [22, 20, 18]);
  assertEquals(fieldOf(draws, "look").map(([translucency]) => translucency), [0.25, 0, 0.5]);
});

Deno.test("an emitter waits for its particles' meshes, and holds no group meanwhile", () => {
  const emitting = { ...motion({ particleGfxObjIds: [11] }), emitters: [emitter(11, [20, 1, 0])] };
  const rig = new Rig().prop(10).model(11, part(11)).add(entity(1, 10, { motion: emitting }));
  assertEquals([rig.drawn(), rig.dispatcher.groups.size], [[], 0]);
  assertEquals(rig.prop(11).drawn(), [[10, 1], [11, 1]]);
});
