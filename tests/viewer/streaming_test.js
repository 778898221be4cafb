import { assert, assertAlmostEquals, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { DatError, PlatformError } from "../../mod.ts";
import { Random } from "../../src/demo/kit/random.ts";
import { Dispatcher } from "../../src/dispatch/dispatcher.ts";
import { AssetStore } from "../../src/render/asset_store.ts";
import { neighbourhood } from "../../src/space/landblocks.ts";
import { FrameTaskQueue } from "../../src/streaming/frame_task_queue.ts";
import { Ring } from "../../src/streaming/ring.ts";
import { expectedWorld } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { aim, GROUND, openViewer, VILLAGE } from "./looking.js";

const test = await needing("read", "gpu");

const TINY = { width: 32, height: 18 };
const [CRATE, CHEST, WINDMILL] = [0x01000006, 0x02000004, 0x02000006];

Deno.test("a ring loads nearest first, and going to and fro loads nothing twice", async () => {
  const [tasks, loaded, unloaded] = [new FrameTaskQueue(), [], []];
  const ring = new Ring(tasks, {
    batchSize: () => 2,
    batchesAtOnce: 1,
    load: (landblocks) => Promise.resolve(loaded.push(...landblocks)),
    unload: (landblock) => unloaded.push(landblock),
  });
  const visit = (centre) => (ring.surround(centre, 1, 1), tasks.idle());
  await visit(0x1010);
  assertEquals([loaded[0], loaded.slice(1, 5).sort()], [0x1010, [0x0F10, 0x100F, 0x1011, 0x1110]]);
  for (const centre of [0x1110, 0x1010, 0x1110]) await visit(centre);
  assertEquals([loaded.length, unloaded], [12, []]);
  await visit(0x1210);
  assertEquals(unloaded.sort(), [0x0F0F, 0x0F10, 0x0F11]);
  await visit(0x00FE);
  assertEquals([...ring.held].sort(), [0x00FD, 0x00FE, 0x01FD, 0x01FE]);
});

Deno.test("steps wait, in order, for a frame that has time", async () => {
  const [tasks, done] = [new FrameTaskQueue(), []];
  tasks.allow(0);
  for (const step of [1, 2, 3]) tasks.step(() => done.push(step));
  await new Promise((resolve) => setTimeout(resolve));
  assertEquals([done, tasks.isIdle], [[], false]);
  tasks.allow(Infinity);
  await tasks.idle();
  assertEquals(done, [1, 2, 3]);
  tasks.step(() => JSON.parse("{"));
  await assertRejects(() => tasks.idle(), SyntaxError);
});

Deno.test("a frame may come within long work, but no other step", async () => {
  const [tasks, done] = [new FrameTaskQueue(), []];
  tasks.steps(function* () {
    done.push("first half");
    yield tasks.allow(0);
    done.push("second half");
  }());
  tasks.step(() => done.push("next"));
  await new Promise((resolve) => setTimeout(resolve));
  done.push("frame");
  tasks.allow(Infinity);
  await tasks.idle();
  assertEquals(done, ["first half", "frame", "second half", "next"]);
});

Deno.test("a ring loads the whole map once, and its far parts in squares", async () => {
  const [tasks, batches] = [new FrameTaskQueue(), []];
  const load = (landblocks) => Promise.resolve(batches.push(landblocks));
  new Ring(tasks, { batchSize: () => 256, batchesAtOnce: 1, load }).surround(0xA9B4, 255, 1);
  await tasks.idle();
  const loaded = batches.flat();
  assertEquals([loaded[0], loaded.length, new Set(loaded).size], [0xA9B4, 255 ** 2, 255 ** 2]);
  const read = batches.map((batch) => new Set(batch.flatMap((at) => neighbourhood(at, 1))).size);
  assert(read.reduce((sum, count) => sum + count) < 1.5 * loaded.length, "few neighbours are read");
});

/** Tells `onCall` of each call of a method, until it is disposed. */
function spyOn(prototype, name, onCall) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    const result = original.apply(this, args);
    onCall(this, args, result);
    return result;
  };
  return { [Symbol.dispose]: () => prototype[name] = original };
}

/** Each batch drawn, as its group's key and its matrix. */
function drawListOf({ heap: { u32, f32 }, selector, groups, cache, animated }) {
  const list = Array.from({ length: selector.pickCount }, (_, pick) => {
    const [word, group] = u32.subarray((selector.picks.address >> 2) + 2 * pick);
    const from = word & 0x08000000
      ? f32.subarray(animated.classifier.instances.address >> 2)
      : cache.instances;
    const at = 16 * (word & 0x07FFFFFF);
    return `${groups.get(group).key} ${word >>> 28} ${from.subarray(at, at + 16)}`;
  });
  return list.sort();
}

