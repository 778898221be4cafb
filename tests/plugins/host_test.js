import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import example from "../../examples/plugin.ts";
import { DatError } from "../../src/base/errors.ts";
import { hostedWorld } from "./world.js";

const idsOf = (entities) => entities.map(({ id }) => id);
const soon = () => new Promise((resolve) => setTimeout(resolve));
const fail = (message) => () => {
  throw new Error(message);
};

function listen({ events }, name = "entitySpawned") {
  const heard = [];
  events.on(name, ({ id }) => heard.push(id));
  return heard;
}

function worldOf(count) {
  const world = hostedWorld();
  for (let i = 0; i < count; i++) world.entities.spawn();
  return world;
}

Deno.test("subscribing replays the living before it returns, and then delivers live", () => {
  const { entities, add } = worldOf(3);
  const plugin = add("A");
  const gone = listen(plugin, "entityDespawned");
  entities.despawn(2);
  const heard = listen(plugin);
  assertEquals(heard, [1, 3]);
  entities.spawn();
  assertEquals([heard, gone, idsOf(plugin.state.entities)], [[1, 3, 4], [2], [1, 3, 4]]);
});

Deno.test("a move shows in the state, in its event and in later replays", () => {
  const { entities, add } = worldOf(1);
  const [{ state, events }, seen] = [add("A"), []];
  const before = state.entities;
  events.on("entityMoved", ({ position }) => seen.push(position.x));
  entities.move(1, 5);
  events.on("entitySpawned", ({ position }) => seen.push(position.x));
  assertEquals([before[0].position.x, state.entities[0].position.x, seen], [0, 5, [5, 5]]);
});

Deno.test("no plugin can change the state", () => {
  const { entities } = worldOf(1).add("A").state;
  assertThrows(() => entities.pop(), TypeError);
  assertThrows(() => entities[0].position.x = 9, TypeError);
  assertThrows(() => entities[0].location.frame.origin.x = 9, TypeError);
});

Deno.test("a handler may spawn and subscribe during the replay", () => {
  const plugin = worldOf(2).add("A");
  const outer = [];
  let inner;
  plugin.events.on("entitySpawned", ({ id }) => {
    outer.push(id);
    if (id !== 1) return;
    plugin.entities.spawn();
    inner = listen(plugin);
    plugin.entities.spawn();
  });
  assertEquals([outer, inner], [[1, 2, 3, 4], [1, 2, 3, 4]]);
});

Deno.test("unsubscribing stops delivery at once, also of what is under way", () => {
  const { entities, add } = worldOf(0);
  const [{ events }, heard] = [add("A"), []];
  events.on("entitySpawned", ({ id }) => id === 2 && stop());
  const stop = events.on("entitySpawned", ({ id }) => heard.push(id));
  for (let i = 0; i < 3; i++) entities.spawn();
  stop();
  assertEquals(heard, [1]);
});

