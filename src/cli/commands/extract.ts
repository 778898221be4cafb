import type { Command } from "commander";
import { DatError, tolerate } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { findRecord, resolveId } from "../../dat/stored_records.ts";
import { idText, several, UsageError, userPath } from "../arguments.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  typeOption,
  workersOption,
} from "../dat_command.ts";
import { exitingOnInterrupt } from "../interrupts.ts";
import { note, print, progressBar, warn } from "../output.ts";

interface ExtractOptions extends FilterOptions {
  output: string;
  workers?: number;
  force?: boolean;
}

export function extract(): Command {
  return datCommand("extract", "Write records as PNG, WAV, MP3, GLB or JSON files.")
    .argument("[ids...]", "the records; by default, all", several(idText))
    .requiredOption(
      "-o, --output <path>",
      "a folder, a .zip file, or the file of one record",
      userPath,
    )
    .addOption(typeOption())
    .addOption(datOption())
    .option("--force", "replace files that differ, which may be your edits")
    .addOption(workersOption())
    .action(async (datdir: string, ids: string[], options: ExtractOptions) => {
      if (ids.length > 0 && options.type) throw new UsageError("Give ids or --type, not both.");
      const { extract } = await import("../../export/extract.ts");
      using dats = await openFor(datdir, options);
      await pastBadRecords(async (onBadRecord) => {
        const records = [...new Set(ids.map((id) => resolveId(dats, id, options.dat)))]
          .flatMap((id) => tolerate(onBadRecord, () => findRecord(dats, id, options.dat)) ?? []);
        if (ids.length > 0 && records.length === 0) return;
        const start = performance.now();
        const { files, bytes, kept } = await exitingOnInterrupt(() =>
          extract(dats, options.output, {
            ...ids.length > 0 ? { records } : filterOf(options),
            workers: options.workers,
            force: options.force,
            warn,
            onProgress: progressBar("extract"),
          }, onBadRecord)
        );
        const kinds = Object.entries(files).map(([kind, files]) => `${formatCount(files)} ${kind}`);
        const seconds = ((performance.now() - start) / 1000).toFixed(1);
        const made = kinds.join(", ") || "no files";
        print(`${options.output}: ${made}; ${formatCount(bytes, "byte")} in ${seconds} s`);
        for (const file of kept) note(`error: ${file}: it differs from its record, and is kept`);
        if (kept.length === 0) return;
        const reason = `${formatCount(kept.length, "file")} kept; --force replaces what differs`;
        throw new DatError("invalid", reason);
      });
    });
}
