import type { Command } from "commander";
import { dumpRecords } from "../../jobs/dump.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  typeOption,
} from "../dat_command.ts";
import { writeJson } from "../output.ts";

export function dump(): Command {
  return datCommand("dump", "Write the records as JSON Lines.")
    .addOption(typeOption())
    .addOption(datOption())
    .action(async (datdir: string, options: FilterOptions) => {
      using dats = await openFor(datdir, options);
      await pastBadRecords((onBadRecord) => {
        for (const line of dumpRecords(dats, filterOf(options), onBadRecord)) writeJson(line);
      });
    });
}
