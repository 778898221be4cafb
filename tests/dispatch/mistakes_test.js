// The four mistakes that come naturally to a cached dispatcher.
import { assertEquals, fail } from "@std/assert";
import { EntityRegistry } from "../../src/world/entity_registry.ts";
import { batch, entity, HOME, NORTH, part, Rig } from "./rig.js";

Deno.test("mistake 1: entity ids do not restart in each landblock, and so do not collide", () => {
  const rig = new Rig().prop(10).prop(11), { dispatcher } = rig;
  const sink = {
    addEntity: (entity) => dispatcher.add(entity),
    removeEntity: (id) => dispatcher.remove(id),
    removeLandblock: (id) => dispatcher.removeLandblock(id),
  };
  const registry = new EntityRegistry(sink, (use) => ({
    hold: ({ sourceId }) => use({ model: rig.models.get(sourceId), pieces: 3 }),
    release() {},
  }), fail);
  const load = (landblock, sourceId) => {
    const { id: _, ...placement } = entity(0, sourceId, { landblock });
    registry.open({ landblock });
    for (const _ of [1, 2]) registry.add({ placement, request: { sourceId } });
  };
  const counts = () => rig.frame().map(({ group, picks }) => [group.firstIndex, picks.length]);
  load(HOME, 10);
  load(NORTH, 11);
  assertEquals(counts(), [[10, 2], [11, 2]]);
  registry.close(HOME);
  assertEquals(counts(), [[11, 2]]);
  load(HOME, 10);
  assertEquals(counts(), [[10, 2], [11, 2]]);
});

Deno.test("mistake 2: every part is cached, not only the last, and is drawn exactly once", () => {
  const rig = new Rig().mesh(10, batch(1), batch(2)).mesh(11, batch(3));
  rig.model(12, part(10, -2), part(11, 0), part(10, 2)).add(entity(1, 12));
  for (const frame of ["populating", "replaying"]) {
    const draws = rig.frame().map((
      { group, picks },
    ) => [group.firstIndex, picks.map(({ x }) => x)]);
    assertEquals(draws, [[1, [-2, 2]], [2, [-2, 2]], [3, [0]]], frame);
  }
});

Deno.test("mistake 3: an entity whose mesh is still loading is not cached incomplete", () => {
  const rig = new Rig().model(
    20,
    part(10),
    part([{ meshId: 11, far: 50 }, { meshId: 12, near: 50 }]),
  );
  const { cache, counters } = rig.add(entity(1, 20)).dispatcher;
  const arrivals = [
    () => rig.mesh(10, batch(10)),
    () => rig.mesh(11, batch(11)),
    () => rig.mesh(12, batch(12)),
  ];
  for (const arrive of arrivals) {
    assertEquals([rig.drawn(), cache.size, counters.meshesMissing], [[], 0, 1]);
    arrive();
  }
  assertEquals([rig.drawn(), cache.size, counters.meshesMissing], [[[10, 1], [11, 1]], 1, 0]);
  assertEquals(rig.drawn({ y: -40 }), [[10, 1], [12, 1]]);
});

Deno.test("mistake 4: 0xA9B40000 and 0xA9B4FFFF invalidate the same landblock", () => {
  for (const id of [0xA9B40000, 0xA9B4FFFF, 0xA9B4FFFE, 0xA9B40100, 0xA9B4]) {
    const rig = new Rig().prop(10).add(entity(1, 10), entity(2, 10, { landblock: NORTH }));
    assertEquals(rig.drawn(), [[10, 1, 2]]);
    rig.dispatcher.removeLandblock(id);
    assertEquals(rig.drawn(), [[10, 2]], id.toString(16));
  }
});
