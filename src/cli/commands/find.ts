import type { Command } from "commander";
import { formatId } from "../../base/ids.ts";
import type { Content } from "../../content/content.ts";
import { findPlaces, findWeenies } from "../../content/names.ts";
import { findText, type TextMatch } from "../../inspect/find.ts";
import { formatLandblock } from "../../space/landblocks.ts";
import { formatPlace } from "../../landblock/towns.ts";
import { UsageError } from "../arguments.ts";
import { contentFor } from "../content_options.ts";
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

function printMatch({ path, text, namedId, ...record }: TextMatch): void {
  const named = namedId ? ` -> ${formatId(namedId)}` : "";
  print(`${recordColumns(record)}  ${path} = ${JSON.stringify(text)}${named}`);
}

function writeMatch({ path, text, namedId, ...record }: TextMatch): void {
  writeJson(
    JSON.stringify({ ...recordFields(record), path, text, namedId: namedId && formatId(namedId) }),
  );
}

/** Gives whether anything was found. */
async function printNamed(content: Content, text: string, json?: boolean): Promise<boolean> {
  const { weenieTypeName } = await import("../../content/property_names.ts");
  const places = findPlaces(content, text), weenies = findWeenies(content, text);
  for (const { kind, name, wcid, place } of places) {
    const landblock = formatLandblock(place.landblock), at = formatPlace(place);
    if (json) writeJson(JSON.stringify({ kind, name, landblock, at, wcid }));
    else {print(
        `${landblock.padEnd(10)}  ${kind}  ${JSON.stringify(name)} at ${at}, by portal ${wcid}`,
      );}
  }
  for (const { wcid, name, className, ...weenie } of weenies) {
    const type = weenieTypeName(weenie.type),
      columns = `${`${wcid}`.padEnd(10)}  weenie   ${type.padEnd(19)}`;
    if (json) writeJson(JSON.stringify({ kind: "weenie", wcid, name, className, type }));
    else print(`${columns}  ${JSON.stringify(name)}${className && ` (${className})`}`);
  }
  return places.length + weenies.length > 0;
}

export function find(): Command {
  return datCommand("find", "Find records by the strings in them, and weenies and places by name.")
    .argument("<text...>", "part of a string, in any letter case")
    .addOption(typeOption())
    .addOption(datOption())
    .option("--json", "write JSON Lines")
    .action(
      async (datdir: string, words: string[], options: FilterOptions & { json?: boolean }) => {
        const text = words.join(" ");
        if (text.trim() === "") throw new UsageError("The text to find is empty.");
        using dats = await openFor(datdir, options);
        const content = options.type || options.dat ? undefined : await contentFor(options);
        let isFound = content && await printNamed(content, text, options.json);
        await pastBadRecords((onBadRecord) => {
          for (const match of findText(dats, text, onBadRecord, filterOf(options))) {
            (options.json ? writeMatch : printMatch)(match);
            isFound = true;
          }
          if (!isFound) note(`No string contains "${text}".`);
        });
      },
    );
}
