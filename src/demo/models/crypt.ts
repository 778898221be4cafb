// The dungeon: a porch, a ramp down to a pillared hall, tombs to either side and a shrine beyond.
import { vec3n } from "wgpu-matrix";
import type { Point } from "../../space/frame.ts";
import type { Fitting } from "../kit/catalogue.ts";
import { times, TURN } from "../kit/curves.ts";
import { addScript, lightAt } from "../kit/effects.ts";
import { FloorPlan, type Room } from "../kit/floor_plan.ts";
import { Mesh, toFrame } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import { beam, box, lathe } from "../kit/shapes.ts";
import type { Furnishings } from "./furnishings.ts";
import type { Workshop } from "./workshop.ts";

/** The level of everything past the ramp, and the height of the hall. */
export const DEEP = -4, VAULT = 7;

/** Where to stand in the plan, and which way to face, for a good look. */
export const CRYPT_VIEWS: Record<string, [Point, number]> = {
  Crypt: [[0, 2, 0], 180],
  "Crypt Hall": [[1.2, -18.5, DEEP], 186],
  Shrine: [[1.4, -43.6, DEEP], 197],
};

/** A crystal that turns above a dais, with three shards that circle it the other way. */
function addCrystal({ catalogue, random, materials: { flagstones }, fires }: Workshop): number {
  const dais = new Mesh(), gem = new Mesh();
  lathe(dais, flagstones, [[2.6, 0], [2.6, 0.25]], 8);
  for (
    const outline of [[[2.6, 0.25], [1.8, 0.25]], [[1.8, 0.25], [1.8, 0.5]], [[1.8, 0.5], [0, 0.5]]]
  ) {
    lathe(dais, flagstones, outline, 8);
  }
  const facets = [0x2C8CD8, 0x60D0F4, 0xB0F4FF].map((color) =>
    catalogue.material(
      new Painter(16, random, color).glaze(0xFFFFFF, (_, v) => 0.5 * (1 - v) ** 3),
      { luminosity: 1 },
    )
  );
  times(6, (side) => {
    const [a, b] = [side, side + 1].map((
      at,
    ) => [0.6 * Math.cos(TURN * at / 6), 0.6 * Math.sin(TURN * at / 6), 0]);
    gem.face(facets[side % 3], [a, b, [0, 0, 1.5]]).face(facets[(side + 1) % 3], [b, a, [
      0,
      0,
      -1.1,
    ]]);
  });
  const pose = (share: number) =>
    [
      {},
      { at: [0, 0, 2.2 + 0.12 * Math.sin(2 * TURN * share)], turn: 360 * share },
      ...times(3, (shard) => {
        const angle = TURN * (shard / 3 - share);
        return {
          at: [
            1.5 * Math.cos(angle),
            1.5 * Math.sin(angle),
            2.3 + 0.4 * Math.sin(2 * angle + shard),
          ],
          turn: 720 * share,
        };
      }),
    ].map(toFrame);
  const [base, crystal] = [dais, gem].map((mesh) => catalogue.gfxObj(mesh));
  return catalogue.setup(
    pose(0).map((frame, part) => ({
      id: part ? crystal : base,
      frame,
      scale: part > 1 ? 0.25 : 1,
    })),
    {
      animation: catalogue.animation(240, pose),
      script: addScript(catalogue, [[fires.emitters.wisps, [0, 0, 0.7]]]),
      light: lightAt([0, 0, 2.4], 0x3C9CFF, 34, 9),
    },
  );
}

