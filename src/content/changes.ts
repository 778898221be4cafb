import { type Content, packOf } from "./content.ts";
import { Section } from "./packed.ts";
import { DataId, Text } from "./property_numbers.ts";
import * as tables from "./tables.ts";
import { eachRow, usersIn } from "./scans.ts";

/** What to show again after content has changed. Each list is in order. */
export interface ContentChanges {
  /** The weenies that came, went or differ, and those that make, wear or hold one of them. */
  wcids: number[];
  /** The landblocks whose rows differ, and those that place one of `wcids`. */
  landblocks: number[];
}

function changedKeys(before: Content, after: Content, section: number): Set<number> {
  const [old, now] = [before, after].map(packOf);
  return new Set([
    ...old.keys(section).filter((key) => now.find(section, key) < 0),
    ...now.keys(section).filter((_, index) => !now.isSameIn(old, section, index)),
  ]);
}

/** Which weenies and landblocks may look different in one load of content than in another. */
export function contentChanges(before: Content, after: Content): ContentChanges {
  if (before === after) return { wcids: [], landblocks: [] };
  const [wcids, landblocks, treasure, names] = [
    Section.weenies,
    Section.landblocks,
    Section.treasure,
    Section.names,
  ].map((section) => changedKeys(before, after, section));
  const isChangedEvent = (text: string): boolean =>
    before.eventState(text.split("@")[0]) !== after.eventState(text.split("@")[0]);
  if (treasure.size > 0) {
    eachRow<{ type: number; value: number }>(after, tables.DATA_IDS, (wcid, { type, value }) => {
      if (type === DataId.WieldedTreasureType && treasure.has(value)) wcids.add(wcid);
    });
  }
  if (names.size > 0) {
    eachRow<{ type: number; value: string }>(after, tables.STRINGS, (wcid, { type, value }) => {
      if (type === Text.GeneratorEvent && isChangedEvent(value)) wcids.add(wcid);
    });
  }
  for (const wcid of wcids) {
    for (const user of usersIn(after).get(wcid) ?? []) wcids.add(user.wcid);
    for (const landblock of after.landblocks(wcid)) landblocks.add(landblock);
  }
  const sorted = (numbers: Set<number>): number[] => [...Uint32Array.from(numbers).sort()];
  return { wcids: sorted(wcids), landblocks: sorted(landblocks) };
}
