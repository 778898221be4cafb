import { Command, Option } from "commander";
import { DatError, type Warn } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import { formatId } from "../base/ids.ts";
import { DAT_KINDS, type Dats } from "../dat/dats.ts";
import { openDats } from "../dat/open.ts";
import type { RecordFilter, RecordKey } from "../dat/stored_records.ts";
import { isFolder } from "../platform/files.ts";
import { MOST_DEFAULT_WORKERS } from "../platform/worker_pool.ts";
import type { DatKind, RecordType } from "../records/record_type.ts";
import { oneOf, several, typeArgument, userPath, wholeNumber } from "./arguments.ts";
import type { ContentOptions } from "./content_options.ts";
import { note, warn } from "./output.ts";

/** The options of every command that reads dats. */
export interface DatOptions extends ContentOptions {
  overlay?: string[];
  highres: boolean;
}

/** With those of a command that has {@link datOption} or {@link typeOption}. */
export interface FilterOptions extends DatOptions {
  dat?: DatKind;
  type?: RecordType[];
}

/** Starts a command whose first argument is the folder of the dats. `[datdir]` makes it optional. */
export function datCommand(name: string, summary: string, datdir = "<datdir>"): Command {
  return new Command(name)
    .description(summary)
    .argument(datdir, "the folder that holds client_portal.dat and the others", userPath)
    .optionsGroup("Options of every command:")
    .option(
      "--overlay <mod>",
      "lay a folder or zip of loose files over the dats, and write nothing",
      several(userPath),
    )
    .option(
      "--content <path>",
      "a server's weenies: SQL, JSON, a zip or a folder; can be repeated (default: AC_CONTENT)",
      several(userPath),
    )
    .option("--no-content", "leave out the default content")
    .option("--no-highres", "leave client_highres.dat closed")
    .optionsGroup("Options:");
}

export function datOption(purpose = "only this dat"): Option {
  return new Option("--dat <dat>", `${purpose}: ${DAT_KINDS.join(", ")}`).argParser(
    oneOf(DAT_KINDS),
  );
}

export function typeOption(): Option {
  return new Option("--type <types>", "only these types, such as Setup,GfxObj")
    .argParser(several((text) => text.split(",").map(typeArgument)));
}

export function workersOption(): Option {
  const help = `the most threads (default: one for each core, up to ${MOST_DEFAULT_WORKERS})`;
  return new Option("--workers <count>", help).argParser(wholeNumber(1, 256));
}

export function filterOf({ dat, type }: FilterOptions): RecordFilter {
  return { dat, types: type };
}

/** Opens the dats as a {@link datCommand} was asked to. */
export async function openFor(datdir: string, options: DatOptions): Promise<Dats> {
  const { highres, overlay, content } = options;
  // Even a command that has no use for content names a path that is mistyped.
  for (const path of content || []) isFolder(path);
  if (!overlay) return openDats(datdir, { highres });
  const { overlayFiles } = await import("../authoring/loose_files.ts");
  using dats = openDats(datdir, { highres });
  return overlayFiles(dats, overlay, { warn });
}

/** The start of a line about a record. The id comes first, for `cut` and `awk`. */
export function recordColumns({ id, dat, type }: RecordKey): string {
  return `${formatId(id)}  ${dat.padEnd(7)}  ${type.name.padEnd(19)}`;
}

/** The same for a line of JSON. */
export function recordFields({ id, dat, type }: RecordKey): Record<string, string> {
  return { id: formatId(id), dat, type: type.name };
}

/** For a job that follows references: one that dangles is a warning, and a bad record an error. */
export function missingIsWarning(onBadRecord: Warn): Warn {
  return (problem) => (problem.code === "missing" ? warn : onBadRecord)(problem);
}

/** Runs a job that names each bad record and goes on. If there were any, the status is 1. */
export async function pastBadRecords(job: (onBadRecord: Warn) => unknown): Promise<void> {
  const failed = { record: 0, "directory node": 0 };
  await job((problem) => {
    const isNode = problem.code === "corrupt" && problem.location.id === undefined;
    failed[isNode ? "directory node" : "record"]++;
    note(`error: ${problem.message}`);
  });
  const counts = Object.entries(failed).filter(([, count]) => count > 0)
    .map(([noun, count]) => formatCount(count, noun));
  if (counts.length > 0) throw new DatError("corrupt", `${counts.join(" and ")} failed`);
}
