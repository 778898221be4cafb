import { MODE_SHIFT, type Placed, type Posed, poseOf } from "../kernels/classify.ts";
import { LOOK_FLOATS } from "../kernels/motion_layout.ts";
import { PICK_WORDS } from "../kernels/select.ts";
import { SORTED } from "../kernels/shape.ts";
import type { SkyLayer } from "../world/stage.ts";
import type { AnimatedEntities } from "./animated.ts";
import type { Moment } from "./dispatcher.ts";
import type { ShapeTable, SharedShape } from "./shapes.ts";

/** The lighting that marks an instance as placed relative to the eye. */
const SKY_LIGHTING = -1;

/** The sky's models are drawn in their own order, whatever their materials, and are never culled. */
export class SkyDraws {
  /** After a dispatch: one pick for each draw, up to `pickCount`. */
  picks: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  pickCount = 0;
  readonly #shapes: ShapeTable;
  readonly #animated: AnimatedEntities;
  #layers: PreparedLayer[] = [];

  constructor(shapes: ShapeTable, animated: AnimatedEntities) {
    this.#shapes = shapes;
    this.#animated = animated;
  }

  /** A layer whose model has not loaded is left out. */
  set(layers: readonly SkyLayer[]): void {
    const before = this.#layers;
    this.#layers = layers.flatMap((layer) => {
      const shared = this.#shapes.acquire({ modelKey: layer.modelId, fades: true });
      return shared ? prepare(layer, shared) : [];
    });
    for (const { shared } of before) this.#shapes.release(shared);
    this.picks = new Uint32Array(this.#layers.flatMap(({ picks }) => picks).length);
  }

  classify(moment: Moment): void {
    this.pickCount = 0;
    for (let index = 0; moment.outdoors && index < this.#layers.length; index++) {
      const { shared, placed, posed, velocity, picks } = this.#layers[index];
      for (let at = 0; at < posed.looks.length; at += LOOK_FLOATS) {
        for (let axis = 0; axis < 2; axis++) {
          const travel = moment.seconds * velocity[axis];
          posed.looks[at + 2 + axis] = travel - Math.floor(travel);
        }
      }
      const first = this.#animated.nextInstance;
      this.#animated.classifier.add(placed, shared.shape, first, SKY_LIGHTING, posed);
      for (let at = 0; at < picks.length; at += PICK_WORDS, this.pickCount++) {
        this.picks[PICK_WORDS * this.pickCount] = first + picks[at];
        this.picks[PICK_WORDS * this.pickCount + 1] = picks[at + 1];
      }
    }
  }
}

interface PreparedLayer {
  shared: SharedShape;
  placed: Placed;
  posed: Posed;
  velocity: number[];
  /** With instances that count from the layer's first. */
  picks: number[];
}

function prepare(layer: SkyLayer, shared: SharedShape): PreparedLayer {
  const { orientation, translucency, luminosity, velocity } = layer;
  const look = [translucency ?? 0, luminosity ?? 0, 0, 0];
  const looks = new Float32Array(Array(shared.shape.partCount).fill(look).flat());
  const frame = { origin: { x: 0, y: 0, z: 0 }, orientation };
  const nearest = translucency === 1 ? [] : shared.pieces.filter(({ near }) => near === 0);
  return {
    shared,
    placed: { landblock: 0, frame, scale: 1, pose: poseOf(frame) },
    posed: { scale: 1, poses: new Float32Array(0), looks },
    velocity,
    picks: nearest.flatMap(({ part, mode, groups, fadedGroups }) =>
      (translucency ? fadedGroups! : groups).flatMap((group) => [
        part | mode << MODE_SHIFT,
        group & ~SORTED,
      ])
    ),
  };
}
