import type { Catalogue, Model } from "../kit/catalogue.ts";
import { ease, times, TURN } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, type Rgb, tone } from "../kit/rgb.ts";
import { addCard } from "./foliage.ts";

/** The side of a square of plants, and of the picture of the soil under it. */
const BED = 4;
const ROWS = 3;

export interface Crop {
  soil: Material;
  /** A square of standing plants. A field without any has been mown. */
  plant?: Model;
}

/** `colors` run from the foot of a plant to its tip. */
function addBed(catalogue: Catalogue, random: Random, colors: Rgb[], height: number): Model {
  const picture = new Painter(64, random, colors[1], 0);
  times(260, (i) => {
    const v = 0.2 + 0.66 * i / 260, color = along(colors, 1.1 - v + random.spread(0.2));
    picture.dab(random.range(), v, color, {
      length: 0.12,
      width: 0.022,
      angle: TURN / 4 + random.spread(0.2),
    });
  });
  const material = catalogue.material(picture, { finish: "cutOut", repeat: 1 }), mesh = new Mesh();
  times(2 * ROWS, (card) => {
    // Each row is a pair of cards that lean apart, so that it shows from above.
    const x = BED * (((card >> 1) + 0.5) / ROWS - 0.5), lean = card % 2 ? 0.4 : -0.4;
    addCard(
      mesh,
      material,
      [[0, 1], [1, 1], [1, 0], [0, 0]].map(([u, v]) => ({
        at: [x + lean * (1 - v), BED * (u - 0.5), (1 - v) * (height + 0.2) - 0.2],
        normal: [0, 0, 1],
        uv: [3 * u, 0.04 + 0.9 * v],
      })),
    );
  });
  return { id: catalogue.degrading([{ mesh, reach: 200 }]), radius: BED / 2, hugsGround: true };
}

export type Crops = Record<"wheat" | "greens" | "hay" | "lavender", Crop>;

export function addCrops(catalogue: Catalogue, random: Random): Crops {
  const soil = (furrow: Rgb, row: Rgb): Material => {
    const picture = new Painter(64, random, furrow)
      .glaze(row, (u) => ease(0.45, 0.2, Math.abs(u * ROWS % 1 - 0.5)))
      .stipple(160, [tone(row, 0.2), tone(row, -0.15)], { length: 0.04, opacity: 0.35 });
    return catalogue.material(picture, { repeat: BED });
  };
  const sown = (furrow: Rgb, colors: Rgb[], height: number): Crop => (
    { soil: soil(furrow, colors[1]), plant: addBed(catalogue, random, colors, height) }
  );
  return {
    wheat: sown(0xBC9848, [0xAC8E44, 0xDCB856, 0xF2DC88], 1.2),
    greens: sown(0x77563A, [0x3F7038, 0x6FA046, 0xA8CC68], 0.7),
    hay: { soil: soil(0xBFA85C, 0xD9C274) },
    lavender: sown(0x7C8E4C, [0x66844E, 0x8C7CA8, 0xB4A0CC], 0.9),
  };
}
