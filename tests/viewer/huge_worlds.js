// Small dats that stand for huge scenes. Each export runs in a capped process, and says what it met.
import { drawFloorPlan, landblockToGlb } from "../../export.ts";
import {
  Dats,
  EnvCell,
  GfxObj,
  LandBlockInfo,
  RenderSurface,
  Setup,
  Surface,
  SurfaceTexture,
} from "../../mod.ts";
import { bakePak } from "../../src/pak/bake.ts";
import { frameAt } from "../../src/space/frame.ts";
import { tempFolder } from "../support/test.js";
import { openViewer, originWith, VILLAGE } from "./looking.js";

const DUNGEON = 0x01D9;
const BOX = 0x01000006;
const DXT1 = 0x31545844;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const record = (type, value) => [type, value.id, value];

function placing(dats, count, idOf) {
  const objects = times(count, (at) => ({ id: idOf(at), frame: frameAt(at % 180, at / 180, 66) }));
  const info = dats.get(LandBlockInfo, 0xA9B4FFFE);
  return record(LandBlockInfo, { ...info, numCells: 0, buildings: [], objects });
}

const partsWorld = (parts, placements) =>
  originWith((dats) => [
    record(Setup, {
      ...dats.get(Setup, 0x02000005),
      id: 0x02007000,
      flags: 0,
      parentIndex: [],
      defaultScale: [],
      lights: new Map(),
      parts: times(parts, () => BOX),
      placementFrames: new Map([[0, {
        frames: times(parts, (at) => frameAt(at % 10, 0, at / 100)),
        hooks: [],
      }]]),
    }),
    placing(dats, placements, () => 0x02007000),
  ]);

const cellsWorld = (count, frameOf) =>
  originWith((dats) => {
    const bare = { flags: 0, staticObjects: [], cellPortals: [], visibleCells: [] };
    const cell = { ...dats.get(EnvCell, 0x01D90100), ...bare };
    return [
      record(LandBlockInfo, { ...dats.get(LandBlockInfo, 0x01D9FFFE), numCells: count }),
      ...times(
        count,
        (at) => record(EnvCell, { ...cell, id: cell.id + at, position: frameOf(at) }),
      ),
    ];
  });

const inRows = (at) => frameAt(10 * (at % 255), -10 * Math.floor(at / 255), 0);
const inOnePile = (at) => frameAt(60, -10, at / 100);

/** The images share their bytes, so that making them costs nothing. */
const imagesWorld = (count) => {
  const origin = originWith((dats) => {
    const box = dats.get(GfxObj, BOX), surface = dats.get(Surface, box.surfaces[0]);
    const texture = dats.get(SurfaceTexture, 0x05001000);
    const sourceData = new Uint8Array(4096 ** 2 / 2).fill(100);
    const image = { width: 4096, height: 4096, format: DXT1, sourceData };
    return [
      record(RenderSurface, { ...dats.get(RenderSurface, 0x06002045), id: 0x06007000, ...image }),
      placing(dats, count, (at) => 0x01007000 + at),
      ...times(count, (at) => [
        record(SurfaceTexture, { ...texture, id: 0x05007000 + at, textures: [0x06007000 + at] }),
        [Surface, 0x08007000 + at, { ...surface, origTextureId: 0x05007000 + at }],
        record(GfxObj, {
          ...box,
          id: 0x01007000 + at,
          surfaces: box.surfaces.map(() => 0x08007000 + at),
        }),
      ]).flat(),
    ];
  });
  const { portal } = origin.overlay;
  for (let at = 1; at < count; at++) portal.set(0x06007000 + at, portal.get(0x06007000));
  return origin;
};

/** Every warning, and then the error if there is one. */
async function problemsOf(origin, act) {
  using dats = new Dats(origin);
  const problems = [];
  try {
    await act(dats, ({ message }) => problems.push(message));
  } catch (error) {
    problems.push(`${error.code}: ${error.message}`);
  }
  return problems;
}

const viewing = (origin, at) =>
  problemsOf(origin, async (_, warn) => {
    using viewer = await openViewer({ at, warn }, origin);
    await viewer.screenshot({ width: 320, height: 240, hud: true });
  });
const exporting = (origin, landblock) =>
  problemsOf(origin, (dats, warn) => landblockToGlb(dats, landblock, { groundSize: 4, warn }));
const planning = (origin, size) =>
  problemsOf(origin, (dats, warn) => drawFloorPlan(dats, DUNGEON, { size, warn }));

const baking = (origin, landblock) =>
  problemsOf(origin, async (dats, warn) => {
    using folder = tempFolder();
    await bakePak(dats, `${folder.path}/a.pak`, {
      scope: { landblock, radius: 0 },
      workers: 2,
      warn,
    });
  });

async function viewAndExport(origin, landblock) {
  const view = await viewing(origin, landblock.toString(16).padStart(4, "0"));
  return { view, export: await exporting(origin, landblock) };
}

export async function hugeSetup() {
  const origin = partsWorld(10_000, 1000);
  return { ...await viewAndExport(origin, VILLAGE), bake: await baking(origin, VILLAGE) };
}

export const manyPlacements = () => viewAndExport(partsWorld(1000, 10_000), VILLAGE);
export const hugeImages = () => viewAndExport(imagesWorld(143), VILLAGE);

export async function tooManyCells() {
  const origin = cellsWorld(65_000, inRows);
  return {
    ...await viewAndExport(origin, DUNGEON),
    plan: await planning(origin),
    bake: await baking(origin, DUNGEON),
  };
}

export async function mostCells() {
  const [spread, piled] = [inRows, inOnePile].map((frameOf) => cellsWorld(16_384, frameOf));
  return {
    view: await viewing(spread, "01D9"),
    plan: await planning(spread, 512),
    piledPlan: await planning(piled, 4096),
  };
}
