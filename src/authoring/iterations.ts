// A server sends its clients the records that are stamped with a patch level which they lack.

import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import { checkWhole } from "../base/whole_number.ts";
import type { Dats } from "../dat/dats.ts";
import { iterationOf } from "../inspect/describe.ts";
import { openKinds } from "../dat/stored_records.ts";
import { completeIteration, Iteration, ITERATION_ID, MAX_ITERATION } from "../records/iteration.ts";
import type { DatKind } from "../records/record_type.ts";

/** A patch level, or for each dat the one after its own. */
export type IterationChoice = number | "next";

/** The records of each dat that differ from those which its patch level stands for. */
export type ChangedIds = Map<DatKind, Set<number>>;

const USE_NEXT = "use next, which is right for each dat that changes";

/** A server cannot send a deletion, but a client drops a whole landblock for one record of it. */
function stampDeletions(patched: Dats, dat: DatKind, ids: Set<number>, warn: Warn): void {
  const file = patched.file(dat)!, deleted = [...ids].filter((id) => !file.entry(id));
  if (dat !== "cell" && deleted.length > 0) {
    const reason = `a server cannot send a deletion, so its clients keep ` +
      `${formatCount(deleted.length, "record")} of the ${dat} dat; overwrite instead`;
    warn(new DatError("invalid", reason));
  }
  if (dat === "cell") { for (const id of deleted) ids.add((id | 0xFFFF) >>> 0); }
}

/** The dats that get a new level. */
function targetsOf(
  patched: Dats,
  changed: ChangedIds,
  choice: IterationChoice,
  only: DatKind | undefined,
  warn: Warn,
): DatKind[] {
  const targets = openKinds(patched).filter((dat) => changed.get(dat)!.size > 0);
  if (targets.length > 0) return targets;
  const effect = choice === "next" ? "no dat gets a new iteration" : "the iteration sends nothing";
  warn(new DatError("invalid", `no record changes, so ${effect}`));
  return choice === "next" ? [] : openKinds(patched, only);
}

/**
 * Sets the patch levels in `patched`, and gives those that rise, which the records in `changed` are
 * to be stamped with. An Iteration that is itself among the changes counts as a choice for its dat.
 */
export function setIterations(
  stored: Dats,
  patched: Dats,
  changed: ChangedIds,
  options: { iteration?: IterationChoice; dat?: DatKind; warn?: Warn },
): Map<DatKind, number> {
  const { iteration: choice, warn = () => {} } = options;
  const levelOf = (dat: DatKind): number => tolerate(warn, () => iterationOf(stored, dat)) ?? 0;
  const levels = new Map<DatKind, number>();
  for (const [dat, ids] of changed) {
    if (ids.delete(ITERATION_ID)) levels.set(dat, iterationOf(patched, dat)!);
  }
  if (choice !== undefined) {
    if (choice !== "next") checkWhole("iteration", choice, 1, MAX_ITERATION);
    const targets = targetsOf(patched, changed, choice, options.dat, warn);
    if (choice !== "next" && new Set(targets.map(levelOf)).size > 1) {
      const levels = targets.map((dat) => `${dat} is at ${levelOf(dat)}`).join(", ");
      const reason = `one iteration cannot fit several dats: ${levels}; ${USE_NEXT}`;
      throw new DatError("invalid", reason);
    }
    for (const dat of targets) {
      const level = choice === "next" ? levelOf(dat) + 1 : choice;
      if (level === levelOf(dat) && changed.get(dat)!.size > 0) {
        const reason =
          `the ${dat} dat is at iteration ${level} already, so no change would be sent`;
        throw new DatError("invalid", `${reason}; ${USE_NEXT}`);
      }
      levels.set(dat, checkWhole("iteration", level, 1, MAX_ITERATION));
      patched.put(Iteration, ITERATION_ID, completeIteration(level), dat);
    }
  }
  for (const [dat, level] of levels) {
    if (level < levelOf(dat)) {
      const reason = `iteration ${level} is lower than the ${dat} dat's ${levelOf(dat)}`;
      throw new DatError("invalid", `${reason}, which would turn clients away; ${USE_NEXT}`);
    }
    if (level === levelOf(dat)) levels.delete(dat);
    else stampDeletions(patched, dat, changed.get(dat)!, warn);
  }
  return levels;
}
