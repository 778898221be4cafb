import type { Warn } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { Quota } from "../base/quota.ts";
import type { Mesh } from "../mesh/mesh.ts";
import { formatLandblock } from "../space/landblocks.ts";
import { createsEmitter } from "../animation/hooks.ts";
import { type Behaviour, hooksOf } from "../animation/behaviour.ts";

const INDICES_PER_PIECE = 3 * 256;
/** This keeps the matrices of a view's parts within the 128 MiB that every GPU can bind. */
export const LEAST_PART_PIECES = 3;

/** What drawing costs is counted in pieces: up to 256 triangles of one material. */
export function piecesOfMesh({ batches }: Mesh): number {
  return batches.reduce(
    (sum, { indexCount }) => sum + Math.ceil(indexCount / INDICES_PER_PIECE),
    0,
  );
}

/** The pieces of all the particles that an object's hooks make. */
export function piecesOfParticles(
  behaviour: Behaviour,
  piecesOfModel: (gfxObjId: number) => number,
): number {
  return hooksOf(behaviour).filter(createsEmitter).reduce((sum, { emitterInfoId }) => {
    const info = behaviour.emitters.get(emitterInfoId);
    return sum + (info ? info.maxParticles * piecesOfModel(info.hwGfxObjId) : 0);
  }, 0);
}

/** Keeps what is shown within the limits of a landblock and of a view, since placements multiply. */
export class DrawBudget {
  readonly #view = new Quota(LIMITS.viewPieces, "the view has", "pieces, so some are not drawn");
  readonly #landblocks = new Map<number, Quota>();
  readonly #charges = new Map<number, { quota: Quota; pieces: number }>();
  readonly #warn: Warn;

  constructor(warn: Warn) {
    this.#warn = warn;
  }

  /** Counts an entity that is not counted yet, and says whether it may be shown. */
  charge(entityId: number, landblock: number, pieces: number): boolean {
    const quota = this.#landblocks.getOrInsertComputed(landblock, () => {
      const subject = `landblock ${formatLandblock(landblock)} has`;
      return new Quota(LIMITS.landblockPieces, subject, "pieces, so some are not drawn");
    });
    if (!quota.trySpend(pieces, this.#warn)) return false;
    const fits = this.#view.trySpend(pieces, this.#warn);
    if (fits) this.#charges.set(entityId, { quota, pieces });
    else quota.refund(pieces);
    return fits;
  }

  release(entityId: number): void {
    const charge = this.#charges.get(entityId);
    if (!charge) return;
    this.#charges.delete(entityId);
    charge.quota.refund(charge.pieces);
    this.#view.refund(charge.pieces);
  }

  /** Forgets a landblock whose entities have all been released. */
  close(landblock: number): void {
    this.#landblocks.delete(landblock);
  }
}
