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

interface Account {
  quota: Quota;
  entities: Set<number>;
}

/** Keeps what is shown within the limits of a landblock and of a view, since placements multiply. */
export class DrawBudget {
  readonly #view = new Quota(LIMITS.viewPieces, "the view has", "pieces, so some are not drawn");
  readonly #landblocks = new Map<number, Account>();
  readonly #charges = new Map<number, { account: Account; pieces: number }>();
  readonly #warn: Warn;

  constructor(warn: Warn) {
    this.#warn = warn;
  }

  /** Counts an entity in place of what it counted for, and says whether it may be shown. */
  charge(entityId: number, landblock: number, pieces: number): boolean {
    this.release(entityId);
    if (!this.#landblocks.has(landblock)) {
      const subject = `landblock ${formatLandblock(landblock)} has`;
      const quota = new Quota(LIMITS.landblockPieces, subject, "pieces, so some are not drawn");
      this.#landblocks.set(landblock, { quota, entities: new Set() });
    }
    const account = this.#landblocks.get(landblock)!;
    if (!account.quota.trySpend(pieces, this.#warn)) return false;
    if (!this.#view.trySpend(pieces, this.#warn)) {
      account.quota.refund(pieces);
      return false;
    }
    account.entities.add(entityId);
    this.#charges.set(entityId, { account, pieces });
    return true;
  }

  /** Releases all that a landblock shows, spawns included. */
  close(landblock: number): void {
    for (const entityId of this.#landblocks.get(landblock)?.entities ?? []) this.release(entityId);
    this.#landblocks.delete(landblock);
  }

  release(entityId: number): void {
    const charge = this.#charges.get(entityId);
    if (!charge) return;
    this.#charges.delete(entityId);
    charge.account.entities.delete(entityId);
    charge.account.quota.refund(charge.pieces);
    this.#view.refund(charge.pieces);
  }
}