Deno.test("whatever handlers do, each hears of each entity once, and of its end after that", async () => {
  const acts = fc.array(
    fc.tuple(fc.constantFrom("spawn", "despawn", "listen", "rest"), fc.nat(9)),
    {
      maxLength: 40,
      size: "max",
    },
  );
  const property = fc.property(acts, (acts) => {
    const { entities, add, lines, living } = worldOf(3);
    const [{ events }, views, left] = [add("A"), [], [...acts]];
    const act = () => {
      const [kind, id] = left.pop() ?? [];
      if (kind === "spawn") entities.spawn();
      if (kind === "despawn") entities.despawn(id);
      if (kind === "listen") watch();
    };
    const watch = () => {
      const [view, ever] = [new Set(), new Set()];
      views.push(view);
      events.on("entityDespawned", ({ id }) => (assert(view.delete(id)), act()));
      events.on("entitySpawned", ({ id }) => {
        assert(!ever.has(id));
        for (const set of [view, ever]) set.add(id);
        act();
      });
    };
    watch();
    while (left.length > 0) act();
    assertEquals(lines, []);
    for (const view of views) assertEquals(view, living);
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});

Deno.test("a handler that throws or rejects is logged by name, and disturbs nothing", async () => {
  const { entities, add, lines } = worldOf(2);
  add("Thrower").events.on("entitySpawned", ({ id }) => fail(`no ${Math.min(id, 2)}`)());
  add("Rejecter").events.on("entitySpawned", () => Promise.reject("never"));
  const heard = listen(add("Sound"));
  entities.spawn();
  await soon();
  assertEquals(heard, [1, 2, 3]);
  assertEquals(lines, [
    "error [Thrower] a handler of entitySpawned failed: no 1",
    "error [Thrower] a handler of entitySpawned failed: no 2",
    "error [Rejecter] a handler of entitySpawned failed: never",
  ]);
});

Deno.test("a handler that always fails does not flood the log", () => {
  const { add, lines } = worldOf(500);
  add("A").events.on("entitySpawned", ({ id }) => fail(id)());
  assertEquals(lines.slice(20), ["error [A] further failures of its handlers are not shown"]);
});

Deno.test("a handler that answers its own events is stopped", () => {
  const { entities, add, lines } = worldOf(1);
  const plugin = add("Echo");
  plugin.events.on("entityMoved", ({ id, position }) => position.x && plugin.entities.move(id, 1));
  entities.move(1, 1);
  assertEquals(lines, [
    "error [Echo] a handler of entityMoved failed: handlers have set off more than 100000 events " +
    "in a row; does one answer its own changes?",
  ]);
  assertEquals(plugin.entities.spawn(), 2);
});

Deno.test("a plugin that fails in its life cycle is logged and left out", async () => {
  for (const stage of ["initialize", "enable", "disable"]) {
    for (const failure of [fail("no"), () => Promise.reject(new Error("no"))]) {
      const { host, add, lines } = worldOf(0);
      const calls = [];
      const noting = (name) => ({
        enable: () => calls.push(`${name} on`),
        disable: () => calls.push(`${name} off`),
      });
      add("Bad", { ...noting("Bad"), [stage]: failure });
      add("Good", noting("Good"));
      await host.enable();
      await host.disable();
      assertEquals(lines, [`error [Bad] ${stage}() failed: no`]);
      assertEquals(calls, [...stage === "disable" ? ["Bad on"] : [], "Good on", "Good off"]);
    }
  }
});

Deno.test("an async stage finishes before the next begins", async () => {
  const { host, add } = worldOf(0);
  const calls = [];
  const slow = (name) => async () => {
    calls.push(name);
    await soon();
    calls.push("done");
  };
  add("A", { initialize: slow("initialize"), enable: slow("enable"), disable: slow("disable") });
  host.enable();
  await Promise.all([host.disable(), host.disable()]);
  assertEquals(calls, ["initialize", "done", "enable", "done", "disable", "done"]);
});

Deno.test("disabling ends subscriptions and clears each layer that was used", () => {
  const { host, entities, add, cleared } = worldOf(1);
  add("A");
  host.enable();
  const late = add("B");
  const heard = listen(late);
  assertEquals(late.hud.index, 1);
  host.disable();
  entities.spawn();
  assertEquals([heard, listen(late), cleared], [[1], [], [1]]);
  assertThrows(() => add("C"), DatError, "plugins have been disabled");
});

Deno.test("mistakes in a plugin's shape, id or subscription are named", () => {
  const { host, add } = worldOf(0);
  const { events } = add("A");
  const refuses = (action, reason) => assertThrows(action, DatError, reason);
  refuses(() => add("A"), 'another plugin has the id "A"');
  refuses(() => add("B", { id: 7, enable: 1 }), '"id" is not some text, and "enable" is not a');
  refuses(() => host.add(class {}), "a class or function, not an instance");
  refuses(() => host.add(null), "but this is null");
  refuses(() => events.on("spawned", () => {}), 'no event "spawned"; the events are entitySpawned');
  refuses(() => events.on("entityMoved"), "is not a function");
});

Deno.test("the example plugin's total is the number spawned", () => {
  const { host, entities, lines } = worldOf(0);
  host.add(example);
  host.enable();
  for (let i = 0; i < 25; i++) entities.spawn();
  entities.despawn(3);
  entities.move(4, 1);
  host.disable();
  assertEquals(lines, [
    "info [Entity counter] enabled, and sees 0 entities",
    "info [Entity counter] disabled, after 25 entities were spawned",
  ]);
});

Deno.test("a stage that keeps the viewer waiting is named, and one that has ended is not", async () => {
  const { host, add, lines } = hostedWorld(), slow = Promise.withResolvers();
  const real = { setTimeout, clearTimeout }, timers = new Set();
  globalThis.setTimeout = (action) => (timers.add(action), action);
  globalThis.clearTimeout = (action) => timers.delete(action);
  try {
    add("Quick", { enable: () => Promise.resolve() });
    add("Slow", { enable: () => slow.promise });
    const enabled = host.enable();
    await new Promise((resolve) => real.setTimeout.call(globalThis, resolve));
    for (const action of timers) action();
    slow.resolve();
    await enabled;
  } finally {
    Object.assign(globalThis, real);
  }
  assertEquals(lines, ["warn [Slow] still waiting for enable()"]);
});
