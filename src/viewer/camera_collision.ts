import type { CameraController } from "../camera/camera_controller.ts";
import type { OrbitCamera } from "../camera/orbit_camera.ts";
import { BLOCK_SIZE, blockX, blockY } from "../space/landblocks.ts";
import { placeAt } from "../space/places.ts";
import { type Ground, groundAt } from "../terrain/ground.ts";
import type { Cell } from "../landblock/interior.ts";
import type { World } from "../streaming/world.ts";

/** In metres. Nearer than this, the corners of the picture would cut into a surface. */
const CLEARANCE = 0.3;

/** In radians. */
const ELEVATION_STEP = 0.002;
const HIGHEST_ELEVATION = 1.5;

/** Enough to settle in a corner. */
const SLIDES = 4;

interface HeldCell {
  landblock: number;
  cell: Cell;
}

function poseOf({ eye, target, distance, heading, pitch }: OrbitCamera) {
  return { eye: [...eye], target: [...target], distance, heading, elevation: -pitch };
}

type Pose = ReturnType<typeof poseOf>;

/** Where an eye that moves within a cell ends, if it slides along the sides that it meets. */
function slideWithin(
  { landblock, cell: { planes } }: HeldCell,
  from: number[],
  to: number[],
): number[] {
  const corner = [BLOCK_SIZE * blockX(landblock), BLOCK_SIZE * blockY(landblock), 0];
  const gap = (at: number, point: number[]): number =>
    point.reduce(
      (sum, value, axis) => sum + planes[at + axis] * (value - corner[axis]),
      planes[at + 3],
    );
  for (let slide = 0; slide < SLIDES; slide++) {
    const start = to;
    for (let at = 0; at < planes.length; at += 4) {
      const lack = Math.min(CLEARANCE, gap(at, from)) - gap(at, to);
      if (lack > 1e-6) to = to.map((value, axis) => value + planes[at + axis] * lack);
    }
    if (to === start) return to;
  }
  return from;
}

/**
 * Keeps the orbit camera above the ground while the user steers it, and a drag within its cell.
 * Flight goes anywhere, and so does the wheel indoors, which is how a dungeon is seen from outside.
 */
export class CameraCollision {
  readonly #world: World;
  readonly #cameras: CameraController;
  /** Where the last drag left the eye, and the cell in which that run of drags began. */
  #dragged: { eye: number[]; held: HeldCell | undefined } | undefined;
  /** The ground of one landblock beyond those with objects, whose heights only the GPU has. */
  #far: { landblock: number; ground?: Ground } | undefined;
  /** What to do again once that ground has come. */
  #retry: (() => void) | undefined;

  constructor(world: World, cameras: CameraController) {
    this.#world = world;
    this.#cameras = cameras;
  }

  /** Runs `move`, which steers the cameras, and then takes the eye out of what it ran into. */
  steer(move: () => void, { isDrag }: { isDrag: boolean }): void {
    const { orbit, mode } = this.#cameras, { focus, progress } = this.#world;
    if (mode !== "orbit" || focus?.kind === "model") return move();
    const before = poseOf(orbit);
    // A view that circles a town must not be caught by a house that it sweeps through.
    const goesOn = isDrag && progress === 1 && this.#isAt(this.#dragged?.eye);
    const held = goesOn ? this.#dragged!.held : this.#cellOfEye();
    const isOverLand = !held && focus?.kind === "land" && this.#heightOverGround() >= 0;
    const least = isOverLand ? Math.min(CLEARANCE, this.#heightOverGround()) : 0;
    move();
    if (held && isDrag) this.#stayWithin(held, before);
    else if (isOverLand && (isDrag || !this.#cellOfEye())) {
      this.#followGround(before);
      this.#stayOverGround(before, least);
    }
    this.#dragged = isDrag ? { eye: [...orbit.eye], held } : undefined;
  }

  #isAt(point: number[] | undefined): boolean {
    return point?.every((value, axis) => value === this.#cameras.orbit.eye[axis]) ?? false;
  }

  #cellOfEye(): HeldCell | undefined {
    const { visibility } = this.#world;
    visibility.locate(this.#cameras.orbit.eye);
    const { eyeCell: cell, eyeInterior } = visibility;
    return cell && { landblock: eyeInterior!.landblock, cell };
  }

  /** The target moves with the eye, so that at a wall the view still turns. */
  #stayWithin(held: HeldCell, before: Pose): void {
    const { eye, target, distance, heading, elevation } = poseOf(this.#cameras.orbit);
    const end = slideWithin(held, before.eye, eye);
    const shifted = target.map((value, axis) => value + end[axis] - eye[axis]);
    this.#cameras.orbit.place(shifted, distance, heading, elevation);
  }

  /** A target that moves sideways keeps its height over the ground. */
  #followGround(before: Pose): void {
    const { target, distance, heading, elevation } = poseOf(this.#cameras.orbit);
    const [from, to] = [before.target, target].map((point) => this.#groundUnder(point, false));
    if (from === undefined || to === undefined) return;
    this.#cameras.orbit.place(target.with(2, target[2] + to - from), distance, heading, elevation);
  }

  /** The eye climbs around its target. One that was coming closer stops instead. */
  #stayOverGround(before: Pose, least: number): void {
    const { orbit } = this.#cameras;
    let { target, distance, heading, elevation } = poseOf(orbit);
    while (this.#heightOverGround() < least) {
      if (distance < before.distance || (elevation += ELEVATION_STEP) > HIGHEST_ELEVATION) {
        orbit.place(before.target, before.distance, before.heading, before.elevation);
        break;
      }
      orbit.place(target, distance, heading, elevation);
    }
    const eye = [...orbit.eye];
    this.#retry = () => this.#isAt(eye) && this.#stayOverGround(poseOf(orbit), least);
  }

  /** Where the ground is not known, nothing is in the way. */
  #heightOverGround(): number {
    const { eye } = this.#cameras.orbit;
    return eye[2] - (this.#groundUnder(eye, true) ?? -Infinity);
  }

  #groundUnder(point: ArrayLike<number>, mayFetch: boolean): number | undefined {
    const under = placeAt(point[0], point[1]);
    if (!under) return undefined;
    const { landblock, point: { x, y } } = under, { registry, loader, tasks } = this.#world;
    const site = registry.landblocks.get(landblock);
    if (!site && mayFetch && this.#far?.landblock !== landblock) {
      const far = this.#far = { landblock };
      tasks.track(
        loader.load("ground", landblock).then(({ value: ground }) => {
          Object.assign(far, { ground });
          if (this.#far === far) this.#retry?.();
        }),
      );
    }
    const ground = site?.ground ?? (this.#far?.landblock === landblock && this.#far.ground);
    return ground ? groundAt(ground, x, y).z : undefined;
  }
}
