import type { Command } from "commander";
import { formatId } from "../../base/ids.ts";
import { findRecord } from "../../jobs/records.ts";
import { referencesFrom, referencesTo, targetOf } from "../../jobs/refs.ts";
import { idArgument } from "../arguments.ts";
import {
  datCommand,
  datOption,
  type FilterOptions,
  openFor,
  pastBadRecords,
  recordColumns,
} from "../dat_command.ts";
import { print, warn } from "../output.ts";

export function refs(): Command {
  return datCommand("refs", "List what a record uses, or what uses it.")
    .argument("<id>", "in hexadecimal, such as 0x02000001", idArgument)
    .option("--to", "list the records that use it")
    .addOption(datOption("the dat, where several have the id"))
    .action(async (datdir: string, id: number, options: FilterOptions & { to?: boolean }) => {
      using dats = await openFor(datdir, options);
      if (!options.to) {
        for (const used of referencesFrom(dats, findRecord(dats, id, options.dat))) {
          print(`${formatId(used.id)}  ${used.type.name}${used.exists ? "" : "  (missing)"}`);
        }
        return;
      }
      await pastBadRecords((onBadRecord) => {
        for (const user of referencesTo(dats, targetOf(dats, id, options.dat, warn), onBadRecord)) {
          print(recordColumns(user).trimEnd());
        }
      });
    });
}
