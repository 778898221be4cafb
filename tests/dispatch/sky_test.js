import { assert, assertEquals } from "@std/assert";
import { entity, motion, part, Rig } from "./rig.js";

const BEHIND = { isAfterLandscape: false, fixedHeight: 0 };
const layer = (rig, id, rest) => (
  {
    model: rig.models.get(id),
    orientation: { w: 1, x: 0, y: 0, z: 0 },
    velocity: [0, 0],
    ...BEHIND,
    ...rest,
  }
);

function skyOf(rig, view) {
  const { sky, groups } = rig.dispatcher;
  rig.frame(view);
  return Array.from({ length: sky.pickCount }, (_, pick) => {
    const { firstIndex, material: { blend } } = groups.byId[sky.picks[2 * pick + 1]];
    const { lighting, look } = rig.pickOf(sky.picks[2 * pick]);
    return { name: firstIndex, blend, lighting, look };
  });
}

Deno.test("the sky is drawn in its own order, apart from the world and wherever the camera looks", () => {
  const rig = new Rig().prop(10, { blend: "additive" }).prop(11, { blend: "alpha" }).prop(12);
  rig.add(entity(1, 12, { motion: motion() })).dispatcher.sky.set(
    [10, 11, 12, 10].map((id) => layer(rig, id)),
  );
  for (const heading of [0, 2, 4]) {
    const sky = skyOf(rig, { heading });
    assertEquals(sky.map(({ name }) => name), [10, 11, 12, 10]);
    assert(sky.every(({ lighting }) => lighting < 0));
  }
  assertEquals(rig.drawn(), [[12, 1]]);
  // The sky's instances have the coordinates of the map's corner.
  assertEquals(rig.drawn({ x: -192 * 0xA9 - 96, y: -192 * 0xB4 - 110 }), []);
  assertEquals(skyOf(rig, { outdoors: false }), []);
});

Deno.test("a layer of the sky fades, glows and scrolls", () => {
  const rig = new Rig().prop(10);
  rig.dispatcher.sky.set([
    layer(rig, 10, { translucency: 0.4, luminosity: 1, velocity: [0.25, -0.25] }),
  ]);
  const [{ blend, look }] = skyOf(rig, { seconds: 5 });
  assertEquals([blend, look], ["alpha", [0.4, 1, 0.25, 0.75]]);
});

Deno.test("the sky leaves out far levels, clear layers and unloaded ones, and frees what it drops", () => {
  const rig = new Rig().prop(10).prop(11), { sky, groups } = rig.dispatcher;
  rig.model(12, part([{ meshId: 10, far: 50 }, { meshId: 11, near: 50 }]));
  rig.model(99, part(99));
  sky.set([layer(rig, 99), layer(rig, 11, { translucency: 1 }), layer(rig, 12)]);
  assertEquals(skyOf(rig).map(({ name }) => name), [10]);
  sky.set([]);
  assertEquals([skyOf(rig), groups.size], [[], 0]);
});
