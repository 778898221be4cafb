import { assert, assertEquals, assertStrictEquals } from "@std/assert";
import { drawSnapshot, openDats, readLandblock } from "../../mod.ts";
import { Hud } from "../../src/viewer/hud/hud.ts";
import { pickedRows, whereaboutsOf } from "../../src/viewer/hud/readouts.ts";
import { WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const testWithDats = await needing("read");

const [WEST, SOUTH] = [0xA9 * 192, 0xB4 * 192];
const COLORS = [[0, 100, 0], [100, 0, 0], [0, 0, 100]]
  .map(([red, green, blue]) => ({ red, green, blue }));
const PICKED = {
  id: 12,
  placement: {
    sourceId: 0x02000104,
    kind: "static",
    landblock: 0xA9B4,
    frame: { origin: { x: 84, y: 7.1, z: 94 } },
  },
};

const rows = (count, value = "what it does") =>
  Array.from({ length: count }, (_, index) => [`row ${index}`, value]);

/** Level ground of one type, but for what `wordAt` and `heightAt` make of each vertex. */
function groundOf(landblock, wordAt, heightAt = () => 0) {
  const each = (make) => Array.from({ length: 81 }, (_, at) => make(Math.floor(at / 9), at % 9));
  return {
    landblock,
    words: Uint16Array.from(each(wordAt)),
    heights: Float32Array.from(each(heightAt)),
  };
}

function terrainOf(...grounds) {
  const groundOf = (id) => grounds.find(({ landblock }) => landblock === id);
  return { grounds, groundOf, colors: COLORS, version: 0 };
}

function stateOf(changes) {
  const eye = [WEST + 96, SOUTH + 96, 50];
  const loading = { loaded: 9, wanted: 9 };
  return {
    width: 1280,
    height: 720,
    now: 0,
    eye,
    heading: 0,
    cameraMode: "fly",
    ...loading,
    ...changes,
  };
}

const everything = (changes) =>
  stateOf({
    terrain: terrainOf(groundOf(0xA9B4, () => 0)),
    timeOfDay: 0.5,
    loaded: 3,
    picked: PICKED,
    counters: () => rows(12, "1,234"),
    keys: rows(16),
    message: { text: "A message of several words. ".repeat(20), until: 1000 },
    ...changes,
  });

function pictureOf(state, hud = new Hud()) {
  const { width, height } = state;
  const picture = { width, height, pixels: new Uint8Array(4 * width * height) };
  hud.update(state);
  drawSnapshot(hud.snapshot(), hud.image, picture);
  return picture;
}

/** Gives the minimap's pixel so far east and north of its middle. At 1280x720 a cell is 7 pixels. */
function minimapOf(state, hud) {
  const { pixels } = pictureOf(state, hud);
  return (east, north) => [...pixels.subarray(4 * ((99 - north) * 1280 + 1181 + east)).slice(0, 3)];
}

/** The panels: what lies in no earlier object, as the parts of the minimap do in its frame. */
function panelsOf(hud) {
  const holds = (a, b) =>
    a.dx <= b.dx && a.dy <= b.dy && a.dx + a.width >= b.dx + b.width &&
    a.dy + a.height >= b.dy + b.height;
  return hud.snapshot().filter((item, at, all) => !all.slice(0, at).some((a) => holds(a, item)));
}

const versionsOf = (hud) => hud.snapshot().map(({ imageId }) => hud.image(imageId).version);

Deno.test("the HUD words Holtburg's place as the game does", () => {
  const eye = [WEST + 84, SOUTH + 7.1, 94];
  assertEquals(whereaboutsOf(stateOf({ eye, heading: -Math.PI / 4, timeOfDay: 0.76 })), {
    title: "42.1N, 33.6E",
    heading: "NW 315°",
    loc: "0xA9B40019 [84.0 7.1 94.0]",
    cameraMode: "fly camera",
    time: "18:14",
  });
  assertEquals(pickedRows(PICKED).map(([, value]) => value), [
    "static",
    "0x02000104",
    "0xA9B40019 [84.0 7.1 94.0]",
  ]);
});

Deno.test("a dungeon's /loc stays with its landblock, however far the rooms reach", () => {
  const eye = [192 + 60, 0xD9 * 192 - 20, -0.01];
  const indoors = { eye, cellId: 0x01D90101, dungeon: { landblock: 0x01D9 } };
  const { title, loc } = whereaboutsOf(stateOf(indoors));
  assertEquals([title, loc], ["Dungeon 01D9", "0x01D90101 [60.0 -20.0 0.0]"]);
  assertEquals(whereaboutsOf(stateOf({ eye: [-5, 9, 0] })).title, "Off the map");
});

Deno.test("all seven panels are in the picture and apart, at any usual size", () => {
  const sizes = [[640, 360], [800, 600], [1280, 720], [1920, 1080], [2560, 1440], [900, 1600]];
  for (const [width, height] of sizes) {
    const hud = new Hud();
    hud.update(everything({ width, height, keys: rows(80, "long ".repeat(99)) }));
    const panels = panelsOf(hud);
    assertEquals(panels.length, 7, `${width}x${height}`);
    for (const a of panels) {
      const [right, bottom] = [a.dx + a.width, a.dy + a.height];
      assert(a.dx > 0 && a.dy > 0 && right < width && bottom < height);
      const touching = panels.filter((b) =>
        b.dx <= right && a.dx <= b.dx + b.width && b.dy <= bottom && a.dy <= b.dy + b.height
      );
      assertEquals(touching, [a], `${width}x${height}`);
    }
  }
});

Deno.test("a HUD that has been through changes looks like a new one", () => {
  const hud = new Hud();
  const changes = [
    { width: 1, height: 1 },
    { width: 640, height: 360 },
    { eye: [WEST + 250, SOUTH - 30, 9], heading: 2 },
    { picked: undefined, loaded: 9, timeOfDay: 0.1 },
    { now: 1000, counters: () => rows(40, "7") },
    { width: 700, keys: undefined, picked: PICKED },
    { counters: undefined, cameraMode: "orbit", eye: [-4000, -4000, 0] },
  ];
  const state = everything();
  for (const change of changes) {
    Object.assign(state, change);
    const [old, fresh] = [pictureOf(state, hud).pixels, pictureOf(state).pixels];
    assert(old.every((byte, at) => byte === fresh[at]), Object.keys(change).join());
  }
});

Deno.test("nothing is painted while nothing changes, and counters are asked now and then", () => {
  let asked = 0;
  const counters = () => [["draws", ++asked > 4 ? "2" : "1"]];
  const [hud, state] = [new Hud(), everything({ counters })];
  hud.update(state);
  const [snapshot, versions] = [hud.snapshot(), versionsOf(hud)];
  for (; state.now < 1000; state.now += 10) hud.update(state);
  assertStrictEquals(hud.snapshot(), snapshot);
  assertEquals([asked, versionsOf(hud)], [4, versions]);

  hud.update(Object.assign(state, { message: { ...state.message, until: 2000 } }));
  assertEquals(versionsOf(hud).filter((version, at) => version !== versions[at]).length, 1);
  hud.recount();
  hud.update(state);
  assertEquals(asked, 6);
});

Deno.test("the progress and the message go when they are done", () => {
  const [hud, state] = [new Hud(), everything()];
  const counts = [{}, { loaded: 9 }, { now: 1000 }].map((change) => {
    hud.update(Object.assign(state, change));
    return panelsOf(hud).length;
  });
  assertEquals(counts, [7, 6, 5]);
});

Deno.test("hiding the HUD hides the plugins' layers, which lie on top", () => {
  const image = { width: 1, height: 1, pixels: Uint8Array.of(1, 2, 3, 255) };
  const hud = new Hud((id) => id === 0x06000001 ? image : undefined);
  const layer = hud.layer(0);
  layer.run([["set-texture", "0x06000001", 0], ["draw-texture", 0, 0, 0, 0, 1, 1, 1181, 99]]);
  assertEquals(minimapOf(everything(), hud)(0, 0), [1, 2, 3]);
  assertEquals([layer.width, layer.height], [1280, 720]);
  hud.visible = false;
  assertEquals(hud.snapshot(), []);
});

Deno.test("the minimap has north up, scrolls with the eye and takes in new ground", () => {
  const terrain = terrainOf(groundOf(0xA9B4, () => 0), groundOf(0xA9B5, () => 1 << 2));
  const [hud, state] = [new Hud(), stateOf({ terrain })];
  let at = minimapOf(state, hud);
  const nothing = at(-56, 0);
  assertEquals([at(0, 56), at(0, -20), at(56, 0)], [[100, 0, 0], [0, 100, 0], nothing]);

  terrain.grounds.push(groundOf(0xAAB4, () => 2 << 2));
  terrain.version++;
  assertEquals(minimapOf(state, hud)(56, 0), [0, 0, 100]);
  state.eye[0] += 96;
  at = minimapOf(state, hud);
  assertEquals([at(-1, -20), at(0, -20)], [[0, 100, 0], [0, 0, 100]]);
});

Deno.test("the minimap shows roads, and lights slopes from the north-west", () => {
  const road = minimapOf(stateOf({ terrain: terrainOf(groundOf(0xA9B4, (x) => +(x === 1))) }));
  for (let north = -26; north < 0; north++) {
    assertEquals([road(-21, north), road(-17, north)], [[216, 200, 164], [0, 100, 0]]);
  }
  const greenOf = (heightAt) =>
    minimapOf(stateOf({ terrain: terrainOf(groundOf(0xA9B4, () => 0, heightAt)) }))(0, -20)[1];
  assert(greenOf((x) => 8 * x) > 110, "a slope that faces west");
  assert(greenOf((_, y) => 8 * y) < 90, "a slope that faces south");
});

Deno.test("the marker points along the heading", () => {
  const terrain = terrainOf(groundOf(0xA9B4, () => 0));
  const compass = [[0, 14], [14, 0], [0, -14], [-14, 0]];
  compass.forEach((_, turn) => {
    const at = minimapOf(stateOf({ terrain, heading: turn * Math.PI / 2 }));
    assertEquals(compass.map((way) => at(...way)[0] > 0), compass.map((_, way) => way === turn));
  });
});

testWithDats("in a dungeon the minimap shows the rooms, with the eye's storey lightest", () => {
  using dats = openDats(WORLD);
  const dungeon = readLandblock(dats, 0x01D9, () => {}).interior;
  const lowest = dungeon.cells.reduce((a, b) => b.bounds.origin.z < a.bounds.origin.z ? b : a);
  const [hud, eye] = [new Hud(), [192 + 60, 0xD9 * 192 - 10, 2]];
  const lightness = (cell) => {
    const at = minimapOf(stateOf({ dungeon, eye, cellId: 0x01D90000 + cell }), hud);
    const points = [{ x: 50, y: -30 }, lowest.bounds.origin, { x: 30, y: -10 }];
    // 56 pixels are 40 metres.
    return points.map(({ x, y }) => at(Math.round(1.4 * (x - 60)), Math.round(1.4 * (y + 10)))[0]);
  };
  const [upper, lower, rock] = lightness(0x100);
  assert(upper > lower && lower > rock, `${[upper, lower, rock]}`);
  assertEquals(lightness(lowest.id), [lower, upper, rock]);
});

Deno.test("the whereabouts and the minimap go while there is no place, and come back", () => {
  const [hud, state] = [new Hud(), everything()];
  const counts = [false, true, false].map((isPlaceless) => {
    hud.update(Object.assign(state, { isPlaceless }));
    return panelsOf(hud).length;
  });
  assertEquals(counts, [7, 5, 7]);
});
