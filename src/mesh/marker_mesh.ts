import type { Material } from "./material.ts";
import type { Mesh } from "./mesh.ts";

/** In metres. It stands on its lower tip. */
const [HALF_WIDTH, HALF_HEIGHT] = [0.25, 0.5];

/** A diamond that stands for something invisible. The dats' own markers are made not to show. */
export function markerMesh(color: Material["color"]): Mesh {
  const vertices = [-1, 1].flatMap((x) =>
    [-1, 1].flatMap((y) =>
      [-1, 1].flatMap((z) => {
        const corners = [
          [x * HALF_WIDTH, 0, HALF_HEIGHT],
          [0, y * HALF_WIDTH, HALF_HEIGHT],
          [0, 0, (1 + z) * HALF_HEIGHT],
        ];
        if (x * y * z < 0) corners.reverse();
        return corners.flatMap((corner) => [...corner, 2 * x / 3, 2 * y / 3, z / 3, 0, 0]);
      })
    )
  );
  const indices = Uint32Array.from({ length: 24 }, (_, index) => index);
  const material: Material = {
    ...{ surfaceId: 0, surfaceType: 0, texture: null, color, luminosity: 0.15 },
    ...{ blend: "opaque", cutout: false, isPlaceholder: false },
  };
  return {
    vertices: Float32Array.from(vertices),
    indices,
    batches: [{ slot: 0, firstIndex: 0, indexCount: indices.length, wraps: false, material }],
    bounds: { origin: { x: 0, y: 0, z: HALF_HEIGHT }, radius: HALF_HEIGHT },
  };
}
