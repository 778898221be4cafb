import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import jpeg from "jpeg-js";
import { toPng } from "../../export.ts";
import { overlayFiles, putImage } from "../../modding.ts";
import {
  DatError,
  decodeImage,
  decodeTexture,
  openDats,
  Palette,
  PixelFormat,
  readImage,
  Region,
  REGION_ID,
  RenderSurface,
  SurfaceTexture,
} from "../../mod.ts";
import { datsOf, noProblem, record, writeFiles } from "../support/dats.js";
import { hex, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("write");
const [INDEXED, FENCE, DXT_WALL] = [0x0600202E, 0x0600203C, 0x0600202D];
const [GRASS, PORTAL_GRASS, BRICK, PORTAL_BRICK] = [0x06002002, 0x06002003, 0x0600202A, 0x0600202B];

const filled = (width, height, ...rgba) => ({
  width,
  height,
  pixels: new Uint8Array(4 * width * height).map((_, at) => rgba[at % 4]),
});

function mirrored({ width, height, pixels }) {
  const words = new Uint32Array(pixels.slice().buffer);
  for (let y = 0; y < height; y++) words.subarray(y * width, (y + 1) * width).reverse();
  return { width, height, pixels: new Uint8Array(words.buffer) };
}

const meanError = (a, b) =>
  a.pixels.reduce((sum, byte, at) => sum + Math.abs(byte - b.pixels[at]), 0) / a.pixels.length;
const shapeOf = ({ format, width, height, dataCategory, defaultPaletteId }) => ({
  format,
  width,
  height,
  dataCategory,
  defaultPaletteId,
});
const copyIn = (dats, dat, id) => dats.file(dat).decode(RenderSurface, dats.file(dat).entry(id));
const indicesOf = ({ format, sourceData }) =>
  format === PixelFormat.P8 ? sourceData : new Uint16Array(sourceData.buffer);

function overlaid(dats, files, warn = noProblem) {
  using folder = tempFolder();
  return overlayFiles(dats, [writeFiles(folder.path, files)], { warn });
}

test("every image of the world keeps its format and size when it is edited", () => {
  using stored = openDats(WORLD);
  const formats = new Set(), clipMaps = [FENCE, 0x0600203D, 0x0600204A];
  for (const [id, before] of stored.all(RenderSurface)) {
    using dats = openDats(WORLD);
    const picture = mirrored(readImage(stored, id));
    putImage(dats, id, picture, { warn() {} });
    assertEquals(shapeOf(dats.get(RenderSurface, id)), shapeOf(before));
    const isLossy = before.format >= PixelFormat.CUSTOM_RAW_JPEG;
    const shown = (dats) => decodeTexture(dats, { imageId: id, clip: clipMaps.includes(id) });
    const error = meanError(shown(dats), mirrored(shown(stored)));
    assert(error <= (isLossy ? 3 : 0), `0x${id.toString(16)} is off by ${error}`);
    formats.add(before.format);
  }
  assertEquals(formats, new Set(Object.values(PixelFormat)));
});

Deno.test("a pixel has the bytes that its format documents", () => {
  const expected = {
    A8R8G8B8: "0088FF44",
    R8G8B8: "0088FF",
    CUSTOM_LSCAPE_R8G8B8: "FF8800",
    R5G6B5: "40FC",
    A4R4G4B4: "804F",
  };
  for (const [format, digits] of Object.entries(expected)) {
    const dats = datsOf({});
    putImage(dats, 0x06000001, filled(1, 1, 0xFF, 0x88, 0, 0x44), { format });
    assertEquals(dats.get(RenderSurface, 0x06000001).sourceData, hex(digits), format);
  }
});

test("the DXT blocks that an edit leaves alone keep their bytes", () => {
  using dats = openDats(WORLD);
  const [id, before] = dats.all(RenderSurface)
    .find(([id, { format }]) => id >= DXT_WALL && format === PixelFormat.DXT1);
  const picture = readImage(dats, id);
  picture.pixels.set([255, 0, 255, 255]);
  putImage(dats, id, picture);
  const { sourceData } = dats.get(RenderSurface, id);
  assertEquals(sourceData.subarray(8), before.sourceData.subarray(8));
  assert(sourceData.subarray(0, 8).join() !== before.sourceData.subarray(0, 8).join());
});

Deno.test("an indexed image keeps its indices, also where two have one colour", () => {
  const [red, blue] = [0xFFFF0000, 0xFF0000FF], colors = new Uint32Array(2048).fill(red);
  colors[900] = blue;
  const image = {
    ...{ id: 0x06000001, dataCategory: 0, width: 4, height: 1, format: PixelFormat.INDEX16 },
    sourceData: new Uint8Array(Uint16Array.of(16, 1000, 900, 900).buffer),
    defaultPaletteId: 0x04000001,
  };
  const dats = datsOf({
    portal: [record(RenderSurface, image), record(Palette, { id: 0x04000001, colors })],
  });
  const picture = readImage(dats, image.id);
  picture.pixels.set([255, 0, 0, 255], 8);
  putImage(dats, image.id, picture, { warn: noProblem });
  assertEquals([...indicesOf(dats.get(RenderSurface, image.id))], [16, 1000, 1000, 900]);
});

test("colours that the palette lacks are refused, unless a format is asked for", () => {
  using dats = openDats(WORLD);
  const before = dats.get(RenderSurface, INDEXED);
  const png = toPng(filled(before.width, before.height, 0, 255, 255, 255));
  const { message } = assertThrows(() => overlaid(dats, { "0x0600202E.png": png }), DatError);
  assertMatch(message, /0x0600202E.png: .*#00ffff, at \(0, 0\).*INDEX16.png.*A8R8G8B8.png/);

  const warnings = [], warn = ({ reason }) => warnings.push(reason);
  using nearest = overlaid(dats, { "0x0600202E.index16.png": png }, warn);
  const used = new Set(indicesOf(before));
  assert(indicesOf(nearest.get(RenderSurface, INDEXED)).every((index) => used.has(index)));
  using full = overlaid(dats, { "0x0600202E.A8R8G8B8.png": png }, warn);
  assertEquals(full.get(RenderSurface, INDEXED).sourceData.subarray(0, 4), hex("FFFF00FF"));
  assertMatch(warnings.join(), /nearest colour.*no longer be dyed/);
});

test("an edited clip map keeps the holes that are not painted over, and takes new ones", () => {
  using dats = openDats(WORLD);
  const picture = readImage(dats, FENCE), before = indicesOf(dats.get(RenderSurface, FENCE));
  const [hole, solid] = [before.findIndex((at) => at < 8), before.findIndex((at) => at >= 8)];
  picture.pixels.copyWithin(4 * hole, 4 * solid, 4 * solid + 4);
  picture.pixels[4 * solid + 3] = 0;
  putImage(dats, FENCE, picture, { warn: noProblem });
  const after = indicesOf(dats.get(RenderSurface, FENCE));
  assertEquals(after, before.with(hole, before[solid]).with(solid, 0));
});

test("a size that the client cannot take is refused, with the one that it can", () => {
  using dats = openDats(WORLD);
  const { texMerge } = dats.get(Region, REGION_ID).terrainInfo.landSurfaces;
  const imageOf = ({ textureId }) => dats.get(SurfaceTexture, textureId).textures[0];
  for (const id of [texMerge.terrainDesc[0].terrainTex, texMerge.roadMaps[0]].map(imageOf)) {
    const { width } = dats.get(RenderSurface, id);
    const put = () => putImage(dats, id, filled(2 * width, 2 * width, 9, 9, 9, 255));
    assertThrows(put, DatError, `no other size; make it ${width}x${width}`);
  }
  const odd = () => putImage(dats, BRICK, filled(30, 30, 9, 9, 9, 255), { dat: "highres" });
  assertThrows(odd, DatError, "multiples of 4");
  assertEquals(dats.origin.overlay, {});
});

test("what a format cannot hold is named", () => {
  using dats = openDats(WORLD);
  const lossFor = (format, ...rgba) => {
    const [id, { width, height }] = dats.all(RenderSurface)
      .find(([, image]) => image.format === PixelFormat[format]);
    const warnings = [];
    putImage(dats, id, filled(width, height, ...rgba), { warn: (w) => warnings.push(w.reason) });
    return warnings.join();
  };
  assertMatch(lossFor("R5G6B5", 0, 0, 0, 100), /no transparency.*A8R8G8B8.png/);
  assertMatch(lossFor("CUSTOM_LSCAPE_ALPHA", 255, 0, 0, 255), /only grey/);
});

test("both images of a pair change, each at its size and format, unless a dat is named", () => {
  using dats = openDats(WORLD);
  const isRed = (dats, id) => readImage(dats, id).pixels.subarray(0, 4).join() === "255,0,0,255";
  const redFor = (id) => {
    const { width, height } = readImage(dats, id);
    return toPng(filled(width, height, 255, 0, 0, 255));
  };
  using both = overlaid(dats, {
    "0x06002002.png": redFor(GRASS),
    "0x06002003.png": toPng(readImage(dats, PORTAL_GRASS)),
    "0x0600202B.png": redFor(PORTAL_BRICK),
  });
  for (const id of [GRASS, PORTAL_GRASS, BRICK, PORTAL_BRICK]) {
    assertEquals(shapeOf(both.get(RenderSurface, id)), shapeOf(dats.get(RenderSurface, id)));
    assert(isRed(both, id));
  }
  using one = overlaid(dats, { "0x0600202A.highres.png": redFor(BRICK) });
  assertEquals([isRed(one, BRICK), isRed(one, PORTAL_BRICK)], [true, false]);
  using each = overlaid(dats, {
    "0x0600202A.png": redFor(BRICK),
    "0x0600202B.png": toPng(mirrored(readImage(dats, PORTAL_BRICK))),
  });
  assertEquals([isRed(each, BRICK), isRed(each, PORTAL_BRICK)], [true, false]);
});

test("one id in two dats changes in both, and the hidden copy can replace the shown one", () => {
  const [high, low] = [filled(2, 2, 1, 1, 1, 255), filled(1, 1, 2, 2, 2, 255)];
  const stored = ({ width, height, pixels: sourceData }) => [
    record(RenderSurface, {
      ...{ id: 0x06000001, dataCategory: 0, width, height, format: PixelFormat.A8R8G8B8 },
      ...{ sourceData, defaultPaletteId: 0 },
    }),
  ];
  const dats = datsOf({ highres: stored(high), portal: stored(low) });
  const copiesAfter = (picture) => {
    using changed = overlaid(dats, { "0x06000001.png": toPng(picture) });
    return ["highres", "portal"].map((dat) => decodeImage(copyIn(changed, dat, 0x06000001)));
  };
  assertEquals(copiesAfter(low), [filled(2, 2, 2, 2, 2, 255), low]);
  const edited = filled(2, 2, 7, 7, 7, 255);
  assertEquals(copiesAfter(edited), [edited, filled(1, 1, 7, 7, 7, 255)]);
});

test("a JPEG file is read, and is stored as it is over a JPEG", () => {
  using dats = openDats(WORLD);
  const id = 0x06002053, { width, height } = readImage(dats, id);
  const data = filled(width, height, 200, 200, 200, 255).pixels;
  const file = new Uint8Array(jpeg.encode({ width, height, data }, 90).data);
  using changed = overlaid(dats, { "0x06002053.jpg": file, "0x06FF0001.JPEG": file });
  assertEquals(changed.get(RenderSurface, id).sourceData, file);
  assert(meanError(readImage(changed, 0x06FF0001), { pixels: data }) < 1);
});
