import { mat4, vec4 } from "wgpu-matrix";
import { FIRST_INDOOR_CELL } from "../../space/places.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { EYE_HEIGHT } from "../../landblock/cell_floor.ts";
import { div, fill, span } from "../dom.ts";
import type { Destination } from "./destination.ts";

/** A marked place, in world metres. It is plain data, which a step of the history keeps. */
export interface Mark {
  name: string;
  x: number;
  y: number;
  z: number;
  dungeon: number | undefined;
}

/** Call it on arrival, when the camera either looks down on the place or stands in it. */
export function markOf(
  { cameras: { orbit }, dungeon }: Viewer,
  { name, place }: Destination,
): Mark {
  const isInside = place.point?.z !== undefined || dungeon !== undefined ||
    (place.cell ?? 0) >= FIRST_INDOOR_CELL;
  const [x, y, z] = isInside ? orbit.eye : orbit.target;
  return { name, x, y, z: isInside ? z - EYE_HEIGHT : z, dungeon };
}

/** A pin over the picture, on the place that Go to was given. It goes with the HUD. */
export class PlaceMark {
  readonly element: HTMLElement = Object.assign(div("pin"), { hidden: true });
  #mark: Mark | undefined;

  get mark(): Mark | undefined {
    return this.#mark;
  }

  set mark(mark: Mark | undefined) {
    this.#mark = mark;
    fill(this.element, span("", mark?.name));
  }

  /** Call it after each frame. */
  follow({ cameras: { camera: { eye, view, projection } }, dungeon, showsHud }: Viewer): void {
    const mark = this.#mark;
    this.element.hidden = !mark || !showsHud || mark.dungeon !== dungeon;
    if (this.element.hidden) return;
    const fromEye = [mark!.x - eye[0], mark!.y - eye[1], mark!.z - eye[2], 1];
    const [x, y, , w] = vec4.transformMat4(fromEye, mat4.multiply(projection, view));
    this.element.hidden = Math.max(Math.abs(x), Math.abs(y)) >= w;
    Object.assign(this.element.style, { left: `${50 + 50 * x / w}%`, top: `${50 - 50 * y / w}%` });
  }
}
