/**
 * A point of view. Its arrays are always current, and are updated in place.
 *
 * The world is too wide for 32-bit floats, so the matrices take positions relative to `eye`: a
 * point `p` lands at `projection * view * (p - eye)`. Depth runs from 1 at the near plane down to 0.
 */
export interface Camera {
  /** Where it stands, in world metres: X east, Y north, Z up. */
  readonly eye: Float64Array;
  /** The unit vector along which it looks. */
  readonly forward: Float32Array;
  /** The rotation from the world's axes to the camera's, as a column-major 4 × 4 matrix. */
  readonly view: Float32Array;
  /** From the camera's axes to WebGPU's clip space. */
  readonly projection: Float32Array;
  /** The picture's width over its height. */
  readonly aspect: number;
}
