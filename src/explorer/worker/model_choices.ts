// What a model's preview can offer. The dats never say which garments or animations suit a body,
// so that is found from the other side, by reading every ClothingTable or Setup once.

import { tolerate, type Warn } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { Animation, MotionTable } from "../../records/animation.ts";
import { wearersFor } from "../../mesh/appearance.ts";
import { ClothingTable } from "../../records/appearance.ts";
import { Setup } from "../../records/setup.ts";
import type { AnimationChoice } from "../../animation/choice.ts";
import { defaultAnimationId, findMotion } from "../../animation/clips.ts";
import { commandName } from "../../animation/command_names.ts";
import { allMotions, motionName } from "../../animation/motions.ts";

export interface Garment {
  tableId: number;
  templates: number[];
}

/** An Animation, or one cycle or link of a MotionTable. */
export interface Motion {
  /** Such as `NonCombat`. An Animation has none. */
  stance?: string;
  /** Such as `Wave`, or `Off to On`. */
  name: string;
  choice: AnimationChoice<number>;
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

  /** What an Animation or a MotionTable can play, or a Setup's own one. `first` comes first. */
  motionsOf({ id, ...first }: AnimationChoice<number>): Motion[] {
    if (Setup.owns(id)) id = defaultAnimationId(this.#dats.get(Setup, id));
    if (Animation.owns(id)) {
      return [{ name: formatId(this.#dats.get(Animation, id).id), choice: { id } }];
    }
    if (!MotionTable.owns(id)) return [];
    const table = this.#dats.get(MotionTable, id), wanted = findMotion(table, first)?.data;
    return allMotions(table).sort((a, b) => Number(b.data === wanted) - Number(a.data === wanted))
      .map((found) => {
        const { stance, from, motion } = found, [, ...words] = motionName(table, found).split(" ");
        const choice = { id, stance, from, motion };
        return { stance: commandName(stance), name: words.join(" "), choice };
      });
  }

  #partsMovedBy(id: number): number | undefined {
    const first = MotionTable.owns(id)
      ? this.#dats.get(MotionTable, id).cycles.values().flatMap(({ anims }) => anims).next().value
        ?.animId
      : id;
    return first && tolerate(this.#warn, () => this.#dats.get(Animation, first).numParts);
  }
}
