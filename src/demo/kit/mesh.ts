import { mat4n, quatn, vec3n } from "wgpu-matrix";
import {
  type Corner,
  type MeshPolygon,
  normalOf,
  type PolygonMesh,
  toVec3,
} from "../../authoring/geometry/polygon_mesh.ts";
import { type Frame, frameAt, headingOf, type Point } from "../../space/frame.ts";
import { DEGREE } from "./curves.ts";

export type Uv = readonly [number, number];

export interface Material {
  /** A Surface. */
  id: number;
  /** The metres after which its texture repeats. Without it the texture is clamped. */
  repeat?: number;
  twoSided?: boolean;
}

/** A move, then turns in degrees, counter-clockwise about z, then x, then y. */
export interface Pose {
  at?: Point;
  turn?: number;
  tilt?: number;
  roll?: number;
}

export function toFrame({ at = [0, 0, 0], turn = 0, tilt = 0, roll = 0 }: Pose): Frame {
  const [x, y, z, w] = quatn.fromEuler(tilt * DEGREE, roll * DEGREE, turn * DEGREE, "zxy");
  return { origin: toVec3(at), orientation: { w, x, y, z } };
}

/** The frame of something that stands at a point of a level `parent`. */
export function within(parent: Frame, [x, y, z]: Point, heading = 0): Frame {
  const { origin } = parent, bearing = headingOf(parent.orientation);
  const sin = Math.sin(bearing * DEGREE), cos = Math.cos(bearing * DEGREE);
  return frameAt(
    origin.x + x * cos + y * sin,
    origin.y + y * cos - x * sin,
    origin.z + z,
    bearing + heading,
  );
}

/** Collects the vertices and polygons of one GfxObj. */
export class Mesh implements PolygonMesh {
  readonly vertices: Corner[] = [];
  readonly polygons: MeshPolygon[] = [];
  readonly portals: number[] = [];
  #matrix = mat4n.identity();

  /** Whatever `draw` adds is posed so, within any pose that is already in force. */
  posed({ at = [0, 0, 0], turn = 0, tilt = 0, roll = 0 }: Pose, draw: () => void): this {
    const outer = this.#matrix;
    const turned = mat4n.rotateZ(mat4n.translate(outer, at), turn * DEGREE);
    this.#matrix = mat4n.rotateY(mat4n.rotateX(turned, tilt * DEGREE), roll * DEGREE);
    draw();
    this.#matrix = outer;
    return this;
  }

  /** Where the pose in force puts a point. */
  locate(point: Point): Point {
    return vec3n.transformMat4(point, this.#matrix);
  }

  /** Adds a vertex and returns its id. */
  vertex({ at, normal, uv }: Corner): number {
    return this.vertices.push({
      at: this.locate(at),
      normal: vec3n.transformMat4Upper3x3(normal, this.#matrix),
      uv,
    }) - 1;
  }

  /** A convex polygon, counter-clockwise from its front. */
  polygon({ id, repeat, twoSided = false }: Material, vertexIds: number[]): this {
    this.polygons.push({ surface: id, wraps: repeat !== undefined, twoSided, vertexIds });
    return this;
  }

  /**
   * A flat polygon whose first edge is the bottom of its texture. A repeating texture keeps its
   * scale; any other is stretched to fit.
   */
  face(material: Material, points: Point[]): this {
    const normal = normalOf(points), right = vec3n.normalize(vec3n.sub(points[1], points[0]));
    const measure = (axis: Point): number[] => {
      const distances = points.map((point) => vec3n.dot(point, axis));
      const least = Math.min(...distances);
      const span = material.repeat ?? Math.max(...distances) - least;
      return distances.map((distance) => (distance - least) / span);
    };
    const us = measure(right), heights = measure(vec3n.cross(normal, right));
    const ids = points.map((at, i) => this.vertex({ at, normal, uv: [us[i], 1 - heights[i]] }));
    return this.polygon(material, ids);
  }

  /** A curved surface of quads. From its front, columns run rightwards and rows upwards. */
  sheet(
    material: Material,
    columns: number,
    rows: number,
    cornerAt: (column: number, row: number) => Corner,
  ): this {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const id = this.vertex(cornerAt(column, row)), below = id - columns - 1;
        if (row > 0 && column > 0) this.polygon(material, [below - 1, below, id, id - 1]);
      }
    }
    return this;
  }
}
