// Arguments as people type them, made into what commander expects.

import type { Command } from "commander";
import { parsePlace } from "../space/places.ts";

/** "Your location is:", a cell, a point and a quaternion. */
const MOST_WORDS = 11;

/** How many words from `start` on are one place. Ids in a row could pass for a bare /loc. */
function placeLength(words: readonly string[], start: number): number {
  for (let length = Math.min(MOST_WORDS, words.length - start); length > 1; length--) {
    const text = words.slice(start, start + length).join(" ");
    if (/[ns[]/i.test(text) && parsePlace(text)) return length;
  }
  return 1;
}

/** Puts the command and its long options in lower case, and joins a place that the shell split. */
export function asTyped(program: Command, args: readonly string[]): string[] {
  const command = program.commands.find((command) => command.name() === args[0]?.toLowerCase());
  const options = ["--help", ...(command ?? program).options.map(({ long }) => long)];
  const result = command ? [command.name()] : [];
  for (let at = result.length; at < args.length;) {
    if (args[at] === "--") return [...result, ...args.slice(at)];
    const words = args.slice(at, at += placeLength(args, at)).join(" ");
    result.push(words.replace(/^--[^=]+/, (name) => {
      return options.includes(name.toLowerCase()) ? name.toLowerCase() : name;
    }));
  }
  return result;
}
