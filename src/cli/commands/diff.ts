import type { Command } from "commander";
import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import { diffDats, type RecordChange } from "../../inspect/diff.ts";
import { UsageError, userPath } from "../arguments.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  recordColumns,
  recordFields,
  typeOption,
} from "../dat_command.ts";
import { note, print, writeJson } from "../output.ts";

interface DiffOptions extends FilterOptions {
  json?: boolean;
  output?: string;
  force?: boolean;
}

const SHOWN_FIELDS = 20;
const SHOWN_LENGTH = 100;

/** JSON has ids in decimal, where people know them in hexadecimal. */
function short(json = "(none)"): string {
  const mayBeId = /^\d+$/.test(json) && Number(json) >= 2 ** 24 && Number(json) < 2 ** 32;
  if (mayBeId) return `${json} (${formatId(Number(json))})`;
  return json.length > SHOWN_LENGTH ? `${json.slice(0, SHOWN_LENGTH)}…` : json;
}

function printChange(record: RecordChange): void {
  print(`${recordColumns(record)}  ${record.change}`);
  for (const { path, before, after } of record.fields.slice(0, SHOWN_FIELDS)) {
    print(`  ${path}: ${short(before)} -> ${short(after)}`);
  }
  const rest = record.fields.length - SHOWN_FIELDS;
  if (rest > 0) print(`  and ${formatCount(rest)} more, which --json lists`);
}

function writeChange({ change, fields, ...record }: RecordChange): void {
  const parse = (json?: string): unknown => json && JSON.parse(json);
  writeJson(JSON.stringify({
    ...recordFields(record),
    change,
    fields: fields.map(({ path, before, after }) => ({
      path,
      before: parse(before),
      after: parse(after),
    })),
  }));
}

export function diff(): Command {
  return datCommand("diff", "List the records and fields that differ in another folder of dats.")
    .argument("[other]", "the newer folder; without it, shows what --overlay changes", userPath)
    .addOption(typeOption())
    .addOption(datOption())
    .option("-o, --output <mod>", "save the changes as a mod: a .zip, or a folder", userPath)
    .option("--force", "also replace that zip, or files in that folder that were edited")
    .option("--json", "write JSON Lines")
    .action(async (datdir: string, other: string | undefined, options: DiffOptions) => {
      const { highres, overlay } = options;
      if (!other && !overlay) throw new UsageError("Give a second folder of dats, or --overlay.");
      using before = await openFor(datdir, other ? options : { highres });
      using after = await openFor(other ?? datdir, other ? { highres } : options);
      await pastBadRecords(async (onBadRecord) => {
        const { output, force } = options;
        if (output) {
          const { saveMod } = await import("../../authoring/save_mod.ts");
          const { serverFilesOf } = await import("../../authoring/mod_files.ts");
          const { length } = saveMod(after, output, {
            extraFiles: serverFilesOf(!other && overlay || []),
            ...filterOf(options),
            original: before,
            force,
            warn: onBadRecord,
          });
          return print(`${output}: ${formatCount(length, "record")}`);
        }
        const totals = { changed: 0, added: 0, removed: 0 };
        for (const record of diffDats(before, after, onBadRecord, filterOf(options))) {
          (options.json ? writeChange : printChange)(record);
          totals[record.change]++;
        }
        note(
          Object.entries(totals).map(([change, total]) => `${formatCount(total)} ${change}`).join(
            ", ",
          ),
        );
      });
    });
}
