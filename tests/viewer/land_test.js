import { assert, assertEquals, assertRejects } from "@std/assert";
import { vec3 } from "wgpu-matrix";
import {
  DatError,
  Dats,
  GfxObj,
  LandBlock,
  openDats,
  Region,
  RenderSurface,
  Surface,
  SurfaceTexture,
} from "../../mod.ts";
import { fanIndices, gridIndices } from "../../src/terrain/levels.ts";
import { expectedWorld, readPng, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import {
  assertColour,
  assertHue,
  brightness,
  difference,
  GROUND,
  inWorld,
  isHue,
  look,
  middayLight,
  openViewer,
  originWith,
  pixelAt,
  pixelsOf,
  shareChanged,
} from "./looking.js";

const test = await needing("read", "gpu");

const BARE = { scenery: false, buildings: false, statics: false, interiors: false };
const isBlack = (pixel) => difference(pixel, [0, 0, 0]) === 0;

Deno.test("the coarse levels cover a landblock once, and keep every vertex of its edge", () => {
  for (const indices of [gridIndices(), fanIndices()]) {
    const point = (at) => [Math.floor(indices[at] / 9), indices[at] % 9];
    let area = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const [[ax, ay], [bx, by], [cx, cy]] = [point(at), point(at + 1), point(at + 2)];
      const signed = ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
      assert(signed > 0, "a triangle faces down");
      area += signed;
    }
    assertEquals(area, 64);
    const onEdge = indices.filter((_, at) => point(at).some((step) => step % 8 === 0));
    assertEquals(new Set(onEdge).size, 32);
  }
});

test("from above, each cell of the patchwork is painted as its pal code says", async () => {
  const { landblocks, palCodes } = expectedWorld("terrain");
  const patchwork = Object.values(landblocks).find(({ id }) => /A7B2/.test(id));
  const flat = (dats) => {
    const block = dats.get(LandBlock, 0xA7B2FFFF);
    const neighbours = dats.ids(LandBlock).filter((id) => id !== block.id);
    return [
      [LandBlock, block.id, { ...block, height: block.height.fill(10) }],
      ...[...neighbours].map((id) => [LandBlock, id, null]),
    ];
  };
  using viewer = await openViewer({ at: "A7B2", topDown: true }, originWith(flat));
  viewer.layers = BARE;
  const side = 48;
  const picture = await viewer.screenshot({ width: 8 * side, height: 8 * side });

  using dats = new Dats(originWith());
  const imageOf = (id) => {
    const imageId = dats.get(SurfaceTexture, Number(id)).textures[0];
    return readPng(`${WORLD}/expected/textures/0${imageId.toString(16).toUpperCase()}.png`);
  };
  const images = new Map();
  const image = (id) => images.get(id) ?? images.set(id, imageOf(id)).get(id);
  const mean = ({ data, channels }) =>
    [0, 1, 2].map((channel) => {
      let sum = 0;
      for (let at = channel; at < data.length; at += channels) sum += data[at];
      return sum * channels / data.length;
    });
  const maskAt = ({ alpha, rotation }, u, v) => {
    const [s, t] = [[u, v], [1 - v, u], [1 - u, 1 - v], [v, 1 - u]][rotation];
    const { width, height, data, channels } = image(alpha);
    return data[channels * (Math.floor(t * height) * width + Math.floor(s * width))] / 255;
  };
  const light = middayLight([0, 0, 1], { onGround: true });
  for (let cell = 0; cell < 64; cell++) {
    const { base, overlays, roads } = palCodes[patchwork.palCodes[cell]];
    const layers = [...overlays, ...roads].map((layer) => [layer, mean(image(layer.texture))]);
    // Means over each quarter of the cell, in which the textures' own detail evens out.
    for (let quarter = 0; quarter < 4; quarter++) {
      const [seen, wanted] = [[0, 0, 0], [0, 0, 0]];
      const ground = mean(image(base.texture));
      for (let step = 0; step < (side / 2) ** 2; step++) {
        const x = (quarter & 1) * side / 2 + step % (side / 2);
        const y = (quarter >> 1) * side / 2 + Math.floor(step / (side / 2));
        const pixel = pixelAt(picture, side * (cell >> 3) + x, side * (7 - (cell & 7)) + y);
        const colour = layers.reduce((under, [layer, over]) => {
          const kept = maskAt(layer, (x + 0.5) / side, (y + 0.5) / side);
          return under.map((value, channel) => kept * value + (1 - kept) * over[channel]);
        }, ground);
        for (let channel = 0; channel < 3; channel++) {
          seen[channel] += pixel[channel] / (side / 2) ** 2;
          wanted[channel] += light[channel] * colour[channel] / (side / 2) ** 2;
        }
      }
      assertColour(seen, wanted, 12, `quarter ${quarter} of cell ${cell}`);
    }
  }
});

