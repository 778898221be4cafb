import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { Compositor, DatError, LIMITS } from "../../mod.ts";
import { CASES, drawnOnCpu, IMAGES, picture, snapshotOf, whiteLike } from "./pictures.js";

for (const [name, [script, rows]] of Object.entries(CASES)) {
  Deno.test(`CPU host: ${name}`, () => {
    const drawn = drawnOnCpu(snapshotOf(script), (id) => IMAGES[id], whiteLike(rows));
    assertEquals(drawn, picture(...rows));
  });
}

Deno.test("the CPU host keeps colours unmultiplied over a translucent picture", () => {
  const snapshot = snapshotOf([["set-texture", 1, 0], ["draw-texture", 0, 0, 0, 0, 2, 1, 0, 0]]);
  const { pixels } = drawnOnCpu(snapshot, () => picture("rr"), picture(".b"));
  // Half over half covers three quarters, of which the upper has two thirds.
  assertEquals([...pixels], [255, 0, 0, 128, 170, 0, 85, 192]);
});

Deno.test("a snapshot is frozen, and lasts until something changes", () => {
  const compositor = new Compositor();
  const drawAll = () => {
    compositor.setTexture(0x06000001, 3, 7);
    compositor.drawTexture(9, 3, 1, 2, 3, 4, 5, 6);
    compositor.drawTexture(2, 8, 0, 0, 1, 1, 0, 0);
  };
  drawAll();
  const first = compositor.snapshot();
  drawAll();
  compositor.hide(3, 6);
  compositor.erase(10, 5);
  compositor.createTexture(8);
  assertStrictEquals(compositor.snapshot(), first);

  compositor.setTexture(0x06000002, 3);
  assertEquals(compositor.snapshot().map(({ imageId }) => imageId), [undefined, 0x06000002]);
  const rectangle = { sx: 1, sy: 2, width: 3, height: 4, dx: 5, dy: 6 };
  assertEquals(first[1], { handle: 9, slot: 3, imageId: 0x06000001, colorKey: 7, ...rectangle });
  assert([first, ...first].every(Object.isFrozen));
});

Deno.test("commands and ids may be spelled in several ways", () => {
  const rectangle = { sx: 0, sy: 0, width: 16, height: 8, dx: -3, dy: 4 };
  const expected = [{
    handle: 7,
    slot: 1,
    imageId: 0x0600202E,
    colorKey: 0xFFFF00FF,
    ...rectangle,
  }];
  const spellings = [
    [[0x1F9, 0x0600202E, 1, 0xFFFF00FF], [0x1FB, 7, 1, 0, 0, 16, 8, -3, 4]],
    [["0x1f9", "600202e", "1", "#ff00ff"], ["507", 7, 1, 0, 0, "0x10", 8, "-3", 4]],
    [[" Set-Texture", "0X0600202E ", 1, "0xFFFF00FF"], ["DRAW-TEXTURE", 7, 1, 0, 0, 16, 8, -3, 4]],
  ];
  for (const script of spellings) assertEquals(snapshotOf(script), expected);
  assertEquals(snapshotOf([...spellings[0], [0x1F8, 1]])[0].imageId, undefined);
});

Deno.test("a bad command is reported with its position and cause", () => {
  const faults = [
    [["draw", 1], '"draw" is not one of create-texture (0x1F8), set-texture (0x1F9)'],
    [[0x1FA, 1], "506 is not one of"],
    [[undefined], "undefined is not one of"],
    [["draw-texture", 1, 2], "draw-texture takes handle, slot, sx, sy, w, h, dx, dy, but has 2"],
    [["create-texture", 1, 2], "create-texture takes slot, but has 2"],
    [["create-texture", -1], "slot must be a whole number from 0 to 4294967295, not -1"],
    [["draw-texture", 1, 1, 0, 0, 1, 1, 0.5, 0], "dx must be a whole number"],
    [["hide", 1, null], "count must be a whole number from 0 to 4294967295, not null"],
    [["hide", ""], "first must be"],
    [["set-texture", "icon.png", 1], 'image must be an id such as "0x0600202E", not "icon.png"'],
    [["set-texture", 1, 1, "#F0F"], "key must be a colour"],
    [[], "it must be a list"],
    [{ hide: 1 }, "it must be a list"],
  ];
  for (const [command, cause] of faults) {
    assertThrows(() => snapshotOf([["hide", 0], command]), DatError, `command 2: ${cause}`);
  }
  assertThrows(() => snapshotOf({}), DatError, "a script must be a list of commands");
});

Deno.test("a script may be as long as the limit, and no longer", () => {
  const script = Array(LIMITS.scriptCommands).fill(["draw-texture", 1, 0, 0, 0, 1, 1, 0, 0]);
  assertEquals(snapshotOf(script).length, 1);
  assertEquals(assertThrows(() => snapshotOf([...script, ["hide", 1]]), DatError).code, "limit");
});
