import type { Command } from "commander";
import { formatCount } from "../../base/format_count.ts";
import { formatId, idReadings } from "../../base/ids.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Dats } from "../../dat/dats.ts";
import { resolveId } from "../../dat/stored_records.ts";
import { writeFile } from "../../platform/atomic_files.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import type { DatKind } from "../../records/record_type.ts";
import { recordTypeOf } from "../../records/registry.ts";
import { Setup } from "../../records/setup.ts";
import { PLACE_HELP } from "../../landblock/towns.ts";
import { oneOf, outputFile, UsageError, wholeNumber } from "../arguments.ts";
import { contentFor, placeFor } from "../content_options.ts";
import { datCommand, type DatOptions, openFor } from "../dat_command.ts";
import {
  addModelOptions,
  type ModelChoice,
  modelChoiceOf,
  type ModelOptions,
  weenieModel,
} from "../model_options.ts";
import { note, print, warn } from "../output.ts";

interface ExportOptions extends DatOptions, ModelOptions {
  output: string;
  dat?: "portal" | "cell";
  radius?: number;
  groundSize?: number;
  scenery: boolean;
}

type Subject = { kind: "model" | "cell" | "landblock"; id: number; look?: ModelChoice };

/** Every id in the portal dat also reads as a place, so what exists decides. */
async function subjectOf(dats: Dats, text: string, options: ExportOptions): Promise<Subject> {
  const { dat } = options;
  // A landblock's four digits are hexadecimal, whatever record they might name in decimal.
  const id = text.trim().length > 4 && idReadings(text).length > 0 ? resolveId(dats, text, dat) : 0;
  const isIn = (kind: DatKind): boolean => id > 0xFFFF && dats.file(kind)?.entry(id) !== undefined;
  const isInPortal = dat !== "cell" && isIn("portal"), isInCell = isIn("cell");
  const isModel = GfxObj.owns(id) || Setup.owns(id);
  if (dat === "portal" || !dat && isModel && (isInPortal || !isInCell)) {
    if (!dat && isInCell) note(`${formatId(id)} is also a place. For that, add --dat cell.`);
    if (isModel) return { kind: "model", id };
    throw new UsageError(`"${text}" is not the id of a GfxObj or a Setup.`);
  }
  if (isInPortal && !isInCell) {
    const type = recordTypeOf("portal", id)?.name ?? "unknown";
    throw new UsageError(
      `${formatId(id)} is no model or place. \`acdat extract\` writes this ${type} record.`,
    );
  }
  const { landblock, cell } = await placeFor(dats, isInCell ? formatId(id) : text, options);
  return cell && EnvCell.owns(id) ? { kind: "cell", id } : { kind: "landblock", id: landblock };
}

async function glbOf(
  dats: Dats,
  { kind, id, look }: Subject,
  options: ExportOptions,
): Promise<Uint8Array> {
  const { radius, groundSize, scenery } = options;
  const choice = look ?? modelChoiceOf(options);
  if (kind !== "model" && (choice.animation || choice.appearance)) {
    throw new UsageError(
      `Only a model takes an animation or an appearance, and this is a ${kind}.`,
    );
  }
  if (kind !== "landblock" && ((radius ?? groundSize) !== undefined || !scenery)) {
    throw new UsageError(
      `--radius, --ground-size and --no-scenery are for land, and this is a ${kind}.`,
    );
  }
  if (kind === "model") {
    const { toGlb } = await import("../../export/model_glb.ts");
    return toGlb(dats, id, { ...choice, warn });
  }
  const { cellToGlb, landblockToGlb } = await import("../../export/place_glb.ts");
  return kind === "cell"
    ? cellToGlb(dats, id, { warn })
    : landblockToGlb(dats, id, { radius, groundSize, scenery, warn });
}

async function weenieSubject(dats: Dats, options: ExportOptions): Promise<Subject> {
  const { sourceId, ...look } = await weenieModel(dats, await contentFor(options), options);
  return { kind: "model", id: sourceId, look };
}

export function exportGlb(): Command {
  const command = datCommand("export", "Write a model, a cell, a dungeon or landblocks as glTF.")
    .argument("[id|place]", `a GfxObj or Setup, or ${PLACE_HELP}`)
    .requiredOption("-o, --output <file.glb>", "the file to write", outputFile(".glb"))
    .option("--dat <dat>", "portal or cell, for an id that is in both", oneOf(["portal", "cell"]))
    .optionsGroup("Options for land:")
    .option(
      "--radius <n>",
      "rings of landblocks around it (default: 0)",
      wholeNumber(0, LIMITS.exportRadius),
    )
    .option(
      "--ground-size <pixels>",
      "along the texture of a 24 m cell (default: 256)",
      wholeNumber(1, LIMITS.exportGroundSize),
    )
    .option("--no-scenery", "leave out trees, bushes and rocks");
  return addModelOptions(command)
    .addHelpText(
      "after",
      "\nThe id of an indoor cell gives that cell alone. Its landblock gives the whole dungeon.",
    )
    .action(async (datdir: string, what: string | undefined, options: ExportOptions) => {
      if ((what === undefined) === (options.weenie === undefined)) {
        throw new UsageError("Give either an id or a place, or --weenie.");
      }
      using dats = await openFor(datdir, options);
      const subject = what === undefined
        ? weenieSubject(dats, options)
        : subjectOf(dats, what, options);
      const bytes = await glbOf(dats, await subject, options);
      writeFile(options.output, bytes);
      print(`${options.output}: ${formatCount(bytes.length, "byte")}`);
    });
}
