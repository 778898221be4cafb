import { DatError, type Warn } from "./errors.ts";

/** Counts work that small records can multiply, and refuses it once it is past a limit. */
export class Quota {
  readonly #limit: number;
  readonly #reason: string;
  #spent = 0;
  #hasWarned = false;

  /** The error reads: "`subject` more than the limit of `limit` `unit`". */
  constructor(limit: number, subject: string, unit: string) {
    this.#limit = limit;
    this.#reason = `${subject} more than the limit of ${limit} ${unit}`;
  }

  /** Throws a `limit` `DatError` if that is more than is left. */
  spend(amount: number): void {
    if (this.#spent + amount > this.#limit) throw this.#refusal();
    this.#spent += amount;
  }

  /** Says whether that much was left. The first refusal goes to `warn`. */
  trySpend(amount: number, warn: Warn): boolean {
    const fits = this.#spent + amount <= this.#limit;
    if (fits) this.#spent += amount;
    else if (!this.#hasWarned) warn(this.#refusal());
    this.#hasWarned ||= !fits;
    return fits;
  }

  refund(amount: number): void {
    this.#spent -= amount;
  }

  #refusal(): DatError {
    return new DatError("limit", this.#reason);
  }
}
