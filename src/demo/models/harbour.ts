import { vec3n } from "wgpu-matrix";
import { normalOf } from "../../authoring/geometry/polygon_mesh.ts";
import type { Point } from "../../space/frame.ts";
import type { Model } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import { type Rgb, SHADOW, tone } from "../kit/rgb.ts";
import { beam, box, lathe } from "../kit/shapes.ts";
import type { Workshop } from "./workshop.ts";

/** The jetty runs this far along -y from its origin on the beach. */
export const JETTY_LENGTH = 34;
const DECK = 1.1;

export interface Harbour {
  jetty: Model;
  rowingBoats: Model[];
  sailingBoats: Model[];
}

function addJetty({ catalogue, materials: { planks, timber } }: Workshop): Model {
  const mesh = new Mesh();
  const pile = (x: number, y: number): Mesh =>
    mesh.posed(
      { at: [x, y, 0] },
      () => lathe(mesh, timber, [[0.22, -2], [0.2, DECK + 0.7], [0, DECK + 0.75]], 6),
    );
  mesh.posed({ turn: -90 }, () => {
    box(mesh, planks, [JETTY_LENGTH / 2, 0, DECK - 0.25], [JETTY_LENGTH, 3.4, 0.25]);
    mesh.posed(
      { at: [-2, 0, 0.2], roll: -17 },
      () => box(mesh, planks, [0, 0, 0], [4.4, 3.4, 0.25]),
    );
  });
  box(mesh, planks, [0, -JETTY_LENGTH - 2, DECK - 0.25], [15, 4, 0.25]);
  for (const side of [-1, 1]) {
    times(9, (i) => pile(1.7 * side, -i * JETTY_LENGTH / 8));
    for (const y of [0, 4]) [4.5, 7.5].forEach((x) => pile(x * side, -JETTY_LENGTH - y));
  }
  return { id: catalogue.gfxObj(mesh), radius: 3 };
}

/** An open hull along y, `length` long, that floats at z = 0. */
function addHull(mesh: Mesh, { materials }: Workshop, strakes: Material, length: number): void {
  const stations = 8, depth = 0.13 * length;
  const pointAt = (station: number, row: number, side: number): Point => {
    const t = 2 * station / stations - 1, flare = [0.55, 0.88, 1][row];
    const z = [-0.2, 0.5, 1][row] * depth * (1 + 0.55 * t * t);
    return [
      side * 0.19 * length * flare * (1 - Math.abs(t) ** 2.4),
      side * t * length * (0.4 + 0.1 * flare),
      z,
    ];
  };
  for (const side of [-1, 1]) {
    mesh.sheet(strakes, stations, 2, (station, row) => ({
      at: pointAt(station, row, side),
      normal: vec3n.normalize([side, side * (2 * station / stations - 1) ** 3, -0.1]),
      uv: [station / stations, 1 - row / 2],
    }));
    times(
      stations,
      (i) =>
        beam(mesh, materials.planks, pointAt(i, 2, side), pointAt(i + 1, 2, side), 0.025 * length),
    );
  }
  const floor = [1, -1].flatMap((side) =>
    times(stations, (i) => [...pointAt(i, 1, side).slice(0, 2), 0.5 * depth])
  );
  mesh.face(materials.planks, floor);
  for (const y of [-0.15, 0.15]) {
    box(mesh, materials.timber, [0, y * length, 0.75 * depth], [0.33 * length, 0.35, 0.08]);
  }
}

/** A triangular sail that bellies out towards +x. */
function addSail(mesh: Mesh, cloth: Material, [tack, clew, head]: Point[]): void {
  const flat = normalOf([tack, clew, head]);
  mesh.sheet(cloth, 3, 3, (column, row) => {
    const s = column / 3, t = row / 3, belly = Math.sin(Math.PI * s) * (1 - t) * 0.6;
    return {
      at: vec3n.addScaled(vec3n.lerp(vec3n.lerp(tack, clew, s), head, t), [1, 0, 0], belly),
      normal: flat,
      uv: [s, 1 - t],
    };
  });
}

export function addHarbour(workshop: Workshop): Harbour {
  const { catalogue, random, materials: { timber, red } } = workshop;
  const boat = (color: Rgb, length: number, sailColor?: Rgb): Model => {
    const mesh = new Mesh();
    const strakes = new Painter(32, random, color).block(0, 0.1, 1, 0.16, 0xF6EBD0)
      .glaze(SHADOW, (_, v) => v * 5 % 1 > 0.8 ? 0.3 : 0);
    addHull(mesh, workshop, catalogue.material(strakes, { twoSided: true }), length);
    if (sailColor) {
      const picture = new Painter(32, random, sailColor).wash(tone(sailColor, -0.15), 0.5, 6, 1);
      // Sunlight shows through canvas, so its far side is never dark.
      const cloth = catalogue.material(picture, { twoSided: true, luminosity: 0.25 });
      const top = 1.15 * length, clew = [1.2, -0.48 * length, 2.3];
      beam(mesh, timber, [0, 0.8, 0], [0, 0.8, top + 0.8], 0.2);
      beam(mesh, timber, [0, 0.8, 2.2], clew, 0.14);
      addSail(mesh, cloth, [[0, 0.7, 2.3], clew, [0, 0.7, top]]);
      addSail(mesh, cloth, [[0, length / 2, 2], [0.7, 1, 2.2], [0, 0.9, 0.9 * top]]);
      mesh.face(red, [[0, 0.8, top + 0.2], [0.5, -0.7, top + 0.5], [0, 0.8, top + 0.8]]);
    }
    const shade = { width: 0.4 * length, depth: length, height: 0.6 };
    return { id: catalogue.gfxObj(mesh), radius: length / 2, shade };
  };
  return {
    jetty: addJetty(workshop),
    rowingBoats: [boat(0x3B7F96, 4.8), boat(0xB8503A, 5.2)],
    sailingBoats: [boat(0x8F5A34, 10, 0xFBF2DC), boat(0x35607F, 8.5, 0xE08A50)],
  };
}
