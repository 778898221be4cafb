import type { Command } from "commander";
import { recordToJson } from "../../inspect/dump.ts";
import { findRecord, readRecord, resolveId } from "../../dat/stored_records.ts";
import { idText } from "../arguments.ts";
import { datCommand, datOption, type FilterOptions, openFor } from "../dat_command.ts";
import { write, writeJson } from "../output.ts";

export function cat(): Command {
  return datCommand("cat", "Write one record as JSON.")
    .argument("<id>", "such as 0x02000001, or 33554433", idText)
    .addOption(datOption("the dat, where several have the id"))
    .option("--raw", "write its bytes instead")
    .action(async (datdir: string, id: string, options: FilterOptions & { raw?: boolean }) => {
      using dats = await openFor(datdir, options);
      const record = findRecord(dats, resolveId(dats, id, options.dat), options.dat);
      if (options.raw) write(readRecord(dats, record));
      else writeJson(recordToJson(dats, record));
    });
}