test("after any walk, the draws are those of a fresh dispatcher, and nothing leaks", async () => {
  const alive = new Set();
  using spies = new DisposableStack();
  for (const [make, type] of [["createBuffer", GPUBuffer], ["createTexture", GPUTexture]]) {
    spies.use(spyOn(GPUDevice.prototype, make, (_, __, made) => alive.add(made)));
    spies.use(spyOn(type.prototype, "destroy", (self) => alive.delete(self)));
  }
  let frame;
  const staged = new Map();
  const ofViewer = (act) => (self, args) => self === (frame?.self ?? self) && act(self, ...args);
  const spyOnDispatcher = (name, act) =>
    spies.use(spyOn(Dispatcher.prototype, name, ofViewer(act)));
  spyOnDispatcher("dispatch", (self, frustum, view) => frame = { self, frustum, view });
  spyOnDispatcher("add", (_, entity) => staged.set(entity.id, entity));
  let assets;
  spies.use(spyOn(AssetStore.prototype, "addMesh", (self) => assets = self));

  const differences = [];
  const onCacheDifference = (difference) => differences.push(difference);
  using viewer = await openViewer({ radius: 1, far: 2, onCacheDifference });
  const counts = async () => {
    await viewer.goTo("0000");
    await viewer.loaded();
    await viewer.goTo("A9B4");
    await viewer.screenshot(TINY);
    const { cacheEntries, groups, meshes, textures, landblocks } = viewer.stats;
    const entities = viewer.listEntities().length;
    return { cacheEntries, groups, meshes, textures, landblocks, entities, onGpu: alive.size };
  };
  const atStart = await counts();

  const random = new Random(4);
  const mine = [];
  const nearby = () => ({
    landblock: viewer.position.cellId >>> 16,
    point: { x: random.range(0, 192), y: random.range(0, 192) },
  });
  const someone = () =>
    mine.length > 0 && random.range() < 0.6
      ? random.pick(mine)
      : random.pick(viewer.listEntities().filter(({ kind }) => kind !== "cell"))?.id;
  const withSomeone = (act) => () => ((id) => id && act(id))(someone());
  const { entities, cameras } = viewer;
  const moves = [
    () => {
      cameras.mode = "fly";
      cameras.fly.look(random.spread(900), 0);
      cameras.fly.move(1, 0, 0, random.range(0, 2.5));
    },
    () => viewer.goTo(random.pick(["A9B4", "A9B4", "A7B6", "01D9", "A9B40101", "FEFE"])),
    () =>
      mine.push(entities.spawn({ sourceId: random.pick([CRATE, CHEST, WINDMILL]), at: nearby() })),
    withSomeone((id) => {
      entities.despawn(id);
      if (mine.includes(id)) mine.splice(mine.indexOf(id), 1);
    }),
    withSomeone((id) => entities.move(id, nearby())),
    withSomeone((id) => entities.animate(id, random.pick([null, undefined, { id: 0x03000001 }]))),
    withSomeone((id) => entities.dress(id, { parts: [{ partIndex: 0, partId: CRATE }] })),
    () => viewer.seconds += random.range(0, 3),
    // A frame in the middle of loading.
    () => viewer.pick(0, 0, TINY),
  ];
  let drawn = 0;
  for (let round = 0; round < 40; round++) {
    for (let move = 0; move < 5; move++) await random.pick(moves)();
    await viewer.screenshot(TINY);
    const living = viewer.listEntities();
    assertEquals(new Set(living.map(({ id }) => id)).size, living.length);

    // What should show follows from the living entities and the camera, not from the stage.
    const centre = cameras.mode === "fly" ? cameras.fly.eye : cameras.orbit.target;
    const isInDungeon = viewer.position.cellId >>> 16 === 0x01D9;
    const isNear = ({ location: { cellId } }) =>
      isInDungeon ? cellId >>> 16 === 0x01D9 : [cellId >>> 24, cellId >>> 16 & 255].every(
        (block, axis) => Math.abs(block - Math.min(254, Math.max(0, centre[axis] / 192 | 0))) <= 1,
      );
    const fresh = new Dispatcher(assets);
    for (const { id, location } of living.filter(isNear)) {
      assertEquals(staged.get(id).frame, location.frame);
      fresh.add(staged.get(id));
    }
    const { self, frustum, view } = frame;
    fresh.cull(frame.frustum, frame.view);
    fresh.dispatch(frustum, view);
    assertEquals(drawListOf(self), drawListOf(fresh), `round ${round}`);
    assertEquals(self.cache.size, fresh.cache.size);
    drawn += self.counters.instances;
  }
  assert(drawn > 2000, `only ${drawn} batches were compared`);
  for (const id of mine) entities.despawn(id);
  cameras.mode = "orbit";
  assertEquals(await counts(), atStart);
  assertEquals(differences, []);
});

