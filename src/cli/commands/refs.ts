import type { Command } from "commander";
import { formatId, idReadings } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { findRecord, recordsNamedBy, resolveId } from "../../dat/stored_records.ts";
import { referencesFrom, referencesTo, targetOf } from "../../inspect/refs.ts";
import { ID_HELP, UsageError } from "../arguments.ts";
import { contentFor, contentPaths, weenieArgument } from "../content_options.ts";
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
  weenie?: string;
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

async function listUsers(dats: Dats, id: number, options: RefsOptions): Promise<void> {
  const { dat, json } = options, target = targetOf(dats, id, dat, warn);
  const content = target.type.dats[0] === "cell" ? undefined : await contentFor(options);
  const weenieRefs = content && await import("../weenie_refs.ts");
  return pastBadRecords((onBadRecord) => {
    let [isUsed, isComplete] = [false, true];
    const users = referencesTo(dats, target, (problem) => {
      isComplete = false;
      onBadRecord(problem);
    });
    for (const user of users) {
      if (json) writeJson(JSON.stringify(recordFields(user)));
      else print(recordColumns(user).trimEnd());
      isUsed = true;
    }
    if (weenieRefs?.listWeeniesUsing(content!, id, json)) isUsed = true;
    if (!isComplete) note(`Those that could not be read may use ${formatId(id)}.`);
    else if (!isUsed) note(`No record${content ? " or weenie" : ""} uses ${formatId(id)}.`);
  });
}

/** With content, a name is a weenie's. So is a short number, unless it is the id of a record. */
function meansWeenie(dats: Dats, text: string, options: RefsOptions): boolean {
  if (options.dat || contentPaths(options).length === 0) return false;
  if (/^\s*\d{1,7}\s*$/.test(text)) return recordsNamedBy(dats, text).length === 0;
  return idReadings(text).length === 0 || /^\s*[a-f]{1,6}\s*$/i.test(text);
}

async function listForWeenie(dats: Dats, text: string, options: RefsOptions): Promise<void> {
  const { listUsedByWeenie, listUsersOfWeenie } = await import("../weenie_refs.ts");
  const content = await contentFor(options), wcid = await weenieArgument(content, text);
  if (options.to) listUsersOfWeenie(content!, wcid, options.json);
  else listUsedByWeenie(dats, content!, wcid, options.json);
}

export function refs(): Command {
  return datCommand("refs", "List what a record or a weenie uses, or what uses it.")
    .argument("[id]", "such as 0x02000001, or 33554433; with content, also a weenie")
    .option("--weenie <weenie>", "a wcid, a class name or a name, in place of an id")
    .option("--to", "list what uses it, and where a weenie is placed")
    .addOption(datOption("the dat, where several have the id"))
    .option("--json", "write JSON Lines")
    .action(async (datdir: string, id: string | undefined, options: RefsOptions) => {
      const text = id ?? options.weenie;
      if (text === undefined || id !== undefined && options.weenie !== undefined) {
        throw new UsageError("Give either an id or --weenie.");
      }
      using dats = await openFor(datdir, options);
      if (id === undefined || meansWeenie(dats, id, options)) {
        return await listForWeenie(dats, text, options);
      }
      if (idReadings(id).length === 0) throw new UsageError(`"${id}" is not an id. ${ID_HELP}`);
      await (options.to ? listUsers : listUsed)(dats, resolveId(dats, id, options.dat), options);
    });
}
