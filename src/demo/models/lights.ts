import type { Point } from "../../space/frame.ts";
import { times } from "../kit/curves.ts";
import { addScript, lightAt } from "../kit/effects.ts";
import { Mesh } from "../kit/mesh.ts";
import { beam, between, box, lathe } from "../kit/shapes.ts";
import type { Workshop } from "./workshop.ts";

// Intensities are far below retail's, which light everything in reach to white.
const FIRELIGHT = 0xFF8C40, CANDLELIGHT = 0xFFBC70;

/** Setups that burn. Their light falls only indoors. */
export interface Lights {
  campfire: number;
  /** Logs alone, for a fireplace. */
  logFire: number;
  brazier: number;
  /** It hangs on a wall that is behind it. */
  torch: number;
  /** It hangs from its origin. */
  chandelier: number;
  candle: number;
}

export function addLights({ catalogue, random, materials, fires }: Workshop): Lights {
  const { timber, iron, stone, flame, limewash } = materials,
    { blaze, torch, sparks, smoke } = fires.emitters;
  const embers = catalogue.material(0xE8601C, { luminosity: 1 });
  const source = (
    draw: (mesh: Mesh) => void,
    at: Point,
    [intensity, falloff, halo]: number[],
    emitters: number[] = [],
  ): number => {
    const mesh = new Mesh();
    draw(mesh);
    const parts = [{ id: catalogue.gfxObj(mesh) }, ...halo ? [fires.halo(at, halo)] : []];
    return catalogue.setup(parts, {
      light: lightAt(
        at.with(2, at[2] + 0.3),
        emitters.length ? FIRELIGHT : CANDLELIGHT,
        intensity,
        falloff,
      ),
      script: emitters.length &&
        addScript(catalogue, emitters.map((id) => [id, id === smoke ? [0, 0, 1.8] : at])),
    });
  };
  const logs = (mesh: Mesh): void => {
    lathe(mesh, embers, [[0.45, 0], [0, 0.16]], 7);
    times(
      5,
      (log) =>
        mesh.posed({ turn: 72 * log }, () => beam(mesh, timber, [0.6, 0, 0], [0, 0.1, 0.5], 0.14)),
    );
  };
  const candle = (mesh: Mesh): void => {
    lathe(mesh, iron, [[0.09, 0], [0.09, 0.03], [0, 0.03]], 6);
    lathe(mesh, limewash, [[0.035, 0], [0.035, 0.2]], 5);
    lathe(mesh, flame, [[0, 0.2], [0.03, 0.24], [0, 0.33]], 4);
  };
  return {
    candle: source(candle, [0, 0, 0.27], [0.3, 2, 0.25]),
    logFire: source(logs, [0, 0, 0.5], [2.5, 4, 0.7], [blaze, sparks]),
    campfire: source(
      (mesh) => {
        logs(mesh);
        times(
          10,
          (rock) =>
            mesh.posed(
              { turn: 36 * rock },
              () =>
                mesh.posed({ at: [0.9, 0, 0], tilt: random.spread(25) }, () =>
                  lathe(mesh, stone, [[0.26, -0.2], [0.22, 0.14], [0, 0.24]], 5)),
            ),
        );
        times(
          3,
          (seat) =>
            mesh.posed(
              { turn: 100 * seat - 100 },
              () =>
                between(mesh, [-1.1, 2.7, 0.15], [1.1, 2.7, 0.15], (length) =>
                  lathe(mesh, timber, [[0, 0], [0.28, 0], [0.28, length], [0, length]], 7)),
            ),
        );
      },
      [0, 0, 0.55],
      [12, 7, 1.3],
      [blaze, sparks, smoke],
    ),
    brazier: source(
      (mesh) => {
        lathe(mesh, stone, [[0.5, 0], [0.45, 0.2], [0.25, 0.3], [0.22, 0.85]], 8);
        lathe(mesh, iron, [[0.2, 0.85], [0.55, 1.05], [0.62, 1.3], [0.52, 1.25]], 8);
        lathe(mesh, embers, [[0.52, 1.25], [0, 1.35]], 8);
      },
      [0, 0, 1.65],
      [10, 8, 1.1],
      [blaze, sparks],
    ),
    torch: source(
      (mesh) => {
        box(mesh, iron, [0, -0.03, -0.4], [0.16, 0.06, 0.4]);
        between(mesh, [0, 0, -0.35], [0, -0.42, 0.15], (length) => {
          lathe(mesh, timber, [[0.03, 0], [0.045, length]], 5);
          lathe(mesh, iron, [[0.045, length - 0.14], [0.1, length], [0, length]], 5);
        });
      },
      [0, -0.45, 0.32],
      [3.6, 5, 0.55],
      [torch],
    ),
    chandelier: source(
      (mesh) => {
        lathe(mesh, iron, [[0.7, -0.9], [0.7, -0.84], [0.64, -0.87], [0.7, -0.9]], 12);
        times(6, (arm) =>
          mesh.posed({ turn: 60 * arm }, () => {
            if (arm % 2) beam(mesh, iron, [0.67, 0, -0.85], [0, 0, 0], 0.025);
            mesh.posed({ at: [0.67, 0, -0.84] }, () => candle(mesh));
          }));
      },
      [0, 0, -1.1],
      [2.2, 5, 0],
    ),
  };
}
