import type { Command } from "commander";
import { DatError } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { formatId, idReadings } from "../../base/ids.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Content } from "../../content/content.ts";
import { weeniesNamed } from "../../content/names.ts";
import type { Dats } from "../../dat/dats.ts";
import { resolveId } from "../../dat/stored_records.ts";
import type { MakeGlb } from "../../export/gltf/glb_file.ts";
import { AtomicFile } from "../../platform/atomic_files.ts";
import { exists, joinPath } from "../../platform/files.ts";
import { checksumOfFile } from "../../platform/hash.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import type { DatKind } from "../../records/record_type.ts";
import { recordTypeOf } from "../../records/registry.ts";
import { Setup } from "../../records/setup.ts";
import { BLOCKS_PER_SIDE, formatLandblock } from "../../space/landblocks.ts";
import { parsePlace } from "../../space/places.ts";
import { PLACE_HELP } from "../../landblock/towns.ts";
import { oneOf, placeArgument, UsageError, userPath, wholeNumber } from "../arguments.ts";
import { contentFor } from "../content_options.ts";
import { datCommand, type DatOptions, openFor } from "../dat_command.ts";
import { stepsExitingOnInterrupt } from "../interrupts.ts";
import {
  addModelOptions,
  asksForList,
  changesModel,
  type ChosenModel,
  chosenModel,
  figureOption,
  type ModelOptions,
  printList,
} from "../model_options.ts";
import { note, print, warn } from "../output.ts";

interface ExportOptions extends DatOptions, ModelOptions {
  output?: string;
  dat?: "portal" | "cell";
  collision?: boolean;
  rootMotion?: boolean;
  radius?: number;
  groundSize?: number;
  scenery: boolean;
  instancing?: boolean;
  split?: boolean;
  force?: boolean;
}

/** A model without an id is that of --weenie or --character. */
interface Subject {
  kind: "model" | "cell" | "landblock";
  id?: number;
  content?: Content;
}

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
  const content = await contentFor(options);
  if (content && !parsePlace(text) && weeniesNamed(content, text).length > 0) {
    note(`"${text}" is taken as a place. For the model of that weenie, give --weenie.`);
  }
  const { landblock, cell } = placeArgument(dats, isInCell ? formatId(id) : text, content);
  return cell && EnvCell.owns(id)
    ? { kind: "cell", id, content }
    : { kind: "landblock", id: landblock, content };
}

function checkUsage({ kind }: Subject, options: ExportOptions): void {
  const { output, radius = 0, groundSize, scenery, instancing, split } = options;
  if (kind !== "model" && (changesModel(options) || options.rootMotion)) {
    throw new UsageError(
      `Only a model takes an animation or an appearance, and this is a ${kind}.`,
    );
  }
  if (
    kind !== "landblock" &&
    ((options.radius ?? groundSize ?? instancing ?? split) !== undefined || !scenery)
  ) {
    throw new UsageError(
      `--radius, --ground-size, --no-scenery, --instancing and --split are for land, and this is a ${kind}.`,
    );
  }
  if (asksForList(options)) return;
  if (output === undefined) throw new UsageError("Give the file to write, as -o <file.glb>.");
  if (/\.glb$/i.test(output) === Boolean(split)) {
    throw new UsageError(
      split ? "With --split, -o is a folder." : "The name of -o must end in .glb.",
    );
  }
  if (radius > LIMITS.exportRadius && !split) {
    throw new UsageError(
      `One file takes a --radius from 0 to ${LIMITS.exportRadius}. Add --split.`,
    );
  }
}

