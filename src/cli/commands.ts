import type { Command } from "commander";
import { ls } from "./commands/ls.ts";

/** Every command, in the order of `--help`. Each imports its heavy modules only when it runs. */
export const COMMANDS: readonly (() => Command)[] = [
  ls,
];
