// What a model's preview can offer. The dats never say which garments or animations suit a body,
// so that is found from the other side, by reading every ClothingTable or Setup once.

import { tolerate, type Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { Animation, MotionTable } from "../../records/animation.ts";
import { wearersFor } from "../../mesh/appearance.ts";
import { ClothingTable } from "../../records/appearance.ts";
import { Setup } from "../../records/setup.ts";
import { defaultAnimationId } from "../../animation/clips.ts";

export interface Garment {
  tableId: number;
  templates: number[];
}

/** An Animation, or one cycle of a MotionTable. */
export interface Motion {
  id: number;
  stance?: number;
  motion?: number;
}

interface Body {
  id: number;
  partCount: number;
  animationId: number;
}

export class ModelChoices {
  readonly #dats: Dats;
  readonly #warn: Warn;
  #garments: Map<number, Garment[]> | undefined;
  #bodies: Body[] | undefined;

  constructor(dats: Dats, warn: Warn) {
    this.#dats = dats;
    this.#warn = warn;
  }

  /** The Setups that can wear a ClothingTable, or play an Animation or MotionTable; best first. */
  bodiesFor(id: number): number[] {
    const dats = this.#dats;
    if (ClothingTable.owns(id)) {
      return [...dats.get(ClothingTable, id).clothingBaseEffects.keys()]
        .filter((body) => dats.has(Setup, body));
    }
    this.#bodies ??= Array.from(dats.all(Setup, this.#warn), ([id, setup]) => (
      { id, partCount: setup.parts.length, animationId: defaultAnimationId(setup) }
    ));
    const partCount = this.#partsMovedBy(id);
    const owners = this.#bodies.filter(({ animationId }) => animationId === id);
    const alike = this.#bodies.filter((body) => body.partCount === partCount);
    return Array.from(new Set([...owners, ...alike]), ({ id }) => id);
  }

  garmentsFor(setupId: number): Garment[] {
    if (!this.#garments) {
      this.#garments = new Map();
      for (const [tableId, table] of this.#dats.all(ClothingTable, this.#warn)) {
        const garment = { tableId, templates: [...table.clothingSubPalEffects.keys()] };
        for (const body of table.clothingBaseEffects.keys()) {
          if (!this.#garments.has(body)) this.#garments.set(body, []);
          this.#garments.get(body)!.push(garment);
        }
      }
    }
    return [...new Set(wearersFor(setupId).flatMap((id) => this.#garments!.get(id) ?? []))];
  }

  /** What an Animation or a MotionTable can play, or a Setup's own one. The first is the default. */
  motionsOf(id: number): Motion[] {
    if (Setup.owns(id)) id = defaultAnimationId(this.#dats.get(Setup, id));
    if (id === 0) return [];
    if (!MotionTable.owns(id)) return [{ id: this.#dats.get(Animation, id).id }];
    const { cycles, defaultStyle, styleDefaults } = this.#dats.get(MotionTable, id);
    const isIdle = ({ stance, motion }: Motion): number =>
      Number(
        stance === (defaultStyle & 0xFFFF) &&
          motion === (styleDefaults.get(defaultStyle)! & 0xFFFF),
      );
    return [...cycles].filter(([, { anims }]) => anims.length > 0)
      .map(([key]) => ({ id, stance: key >>> 16, motion: key & 0xFFFF }))
      .sort((a, b) => isIdle(b) - isIdle(a));
  }

  #partsMovedBy(id: number): number | undefined {
    const first = MotionTable.owns(id)
      ? this.#dats.get(MotionTable, id).cycles.values().flatMap(({ anims }) => anims).next().value
        ?.animId
      : id;
    return first && tolerate(this.#warn, () => this.#dats.get(Animation, first).numParts);
  }
}
