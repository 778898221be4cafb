import { type Arrival, facing, worldPoint } from "../assets/arrival.ts";
import { modelRequestOf } from "../assets/requests.ts";
import type { Camera } from "../camera/camera.ts";
import type { CameraController } from "../camera/camera_controller.ts";
import { TopDownCamera } from "../camera/top_down_camera.ts";
import { modelBounds } from "../dispatch/model_bounds.ts";
import { Setup } from "../records/setup.ts";
import { rotateAfter, type Sphere, turnTo } from "../space/frame.ts";
import {
  BLOCK_SIZE,
  BLOCKS_PER_SIDE,
  blockX,
  blockY,
  cellId,
  landblockUnder,
} from "../space/landblocks.ts";
import {
  FIRST_INDOOR_CELL,
  outdoorPosition,
  type Place,
  placeOf,
  type Position,
} from "../space/places.ts";
import type { SpawnOptions } from "../world/entities.ts";
import { CameraCollision } from "./camera_collision.ts";
import type { WorldScene } from "./scene.ts";

/** One model, to be shown by itself. */
export type ModelView = Omit<SpawnOptions, "at">;

/** A view to come back to. Unlike a mere place, it is never adjusted, and needs no land under it. */
export interface SavedView extends Place {
  /** Metres from the eye to the point ahead that the camera circles, around which the world loads. */
  distance: number;
}

/** In flight the world loads around the eye, so a saved view circles a point no further than this. */
const FLIGHT_DISTANCE = 20;

/** Just off the map, so that nothing else is ever there. */
const MODEL_LANDBLOCK = 0x00FF;
const INDOOR_SPEED = 8;
const OUTDOOR_SPEED = 100;
/** With a 60° view, a sphere fills the picture from twice its radius. */
const RADII_TO_MODEL = 2.1;
const MODEL_VIEW = { heading: -0.55, elevation: 0.3 };
/** The map fits a square picture from there. */
const MAP_VIEW = { distance: 52_000, elevation: 1.3 };
/** From this many metres up a house is less than a pixel, so no objects are loaded. */
const HIGHEST_FOR_OBJECTS = 30_000;
const NO_RINGS = -1;

/** Decides what the world loads: around the camera, one dungeon or one model. */
export class Navigator {
  radius: number;
  far: number;
  readonly collision: CameraCollision;
  readonly #scene: WorldScene;
  readonly #cameras: CameraController;
  readonly #isTopDown: boolean;
  /** What a top-down view shows, as a square around this. */
  #plan: Sphere = { origin: { x: 0, y: 0, z: 0 }, radius: 1 };
  #topDown: TopDownCamera | undefined;
  #modelId: number | undefined;
  /** The distance from which the whole map was last framed. */
  #mapDistance: number | undefined;
  #arrival: Arrival | undefined;
  /** The low half of the id of the cell of a dungeon that the eye was last in. */
  #lastCell = 0;
  /** Counts the calls of `goTo` and `showModel`, so that one which a later one overtakes gives up. */
  #requestCount = 0;

  constructor(
    scene: WorldScene,
    cameras: CameraController,
    { radius, far, topDown }: { radius: number; far: number; topDown: boolean },
  ) {
    this.#scene = scene;
    this.#cameras = cameras;
    this.collision = new CameraCollision(scene.world, cameras);
    this.#isTopDown = topDown;
    this.radius = radius;
    this.far = far;
  }

  /** Where the camera is and how it looks. */
  get position(): Position {
    const { eye, heading, pitch } = this.#cameras.camera;
    const { focus } = this.#scene.world;
    const cell = this.#cellAt(eye);
    const outdoors = focus?.kind === "dungeon" ? focus.centre : landblockUnder(eye[0], eye[1]);
    const landblock = cell === undefined ? outdoors : cell >>> 16;
    const tilt = { w: Math.cos(pitch / 2), x: Math.sin(pitch / 2), y: 0, z: 0 };
    const frame = {
      origin: {
        x: eye[0] - BLOCK_SIZE * blockX(landblock),
        y: eye[1] - BLOCK_SIZE * blockY(landblock),
        z: eye[2],
      },
      orientation: rotateAfter(turnTo(heading * 180 / Math.PI), tilt),
    };
    return cell ? { cellId: cell, frame } : outdoorPosition(landblock, frame);
  }