test("top-down shows exactly the radius, north up, with a hole for an absent landblock", async () => {
  using viewer = await openViewer({ at: "A8B6", radius: 1, far: 12, topDown: true });
  viewer.layers = BARE;
  const picture = await viewer.screenshot({ width: 90, height: 60 });
  pixelsOf(picture).forEach((pixel, index) => {
    const isInA7B7 = index % 90 < 30 && index < 20 * 90;
    assertEquals(isBlack(pixel), isInA7B7, `pixel ${index}`);
  });
});

test("fog is linear in the distance from the eye", async () => {
  using viewer = await openViewer({ far: 4 });
  viewer.layers = BARE;
  const [eye, spot] = [[96, 90, GROUND + 900], [96, 96, GROUND]];
  const foggy = await look(viewer, eye, [96, 110, GROUND]);
  viewer.layers = { fog: false };
  const clear = await look(viewer, eye, [96, 110, GROUND]);
  // The midday keyframe has fog from 300 to 2,000 m, in #BCCEE7.
  const kept = (2000 - 900) / (2000 - 300);
  const wanted = [188, 206, 231].map((fog, at) => kept * clear.at(spot)[at] + (1 - kept) * fog);
  assertColour(foggy.at(spot), wanted, 3);
});

test("dawn, noon and night have their own light and sky, and the sun rises in the east", async () => {
  // A dome with a luminosity of its own would not dim.
  const plainDome = (dats) => {
    const [id] = dats.get(GfxObj, 0x01000020).surfaces;
    return [[Surface, id, { ...dats.get(Surface, id), luminosity: 0 }]];
  };
  using viewer = await openViewer({ time: "noon" }, originWith(plainDome));
  const eye = [96, 96, GROUND + 30];
  const at = async (time, target = [96, 150, GROUND + 25]) => {
    viewer.timeOfDay = time;
    const pixels = pixelsOf(await look(viewer, eye, target));
    return { sky: brightness(pixels.slice(0, 20_000)), land: brightness(pixels.slice(-10_000)) };
  };
  const [noon, dawn, night] = [await at(0.5), await at(0.25), await at(0)];
  for (const part of ["sky", "land"]) {
    assert(noon[part] > dawn[part] && dawn[part] > 1.5 * night[part], `the ${part} does not dim`);
  }
  // The sun goes from -15° at 0.2 to 195° at 0.8, around a point at sea level.
  viewer.timeOfDay = 0.35;
  const angle = (-15 + 210 * 0.15 / 0.6) * Math.PI / 180;
  using dats = openDats(WORLD);
  const [distance] = dats.get(GfxObj, 0x01000021).vertexArray.vertices.origin;
  const toward = (sign) => [96 + sign * distance * Math.cos(angle), 96, distance * Math.sin(angle)];
  const skyAt = async (sign) =>
    brightness([(await look(viewer, eye, toward(sign))).at(toward(sign))]);
  assert(await skyAt(1) > 240 && await skyAt(-1) < 230, "the sun is elsewhere");
});

