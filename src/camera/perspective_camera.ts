import { mat4, utils } from "wgpu-matrix";
import { clamp } from "../base/math.ts";
import type { Camera } from "./camera.ts";

const FIELD_OF_VIEW = utils.degToRad(60);
const NEAR = 0.1;
const STEEPEST = utils.degToRad(89);
const ORIGIN = new Float32Array(3);
const UP = new Float32Array([0, 0, 1]);

/** An upright camera with a 60° vertical field of view, which sees from 0.1 m to any distance. */
export abstract class PerspectiveCamera implements Camera {
  /** Where it stands, in world metres. */
  readonly eye: Float64Array = new Float64Array(3);
  /** The unit vector along which it looks. */
  readonly forward: Float32Array = new Float32Array(3);
  /** The rotation from the world's axes to the camera's. */
  readonly view: Float32Array = new Float32Array(16);
  /** From the camera's axes to clip space, with depth reversed. */
  readonly projection: Float32Array = new Float32Array(16);
  #aspect = 1;
  #heading = 0;
  #pitch = 0;

  /** Starts square, looking north. */
  constructor() {
    this.aspect = 1;
    this.aim(0, 0);
  }

  /** The picture's width over its height. That of an empty picture is ignored. */
  get aspect(): number {
    return this.#aspect;
  }

  set aspect(aspect: number) {
    if (!(aspect > 0 && aspect < Infinity)) return;
    this.#aspect = aspect;
    mat4.perspectiveReverseZ(FIELD_OF_VIEW, aspect, NEAR, Infinity, this.projection);
  }

  /** The compass direction in which it looks, in radians from 0 (north) to 2π; π/2 is east. */
  get heading(): number {
    return this.#heading;
  }

  /** How far above the horizon it looks, in radians; negative is down. It stays within ±89°. */
  get pitch(): number {
    return this.#pitch;
  }

  /** Turns it on the spot. */
  protected aim(heading: number, pitch: number): void {
    this.#heading = utils.euclideanModulo(heading, 2 * Math.PI);
    this.#pitch = clamp(pitch, -STEEPEST, STEEPEST);
    const level = Math.cos(this.#pitch);
    this.forward[0] = Math.sin(heading) * level;
    this.forward[1] = Math.cos(heading) * level;
    this.forward[2] = Math.sin(this.#pitch);
    mat4.lookAt(ORIGIN, this.forward, UP, this.view);
  }
}
