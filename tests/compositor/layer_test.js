import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { Font } from "../../src/compositor/font.ts";
import { LayerStack } from "../../src/compositor/layer_stack.ts";
import { drawnOnCpu, IMAGES, picture } from "./pictures.js";

const drawn = (stack, background) =>
  drawnOnCpu(stack.compositor.snapshot(), (id) => stack.image(id), background);

Deno.test("layers use the same numbers without meeting, and a later one is on top", () => {
  const stack = new LayerStack((id) => IMAGES[id]);
  stack.layer(1).run([["set-texture", 2, 0], ["draw-texture", 0, 0, 0, 0, 2, 1, 2, 0]]);
  stack.layer(0).setImage(picture("BB"), 0);
  stack.layer(0).drawTexture(4095, 0, 0, 0, 2, 1, 1, 0);
  stack.place(0, picture("RR"), 0, 0);
  assertEquals(drawn(stack, picture("WWWWW")), picture("RBGGW"));
  for (const method of ["hide", "erase"]) {
    stack.layer(0)[method](0, 0xFFFFFFFF);
    assertEquals(drawn(stack, picture("WWWWW")), picture("RRGGW"));
  }
  stack.layer(1).hide(0);
  stack.layer(0).show(0, 0xFFFFFFFF);
  stack.layer(0).clear();
  assertEquals(drawn(stack, picture("WWWWW")), picture("RRWWW"));
  stack.layer(1).show(0);
  assertEquals(drawn(stack, picture("WWWWW")), picture("RRGGW"));
});

Deno.test("a layer refuses what is outside its range, or no image", () => {
  const stack = new LayerStack();
  const layer = stack.layer(0);
  const faults = [
    [
      () => layer.drawTexture(4096, 0, 0, 0, 1, 1, 0, 0),
      "handle must be a whole number from 0 to 4095",
    ],
    [() => layer.drawTexture(0, -1, 0, 0, 1, 1, 0, 0), "slot must be"],
    [() => layer.drawTexture(0, 0, 0, 0, 1, 1, NaN, 0), "dx must be"],
    [() => layer.createTexture(4096), "slot must be"],
    [() => layer.erase(-1, 2), "first must be"],
    [() => layer.setTexture(-1, 0), "image must be"],
    [() => layer.setImage({ ...picture("R"), width: 2 }, 0), "4 bytes are no 2x1 RGBA image"],
    [() => layer.drawText(0, "x".repeat(5000), 0, 0), "the image's width must be"],
    [() => layer.drawText(0, "x", 0, 0, { size: 1e6 }), "size must be"],
    [() => layer.run([["hide", 0], ["hide", 5000]]), "command 2: first must be"],
  ];
  for (const [action, cause] of faults) assertThrows(action, DatError, cause);
  assertEquals(stack.compositor.snapshot(), []);
});

Deno.test("a layer copies an image, and lets go of it with the slot", () => {
  const stack = new LayerStack((id) => IMAGES[id]);
  const [layer, image] = [stack.layer(0), picture("B")];
  layer.setImage(image, 0);
  layer.drawTexture(0, 0, 0, 0, 1, 1, 0, 0);
  image.pixels.set(picture("G").pixels);
  assertEquals(drawn(stack, picture("W")), picture("B"));
  layer.setImage(image, 0);
  assertEquals(drawn(stack, picture("W")), picture("G"));
  const [{ imageId }] = stack.compositor.snapshot();
  layer.setTexture(1, 0);
  assertEquals(drawn(stack, picture("W")), picture("R"));
  assertEquals(stack.image(imageId), undefined);
});

Deno.test("text is painted once, and goes with its handle", () => {
  const stack = new LayerStack();
  const style = { color: 0xFFFF0000, background: 0, size: 7 };
  assertEquals(stack.layer(0).drawText(3, "T", 0, 0, style), { width: 6, height: 9 });
  const { pixels } = drawn(stack, picture(...Array(8).fill("......")));
  const solid = pixels.map((byte, at) => pixels[at | 3] > 127 ? byte : 0);
  assertEquals(solid, picture("RRRRR.", ...Array(6).fill("..R..."), "......").pixels);

  const snapshot = stack.compositor.snapshot();
  const image = stack.image(snapshot[0].imageId);
  stack.layer(0).drawText(3, "T", 0, 0, style);
  assertStrictEquals(stack.compositor.snapshot(), snapshot);
  assertStrictEquals(stack.image(snapshot[0].imageId), image);
  stack.layer(0).erase(3);
  assertEquals(stack.image(snapshot[0].imageId), undefined);
});

Deno.test("every printable ASCII character and the degree sign has a glyph of its own", () => {
  const ascii = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
  const characters = [...ascii, "°", "あ"];
  for (const size of [7, 9, 13, 18]) {
    const shapes = characters.map((character) => Font.ofSize(size).coverageOf(character));
    assert(shapes.slice(1).every((shape) => shape.some((ink) => ink > 127)));
    const outlines = shapes.map((shape) => shape.map((ink) => ink >> 7).join(""));
    const twins = characters.filter((_, index) => outlines.indexOf(outlines[index]) !== index);
    assertEquals(twins, [], `at size ${size}`);
  }
});
