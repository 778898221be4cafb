import type { Command } from "commander";
import { formatId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { findRecord, resolveId } from "../../jobs/records.ts";
import { referencesFrom, referencesTo, targetOf } from "../../jobs/refs.ts";
import { idText } from "../arguments.ts";
import {
  datCommand,
  datOption,
  type FilterOptions,
  openFor,
  pastBadRecords,
  recordColumns,
  recordFields,
} from "../dat_command.ts";
import { note, print, warn, writeJson } from "../output.ts";

interface RefsOptions extends FilterOptions {
  to?: boolean;
  json?: boolean;
}

function listUsed(dats: Dats, id: number, { dat, json }: RefsOptions): void {
  const references = referencesFrom(dats, findRecord(dats, id, dat));
  for (const { id, type, exists } of references) {
    if (json) writeJson(JSON.stringify({ id: formatId(id), type: type.name, exists }));
    else print(`${formatId(id)}  ${type.name}${exists ? "" : "  (missing)"}`);
  }
  if (references.length === 0) note(`${formatId(id)} uses no other record.`);
}

function listUsers(dats: Dats, id: number, { dat, json }: RefsOptions): Promise<void> {
  return pastBadRecords((onBadRecord) => {
    let [isUsed, isComplete] = [false, true];
    const users = referencesTo(dats, targetOf(dats, id, dat, warn), (problem) => {
      isComplete = false;
      onBadRecord(problem);
    });
    for (const user of users) {
      if (json) writeJson(JSON.stringify(recordFields(user)));
      else print(recordColumns(user).trimEnd());
      isUsed = true;
    }
    if (!isComplete) note(`Those that could not be read may use ${formatId(id)}.`);
    else if (!isUsed) note(`No record uses ${formatId(id)}.`);
  });
}

export function refs(): Command {
  return datCommand("refs", "List what a record uses, or what uses it.")
    .argument("<id>", "such as 0x02000001, or 33554433", idText)
    .option("--to", "list the records that use it")
    .addOption(datOption("the dat, where several have the id"))
    .option("--json", "write JSON Lines")
    .action(async (datdir: string, id: string, options: RefsOptions) => {
      using dats = await openFor(datdir, options);
      await (options.to ? listUsers : listUsed)(dats, resolveId(dats, id, options.dat), options);
    });
}
