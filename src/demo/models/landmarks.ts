import type { Model } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import { Mesh, toFrame } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import { beam, box, eachSide, lathe, panel } from "../kit/shapes.ts";
import { addRoof, addWindow, FOOTING } from "./houses.ts";
import type { Workshop } from "./workshop.ts";

/** Calls `draw` posed against a round wall, `turn` degrees from its front. */
function onWall(mesh: Mesh, turn: number, radius: number, draw: () => void): void {
  mesh.posed({ turn }, () => mesh.posed({ at: [0, -radius, 0] }, draw));
}

function addGallery(mesh: Mesh, { materials }: Workshop, radius: number, z: number): void {
  const { timber } = materials;
  lathe(mesh, timber, [[radius - 1.2, z - 1], [radius, z - 0.2], [radius, z], [0, z]], 12);
  const rail = [[radius, z + 1], [radius, z + 1.14], [radius - 0.14, z + 1.07], [radius, z + 1]];
  lathe(mesh, timber, rail, 12);
  times(
    12,
    (i) => onWall(mesh, 30 * i, radius - 0.07, () => box(mesh, timber, [0, 0, z], [0.12, 0.12, 1])),
  );
}

export function addLighthouse(workshop: Workshop): Model {
  const { catalogue, materials } = workshop, { stone, limewash, red, flame, iron } = materials;
  const mesh = new Mesh(), radiusAt = (z: number): number => 3.7 - 0.07 * z;
  lathe(mesh, stone, [[5, -FOOTING], [4.4, 2.6], [4.4, 3], [3.4, 3.2]], 14);
  times(5, (band) => {
    const outline = [3 + 3.4 * band, 6.4 + 3.4 * band].map((z) => [radiusAt(z), z]);
    lathe(mesh, band % 2 ? red : limewash, outline, 14);
  });
  for (const [turn, z] of [[0, 4], [110, 11], [-20, 11], [230, 4], [0, 17.3], [180, 17.3]]) {
    onWall(mesh, turn, radiusAt(z), () => addWindow(mesh, materials, 0, z));
  }
  onWall(mesh, 0, 4.75, () => {
    box(mesh, stone, [0, 0.5, -FOOTING], [2.2, 1, FOOTING + 2.7]);
    panel(mesh, materials.door, [0, -0.05, 0], 1.4, 2.3);
  });
  addGallery(mesh, workshop, 3.4, 20.4);
  lathe(mesh, flame, [[1.6, 20.4], [1.6, 23.4]], 8);
  times(8, (i) => onWall(mesh, 45 * i, 1.62, () => box(mesh, iron, [0, 0, 20.4], [0.18, 0.18, 3])));
  lathe(mesh, red, [[2.5, 23.2], [1.2, 24.5], [0.15, 25.6], [0, 27]], 12);
  return {
    id: catalogue.gfxObj(mesh),
    fittings: [{ id: catalogue.setup([workshop.fires.halo([0, 0, 0], 8)]), at: [0, 0, 22] }],
    radius: 5.5,
    shade: { width: 8, depth: 8, height: 14 },
  };
}

/** Four sails that turn about a hub at the origin. */
function addSails({ catalogue, random, materials: { timber } }: Workshop): number {
  const picture = new Painter(64, random, 0xFBF1D8).wash(0xE2CFA4, 0.5, 3);
  times(7, (bar) => picture.block(0, bar / 7, 1, 0.018, 0x8A6644));
  picture.block(0.48, 0, 0.05, 1, 0x8A6644).block(0.94, 0, 0.06, 1, 0x8A6644);
  const cloth = catalogue.material(picture, { twoSided: true }), mesh = new Mesh();
  beam(mesh, timber, [0, -0.5, 0], [0, 2, 0], 0.7);
  times(4, (sail) =>
    mesh.posed({ roll: 90 * sail }, () => {
      beam(mesh, timber, [0, 0, 0], [0, 0, 10.3], 0.28);
      mesh.posed({ turn: 12 }, () => panel(mesh, cloth, [1.25, 0, 2], 2.3, 8));
    }));
  const turned = (share: number) => [toFrame({ tilt: -10, roll: 28 + 90 * share })];
  // The sails are alike, so a quarter of a turn makes a loop.
  const animation = catalogue.animation(75, turned);
  return catalogue.setup([{ id: catalogue.gfxObj(mesh), frame: turned(0)[0] }], { animation });
}

