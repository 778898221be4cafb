import type { Point } from "../../space/frame.ts";
import type { BuildingMaterials, Framing } from "../art/building_materials.ts";
import type { Fitting, Model } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { beam, box, eachSide, panel } from "../kit/shapes.ts";
import type { Workshop } from "./workshop.ts";

export const BAY = 2.3;
const STOREY = 2.9, PLINTH = 0.6, EAVES = 0.65, ROOF_THICKNESS = 0.28;
/** How far each storey stands out over the one below. */
const JETTY = 0.3;
/** Walls go this far underground, so that no slope shows a gap. */
export const FOOTING = 3;

interface Style {
  materials: BuildingMaterials;
  framing: Framing;
  roof: Material;
  shutter: Material;
  /** How many storeys, from the ground, are of stone. */
  stoneStoreys: number;
  /** The roof's rise over its run. */
  pitch: number;
}

/** A gabled block whose ridge runs along x. Its sides are counted in bays. */
interface Wing {
  long: number;
  deep: number;
  storeys: number;
  /** Which side has a door: 0 the front, 3 the gable at -x. */
  doorSide?: number;
}

/** A window with its sill at `z`, on a wall that faces -y. */
export function addWindow(mesh: Mesh, materials: BuildingMaterials, x: number, z: number): void {
  panel(mesh, materials.window, [x, -0.05, z], 1, 1.25);
  box(mesh, materials.timber, [x, -0.08, z - 0.1], [1.25, 0.25, 0.12]);
}

function addBay(mesh: Mesh, style: Style, x: number, holds: "door" | "window" | "nothing"): void {
  const { materials, shutter, roof } = style;
  if (holds === "door") {
    panel(mesh, materials.door, [x, -0.06, 0], 1.4, 2.2);
    box(mesh, materials.stone, [x, -0.5, -FOOTING], [1.9, 1, FOOTING - 0.05]);
    box(mesh, materials.stone, [x, -1.2, -FOOTING], [1.9, 0.5, FOOTING - 0.35]);
    mesh.posed(
      { at: [x, -0.45, 2.4], tilt: 28 },
      () => box(mesh, roof, [0, 0, 0], [2.1, 1.2, 0.12]),
    );
  } else if (holds === "window") {
    addWindow(mesh, materials, x, 1);
    for (const side of [-0.72, 0.72]) panel(mesh, shutter, [x + side, -0.07, 1], 0.45, 1.25);
  }
}

function addStorey(mesh: Mesh, style: Style, wing: Wing, storey: number): void {
  const { materials, framing } = style, isStone = storey < style.stoneStoreys;
  const [width, depth] = spanOf(style, wing, storey);
  box(mesh, materials.timber, [0, 0, -0.1], [width + 0.1, depth + 0.1, 0.2]);
  eachSide(mesh, width, depth, (length, side) => {
    const bays = side % 2 ? wing.deep : wing.long, bayWidth = length / bays;
    if (isStone) panel(mesh, materials.stone, [0, 0, 0], length, STOREY);
    for (let bay = 0; bay < bays; bay++) {
      const x = (bay + 0.5) * bayWidth - length / 2;
      const isDoor = storey === 0 && side === wing.doorSide && bay === bays >> 1;
      const isBlind = !isDoor && bays > 2 && (Math.min(bay, bays - 1 - bay) + storey) % 2 === 1;
      if (!isStone) {
        panel(mesh, isBlind ? framing.braced : framing.open, [x, 0, 0], bayWidth, STOREY);
      }
      addBay(mesh, style, x, isDoor ? "door" : isBlind ? "nothing" : "window");
    }
  });
}

function spanOf({ stoneStoreys }: Style, { long, deep }: Wing, storey: number): number[] {
  const overhang = storey < stoneStoreys ? 0 : 2 * JETTY * storey;
  return [long * BAY + overhang, deep * BAY + overhang];
}

