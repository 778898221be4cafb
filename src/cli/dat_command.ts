import { Command } from "commander";
import type { Dats } from "../dat/dats.ts";
import { openDats } from "../dat/open.ts";
import { userPath } from "./arguments.ts";

/** The options of every command that reads dats. */
export interface DatOptions {
  overlay?: string;
  highres: boolean;
}

/** Starts a command whose first argument is the folder of the dats. `[datdir]` makes it optional. */
export function datCommand(name: string, summary: string, datdir = "<datdir>"): Command {
  return new Command(name)
    .description(summary)
    .argument(datdir, "the folder that holds client_portal.dat and the others", userPath)
    .optionsGroup("Options of every command:")
    .option("--overlay <dir>", "lay loose records over the dats, and write nothing", userPath)
    .option("--no-highres", "leave client_highres.dat closed")
    .optionsGroup("Options:");
}

/** Opens the dats as a {@link datCommand} was asked to. */
export async function openFor(datdir: string, { highres }: DatOptions): Promise<Dats> {
  return await openDats(datdir, { highres });
}