export function addCrypt(workshop: Workshop, { furniture, lights, props }: Furnishings): FloorPlan {
  const { catalogue, materials: { flagstones, ashlar, pillar: stone, gap } } = workshop;
  const lining = { floor: flagstones, wall: ashlar, ceiling: ashlar, gap };
  const put = (id: number, x: number, y: number, up = 0, heading = 0): Fitting => ({
    id,
    at: [x, y, DEEP + up],
    heading,
  });
  const room = (from: Point, size: Point, furniture?: Fitting[]): Room => ({
    from,
    to: vec3n.add(from, size),
    lining,
    furniture,
  });

  const arcade = new Mesh(), coffin = new Mesh();
  for (const side of [-1, 1]) {
    arcade.posed({ at: [4 * side, 0, 0] }, () => {
      box(arcade, stone, [0, 0, 0], [1.3, 1.3, 0.5]);
      lathe(arcade, stone, [[0.6, 0.5], [0.45, 0.8], [0.42, 2.5], [0.42, 4.2], [0.62, 4.6]], 10);
      box(arcade, stone, [0, 0, 4.6], [1.3, 1.3, 0.3]);
      box(arcade, stone, [0, 0, 4.9], [0.8, 0.8, VAULT - 4.9]);
    });
  }
  const onArch = (
    step: number,
  ): Point => [3.8 * Math.cos(TURN * step / 16), 0, 4.7 + 2.1 * Math.sin(TURN * step / 16)];
  times(8, (step) => beam(arcade, stone, onArch(step), onArch(step + 1), 0.6));
  box(coffin, stone, [0, 0, 0], [1.5, 2.8, 0.2]);
  box(coffin, ashlar, [0, 0, 0.2], [1.1, 2.4, 0.7]);
  box(coffin, stone, [0, 0, 0.9], [1.3, 2.6, 0.18]);
  const [arch, tomb] = [arcade, coffin].map((mesh) => catalogue.gfxObj(mesh));

  const hall = [
    ...[-22, -27.5, -33].map((y) => put(arch, 0, y)),
    ...[-1, 1].flatMap((side) => [
      put(lights.brazier, 2.4 * side, -30.3),
      put(furniture.banner, 3.4 * side, -38, 4.6, 180),
      put(lights.torch, 2.1 * side, -38, 2.3, 180),
      ...[-20.5, -24.5, -35].map((y) => put(lights.torch, 7 * side, y, 2.3, 90 * side)),
    ]),
    put(furniture.rug, 0, -26, 0, 90),
  ];
  const tombs = (side: number): Room[] => [
    room([side > 0 ? 7 : -10, -31.5, DEEP], [3, 2.5, 3]),
    room([side > 0 ? 10 : -17, -35, DEEP], [7, 9.5, 4], [
      ...[-33, -30.25, -27.5].flatMap((
        y,
      ) => [put(tomb, 15 * side, y, 0, 90), put(lights.candle, 14.1 * side, y, 1.08)]),
      put(lights.torch, 12.5 * side, -25.5, 2.2),
      put(lights.torch, 12.5 * side, -35, 2.2, 180),
    ]),
  ];
  return new FloorPlan(catalogue, [
    room([-4, -4, 0], [8, 8, 4], [
      ...[-2.4, 2.4].map((x) => put(lights.torch, x, -4, 2.2 - DEEP, 180)),
      put(lights.torch, 0, 4, 2.2 - DEEP),
      put(props.clutter[1].id, -3, -2.6, -DEEP),
      put(props.clutter[2].id, 3.2, -2.2, -DEEP, 80),
    ]),
    {
      ...room([-1.5, -17, DEEP], [3, 13, 3.25], [
        put(lights.torch, 1.5, -8.5, 4.6, 90),
        put(lights.torch, -1.5, -13.5, 3.1, 270),
      ]),
      rise: -DEEP,
    },
    room([-7, -38, DEEP], [14, 21, VAULT], hall),
    ...tombs(1),
    ...tombs(-1),
    room([-1.5, -43, DEEP], [3, 5, 4]),
    room([-5.5, -54, DEEP], [11, 11, VAULT], [
      put(addCrystal(workshop), 0, -49),
      put(arch, 0, -52.8),
      ...[-1, 1].map((side) => put(furniture.banner, 5.5 * side, -49, 4.6, 90 * side)),
    ]),
  ]);
}
