import { assertEquals, assertMatch } from "@std/assert";
import { batch, entity, part, Rig, SOUTH } from "./rig.js";

/** What a frame reports once `spoil` has changed something behind the cache's back. */
function differencesAfter(spoil) {
  const differences = [];
  const rig = new Rig((difference) => differences.push(difference));
  rig.prop(10).mesh(11, batch(1), batch(2, { blend: "alpha" })).model(12, part(10), part(11, 1));
  rig.add(
    entity(7, 12, { scale: 2 }),
    entity(8, 10, { x: NaN }),
    entity(9, 12, { landblock: SOUTH }),
  );
  rig.frame();
  assertEquals(differences, []);
  spoil(rig);
  rig.frame();
  return differences;
}

const withSecondBatch = (key) => (rig) =>
  rig.mesh(11, batch(1), batch(2, { blend: "alpha", ...key }));

const SPOILINGS = [
  ["batch count", (rig) => rig.mesh(11, batch(1)), /batch count 3 should be 2/],
  ["index range", withSecondBatch({ indexCount: 6 }), /batch 2: key/],
  ["translucency kind", withSecondBatch({ blend: "additive" }), /batch 2: key/],
  ["texture", withSecondBatch({ texture: 4 }), /batch 2: texture 0\/0 should be 4\/0/],
  ["layer", withSecondBatch({ layer: 5 }), /batch 2: texture 0\/0 should be 0\/5/],
  ["rest pose", (rig) => rig.models.get(12).parts[1] = part(11, 1.00002), /part 1: the rest pose/],
  [
    "a matrix that is no number",
    (rig) => rig.dispatcher.cache.instances[0] = NaN,
    /part 0: the rest pose/,
  ],
  [
    "part count",
    (rig) => rig.models.get(12).parts.push(part([])),
    /part count 2 should be 3/,
  ],
  ["what is loaded", (rig) => rig.assets.meshes.delete(11), /not loaded/],
];

for (const [kind, spoil, message] of SPOILINGS) {
  Deno.test(`the cross-check reports a hit's difference in ${kind}`, () => {
    const [difference, ...others] = differencesAfter(spoil);
    assertMatch(difference, /^entity 7 \(0x0000000C\): /);
    assertMatch(difference, message);
    assertEquals(others, []);
  });
}

Deno.test("the cross-check lets a pose differ by less than 1e-5", () => {
  assertEquals(differencesAfter((rig) => rig.dispatcher.cache.instances[0] += 5e-6), []);
});

Deno.test("without the cross-check, a hit looks at no asset", () => {
  const rig = new Rig().prop(10).add(entity(1, 10));
  rig.frame();
  Object.assign(rig.assets, { models: undefined, meshes: undefined, lightingOf: undefined });
  assertEquals(rig.drawn(), [[10, 1]]);
});
