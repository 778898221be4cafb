import type { Command } from "commander";
import { formatId } from "../../base/ids.ts";
import { openDats } from "../../dat/open.ts";
import { diffDats, type RecordChange } from "../../jobs/diff.ts";
import { userPath } from "../arguments.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  recordColumns,
  typeOption,
} from "../dat_command.ts";
import { count, note, print, writeJson } from "../output.ts";

const SHOWN_FIELDS = 20;
const SHOWN_LENGTH = 100;

function printChange(record: RecordChange): void {
  const short = (json = "(none)"): string =>
    json.length > SHOWN_LENGTH ? `${json.slice(0, SHOWN_LENGTH)}…` : json;
  print(`${recordColumns(record)}  ${record.change}`);
  for (const { path, before, after } of record.fields.slice(0, SHOWN_FIELDS)) {
    print(`  ${path}: ${short(before)} -> ${short(after)}`);
  }
  const rest = record.fields.length - SHOWN_FIELDS;
  if (rest > 0) print(`  and ${count(rest)} more, which --json lists`);
}

function writeChange({ id, dat, type, change, fields }: RecordChange): void {
  const parse = (json?: string): unknown => json && JSON.parse(json);
  writeJson(JSON.stringify({
    id: formatId(id),
    dat,
    type: type.name,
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
    .argument("<other>", "the folder to compare with", userPath)
    .addOption(typeOption())
    .addOption(datOption())
    .option("--json", "write JSON Lines")
    .action(async (datdir: string, other: string, options: FilterOptions & { json?: boolean }) => {
      using before = await openFor(datdir, options);
      using after = openDats(other, { highres: options.highres });
      await pastBadRecords((onBadRecord) => {
        const totals = { changed: 0, added: 0, removed: 0 };
        for (const record of diffDats(before, after, onBadRecord, filterOf(options))) {
          (options.json ? writeChange : printChange)(record);
          totals[record.change]++;
        }
        note(
          Object.entries(totals).map(([change, total]) => `${count(total)} ${change}`).join(", "),
        );
      });
    });
}