test("the near ring has the expected entities, and demotion leaves only terrain", async () => {
  using viewer = await openViewer({ radius: 1, far: 2 });
  await viewer.loaded();
  const isNear = (id) => /^0x(A8|A9|AA)(B3|B4|B5)/.test(id);
  const scenery = Object.values(expectedWorld("scenery").landblocks).filter(({ id }) => isNear(id));
  const { objects, cells } = expectedWorld("objects");
  const expected = scenery.flatMap(({ objects }) => objects).length +
    objects.filter(({ landblock }) => isNear(landblock)).length +
    cells.filter(({ id }) => isNear(id)).length;
  assertEquals([viewer.listEntities().length, viewer.stats.landblocks], [expected, 25]);

  const { meshes, textures } = viewer.stats;
  aim(viewer, [96, 96, 100], [96, 200, 100], 0xA7B7);
  viewer.radius = 0;
  await viewer.loaded();
  const { stats } = viewer;
  assertEquals([viewer.listEntities(), stats.cacheEntries, stats.landblocks], [[], 0, 19]);
  // What is left is the sky's three, and the white behind plain colours.
  assertEquals([stats.meshes, stats.textures], [3, 4]);
  assert(meshes > 30 && textures > 30);
});

test("a spawn stands on the ground, waits for its landblock, and can be picked", async () => {
  const events = [];
  const plugin = {
    id: "listener",
    name: "Listener",
    initialize(host) {
      for (const name of ["entitySpawned", "entityDespawned"]) {
        host.events.on(name, ({ id, kind }) => kind === "spawn" && events.push([name, id]));
      }
    },
    enable() {},
    disable() {},
  };
  using viewer = await openViewer({ at: "FEFE", plugins: [plugin] });
  const { entities } = viewer;
  const id = entities.spawn({
    sourceId: CHEST,
    at: { landblock: VILLAGE, point: { x: 96, y: 90 } },
  });
  const pick = async () => {
    aim(viewer, [96, 86, GROUND + 0.65], [96, 90, GROUND + 0.65]);
    await viewer.loaded();
    return await viewer.pick(16, 9, TINY);
  };
  const picked = await pick();
  assertEquals([picked.id, picked.kind, picked.location.cellId], [id, "spawn", 0xA9B40024]);
  assertAlmostEquals(picked.position.z, GROUND, 1e-3);

  entities.dress(id, { parts: [{ partIndex: 0, partId: 0x0100000B }] });
  assertEquals((await pick()).id, id);
  entities.move(id, "0xA9B40101 [63.49 132.44 65.04] 1 0 0 0");
  assertEquals(viewer.listEntities().find((each) => each.id === id).location.cellId, 0xA9B40101);
  assert((await pick())?.id !== id);
  entities.despawn(id);
  entities.despawn(id);
  const [spawned, despawned] = [["entitySpawned", id], ["entityDespawned", id]];
  assertEquals(events, [spawned, despawned, spawned, despawned]);

  const at = "A9B4";
  assertThrows(() => entities.move(id, at), DatError, `there is no entity ${id}`);
  assertThrows(() => entities.spawn({ sourceId: 0x06000001, at }), DatError, "neither a GfxObj");
  assertThrows(() => entities.spawn({ sourceId: CHEST, at: "there" }), DatError, "not a place");
  assertThrows(() => entities.spawn({ sourceId: CHEST, at, scale: NaN }), DatError, "scale");
  const animation = { id: CHEST };
  assertThrows(() => entities.spawn({ sourceId: CHEST, at, animation }), DatError, "Animation");
});

test("a lost device ends with a message that says so", async () => {
  let device;
  using _ = spyOn(GPUDevice.prototype, "createSampler", (self) => device = self);
  using viewer = await openViewer();
  await viewer.screenshot(TINY);
  device.destroy();
  await assertRejects(() => viewer.screenshot(TINY), PlatformError, "the GPU device was lost");
});

test("a viewer can be disposed of in the middle of loading", async () => {
  const viewer = await openViewer({ radius: 4, far: 12 });
  const picture = viewer.screenshot(TINY);
  viewer[Symbol.dispose]();
  await assertRejects(() => picture, DOMException, "closed");
});

test("running again on a host makes no pipeline again", async () => {
  using viewer = await openViewer();
  await viewer.loaded();
  let made = 0;
  const drawOneFrame = () =>
    viewer.run((device) => {
      device.createRenderPipeline = (descriptor) => {
        made++;
        return GPUDevice.prototype.createRenderPipeline.call(device, descriptor);
      };
      const format = "rgba8unorm", usage = GPUTextureUsage.RENDER_ATTACHMENT;
      const view = device.createTexture({ size: [64, 64], format, usage }).createView();
      return {
        ...{ width: 64, height: 64, format },
        poll: () => [],
        currentView: () => view,
        nextFrame: () => Promise.resolve(viewer.close()),
        present() {},
        setTitle() {},
        [Symbol.dispose]() {},
      };
    });
  await drawOneFrame();
  const madeAtFirst = made;
  await drawOneFrame();
  assert(madeAtFirst > 0);
  assertEquals(made, madeAtFirst);
});
