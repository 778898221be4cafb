// What the commands that write into a mod's folder share.

import { type Command, InvalidArgumentError } from "commander";
import { formatCount } from "../base/format_count.ts";
import { DatError } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import type { RecordKey } from "../dat/stored_records.ts";
import { exists, extensionOf, isFolder } from "../platform/files.ts";
import { UsageError, userPath } from "./arguments.ts";
import { type DatOptions, openFor } from "./dat_command.ts";
import { note, warn } from "./output.ts";

export interface ModOptions extends DatOptions {
  output?: string;
  force?: boolean;
  json?: boolean;
}

function modFolder(text: string): string {
  const path = userPath(text);
  if (extensionOf(text) === "zip") {
    throw new InvalidArgumentError(
      "Give a folder. `acdat diff DATS --overlay MOD -o mod.zip` zips it.",
    );
  }
  if (exists(path) && !isFolder(path)) {
    throw new InvalidArgumentError("It is a file. Give a folder.");
  }
  return path;
}

export function addModOptions(command: Command): Command {
  return command
    .option("-o, --output <mod>", "the mod's folder, which is added to", modFolder)
    .option("--force", "also replace files in it that were edited")
    .option("--json", "write JSON");
}

/** Opens the dats under the overlays, and under what the mod has so far. */
export async function openWithMod(
  datdir: string,
  options: ModOptions,
): Promise<[original: Dats, dats: Dats]> {
  const { output } = options, { overlayFiles } = await import("../authoring/loose_files.ts");
  using held = new DisposableStack();
  const original = held.use(
    await openFor(datdir, {
      ...options,
      overlay: options.overlay?.filter((path) => path !== output),
    }),
  );
  const dats = overlayFiles(original, output && exists(output) ? [output] : [], { warn });
  held.move();
  return [original, dats];
}

/** Runs an operation on those dats, and saves what it changes into the mod. It can add other files. */
export async function changeMod<T>(
  datdir: string,
  options: ModOptions,
  operation: (dats: Dats, extraFiles: Record<string, string>) => T | Promise<T>,
): Promise<{ result: T; records: RecordKey[] }> {
  const { output, force } = options, extraFiles: Record<string, string> = {};
  if (!output) throw new UsageError("Give the mod's folder with -o.");
  const { saveFolder } = await import("../authoring/save_mod.ts");
  const opened = await openWithMod(datdir, options);
  using original = opened[0], dats = opened[1];
  const result = await operation(dats, extraFiles);
  const records = saveFolder(output, original, dats, { extraFiles, force }, true);
  const shadowed = records.map(({ dat, id }) => original.origin.overlay?.[dat]?.get(id)?.file).find(
    Boolean,
  );
  if (shadowed) {
    warn(
      new DatError(
        "invalid",
        "the mod now changes this record too, so the two cannot be used together",
        { file: shadowed },
      ),
    );
  }
  note(
    records.length > 0
      ? `${output}: ${formatCount(records.length, "record")} saved`
      : "Nothing changed.",
  );
  return { result, records };
}
