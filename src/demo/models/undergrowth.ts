import type { Catalogue, Model } from "../kit/catalogue.ts";
import { times, TURN } from "../kit/curves.ts";
import { Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, type Rgb, tone } from "../kit/rgb.ts";
import { addCard, addCrown, addLeaves } from "./foliage.ts";

const SHRUB = [0x2F5A32, 0x4C8039, 0x7DA845, 0xB0C85A];
const GORSE = [0x3F6030, 0x6F8C36, 0xC2B83C, 0xF5D648];
const STEMS = [0x4C7A38, 0x79A344, 0xA9C058];

export interface Undergrowth {
  bushes: Model[];
  /** A clump for each colour. */
  flowers: Model[];
}

function addBushes(catalogue: Catalogue, random: Random, colors: Rgb[]): Model[] {
  const leaves = addLeaves(catalogue, random, colors);
  const clumps = [[0, 0, 1], [0.9, 0.3, 0.75], [-0.6, 0.6, 0.7]]
    .map(([x, y, radius]) => ({ at: [x, y, 0.55 * radius], radius }));
  const id = catalogue.degrading([[120, 8], [600, 0]].map(([reach, sprays]) => {
    const mesh = new Mesh();
    addCrown(mesh, random, leaves, clumps, { sides: 5, sprays });
    return { mesh, reach };
  }));
  const shade = { width: 2.8, depth: 2.8, height: 1 };
  return catalogue.sizes({ id, radius: 1.1, hugsGround: true, shade }, [0.8, 1.3]);
}

function addFlowers(catalogue: Catalogue, random: Random, petals: Rgb): Model {
  const picture = new Painter(64, random, petals, 0);
  times(22, () => {
    const u = random.range(0.2, 0.8), color = along(STEMS, random.range());
    picture.line(u, 0.96, u + (u - 0.5) * 0.5, random.range(0.35, 0.7), 0.04, color);
  });
  times(13, () => {
    const u = random.range(0.12, 0.88), v = random.range(0.14, 0.55);
    picture.dab(u, v, tone(petals, random.spread(0.15)), { length: 0.085, width: 0.07 })
      .dab(u, v, 0xF2C23C, { length: 0.018 });
  });
  const material = catalogue.material(picture, { finish: "cutOut" }), mesh = new Mesh();
  times(9, () => {
    const angle = random.range(0, TURN), reach = random.range(0.2, 1.3);
    const at = [reach * Math.cos(angle), reach * Math.sin(angle), -0.1];
    // They lean, so that they show from above too.
    mesh.posed(
      { at, turn: random.range(0, 360) },
      () =>
        addCard(
          mesh,
          material,
          [[0, 1], [1, 1], [1, 0], [0, 0]].map(([u, v]) => (
            { at: [1.1 * (u - 0.5), 0.5 * (1 - v), 0.85 * (1 - v)], normal: [0, 0, 1], uv: [u, v] }
          )),
        ),
    );
  });
  return { id: catalogue.degrading([{ mesh, reach: 260 }]), radius: 0.9, hugsGround: true };
}

export function addUndergrowth(catalogue: Catalogue, random: Random): Undergrowth {
  const shrubs = addBushes(catalogue, random, SHRUB);
  return {
    bushes: [...shrubs, ...shrubs, ...addBushes(catalogue, random, GORSE)],
    flowers: [0xE2483A, 0xFBF4E0, 0x9A7FD6, 0xF7D44A].map((color) =>
      addFlowers(catalogue, random, color)
    ),
  };
}