/** Two slopes over walls `length` by `span` that end at z = 0. They flare out at the eaves. */
export function addRoof(
  mesh: Mesh,
  roof: Material,
  trim: Material,
  [length, span, rise]: number[],
): void {
  const x = length / 2 + EAVES, lift = ROOF_THICKNESS;
  const outline = [[-span / 2 - EAVES, -0.3], [-span * 0.36, rise * 0.28], [0, rise]];
  for (const turn of [0, 180]) {
    mesh.posed({ turn }, () => {
      for (const [[y0, z0], [y1, z1]] of [outline.slice(0, 2), outline.slice(1)]) {
        const top = [[-x, y0, z0 + lift], [x, y0, z0 + lift], [x, y1, z1 + lift], [
          -x,
          y1,
          z1 + lift,
        ]];
        const under = top.map(([x, y, z]) => [x, y, z - lift]);
        mesh.face(roof, top).face(trim, under.toReversed());
        for (const [a, b] of [[0, 1], [1, 2], [3, 0]]) {
          mesh.face(trim, [under[a], under[b], top[b], top[a]]);
        }
      }
    });
  }
  beam(mesh, trim, [-x - 0.1, 0, rise + lift], [x + 0.1, 0, rise + lift], 0.26);
}

function addGabledRoof(
  mesh: Mesh,
  style: Style,
  length: number,
  span: number,
  gable: Material,
): void {
  const rise = style.pitch * span / 2;
  addRoof(mesh, style.roof, style.materials.timber, [length, span, rise]);
  eachSide(mesh, length, span, (_, side) => {
    if (side % 2) mesh.face(gable, [[-span / 2, 0, 0], [span / 2, 0, 0], [0, 0, rise]]);
  });
}

/** Returns the height of the ridge. */
function addWing(mesh: Mesh, style: Style, wing: Wing): number {
  const { materials, framing } = style, [width, depth] = spanOf(style, wing, 0);
  box(mesh, materials.stone, [0, 0, -FOOTING], [
    width + 0.25,
    depth + 0.25,
    FOOTING + PLINTH - 0.1,
  ]);
  for (let storey = 0; storey < wing.storeys; storey++) {
    mesh.posed(
      { at: [0, 0, PLINTH + storey * STOREY] },
      () => addStorey(mesh, style, wing, storey),
    );
  }
  const [length, span] = spanOf(style, wing, wing.storeys - 1),
    top = PLINTH + wing.storeys * STOREY;
  const gable = wing.storeys > style.stoneStoreys ? framing.gable : materials.stone;
  mesh.posed({ at: [0, 0, top] }, () => addGabledRoof(mesh, style, length, span, gable));
  return top + style.pitch * span / 2;
}

function addDormer(mesh: Mesh, style: Style): void {
  const { materials } = style;
  box(mesh, materials.limewash, [0, 1.2, 0], [1.6, 2.4, 1.7]);
  addWindow(mesh, materials, 0, 0.4);
  mesh.posed(
    { at: [0, 1, 1.7], turn: 90 },
    () => addGabledRoof(mesh, style, 2, 1.6, materials.limewash),
  );
}

/** Returns where its smoke comes out. */
function addChimney(
  mesh: Mesh,
  { stone, iron }: BuildingMaterials,
  x: number,
  ridge: number,
): Point {
  box(mesh, stone, [x, 0.7, ridge - 2.5], [1, 1, 3.7]);
  box(mesh, stone, [x, 0.7, ridge + 1.2], [1.3, 1.3, 0.25]);
  box(mesh, iron, [x, 0.7, ridge + 1.45], [0.6, 0.6, 0.3]);
  return mesh.locate([x, 0.7, ridge + 1.75]);
}

/** A timbered storey and a roof, on walls that end at `z`. Returns where its smoke comes out. */
export function addUpperFloor(
  mesh: Mesh,
  { materials }: Workshop,
  bays: Pick<Wing, "long" | "deep">,
  z: number,
): Point {
  const { framings: [framing], shutters: [shutter], roofs } = materials;
  const style = { materials, framing, shutter, roof: roofs.tile, stoneStoreys: 1, pitch: 1.05 };
  const wing = { ...bays, storeys: 2 }, [length, span] = spanOf(style, wing, 1);
  mesh.posed({ at: [0, 0, z] }, () => addStorey(mesh, style, wing, 1));
  mesh.posed({ at: [0, 0, z + STOREY] }, () => {
    addGabledRoof(mesh, style, length, span, framing.gable);
    for (const x of [-4, 0, 4]) {
      mesh.posed({ at: [x, 0.6 - span / 2, 0.7] }, () => addDormer(mesh, style));
    }
  });
  return addChimney(mesh, materials, 1.2 - length / 2, z + STOREY + style.pitch * span / 2);
}

