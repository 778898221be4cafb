import { when, where } from "../binary/conditions.ts";
import { type Layout, lookUp } from "../binary/layout.ts";
import { LayoutError } from "../binary/layout_error.ts";
import { array } from "../binary/lists.ts";
import { i32 } from "../binary/numbers.ts";
import { struct } from "../binary/struct.ts";
import { type RecordType, recordType } from "./record_type.ts";

/** The id of the Iteration record, in every dat. */
export const ITERATION_ID = 0xFFFF0001;

/** The client refuses an Iteration that counts more. */
export const MAX_ITERATION = 100_000;

/** One patch number, or a run of them. */
export interface IterationItem {
  /** If negative, minus the length of a run. Otherwise a single number. */
  word: number;
  /** The first number of a run. */
  start: number;
}

/** The patches that a dat contains. It does not store its id. */
export interface Iteration {
  /** How many there are, which in a complete dat is also the newest one. */
  currentIteration: number;
  /** Their numbers. A complete dat has one run from 1. */
  iterations: IterationItem[];
}

const item = struct<IterationItem>({
  word: i32,
  start: when(where("word", (word) => word < 0), i32),
});

const patchesIn = ({ word }: IterationItem): number => word < 0 ? -word : 1;

/** No count is stored: items follow until they have named `currentIteration` patches. */
const items: Layout<IterationItem[]> = {
  ...array(item, 0),
  emit(code): string {
    const [list, named] = [code.let("[]"), code.let("0")];
    code.block(`while (${named} < ${code.lookUp("currentIteration")})`, () => {
      const next = item.emit(code);
      code.add(`${list}.push(${next}); ${named} += ${code.constant(patchesIn)}(${next});`);
    });
    return list;
  },
  write(out, list, scope): void {
    array(item, list?.length).write(out, list, scope);
    const wanted = lookUp(scope, "currentIteration") as number;
    const named = list.reduce((sum, next) => sum + patchesIn(next), 0);
    if (named < wanted || (list.length > 0 && named - patchesIn(list.at(-1)!) >= wanted)) {
      throw new LayoutError("invalid", `they name ${named} patches, not ${wanted}`);
    }
  },
};

/** The patch level, at {@link ITERATION_ID} in every dat. */
export const Iteration: RecordType<Iteration> = recordType(
  "Iteration",
  { dats: ["portal", "cell", "highres", "local"], firstId: ITERATION_ID, lastId: ITERATION_ID },
  struct<Iteration>({ currentIteration: i32, iterations: items }),
);

/** The Iteration of a dat that has every patch up to `newest`. */
export function completeIteration(newest: number): Iteration {
  return { currentIteration: newest, iterations: newest > 0 ? [{ word: -newest, start: 1 }] : [] };
}