  /** In a dungeon it names a cell even from outside them all, which tells it from the land there. */
  get view(): SavedView {
    const { mode, orbit: { distance } } = this.#cameras, place = placeOf(this.position);
    return {
      ...place,
      cell: this.dungeon !== undefined && place.cell! < FIRST_INDOOR_CELL
        ? this.#lastCell
        : place.cell,
      distance: mode === "fly" ? Math.min(distance, FLIGHT_DISTANCE) : distance,
    };
  }

  get dungeon(): number | undefined {
    const { focus } = this.#scene.world;
    return focus?.kind === "dungeon" ? focus.centre : undefined;
  }

  /** Whether the last frame's eye was in none of a dungeon's cells, where all around is black. */
  get isOutsideDungeon(): boolean {
    const { dungeon } = this, { visibility, progress } = this.#scene.world;
    return dungeon !== undefined && progress === 1 && !visibility.eyeCell && !this.#isTopDown;
  }

  /** From outside a dungeon, goes back to the cell that the eye was last in. */
  async returnInside(): Promise<void> {
    if (this.isOutsideDungeon) await this.goTo({ landblock: this.dungeon!, cell: this.#lastCell });
  }

  /** Land from above fills any picture with its square, unless it `keepsShape` by showing more. */
  cameraFor(width: number, height: number, keepsShape: boolean): Camera {
    this.#cameras.resize(width, height);
    const { orbit } = this.#cameras;
    if (orbit.distance === this.#mapDistance) {
      this.#mapDistance = MAP_VIEW.distance * Math.max(1, 1 / orbit.aspect);
      orbit.place(orbit.target, this.#mapDistance, orbit.heading, -orbit.pitch);
    }
    if (!this.#isTopDown || this.#modelId !== undefined) return this.#cameras.camera;
    const aspect = keepsShape || this.#arrival?.dungeon ? width / height : 1;
    if (!this.#topDown || Math.abs(this.#topDown.aspect - aspect) > 1e-6) {
      const { origin: { x, y }, radius } = this.#plan;
      const [across, along] = [radius * Math.max(1, aspect), radius * Math.max(1, 1 / aspect)];
      const rectangle = { west: x - across, east: x + across, south: y - along, north: y + along };
      this.#topDown = new TopDownCamera(rectangle);
    }
    return this.#topDown;
  }

  async goTo(place: Place | SavedView): Promise<void> {
    const { world } = this.#scene, { orbit, fly } = this.#cameras;
    const request = ++this.#requestCount;
    const arrival = await this.#arrivalAt(place);
    if (request !== this.#requestCount) return;
    const { eye, heading, pitch, distance, cellId, dungeon } = arrival;
    this.#arrival = arrival;
    this.#lastCell = (cellId ?? 0) & 0xFFFF;
    this.#dropModel();
    world.visibility.enter(cellId);
    fly.place(eye, heading, pitch);
    fly.speed = cellId ? INDOOR_SPEED : OUTDOOR_SPEED;
    orbit.place(eye, distance, 0, 0);
    orbit.takeOver(fly);

    const centre = place.landblock;
    const middle = (block: number): number => BLOCK_SIZE * (block + 0.5);
    this.#topDown = undefined;
    this.#plan = dungeon ?? {
      origin: { x: middle(blockX(centre)), y: middle(blockY(centre)), z: 0 },
      radius: BLOCK_SIZE * (this.radius + 0.5),
    };
    if (dungeon) world.focus = { kind: "dungeon", centre };
    else this.#surround(this.#isTopDown ? centre : this.#centreOfInterest());
  }

  showWholeMap(): void {
    const middle = BLOCK_SIZE * BLOCKS_PER_SIDE / 2;
    this.#mapDistance = MAP_VIEW.distance;
    this.#cameras.orbit.place([middle, middle, 0], MAP_VIEW.distance, 0, MAP_VIEW.elevation);
    this.#surround(this.#centreOfInterest());
  }

  async showModel(model: ModelView, keepsCamera: boolean): Promise<void> {
    const { world, renderer } = this.#scene;
    const request = ++this.#requestCount;
    await world.loader.pool.run("checkModel", modelRequestOf(model));
    if (request !== this.#requestCount) return;
    keepsCamera &&= this.#modelId !== undefined;
    this.#dropModel();
    world.focus = { kind: "model", centre: MODEL_LANDBLOCK };
    const at = { landblock: MODEL_LANDBLOCK, point: { x: 0, y: 0, z: 0 } };
    const entity = world.spawner.spawnAt(at, model, 0);
    this.#modelId = entity.id;
    await world.settle();
    if (request !== this.#requestCount || !entity.prefab || keepsCamera) return;

    const { prefab: { model: loaded, behaviour }, animator } = entity;
    animator?.advanceTo(this.#scene.seconds);
    const { origin: { x, y, z }, radius } = modelBounds(renderer.assets, loaded, animator?.poses) ??
      { origin: at.point, radius: behaviour?.reach || 1 };
    // Creatures and most other Setups face north, and flat GfxObjs such as cards face south.
    const heading = MODEL_VIEW.heading + (Setup.owns(model.sourceId) ? Math.PI : 0);
    const { scale } = entity.placement;
    const target = [scale * x, scale * y + BLOCK_SIZE * blockY(MODEL_LANDBLOCK), scale * z];
    const distance = Math.max(RADII_TO_MODEL * scale * radius, scale * radius + 0.15);
    this.#cameras.mode = "orbit";
    this.#cameras.orbit.place(target, distance, heading, MODEL_VIEW.elevation);
    this.#cameras.fly.speed = Math.max(1, distance);
  }

  /** Keeps the loaded land around the camera. It costs nothing while that stays in its landblock. */
  follow(): void {
    const { focus, visibility: { eyeCell, eyeInterior } } = this.#scene.world;
    if (eyeCell && eyeInterior!.landblock === this.dungeon) this.#lastCell = eyeCell.id;
    if (focus?.kind !== "land") return;
    const centre = this.#isTopDown ? focus.centre : this.#centreOfInterest();
    const far = this.#isTopDown ? this.radius : this.far;
    if (centre !== focus.centre || this.#objectRadius !== focus.radius || far !== focus.far) {
      this.#surround(centre);
    }
  }

  async #arrivalAt(place: Place | SavedView): Promise<Arrival> {
    const find = (): Promise<Arrival> =>
      this.#scene.world.loader.pool.run("arrival", { place, radius: this.radius });
    if (!("distance" in place) || place.point?.z === undefined) return await find();
    const { landblock, cell = 0, point: { x, y, z }, orientation, distance } = place;
    const exact = { eye: worldPoint(landblock, x, y, z), ...facing(orientation), distance };
    return cell < FIRST_INDOOR_CELL ? exact : { ...await find(), ...exact };
  }

  /** The eye's cell. That of an arrival is known before its cells have loaded. */
  #cellAt(eye: Float64Array): number | undefined {
    const { visibility, registry } = this.#scene.world;
    visibility.locate(eye);
    const { eyeCell, eyeInterior } = visibility;
    const found = eyeCell && cellId(eyeInterior!.landblock, eyeCell.id);
    const { eye: from, cellId: named } = this.#arrival ?? {};
    const hasStayed = from &&
      (eye[0] - from[0]) ** 2 + (eye[1] - from[1]) ** 2 + (eye[2] - from[2]) ** 2 < 1e-4;
    return hasStayed && named && !registry.landblocks.has(named >>> 16) ? named : found;
  }

  get #objectRadius(): number {
    const isTooHigh = !this.#isTopDown && this.#cameras.camera.eye[2] > HIGHEST_FOR_OBJECTS;
    return isTooHigh ? NO_RINGS : this.radius;
  }

  #surround(centre: number): void {
    const far = this.#isTopDown ? this.radius : this.far;
    this.#scene.world.focus = { kind: "land", centre, radius: this.#objectRadius, far };
  }

  /** Cells can lie outside their landblock. Orbiting goes by the target, so that it loads nothing. */
  #centreOfInterest(): number {
    const { mode, orbit, fly, camera } = this.#cameras;
    const cell = this.#cellAt(camera.eye);
    if (cell !== undefined) return cell >>> 16;
    const point = mode === "fly" ? fly.eye : orbit.target;
    return landblockUnder(point[0], point[1]);
  }

  #dropModel(): void {
    if (this.#modelId !== undefined) this.#scene.world.spawner.despawn(this.#modelId);
    this.#modelId = undefined;
  }
}
