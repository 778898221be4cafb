import { vec3n } from "wgpu-matrix";
import type { Catalogue } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import { type Material, Mesh } from "../kit/mesh.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";
import { along, type Rgb } from "../kit/rgb.ts";

const SIZE = 64, TRUNK = 0x5A4232;
const DABS_PER_SQUARE_METRE = 5;

/** A card that shows a tree from the side, painted by dabbing leaves all over its mesh. */
export function addPortrait(
  catalogue: Catalogue,
  random: Random,
  tree: Mesh,
  bark: Material,
  colors: Rgb[],
): Mesh {
  const points = tree.vertices.map(({ at }) => at);
  const width = 2.2 * Math.max(...points.map(([x]) => Math.abs(x))),
    height = 1.06 * Math.max(...points.map(([, , z]) => z));
  const dabs = tree.polygons.filter(({ surface }) => surface !== bark.id).flatMap(
    ({ vertexIds }) => {
      const [a, b, c, d] = vertexIds.map((id) => points[id]);
      const area = vec3n.length(vec3n.cross(vec3n.sub(c, a), vec3n.sub(d, b))) / 2;
      return times(Math.round(area * DABS_PER_SQUARE_METRE), () => {
        const across = random.range(),
          at = vec3n.lerp(vec3n.lerp(a, b, across), vec3n.lerp(d, c, across), random.range());
        return { at, upward: tree.vertices[vertexIds[0]].normal[2] };
      });
    },
  );
  const painter = new Painter(SIZE, random, colors[1], 0).block(0.47, 0.5, 0.06, 0.5, TRUNK);
  for (const { at: [x, , z], upward } of dabs.sort((a, b) => b.at[1] - a.at[1])) {
    const light = 0.1 + 0.4 * z / height + 0.2 * upward + random.spread(0.1);
    painter.dab(0.5 + x / width, 1 - z / height, along(colors, light), { length: 0.025 });
  }
  // A normal that leans up and outward lights it as the round crown would be.
  return new Mesh().sheet(
    catalogue.material(painter, { finish: "cutOut" }),
    1,
    1,
    (column, row) => ({
      at: [width * (column - 0.5), 0, height * row],
      normal: vec3n.normalize([column - 0.5, -0.6, 0.3 + row]),
      uv: [column, 1 - row],
    }),
  );
}
