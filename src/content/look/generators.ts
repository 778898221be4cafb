// What a generator makes when its landblock loads.

import type { Content } from "../content.ts";
import { Bool, Int, Text, Where } from "../property_numbers.ts";
import type { GeneratorRow, Instance, Weenie } from "../weenie.ts";
import type { Dice } from "./dice.ts";

/** The wcid of a row that only serves as the pattern for a generator's linked children. */
export const PLACEHOLDER = 3666;

const ALWAYS = -1, NO_LIMIT = -1;
const TimeType = { RealTime: 1, Event: 3, Night: 4, Day: 5 } as const;
const EVENT_ON = 4;

/** After this many, a server gives up on a generator that does not fill. */
const MAX_PASSES = 1000;

export interface Spawning extends GeneratorRow {
  /** That of the linked child that the row stands for. */
  readonly guid?: number;
}

/** Whether a generator works by day, with every event in its stored state. */
function isRunning(content: Content, { ints, bools, strings }: Weenie): boolean {
  const timeType = ints.get(Int.GeneratorTimeType);
  if (timeType === TimeType.Day || timeType === TimeType.Night) return timeType === TimeType.Day;
  if (timeType === TimeType.RealTime) {
    const now = Date.now() / 1000, end = ints.get(Int.GeneratorEndTime) ?? 0;
    return now >= (ints.get(Int.GeneratorStartTime) ?? 0) && (end <= 0 || now <= end);
  }
  const event = timeType === TimeType.Event ? strings.get(Text.GeneratorEvent) : undefined;
  const state = event ? content.eventState(event.split("@")[0]) : undefined;
  return state === undefined ? !bools.get(Bool.GeneratorDisabled) : state === EVENT_ON;
}

/** Each row's probability is a running total, so its own share is the rise. A drop starts again. */
function sharesOf(rows: readonly GeneratorRow[]): number[] {
  let last = 0;
  return rows.map(({ probability }) => {
    if (probability === ALWAYS) return 0;
    const share = probability - (last > probability ? 0 : last);
    last = probability;
    return share;
  });
}

/** The rows of a generator, with one for each linked child, and how many things each one makes. */
export function generate(
  content: Content,
  generator: Weenie,
  children: readonly Instance[],
  dice: Dice,
): { row: Spawning; index: number; count: number }[] {
  if (!isRunning(content, generator)) return [];
  const [pattern] = generator.generatorRows;
  const rows: Spawning[] = generator.generatorRows.concat(
    children.map(({ guid, wcid, position }) => (
      { ...pattern, template: 0, shade: 0, guid, wcid, position }
    )),
  );
  let wanted = generator.ints.get(Int.InitGeneratedObjects) ?? 0;
  let most = Math.max(wanted, generator.ints.get(Int.MaxGeneratedObjects) ?? 0);
  if (pattern.probability === ALWAYS) {
    wanted += children.length * pattern.initCreate;
    most += children.length * pattern.maxCreate;
  }

  const shares = sharesOf(rows), counts = rows.map(() => 0);
  const limitOf = ({ maxCreate, whereCreate }: GeneratorRow): number =>
    maxCreate === NO_LIMIT
      ? Infinity
      : whereCreate & Where.Treasure
      ? Math.min(maxCreate, 1)
      : maxCreate;
  const isOpen = (index: number): boolean => counts[index] < limitOf(rows[index]);
  let total = 0;
  const isDone = (): boolean => total >= Math.min(wanted, most);
  for (let pass = 0; pass <= MAX_PASSES && !isDone(); pass++) {
    dice.spend(rows.length);
    const open = [...rows.keys()].filter(isOpen);
    if (open.every((index) => rows[index].wcid === PLACEHOLDER)) break;
    const hasCertain = open.some((index) => rows[index].probability === ALWAYS);
    let roll = dice.roll() * (hasCertain ? 1 : open.reduce((sum, index) => sum + shares[index], 0));
    for (const index of open) {
      const row = rows[index], isCertain = row.probability === ALWAYS;
      if ((roll -= shares[index]) >= 0 && !isCertain || row.wcid === PLACEHOLDER) continue;
      const batch = row.initCreate === NO_LIMIT || row.maxCreate === NO_LIMIT ? 1 : row.initCreate;
      const made = Math.max(0, Math.min(batch, most - total, limitOf(row) - counts[index]));
      counts[index] += made;
      total += made;
      if (!isCertain || isDone()) break;
    }
  }
  return rows.map((row, index) => ({ row, index, count: counts[index] })).filter(({ count }) =>
    count > 0
  );
}
