import type { Command } from "commander";
import { formatId } from "../../base/ids.ts";
import { datCommand, type DatOptions, openFor } from "../dat_command.ts";
import { print } from "../output.ts";

export function ls(): Command {
  return datCommand("ls", "List the records.")
    .action(async (datdir: string, options: DatOptions) => {
      using dats = await openFor(datdir, options);
      for (const file of dats.files) for (const id of file.ids()) print(formatId(id));
    });
}
