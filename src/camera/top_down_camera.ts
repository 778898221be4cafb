import { mat4 } from "wgpu-matrix";
import type { Camera } from "./camera.ts";

const CEILING = 3000;
const FLOOR = -1000;

/** A part of the map, by its edges in world metres. */
export interface WorldRectangle {
  /** The least X. */
  west: number;
  /** The least Y. */
  south: number;
  /** The greatest X. */
  east: number;
  /** The greatest Y. */
  north: number;
}

/** An orthographic view from above, north up, of all that lies between -1,000 and 3,000 m high. */
export class TopDownCamera implements Camera {
  /** 3,000 m up, over the middle. */
  readonly eye: Float64Array;
  /** Straight down. */
  readonly forward: Float32Array = new Float32Array([0, 0, -1]);
  /** The identity, since east is to the right and north is up already. */
  readonly view: Float32Array = mat4.identity();
  /** From the camera's axes to clip space, with depth reversed. */
  readonly projection: Float32Array;
  /** That of the rectangle. */
  readonly aspect: number;

  /** The rectangle fills the picture exactly, whatever the picture's shape. */
  constructor({ west, south, east, north }: WorldRectangle) {
    const x = (east - west) / 2;
    const y = (north - south) / 2;
    this.eye = new Float64Array([west + x, south + y, CEILING]);
    // Near and far change places to reverse the depth.
    this.projection = mat4.ortho(-x, x, -y, y, CEILING - FLOOR, 0);
    this.aspect = x / y;
  }
}
