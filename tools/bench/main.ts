/**
 * Prints acdat's speed as ratios, each measured against its baseline within this run.
 *
 * @module
 */
import { Command } from "commander";
import { dispatch, dispatchUnseen } from "./dispatch.ts";
import type { Benchmark, Result } from "./measure.ts";
import { pak } from "./pak.ts";
import { bc1, bc3, palette } from "./textures.ts";
import { triangulate } from "./triangulate.ts";

const QUICK_COUNT = 5, QUICK_SECONDS = 2, FULL_SECONDS = 6;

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

const { json, quick, dats } = new Command("deno task bench")
  .option("--json", "print [{name, ratio, ...}]")
  .option("--quick", `run only the first ${QUICK_COUNT}, briefly`)
  .option("--dats <dir>", "for pak; by default, a demo of retail's size is generated")
  .parse(Deno.args, { from: "user" })
  .opts();

const BENCHMARKS: Benchmark[] = [
  bc1,
  bc3,
  palette,
  triangulate,
  dispatch,
  dispatchUnseen,
  pak(dats),
];
const results: Result[] = [];
for (const { name, run } of quick ? BENCHMARKS.slice(0, QUICK_COUNT) : BENCHMARKS) {
  results.push({ name, ...await run(quick ? QUICK_SECONDS : FULL_SECONDS) });
}
console.log(json ? JSON.stringify(results, null, 2) : table(results));
