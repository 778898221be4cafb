import type { Command } from "commander";
import { listRecords } from "../../dat/stored_records.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  typeOption,
  workersOption,
} from "../dat_command.ts";
import { write } from "../output.ts";

export function dump(): Command {
  return datCommand("dump", "Write the records as JSON Lines.")
    .addOption(typeOption())
    .addOption(datOption())
    .addOption(workersOption())
    .action(async (datdir: string, options: FilterOptions & { workers?: number }) => {
      const { dumpInWorkers } = await import("../../inspect/dump_worker.ts");
      using dats = await openFor(datdir, options);
      await pastBadRecords(async (onBadRecord) => {
        const records = listRecords(dats, filterOf(options), onBadRecord);
        const settings = { mayNameDat: !options.dat, workers: options.workers, onBadRecord };
        for await (const lines of dumpInWorkers(dats, records, settings)) write(lines);
      });
    });
}
