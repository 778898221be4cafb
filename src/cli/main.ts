import { Command, CommanderError } from "commander";
import { DatError, PlatformError } from "../base/errors.ts";
import { COMMANDS } from "./commands.ts";
import { refuseRepeats, UsageError } from "./arguments.ts";
import { asTyped } from "./as_typed.ts";
import { flush, note, OutputClosed, takeErrorCount, write } from "./output.ts";
import { VERSION } from "./version.ts";

function program(): Command {
  const acdat = new Command("acdat")
    .description("Reads, extracts, patches and draws the data files of Asheron's Call.")
    .version(VERSION)
    .configureOutput({ writeOut: write, writeErr: (text) => note(...text.trimEnd().split("\n")) })
    .exitOverride();
  for (const command of COMMANDS) {
    const made = refuseRepeats(command()).copyInheritedSettings(acdat);
    acdat.addCommand(made.showHelpAfterError(`(see: acdat ${made.name()} --help)`));
  }
  return acdat;
}

function statusOf(error: unknown): number {
  if (error instanceof OutputClosed) return 0;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const isExpected = [UsageError, DatError, PlatformError, Deno.errors.NotCapable]
    .some((kind) => error instanceof kind);
  note(isExpected ? `error: ${(error as Error).message}` : `error: a bug in acdat: ${error}`);
  if (error instanceof UsageError) note(...error.details);
  return error instanceof UsageError ? 2 : 1;
}

/**
 * Runs the command line `args`, and gives its exit status: 0 for success, 1 for bad or missing
 * data, 2 for bad usage. Results go to stdout, and everything else to stderr.
 */
export async function main(args: readonly string[]): Promise<number> {
  try {
    try {
      const acdat = program();
      await acdat.parseAsync(asTyped(acdat, args), { from: "user" });
    } finally {
      flush();
    }
    return takeErrorCount() > 0 ? 1 : 0;
  } catch (error) {
    takeErrorCount();
    return statusOf(error);
  }
}