export function addWindmill(workshop: Workshop): Model {
  const { catalogue, materials } = workshop, { stone, limewash, roofs } = materials;
  const mesh = new Mesh();
  lathe(mesh, stone, [[4.7, -FOOTING], [4.3, 4]], 12);
  lathe(mesh, limewash, [[4, 4], [2.8, 13]], 12);
  lathe(mesh, roofs.tile, [[0, 12.8], [3.5, 12.8], [3, 14.6], [1.7, 16.3], [0, 17.4]], 12);
  addGallery(mesh, workshop, 5.3, 4);
  onWall(mesh, 0, 4.55, () => panel(mesh, materials.door, [0, 0, 0], 1.5, 2.4));
  times(4, (i) => onWall(mesh, 90 * i, 3.6, () => addWindow(mesh, materials, 0, 7)));
  return {
    id: catalogue.gfxObj(mesh),
    fittings: [{ id: addSails(workshop), at: [0, -4.3, 14] }],
    radius: 8,
    shade: { width: 9, depth: 9, height: 11 },
  };
}

function addBellTower(mesh: Mesh, { materials }: Workshop): void {
  const { stone, limewash, roofs, iron, flame, timber, red } = materials;
  box(mesh, stone, [0, 0, -FOOTING], [5, 5, FOOTING + 13]);
  box(mesh, timber, [0, 0, 13], [5.6, 5.6, 0.35]);
  box(mesh, limewash, [0, 0, 13.35], [4.7, 4.7, 3.8]);
  eachSide(mesh, 4.7, 4.7, () => {
    for (const x of [-0.9, 0.9]) panel(mesh, iron, [x, -0.04, 14.1], 1, 2.1);
    mesh.posed(
      { at: [0, -0.15, 0] },
      () => [5.5, 9.5].forEach((z) => addWindow(mesh, materials, 0, z)),
    );
  });
  panel(mesh, materials.door, [0, -2.56, 0], 2.1, 3.2);
  eachSide(mesh, 6.2, 6.2, () => {
    mesh.face(roofs.slate, [[-3.1, 0, 16.9], [3.1, 0, 16.9], [1.9, 1.2, 18.6], [-1.9, 1.2, 18.6]])
      .face(roofs.slate, [[-1.9, 1.2, 18.6], [1.9, 1.2, 18.6], [0, 3.1, 26]])
      .face(timber, [[3.1, 0, 16.9], [-3.1, 0, 16.9], [0, 3.1, 16.9]]);
  });
  lathe(mesh, flame, [[0, 25.6], [0.3, 26], [0.05, 26.4], [0.05, 28.4]], 6);
  mesh.face(red, [[0, 0, 27.2], [2.4, 0.3, 27.7], [0, 0, 28.3]]);
}

/** A stone hall with a bell tower at its front. */
export function addHall(workshop: Workshop): Model {
  const { catalogue, materials } = workshop, { stone, roofs, timber } = materials;
  const mesh = new Mesh();
  mesh.posed({ at: [0, -5.5, 0] }, () => addBellTower(mesh, workshop));
  mesh.posed({ at: [0, 2.5, 0], turn: 90 }, () => {
    box(mesh, stone, [0, 0, -FOOTING], [12, 8, FOOTING + 6]);
    mesh.posed({ at: [0, 0, 6] }, () => addRoof(mesh, roofs.slate, timber, [12, 8, 5]));
    eachSide(mesh, 12, 8, (_, side) => {
      if (side % 2) return void mesh.face(stone, [[-4, 0, 6], [4, 0, 6], [0, 0, 11]]);
      times(3, (i) => panel(mesh, materials.window, [3.7 * (i - 1), -0.05, 2], 1.3, 2.8));
      times(
        4,
        (i) => box(mesh, stone, [3.7 * (i - 1.5), -0.35, -FOOTING], [0.7, 0.7, FOOTING + 4.4]),
      );
    });
  });
  const shade = { width: 9, depth: 17, height: 9, isSquare: true };
  return { id: catalogue.gfxObj(mesh), radius: 8, shade };
}