/** A town's textures go to the disk as they are made, and are moved up when the head is known. */
function save(path: string, make: MakeGlb, keepsOther = false): void {
  using file = new AtomicFile(path);
  let size = 0;
  const head = make((piece) => {
    file.write(piece, size);
    size += piece.length;
  });
  const block = new Uint8Array(2 ** 20);
  for (let end = size; end > 0; end -= block.length) {
    const part = block.subarray(0, end), start = end - part.length;
    file.read(part, start);
    file.write(part, head.length + start);
  }
  file.write(head, 0);
  if (keepsOther && exists(path) && checksumOfFile(path) !== checksumOfFile(file.draftPath)) {
    const reason = "it differs, so it was edited or has another origin; --force replaces it";
    throw new DatError("invalid", reason, { file: path });
  }
  file.commit();
  print(`${path}: ${formatCount(head.length + size, "byte")}`);
}

async function exportModel(dats: Dats, model: ChosenModel, options: ExportOptions): Promise<void> {
  const { collision, rootMotion, motion } = options;
  const { toGlb } = await import("../../export/model_glb.ts");
  const animation = motion ? { ...model.animation, motion } : model.animation;
  const glb = await toGlb(dats, model.sourceId, {
    ...model,
    animation,
    collision,
    rootMotion,
    warn,
  });
  save(options.output!, () => glb);
}

async function exportPlace(
  dats: Dats,
  { kind, id = 0, content }: Subject,
  { output, collision, radius, groundSize, scenery, instancing, split = false, force }:
    ExportOptions,
): Promise<void> {
  const { cellToGlb, placeFiles } = await import("../../export/place_glb.ts");
  const common = { content, collision, warn };
  if (kind === "cell") {
    const glb = await cellToGlb(dats, id, common);
    return save(output!, () => glb);
  }
  const files = placeFiles(dats, id, { ...common, radius, groundSize, scenery, instancing }, split);
  await stepsExitingOnInterrupt(function* (): Generator<void, void> {
    for (const { landblock, make } of files) {
      const path = split ? joinPath(output!, `${formatLandblock(landblock)}.glb`) : output!;
      yield save(path, make, split && !force);
    }
  }());
}

async function run(
  datdir: string,
  what: string | undefined,
  options: ExportOptions,
): Promise<void> {
  const figure = figureOption(options), listsTable = asksForList(options) && options.animation;
  if (what === undefined ? !figure && !listsTable : figure) {
    throw new UsageError("Give either an id or a place, or --weenie, or --character.");
  }
  using dats = await openFor(datdir, options);
  const subject: Subject = what === undefined
    ? { kind: "model" }
    : await subjectOf(dats, what, options);
  checkUsage(subject, options);
  if (subject.kind !== "model") return await exportPlace(dats, subject, options);
  const content = options.weenie ?? options.wear ? await contentFor(options) : undefined;
  const model = (): Promise<ChosenModel> => chosenModel(dats, content, subject.id, options);
  if (asksForList(options)) await printList(dats, options, model);
  else await exportModel(dats, await model(), options);
}

export function exportGlb(): Command {
  const command = datCommand("export", "Write a model, a cell, a dungeon or landblocks as glTF.")
    .argument("[id|place]", `a GfxObj or Setup, or ${PLACE_HELP}`)
    .option("-o, --output <file.glb>", "the file to write, or with --split the folder", userPath)
    .option("--dat <dat>", "portal or cell, for an id that is in both", oneOf(["portal", "cell"]))
    .option("--collision", "add the shapes that things collide with")
    .option("--root-motion", "let a walk leave the spot")
    .optionsGroup("Options for land:")
    .option(
      "--radius <n>",
      "rings of landblocks around it (default: 0)",
      wholeNumber(0, BLOCKS_PER_SIDE),
    )
    .option(
      "--ground-size <pixels>",
      "along the texture of a 24 m cell (default: 256)",
      wholeNumber(1, LIMITS.exportGroundSize),
    )
    .option("--no-scenery", "leave out trees, bushes and rocks")
    .option("--instancing", "place them with EXT_mesh_gpu_instancing")
    .option("--split", "write a file for each landblock")
    .option("--force", "with --split, replace files that differ");
  return addModelOptions(command)
    .addHelpText(
      "after",
      "\nThe id of an indoor cell gives that cell alone. Its landblock gives the whole dungeon.",
    )
    .action(run);
}
