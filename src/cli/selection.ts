// --at and --radius, which narrow a command to the records or the weenies of a place.

import { Option } from "commander";
import type { Warn } from "../base/errors.ts";
import type { Content } from "../content/content.ts";
import type { Dats } from "../dat/dats.ts";
import { listRecords, type StoredRecord } from "../dat/stored_records.ts";
import { PLACE_HELP } from "../landblock/towns.ts";
import { BLOCKS_PER_SIDE } from "../space/landblocks.ts";
import { placeArgument, UsageError, wholeNumber } from "./arguments.ts";
import { CONTENT_VARIABLE, contentFor } from "./content_options.ts";
import { filterOf, type FilterOptions, missingIsWarning } from "./dat_command.ts";
import { warn } from "./output.ts";

export interface Selection extends FilterOptions {
  at?: string;
  radius?: number;
}

export function atOption(): Option {
  return new Option("--at <place>", `only what a place is made of: ${PLACE_HELP}`);
}

export function radiusOption(): Option {
  return new Option("--radius <n>", "rings of landblocks around that place (default: 0)")
    .argParser(wholeNumber(0, BLOCKS_PER_SIDE));
}

function checkRadius({ at, radius }: Selection): void {
  if (at === undefined && radius !== undefined) throw new UsageError("--radius needs --at.");
}

/** The records that --type, --dat, --at and --radius select. */
export async function selectedRecords(
  dats: Dats,
  options: Selection,
  onBadRecord: Warn,
): Promise<Iterable<StoredRecord>> {
  checkRadius(options);
  const { at, radius } = options;
  if (at === undefined) return listRecords(dats, filterOf(options), onBadRecord);
  const { recordsAt } = await import("../inspect/place_records.ts");
  const content = await contentFor(options), { landblock } = placeArgument(dats, at, content);
  return recordsAt(dats, landblock, {
    ...filterOf(options),
    ...{ radius, content },
    warn: missingIsWarning(onBadRecord),
  });
}

/** The wcids of what stands at the place, if one is given. */
export async function weeniesOfPlace(
  dats: Dats,
  content: Content | undefined,
  options: Selection,
): Promise<number[] | undefined> {
  checkRadius(options);
  const { at, radius } = options;
  if (at === undefined) return undefined;
  if (!content) {
    throw new UsageError(`The weenies of a place need --content, or ${CONTENT_VARIABLE}.`);
  }
  const { weeniesAt } = await import("../inspect/place_records.ts");
  const { landblock } = placeArgument(dats, at, content);
  return [
    ...new Set(weeniesAt(dats, content, landblock, { radius, warn }).map(({ wcid }) => wcid)),
  ];
}