type Extra = "dormers" | "crossWing" | "gableToStreet";

/** Bays long, bays deep, storeys, storeys of stone, roof and what else it has. */
type Design = [number, number, number, number, keyof BuildingMaterials["roofs"], Extra?];

const COTTAGES: Design[] = [
  [3, 2, 1, 0, "thatch"],
  [4, 2, 1, 1, "thatch"],
  [4, 3, 1, 0, "thatch", "dormers"],
  [4, 3, 1, 1, "tile", "dormers"],
  [4, 2, 1, 0, "clay", "crossWing"],
  [3, 2, 1, 1, "slate", "gableToStreet"],
];

const TOWN_HOUSES: Design[] = [
  [4, 3, 2, 1, "tile", "dormers"],
  [3, 3, 2, 0, "clay", "gableToStreet"],
  [5, 2, 2, 1, "tile", "crossWing"],
  [3, 2, 2, 0, "slate"],
  [3, 2, 3, 1, "tile", "gableToStreet"],
  [4, 2, 2, 2, "slate", "crossWing"],
  [3, 2, 2, 1, "clay"],
  [3, 2, 2, 0, "tile", "gableToStreet"],
];

function addHouse(
  { catalogue, random, materials, fires }: Workshop,
  design: Design,
  hasFire: boolean,
): Model {
  const [long, deep, storeys, stoneStoreys, roof, extra] = design;
  const style = {
    materials,
    stoneStoreys,
    roof: materials.roofs[roof],
    framing: random.pick(materials.framings),
    shutter: random.pick(materials.shutters),
    pitch: random.range(1.1, 1.35),
  };
  const isTurned = extra === "gableToStreet", mesh = new Mesh();
  const wing = { long, deep, storeys, doorSide: isTurned ? 3 : extra === "crossWing" ? 2 : 0 };
  const [length, span] = spanOf(style, wing, storeys - 1);
  const fittings: Fitting[] = [];
  mesh.posed({ turn: isTurned ? 90 : 0 }, () => {
    const ridge = addWing(mesh, style, wing), end = random.pick([-1, 1]);
    const flue = addChimney(mesh, materials, end * (length / 2 - 1.2), ridge);
    if (hasFire) fittings.push({ id: fires.chimney, at: flue });
    if (extra === "crossWing") {
      const pose = { at: [-end * BAY * (long / 2 - 1.3), -2.5, 0], turn: 90 };
      const lower = { ...style, pitch: 0.68 * style.pitch };
      mesh.posed(pose, () => addWing(mesh, lower, { long: 2, deep: 2, storeys, doorSide: 3 }));
    }
    if (extra === "dormers") {
      times(4, (i) =>
        mesh.posed({ turn: i < 2 ? 0 : 180 }, () => {
          const at = [
            (i % 2 - 0.5) * length * 0.42,
            0.6 - span / 2,
            PLINTH + storeys * STOREY + 0.7,
          ];
          mesh.posed({ at }, () => addDormer(mesh, style));
        }));
    }
  });
  const [width, depth] = isTurned ? [span, length] : [length, span];
  return {
    id: catalogue.gfxObj(mesh),
    fittings,
    radius: Math.max(length, span) / 2 + (extra === "crossWing" ? 2 : 1),
    shade: { width: width + 1, depth: depth + 1, height: storeys * STOREY + 2.5, isSquare: true },
  };
}

export interface Houses {
  cottages: Model[];
  townHouses: Model[];
}

export function addHouses(workshop: Workshop): Houses {
  const build = (design: Design, index: number): Model =>
    addHouse(workshop, design, index % 3 === 0);
  return { cottages: COTTAGES.map(build), townHouses: TOWN_HOUSES.map(build) };
}