test("a far landblock is drawn as steadily as one at the map's origin", async () => {
  const twins = (dats) => {
    const block = dats.get(LandBlock, 0x0000FFFF);
    const flat = { ...block, height: block.height.fill(5), terrain: block.terrain.fill(4) };
    return [0x0000FFFF, 0xFEFEFFFF].map((id) => [LandBlock, id, { ...flat, id }]);
  };
  using viewer = await openViewer({ at: "0000" }, originWith(twins));
  viewer.layers = BARE;
  const pictures = [];
  for (const landblock of [0x0000, 0xFEFE]) {
    const at = { landblock, point: { x: 100.001, y: 100.002, z: 10.5 } };
    viewer.entities.spawn({ sourceId: 0x01000006, at, scale: 0.1 });
    pictures.push(await look(viewer, [100.1003, 99.8007, 10.7], [100, 100, 10.55], { landblock }));
  }
  assertEquals(viewer.stats.entitiesDrawn, 1);
  assertEquals(shareChanged(...pictures), 0);
});

test("the whole map loads, and its levels leave no cracks", async () => {
  using viewer = await openViewer({ far: 255 });
  viewer.layers = { sky: false, ...BARE };
  const backdrop = [188, 206, 231];
  for (const height of [1900, 5500]) {
    const picture = await look(viewer, [96, -100, height], [96, 96, 50]);
    for (let x = -700; x < 900; x += 10) {
      for (let y = -700; y < 450; y += 10) {
        assert(difference(picture.at([x, y, 60]), backdrop) > 0, `a crack near ${x}, ${y}`);
      }
    }
    assertHue("blue", picture.at([-290, 290, 43]), "the lake");
  }
  assertEquals(viewer.stats.landblocks, Object.keys(expectedWorld("terrain").landblocks).length);
});

test("the whole map fits a picture of any shape, and objects load only once they could show", async () => {
  using viewer = await openViewer({ far: 255 });
  const side = 255 * 192;
  for (const [width, height] of [[64, 36], [36, 36], [18, 40]]) {
    await viewer.screenshot({ width, height });
    const { eye, view, projection } = viewer.cameras.camera;
    for (const corner of [[0, 0, 0], [side, 0, 0], [0, side, 0], [side, side, 0]]) {
      const seen = vec3.transformMat4(corner.map((at, axis) => at - eye[axis]), view);
      const [x, y] = vec3.transformMat4(seen, projection);
      assert(Math.max(Math.abs(x), Math.abs(y)) < 1, `${corner} in ${width}x${height}`);
    }
  }
  const { orbit } = viewer.cameras;
  orbit.place(inWorld([96, 96, 0]), 50_000, 0, 1.3);
  await viewer.loaded();
  assertEquals(viewer.listEntities(), []);
  orbit.magnify(100);
  await viewer.loaded();
  assert(viewer.listEntities().some(({ kind }) => kind === "building"));
});

test("a missing texture is magenta, and a bad landblock costs only itself", async () => {
  const origin = originWith(() => [[RenderSurface, 0x06002045, null]]);
  origin.overlay.cell.set(0xAAB4FFFF, { bytes: new Uint8Array(7), date: 0 });
  using viewer = await openViewer({ radius: 1 }, origin);
  const picture = await look(viewer, [31, 54, GROUND + 1.5], [31, 57, GROUND + 1.5]);
  assert(isHue("magenta", picture.at([31, 57, GROUND + 1.5])));
  assertEquals(viewer.stats.landblocks, 8);
  const count = (text) => viewer.warnings.filter((warning) => warning.includes(text)).length;
  assertEquals([count("0x06002045"), count("LandBlock 0xAAB4FFFF")], [1, 1], `${viewer.warnings}`);
});

test("a place with no land, a cell that is not there and dats with no Region are refused", async () => {
  await assertRejects(
    () => openViewer({ at: "4040" }),
    DatError,
    "LandBlock 0x4040FFFF: there is no",
  );
  await assertRejects(() => openViewer({ at: "A9B40180" }), DatError, "EnvCell 0xA9B40180");
  await assertRejects(() => openViewer({ radius: 33 }), DatError, "from 0 to 32");
  await assertRejects(() => openViewer({ dayGroup: 2 }), DatError, "the Region has 2");
  const origin = originWith(() => [[Region, 0x13000000, null]]);
  await assertRejects(() => openViewer({}, origin), DatError, "Region 0x13000000");
});
