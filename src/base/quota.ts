import { DatError, type DatErrorLocation } from "./errors.ts";

/** Counts work that small records can multiply, and refuses it once it is past a limit. */
export class Quota {
  readonly #limit: number;
  readonly #reason: string;
  readonly #location: DatErrorLocation;
  #spent = 0;

  /** The error reads: "`subject` more than the limit of `limit` `unit`". */
  constructor(limit: number, subject: string, unit: string, location: DatErrorLocation = {}) {
    this.#limit = limit;
    this.#reason = `${subject} more than the limit of ${limit} ${unit}`;
    this.#location = location;
  }

  /** Throws a `limit` `DatError` if the total is now too much. */
  spend(amount: number): void {
    this.#spent += amount;
    if (this.#spent > this.#limit) throw new DatError("limit", this.#reason, this.#location);
  }
}
