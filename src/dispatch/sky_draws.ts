import { clamp } from "../base/math.ts";
import type { Placed, Posed } from "../kernels/classify.ts";
import { MODE_SHIFT } from "../kernels/instance.generated.ts";
import { LOOK_FLOATS, PARTICLE_FLOATS, POSE_FLOATS } from "../kernels/layout.ts";
import { poseOf } from "../kernels/pose.ts";
import { PICK_WORDS } from "../kernels/select.ts";
import { SORTED } from "../kernels/shape.ts";
import type { LoadedModel } from "../world/drawable.ts";
import type { SkyLayer } from "../world/render_sink.ts";
import type { AnimatedEntities } from "./animated.ts";
import type { FrameView } from "./frame_view.ts";
import type { ShapeTable, SharedShape } from "./shapes.ts";

/** The top of the Region's height table. From higher up, the eye would leave the sky's dome. */
const HIGHEST_LAND = 700;

/** A model of the sky, with its picks. Their instances count from the model's first. */
interface SkyModel {
  shared: SharedShape;
  picks: number[];
  fadedPicks: number[];
}

interface PreparedLayer {
  layer: SkyLayer;
  body: SkyModel;
  /** In the order of `layer.motion.behaviour.particleGfxObjIds`. */
  particles: (SkyModel | undefined)[];
  placed: Required<Placed>;
  posed: Posed;
  /** As `place` in wgsl/objects.wgsl reads it. */
  lighting: number;
}

const particle = new Float32Array(PARTICLE_FLOATS);

/** The sky's models are drawn in their own order, whatever their materials, and are never culled. */
export class SkyDraws {
  /** After a dispatch: one pick for each draw, up to `pickCount`. */
  picks: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  pickCount = 0;
  /** How many of them, the first ones, lie behind the world. The rest are drawn over it. */
  behindCount = 0;
  readonly #shapes: ShapeTable;
  readonly #animated: AnimatedEntities;
  #layers: PreparedLayer[] = [];

  constructor(shapes: ShapeTable, animated: AnimatedEntities) {
    this.#shapes = shapes;
    this.#animated = animated;
  }

  /** A layer whose meshes have not loaded is left out. */
  set(layers: readonly SkyLayer[]): void {
    const before = this.#layers;
    this.#layers = layers.toSorted((a, b) => +a.isAfterLandscape - +b.isAfterLandscape)
      .flatMap((layer) => this.#prepare(layer) ?? []);
    for (const model of before.flatMap(({ body, particles }) => [body, ...particles])) {
      if (model) this.#shapes.release(model.shared);
    }
  }

  /** `eye` is in world metres. Instances are placed relative to it. */
  classify(view: FrameView, eye: Float64Array): void {
    this.pickCount = this.behindCount = 0;
    for (let index = 0; view.outdoors && index < this.#layers.length; index++) {
      const prepared = this.#layers[index], { layer, body, placed, posed, lighting } = prepared;
      // Weather is not drawn from indoors, where it would fall through the roof.
      if (layer.isAfterLandscape && view.isEyeIndoors) return;
      const { fixedHeight, velocity, translucency } = layer;
      placed.pose[2] = fixedHeight === null ? 0 : fixedHeight - clamp(eye[2], 0, HIGHEST_LAND);
      for (let at = 0; at < posed.looks.length; at += LOOK_FLOATS) {
        for (let axis = 0; axis < 2; axis++) {
          const travel = view.seconds * velocity[axis];
          posed.looks[at + 2 + axis] = travel - Math.floor(travel);
        }
      }
      const first = this.#animated.nextInstance;
      this.#animated.classifier.add(placed, body.shared.shape, first, lighting, posed);
      if (translucency !== 1) this.#addPicks(translucency ? body.fadedPicks : body.picks, first);
      this.#addParticles(prepared);
      if (!layer.isAfterLandscape) this.behindCount = this.pickCount;
    }
  }

  #addParticles({ layer, particles: models, placed }: PreparedLayer): void {
    const { motion, isAfterLandscape } = layer;
    if (!motion) return;
    const lighting = lightingOf(1, isAfterLandscape);
    for (let emitter = 0; emitter < motion.emitters.length; emitter++) {
      const { gfxObjId, count, particles } = motion.emitters[emitter];
      const model = models[motion.behaviour.particleGfxObjIds.indexOf(gfxObjId)];
      for (let index = 0; model && index < count; index++) {
        for (let at = 0; at < PARTICLE_FLOATS; at++) {
          particle[at] = particles[PARTICLE_FLOATS * index + at];
        }
        particle[2] += placed.pose[2];
        const first = this.#animated.nextInstance;
        this.#animated.classifier.addParticle(0, model.shared.shape, first, lighting, particle, 0);
        this.#addPicks(particle[POSE_FLOATS + 1] > 0 ? model.fadedPicks : model.picks, first);
      }
    }
  }

  #addPicks(picks: number[], firstInstance: number): void {
    const length = PICK_WORDS * this.pickCount + picks.length;
    if (length > this.picks.length) {
      this.picks = new Uint32Array(this.picks.buffer.transfer(8 * length));
    }
    for (let at = 0; at < picks.length; at += PICK_WORDS, this.pickCount++) {
      this.picks[PICK_WORDS * this.pickCount] = firstInstance + picks[at];
      this.picks[PICK_WORDS * this.pickCount + 1] = picks[at + 1];
    }
  }

  #prepare(layer: SkyLayer): PreparedLayer | undefined {
    const { model, particles = [], orientation, translucency, luminosity, diffuse } = layer;
    const body = this.#acquire(model);
    if (!body) return undefined;
    const look = [translucency ?? 0, luminosity ?? 0, 0, 0];
    const looks = new Float32Array(Array(body.shared.shape.partCount).fill(look).flat());
    const frame = { origin: { x: 0, y: 0, z: 0 }, orientation };
    return {
      layer,
      body,
      particles: particles.map((model) => this.#acquire(model)),
      placed: { landblock: 0, frame, scale: 1, pose: poseOf(frame) },
      posed: { scale: 1, poses: new Float32Array(0), looks },
      lighting: lightingOf(diffuse ?? 1, layer.isAfterLandscape),
    };
  }

  #acquire(model: LoadedModel | null): SkyModel | undefined {
    const shared = this.#shapes.acquire(model, true);
    const picksOf = (list: "groups" | "fadedGroups"): number[] =>
      shared!.pieces.filter(({ near }) => near === 0).flatMap((piece) =>
        piece[list]!.flatMap((group) => [piece.part | piece.mode << MODE_SHIFT, group & ~SORTED])
      );
    return shared && { shared, picks: picksOf("groups"), fadedPicks: picksOf("fadedGroups") };
  }
}

/** From -1 to -2 behind the world, and from -3 to -4 over it, by the share of sunlight taken. */
function lightingOf(diffuse: number, isOverWorld: boolean): number {
  return -(isOverWorld ? 3 : 1) - diffuse;
}
