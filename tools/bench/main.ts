/**
 * Prints acdat's speed as ratios, each measured against its baseline within this run.
 *
 * @module
 */
import { Command } from "commander";
import { against } from "./against.ts";
import { content } from "./content.ts";
import { dispatch, dispatchUnseen } from "./dispatch.ts";
import { flight } from "./flight.ts";
import { frame } from "./frame.ts";
import { growth } from "./growth.ts";
import type { Benchmark, Result } from "./measure.ts";
import { pak } from "./pak.ts";
import { bc1, bc3, palette } from "./textures.ts";
import { triangulate } from "./triangulate.ts";
import { weenies } from "./weenies.ts";
import { Worlds } from "./worlds.ts";

const QUICK_SECONDS = 2, FULL_SECONDS = 6;

const figure = (value: number): string => String(Number(value.toPrecision(3)));

function table(results: Result[]): string {
  const rows = results.map(({ name, ratio, target, against, figures }) => [
    name,
    `${figure(ratio)}x`,
    `${target}x`,
    against,
    Object.entries(figures).map(([label, value]) => `${label} ${figure(value)}`).join(", "),
  ]);
  rows.unshift(["name", "ratio", "target", "against", "also"]);
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row: string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column])).join("  ").trimEnd();
  return rows.map(line).join("\n");
}

const command = new Command("deno task bench")
  .argument("[names...]", "run only the benchmarks whose names start so")
  .option("--json", "print [{name, ratio, ...}]")
  .option("--quick", "run only the first five, briefly")
  .option("--all", "also run flight, growth and workers, which need Linux and take minutes")
  .option("--against <commit>", "in their place, time the working tree beside a commit from git")
  .option("--dats <dir>", "read these, and not a generated world of retail's size")
  .parse(Deno.args, { from: "user" });
const { json, quick, all, dats, against: commit } = command.opts();

function choose(worlds: Worlds): Benchmark[] {
  const first = [bc1, bc3, palette, triangulate, dispatch];
  const usual = [
    ...first,
    dispatchUnseen,
    frame(worlds),
    weenies(worlds),
    pak(worlds),
    ...content(worlds),
  ];
  const every = commit ? against(worlds, commit) : [...usual, ...flight(worlds), ...growth(worlds)];
  if (command.args.length === 0) return commit || all ? every : quick ? first : usual;
  return command.args.flatMap((start) => {
    const named = every.filter(({ name }) => name.startsWith(start.toLowerCase()));
    if (named.length > 0) return named;
    return command.error(`${start} starts none of ${every.map(({ name }) => name).join(", ")}`);
  });
}

// An option's path is relative to where the user stands, not to where the task starts.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
using worlds = new Worlds({ full: dats });
const results: Result[] = [];
for (const { name, run } of choose(worlds)) {
  results.push({ name, ...await run(quick ? QUICK_SECONDS : FULL_SECONDS) });
}
console.log(json ? JSON.stringify(results, null, 2) : table(results));
