import type { Command } from "commander";
import { formatCount } from "../../base/format_count.ts";
import { type DatSummary, describeDats } from "../../inspect/describe.ts";
import { datCommand, type DatOptions, openFor, pastBadRecords } from "../dat_command.ts";
import { print, printJson } from "../output.ts";

function printSummary({ dat, file, header, iteration, records, bytes, types }: DatSummary): void {
  const row = (name: string, records: string, bytes: string): string =>
    `  ${name.padEnd(20)} ${records.padStart(8)} ${bytes.padStart(14)}`;
  print(
    `${dat}: ${file}`,
    `  iteration ${iteration ?? "unknown"}, engine ${header.engineVersion}, ` +
      `${formatCount(header.fileSize, "byte")} in blocks of ${header.blockSize}, ` +
      `${formatCount(header.freeBlockCount)} free`,
    row("type", "records", "stored bytes"),
    ...Object.entries({ ...types, all: { records, bytes } })
      .map(([name, { records, bytes }]) => row(name, formatCount(records), formatCount(bytes))),
    "",
  );
}

function toJson({ header, ...summary }: DatSummary): unknown {
  const { version: _, transactions: __, majorVersion, ...numbers } = header;
  return { ...summary, header: { ...numbers, majorVersion: majorVersion.toHex() } };
}

export function info(): Command {
  return datCommand("info", "Show each dat's header, and count its records by type.")
    .option("--json", "write JSON")
    .action(async (datdir: string, options: DatOptions & { json?: boolean }) => {
      using dats = await openFor(datdir, options);
      await pastBadRecords((onBadRecord) => {
        const summaries = describeDats(dats, onBadRecord);
        if (options.json) printJson(summaries.map(toJson));
        else summaries.forEach(printSummary);
      });
    });
}
