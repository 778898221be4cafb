import { type Command, Option } from "commander";
import type { Dats } from "../../dat/dats.ts";
import { TABLE_NAMES, type TableName } from "../../wiki/tables/table_names.ts";
import { oneOf, UsageError } from "../arguments.ts";
import { CONTENT_VARIABLE, contentFor } from "../content_options.ts";
import {
  datCommand,
  datOption,
  openFor,
  pastBadRecords,
  typeOption,
  workersOption,
} from "../dat_command.ts";
import { warn, write } from "../output.ts";
import {
  atOption,
  radiusOption,
  selectedRecords,
  type Selection,
  weeniesOfPlace,
} from "../selection.ts";

interface DumpOptions extends Selection {
  workers?: number;
  csv?: TableName;
}

async function writeTable(dats: Dats, name: TableName, options: DumpOptions): Promise<void> {
  if (name !== "weenies" && options.at !== undefined) {
    throw new UsageError("Of the tables, only that of weenies takes --at.");
  }
  const content = name === "weenies" || name === "contracts"
    ? await contentFor(options)
    : undefined;
  if (name === "weenies" && !content) {
    throw new UsageError(`The table of weenies needs --content, or ${CONTENT_VARIABLE}.`);
  }
  const [{ readTable }, { csvLines }] = await Promise.all([
    import("../../wiki/tables/read_table.ts"),
    import("../../wiki/tables/csv.ts"),
  ]);
  const weenies = await weeniesOfPlace(dats, content, options);
  for (const line of csvLines(readTable(dats, name, { content, weenies, warn }))) write(line);
}

export function dump(): Command {
  return datCommand("dump", "Write the records as JSON Lines, or one of the game's tables as CSV.")
    .addOption(typeOption())
    .addOption(datOption())
    .addOption(atOption())
    .addOption(radiusOption())
    .addOption(
      new Option("--csv <table>", `a table for a spreadsheet: ${TABLE_NAMES.join(", ")}`)
        .argParser(oneOf(TABLE_NAMES)).conflicts(["type", "dat"]),
    )
    .addOption(workersOption())
    .action(async (datdir: string, options: DumpOptions) => {
      using dats = await openFor(datdir, options);
      if (options.csv) return await writeTable(dats, options.csv, options);
      const { dumpInWorkers } = await import("../../inspect/dump_worker.ts");
      await pastBadRecords(async (onBadRecord) => {
        const records = await selectedRecords(dats, options, onBadRecord);
        const settings = { mayNameDat: !options.dat, workers: options.workers, onBadRecord };
        for await (const lines of dumpInWorkers(dats, records, settings)) write(lines);
      });
    });
}
