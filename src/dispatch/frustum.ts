import { mat4 } from "wgpu-matrix";
import type { Camera } from "../camera/camera.ts";
import type { SelectionView } from "../kernels/select.ts";

/** Rows hold world metres as 32-bit floats, which far from the map's corner step by 4 mm. */
const SLACK = 0.05;

/** The four sides of what a camera sees. They meet at the eye, so no near plane is needed. */
export class Frustum implements SelectionView {
  readonly planes: Float64Array = new Float64Array(16);
  readonly eye: Float64Array = new Float64Array(3);
  /** Takes points relative to the eye into clip space. */
  readonly viewProjection: Float32Array = new Float32Array(16);
  /** False for an orthographic view, whose eye is arbitrarily far away. */
  usesLevels = true;
  /** The share of half the picture's height that a metre takes, from a metre away. */
  magnification = 1;

  update({ eye, view, projection }: Pick<Camera, "eye" | "view" | "projection">): void {
    const { planes } = this;
    const matrix = mat4.multiply(projection, view, this.viewProjection);
    this.eye.set(eye);
    this.usesLevels = projection[15] === 0;
    this.magnification = projection[5];
    for (let side = 0, at = 0; side < 4; side++, at += 4) {
      const sign = side & 1 ? -1 : 1;
      for (let column = 0; column < 4; column++) {
        planes[at + column] = matrix[4 * column + 3] + sign * matrix[4 * column + (side >> 1)];
      }
      const length = Math.sqrt(planes[at] ** 2 + planes[at + 1] ** 2 + planes[at + 2] ** 2);
      for (let column = 0; column < 4; column++) planes[at + column] /= length;
      planes[at + 3] += SLACK - planes[at] * eye[0] - planes[at + 1] * eye[1] -
        planes[at + 2] * eye[2];
    }
  }

  /** `sphere` is a centre in world metres, a radius, and the square of the distance it shows to. */
  shows(sphere: Float64Array): boolean {
    const { planes, eye } = this;
    for (let at = 0; at < 16; at += 4) {
      const margin = planes[at] * sphere[0] + planes[at + 1] * sphere[1] +
        planes[at + 2] * sphere[2] + planes[at + 3];
      if (margin < -sphere[3]) return false;
    }
    const squared = (sphere[0] - eye[0]) ** 2 + (sphere[1] - eye[1]) ** 2 +
      (sphere[2] - eye[2]) ** 2;
    return !this.usesLevels || squared < sphere[4];
  }

  /** Whether the eye is nearer to a box than the distance whose square is given. */
  isWithin(squared: number, box: Float64Array): boolean {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      sum += Math.max(0, box[axis] - this.eye[axis], this.eye[axis] - box[axis + 3]) ** 2;
    }
    return !this.usesLevels || sum < squared;
  }

  /** `box` is the least x, y and z and then the greatest, in world metres. */
  touches(box: Float64Array): boolean {
    const { planes } = this;
    for (let at = 0; at < 16; at += 4) {
      let margin = planes[at + 3];
      for (let axis = 0; axis < 3; axis++) {
        margin += planes[at + axis] * box[planes[at + axis] > 0 ? axis + 3 : axis];
      }
      if (margin < 0) return false;
    }
    return true;
  }
}
