import type { Command } from "commander";
import { dumpLines } from "../../inspect/dump.ts";
import { limitGarbage } from "../../platform/memory.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  typeOption,
} from "../dat_command.ts";
import { write } from "../output.ts";

const CHECK_MEMORY_AFTER = 1 << 20;

export function dump(): Command {
  return datCommand("dump", "Write the records as JSON Lines.")
    .addOption(typeOption())
    .addOption(datOption())
    .action(async (datdir: string, options: FilterOptions) => {
      using dats = await openFor(datdir, options);
      await pastBadRecords((onBadRecord) => {
        let written = 0;
        for (const line of dumpLines(dats, filterOf(options), onBadRecord)) {
          write(line);
          if ((written += line.length) < CHECK_MEMORY_AFTER) continue;
          written = 0;
          limitGarbage();
        }
      });
    });
}
