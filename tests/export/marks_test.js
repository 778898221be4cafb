import { assertEquals, assertThrows } from "@std/assert";
import { drawFloorPlan, drawFloorPlanSvg, drawLandMap } from "../../export.ts";
import { DatError, Dats, EnvCell } from "../../mod.ts";
import { contentOf, insert, weenie } from "../content/support.js";
import { needing } from "../support/test.js";
import { pixelAt, SQL, wikiOrigin } from "../wiki/support.js";

const test = await needing("read");

const kindsOf = ({ marks }) => marks.map(({ kind }) => kind);
const colorAt = (map, x, y) =>
  pixelAt(
    map,
    ...[x - map.west, map.north - y].map((metres) => Math.floor(metres / map.metresPerPixel)),
  );

test("land marks what players see outside dungeons, and nothing that an encounter rolls", () => {
  const row = {
    probability: -1,
    delay: 0,
    init_Create: 1,
    max_Create: 1,
    when_Create: 1,
    where_Create: 1,
  };
  const content = contentOf(
    SQL,
    weenie(30, "Wandering", 1, {
      int: { 81: 1, 82: 1 },
      generator: [{ ...row, weenie_Class_Id: 10 }],
    }),
    insert("encounter", { landblock: 0xA9B4, weenie_Class_Id: 30, cell_X: 7, cell_Y: 1 }),
  );
  const dats = new Dats(wikiOrigin());
  assertEquals(kindsOf(drawLandMap(dats, { content })), [
    "vendors",
    "portals",
    "lifestones",
    "towns",
  ]);
  const map = drawLandMap(dats, {
    content,
    landblock: 0xA9B4,
    radius: 0,
    size: 216,
    marks: ["lifestones"],
  });
  assertEquals(kindsOf(map), ["lifestones"]);
  assertEquals(colorAt(map, 192 * 0xA9 + 150, 192 * 0xB4 + 150), [0x3C, 0xC8, 0xFF, 255]);
  assertEquals(kindsOf(drawLandMap(dats, { content, landblock: 0xABB4, radius: 1 })), []);
  assertThrows(() => drawLandMap(dats, { marks: ["portal"] }), DatError, "must be one of");
});

test("a plan marks what stands on the floors that it shows", () => {
  const dats = new Dats(wikiOrigin()), content = contentOf(SQL);
  const plan = drawFloorPlan(dats, 0x01D9, { content });
  assertEquals(kindsOf(plan), ["doors", "creatures", "creatures", "vendors", "portals"]);
  assertEquals(colorAt(plan, 60, -60), [0xE8, 0x44, 0x3C, 255]);
  for (const draw of [drawFloorPlan, drawFloorPlanSvg]) {
    assertEquals(kindsOf(draw(dats, 0x01D9, { content, below: -3 })), ["creatures", "creatures"]);
  }
  const cell = dats.get(EnvCell, 0x01D90100);
  cell.position.origin = { x: 60, y: -60, z: 0 };
  dats.put(EnvCell, cell.id, cell);
  const names = (draw) =>
    draw(dats, 0x01D9, { content, marks: ["creatures"] }).marks.map(({ name }) => name);
  assertEquals([names(drawFloorPlan), names(drawFloorPlanSvg)], [["grey rat"], [
    "Grey Rat",
    "grey rat",
  ]]);
});
