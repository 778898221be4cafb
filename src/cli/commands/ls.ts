import type { Command } from "commander";
import { listRecords } from "../../jobs/records.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  recordColumns,
  typeOption,
} from "../dat_command.ts";
import { print } from "../output.ts";

export function ls(): Command {
  return datCommand("ls", "List the records: id, dat, type and stored size.")
    .addOption(typeOption())
    .addOption(datOption())
    .action(async (datdir: string, options: FilterOptions) => {
      using dats = await openFor(datdir, options);
      await pastBadRecords((onBadNode) => {
        for (const record of listRecords(dats, filterOf(options), onBadNode)) {
          print(`${recordColumns(record)} ${String(record.entry.size).padStart(8)}`);
        }
      });
    });
}
