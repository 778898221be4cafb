import { assertEquals } from "@std/assert";
import { PixelFormat } from "../../mod.ts";
import { GroundPainter } from "../../src/export/ground_painter.ts";
import { sourceOf } from "../mesh/records.js";

const [CORNER, QUARTER, HALF] = [0x05000004, 0x05000005, 0x05000006];

/** Grey 4×4 textures. Terrain types 0, 1 and 32 are plain, and type 2 is a ramp that repeats twice. */
function painter(side) {
  const greys = [
    () => 200,
    () => 40,
    (at) => 10 * at,
    () => 100,
    (at) => at === 0 ? 0 : 255,
    () => 64,
    () => 128,
  ];
  const records = greys.flatMap((grey, n) => [
    [0x05000000 + n, { textures: [0x06000000 + n] }],
    [0x06000000 + n, {
      width: 4,
      height: 4,
      format: PixelFormat.A8R8G8B8,
      sourceData: new Uint8Array(64).map((_, at) => at % 4 === 3 ? 0 : grey(at >> 2)),
    }],
  ]);
  const texMerge = {
    terrainDesc: [0, 1, 2, 32].map((terrainType, n) => ({
      terrainType,
      terrainTex: { textureId: 0x05000000 + n, texTiling: terrainType === 2 ? 2 : 1 },
    })),
    cornerTerrainMaps: [CORNER, QUARTER].map((textureId) => ({ tCode: 8, textureId })),
    sideTerrainMaps: [],
    roadMaps: [{ rCode: 9, textureId: HALF }],
  };
  return new GroundPainter(sourceOf(Object.fromEntries(records)), texMerge, side, (problem) => {
    throw problem;
  });
}

const greysOf = ({ pixels }) => [...pixels.filter((_, at) => at % 4 === 0)];

Deno.test("a mask's top left lands on NW, SW, SE and NE as it turns", () => {
  const covered = [0, 1, 2, 3].map((rotation) =>
    greysOf(
      painter(4).paint({ base: 0, overlays: [{ type: 1, maskId: CORNER, rotation }], roads: [] }),
    ).indexOf(40)
  );
  assertEquals(covered, [0, 12, 15, 3]);
});

Deno.test("overlays and then roads are mixed in one after another, and the result is opaque", () => {
  const overlays = [{ type: 1, maskId: QUARTER, rotation: 0 }];
  const first = (roads) => [...painter(4).paint({ base: 0, overlays, roads }).pixels.slice(0, 4)];
  assertEquals(first([]), [80, 80, 80, 255]);
  assertEquals(first([{ type: 32, maskId: HALF, rotation: 0 }]), [90, 90, 90, 255]);
});

Deno.test("a texture repeats by its tiling, and is never enlarged past that", () => {
  const image = painter(256).paint({ base: 2, overlays: [], roads: [] });
  assertEquals([image.width, image.height], [8, 8]);
  assertEquals(greysOf(image).slice(8, 16), [40, 50, 60, 70, 40, 50, 60, 70]);
  assertEquals(greysOf(image).slice(32), greysOf(image).slice(0, 32));
});
