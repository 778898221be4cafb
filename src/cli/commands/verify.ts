import type { Command } from "commander";
import { DatError } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import { findDats } from "../../dat/open.ts";
import type { Finding } from "../../inspect/finding.ts";
import type { VerifyReport } from "../../inspect/verify.ts";
import { datCommand, type DatOptions, openFor, workersOption } from "../dat_command.ts";
import { print, printJson, progressBar } from "../output.ts";
import { VERSION } from "../version.ts";

interface VerifyOptions extends DatOptions {
  json?: boolean;
  retail?: boolean;
  workers?: number;
}

/** One fault in acdat can fail every record of a type, and a few of them say as much as all. */
const SHOWN_PER_TYPE = 12;

function printFindings(
  title: string,
  findings: Finding[],
  countOf: (like: Finding) => number | undefined = () => undefined,
): void {
  if (findings.length > 0) print("", title);
  const groups = Map.groupBy(findings, ({ dat, type }) => type ? `${dat} ${type}` : dat);
  for (const [where, group] of groups) {
    for (const { id, reason } of group.slice(0, SHOWN_PER_TYPE)) {
      print(`  ${where}${id === undefined ? "" : ` ${formatId(id)}`}: ${reason}`);
    }
    const rest = (countOf(group[0]) ?? group.length) - SHOWN_PER_TYPE;
    if (rest > 0) print(`  ${where}: and ${formatCount(rest)} more (see --json)`);
  }
}

function printStalePadding({ dats, stalePadding }: VerifyReport): void {
  if (stalePadding > 0) print("", "Stale padding, which fails nothing:");
  for (const { dat, types } of dats) {
    for (const [name, { records, stalePadding }] of Object.entries(types)) {
      if (stalePadding > 0) {
        print(`  ${dat} ${name}: ${formatCount(stalePadding)} of ${formatCount(records)}`);
      }
    }
  }
}

/** It names no path, so that it can be pasted into a bug report as it is. */
function printReport(report: VerifyReport, hasOverlay: boolean): void {
  const { dats, records, identical, stalePadding, failed, failures, notes, retail } = report;
  print(
    `acdat ${VERSION}, Deno ${Deno.version.deno}, ${Deno.build.target}`,
    ...dats.map(({ dat, iteration = "unknown", records }) =>
      `  ${dat.padEnd(7)}  iteration ${iteration}, ${formatCount(records, "record")}`
    ),
  );
  if (hasOverlay) print("  with an overlay");
  printFindings("Notes, which fail nothing:", notes);
  printStalePadding(report);
  printFindings(
    "Failures:",
    failures,
    ({ dat, type = "" }) => dats.find((summary) => summary.dat === dat)?.types[type]?.failed,
  );
  print("");
  if (retail) {
    print(`${formatCount(retail.held)} of ${formatCount(retail.checked)} facts about retail hold`);
  }
  print(
    `${formatCount(records, "record")}: ${formatCount(identical)} identical, ` +
      `${formatCount(stalePadding)} identical but for stale padding; ${
        formatCount(failed, "failure")
      }`,
  );
}

function toJson(report: VerifyReport): unknown {
  const withId = (finding: Finding): unknown => ({
    ...finding,
    id: finding.id === undefined ? null : formatId(finding.id),
  });
  return { ...report, failures: report.failures.map(withId), notes: report.notes.map(withId) };
}

export function verify(): Command {
  return datCommand("verify", "Check the containers, and decode and re-encode every record.")
    .option("--retail", "also check what is known of the end-of-retail files")
    .addOption(workersOption())
    .option("--json", "write JSON")
    .action(async (datdir: string, options: VerifyOptions) => {
      const { verifyFiles } = await import("../../inspect/verify_files.ts");
      const { retail, workers } = options;
      using overlaid = options.overlay && await openFor(datdir, options);
      const origin = overlaid?.origin ?? findDats(datdir, options);
      const report = await verifyFiles(origin, {
        retail,
        workers,
        onProgress: progressBar("verify"),
      });
      if (options.json) printJson(toJson(report));
      else printReport(report, options.overlay !== undefined);
      if (report.failed > 0) throw new DatError("corrupt", "the dats did not pass");
    });
}
