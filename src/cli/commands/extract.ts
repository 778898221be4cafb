import { type Command, Option } from "commander";
import { DatError, tolerate, type Warn } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Dats } from "../../dat/dats.ts";
import { findRecord, resolveId, type StoredRecord } from "../../dat/stored_records.ts";
import type { ExtractSummary } from "../../export/extract.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { Setup } from "../../records/setup.ts";
import { idText, several, UsageError, userPath, wholeNumber } from "../arguments.ts";
import { contentFor, weenieArgument } from "../content_options.ts";
import {
  datCommand,
  datOption,
  filterOf,
  missingIsWarning,
  openFor,
  pastBadRecords,
  typeOption,
  workersOption,
} from "../dat_command.ts";
import { exitingOnInterrupt } from "../interrupts.ts";
import { note, print, progressBar, warn } from "../output.ts";
import {
  atOption,
  radiusOption,
  selectedRecords,
  type Selection,
  weeniesOfPlace,
} from "../selection.ts";

interface ExtractOptions extends Selection {
  output: string;
  workers?: number;
  force?: boolean;
  icons?: boolean;
  portraits?: boolean;
  weenie?: string[];
  size?: number;
}

function checkUsage(
  ids: string[],
  { type, at, radius, icons, portraits, weenie, size }: ExtractOptions,
): void {
  const refuse = (isWrong: unknown, message: string): void => {
    if (isWrong) throw new UsageError(message);
  };
  refuse(ids.length > 0 && type, "Give ids or --type, not both.");
  refuse(ids.length > 0 && at !== undefined, "Give ids or --at, not both.");
  refuse(radius !== undefined && at === undefined, "--radius needs --at.");
  refuse(
    ids.length > 0 && icons,
    "--icons takes no ids. Without it, an id gives the stored image.",
  );
  refuse(weenie && !icons && !portraits, "--weenie needs --icons or --portraits.");
  refuse(size && !portraits, "--size needs --portraits.");
  refuse(
    portraits && type?.some((type) => type !== Setup && type !== GfxObj),
    "Portraits are of Setups and GfxObjs.",
  );
}

/** Those that ids or a place select. With neither, there is no list to make. */
async function chosenRecords(
  dats: Dats,
  ids: string[],
  options: ExtractOptions,
  onBadRecord: Warn,
): Promise<StoredRecord[] | undefined> {
  if (options.at !== undefined) return [...await selectedRecords(dats, options, onBadRecord)];
  if (ids.length === 0) return undefined;
  return [...new Set(ids.map((id) => resolveId(dats, id, options.dat)))]
    .flatMap((id) => tolerate(onBadRecord, () => findRecord(dats, id, options.dat)) ?? []);
}

async function writeRecords(
  dats: Dats,
  ids: string[],
  options: ExtractOptions,
  onBadRecord: Warn,
): Promise<ExtractSummary | undefined> {
  const { extract } = await import("../../export/extract.ts");
  const records = await chosenRecords(dats, ids, options, onBadRecord),
    { workers, force } = options;
  if (ids.length > 0 && records!.length === 0) return undefined;
  return exitingOnInterrupt(() =>
    extract(dats, options.output, {
      ...records ? { records } : filterOf(options),
      ...{ workers, force, warn },
      onProgress: progressBar("extract"),
    }, onBadRecord)
  );
}

async function writePictures(
  dats: Dats,
  ids: string[],
  options: ExtractOptions,
  onBadRecord: Warn,
): Promise<ExtractSummary> {
  const { output, force, size, type, at } = options;
  const wantsModels = ids.length > 0 || type !== undefined;
  const content = wantsModels && !options.weenie ? undefined : await contentFor(options);
  let models: number[] | undefined, weenies: number[] | undefined;
  if (ids.length > 0) models = ids.map((id) => resolveId(dats, id, "portal"));
  else if (options.portraits && (type || at !== undefined && !content)) {
    const records = await selectedRecords(dats, { ...options, type: type ?? [Setup] }, onBadRecord);
    models = Array.from(records, ({ id }) => id);
  } else weenies = await weeniesOfPlace(dats, content, options);
  for (const text of options.weenie ?? []) {
    (weenies ??= []).push(await weenieArgument(content, text));
  }

  const onProgress = progressBar("extract");
  const shared = { content, weenies, force, warn: missingIsWarning(onBadRecord), onProgress };
  if (options.icons) {
    const { extractIcons } = await import("../../wiki/icons.ts");
    return exitingOnInterrupt(() => extractIcons(dats, output, shared));
  }
  const { extractPortraits } = await import("../../wiki/portraits.ts");
  return exitingOnInterrupt(() => extractPortraits(dats, output, { ...shared, models, size }));
}

export function extract(): Command {
  return datCommand(
    "extract",
    "Write records as PNG, WAV, MP3, GLB or JSON files; or icons or portraits.",
  )
    .argument("[ids...]", "the records; by default, all", several(idText))
    .requiredOption(
      "-o, --output <path>",
      "a folder, a .zip file, or the file of one record",
      userPath,
    )
    .addOption(typeOption())
    .addOption(datOption())
    .addOption(atOption())
    .addOption(radiusOption())
    .addOption(
      new Option("--icons", "the finished icons of spells, components, skills and weenies")
        .conflicts(["portraits", "type", "dat"]),
    )
    .addOption(
      new Option("--portraits", "transparent pictures of weenies, or of models; it needs a GPU")
        .conflicts("dat"),
    )
    .option("--weenie <name>", "only this one's icon or portrait; can be repeated", several(String))
    .option(
      "--size <pixels>",
      "the side of a portrait (default: 512)",
      wholeNumber(1, LIMITS.imageSide),
    )
    .option("--force", "replace files that differ, which may be your edits")
    .addOption(workersOption())
    .action(async (datdir: string, ids: string[], options: ExtractOptions) => {
      checkUsage(ids, options);
      using dats = await openFor(datdir, options);
      await pastBadRecords(async (onBadRecord) => {
        const start = performance.now();
        const write = options.icons || options.portraits ? writePictures : writeRecords;
        const summary = await write(dats, ids, options, onBadRecord);
        if (!summary) return;
        const { files, bytes, kept } = summary;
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
