import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { frameAt } from "../../src/space/frame.ts";
import {
  formatCoordinates,
  formatLoc,
  outdoorPosition,
  parsePlace,
  placeAt,
  placeOf,
} from "../../src/space/places.ts";
import { quat, vec } from "../support/geometry.js";

const HOLTBURG = "0xA9B40019 [84.000000 7.100000 94.000000] 0.996917 0.000000 0.000000 -0.078459";
const holtburg = {
  cellId: 0xA9B40019,
  frame: { origin: vec(84, 7.1, 94), orientation: quat(0.996917, 0, 0, -0.078459) },
};
const holtburgPlace = {
  landblock: 0xA9B4,
  cell: 0x19,
  point: holtburg.frame.origin,
  orientation: holtburg.frame.orientation,
};

Deno.test("the towns have their known map coordinates and cells", () => {
  const towns = [
    [32532, 34567.1, "42.1N, 33.6E", 0xA9B4, 0x19],
    [24031.9, 19304.6, "21.5S, 1.8W", 0x7D64, 0x0D],
    [41940.8, 16419, "33.5S, 72.8E", 0xDA55, 0x1D],
  ];
  for (const [x, y, shown, landblock, cell] of towns) {
    assertEquals(formatCoordinates(x, y), shown);
    assertEquals([placeAt(x, y).landblock, placeAt(x, y).cell], [landblock, cell]);
  }
});

Deno.test("map coordinates stand for the middle of a cell", () => {
  const place = (landblock, cell, x, y) => ({ landblock, cell, point: { x, y } });
  assertEquals(parsePlace("42.1N, 33.6E"), place(0xA9B4, 0x19, 84, 12));
  assertEquals(parsePlace("0.0N, 0.0E"), place(0x7F7F, 0x1C, 84, 84));
  assertEquals(parsePlace("21.5S, 1.8W"), place(0x7D64, 0x0D, 36, 108));
  assertEquals(parsePlace("0x7D64000D"), place(0x7D64, 0x0D, 36, 108));
});

Deno.test("the coordinates shown anywhere lead back to the same cell", async () => {
  const metres = fc.double({ min: 0, max: 48959.99, noNaN: true });
  const leadsBack = fc.property(metres, metres, (x, y) => {
    const { landblock, cell } = parsePlace(formatCoordinates(x, y));
    assertEquals([landblock, cell], [placeAt(x, y).landblock, placeAt(x, y).cell]);
  });
  await fc.assert(leadsBack, { seed: 4 });
});

Deno.test("a /loc is read and printed as the game prints it", () => {
  assertEquals(formatLoc(holtburg), HOLTBURG);
  assertEquals(parsePlace(HOLTBURG), holtburgPlace);
  assertEquals(placeOf(holtburg), holtburgPlace);
});

Deno.test("a /loc in a dungeon keeps its landblock, though it lies outside the square", () => {
  assertEquals(parsePlace("0x860301AD [12.3199 -28.482 0.005]"), {
    landblock: 0x8603,
    cell: 0x1AD,
    point: vec(12.3199, -28.482, 0.005),
  });
});

Deno.test("places are read as people type and paste them", () => {
  for (const text of ["A9B4", "a9b4", " 0XA9B4\r\n", "\uFEFF0xA9B4FFFF", "A9B40000", "a9b4fffe"]) {
    assertEquals(parsePlace(text), { landblock: 0xA9B4 }, text);
  }
  for (const text of ["42.1n 33.6e", "33.6E,42.1N", "42.1 N / 33.6 E", "42.1N33.6E"]) {
    assertEquals(parsePlace(text), parsePlace("42.1N, 33.6E"), text);
  }
  const locs = [
    `Your location is: ${HOLTBURG}\r\n`,
    `@teleloc ${HOLTBURG}`,
    HOLTBURG.toLowerCase(),
    "A9B40019 84 7.1 94 0.996917 0 0 -0.078459",
    "0xA9B40019[ 84, 7.1, 9.4e1 ], .996917, 0, 0, -.078459",
  ];
  for (const text of locs) assertEquals(parsePlace(text), holtburgPlace, text);
});

Deno.test("a /loc's rotation is made a unit one if it is not", () => {
  assertEquals(parsePlace("A9B40019 [1 2 3] 3 0 0 4").orientation, quat(0.6, 0, 0, 0.8));
  assertEquals(parsePlace("A9B40019 [1 2 3] 0 0 0 0").orientation, undefined);
});

Deno.test("what is not a place on the map is refused", () => {
  const texts = [
    "",
    "FF00",
    "A9FF",
    "0xA9B400190",
    "42.1N",
    "42.1N, 33.6S",
    "103N, 0E",
    "0N, 102.0W",
    "0xA9B40019 [84 7.1]",
    "0xA9B40019 [84 7.1 94] 1 0 0",
    "0xA9B40019 84 7.1 941 0 0 0",
    "0xA9B40019 [1e999 0 0]",
    `0xA9B40019 ${`${"1".repeat(200)} `.repeat(7)}x`,
  ];
  for (const text of texts) assertEquals(parsePlace(text), undefined, text);
});

Deno.test("an outdoor position names the cell under it, or the nearest", () => {
  const cellAt = (x, y) => outdoorPosition(0xA9B4, frameAt(x, y, 0)).cellId;
  assertEquals([cellAt(84, 7.1), cellAt(-1, 0), cellAt(192, 192)], [
    0xA9B40019,
    0xA9B40001,
    0xA9B40040,
  ]);
});
