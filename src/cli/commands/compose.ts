import type { Command } from "commander";
import { formatId } from "../../base/ids.ts";
import { LIMITS } from "../../base/limits.ts";
import type { SnapshotItem } from "../../compositor/compositor.ts";
import { writeFile } from "../../platform/atomic_files.ts";
import { isSameFile } from "../../platform/files.ts";
import { sizeUpTo, UsageError, userPath } from "../arguments.ts";
import { datCommand, type DatOptions, openFor } from "../dat_command.ts";
import { note, print, warn } from "../output.ts";

interface ComposeOptions extends DatOptions {
  output?: string;
  size?: { width: number; height: number };
  list?: boolean;
}

function lineOf(
  { handle, imageId, colorKey, sx, sy, width, height, dx, dy }: SnapshotItem,
): string {
  const image = imageId === undefined ? "blank".padEnd(10) : formatId(imageId);
  const key = colorKey === 0 ? "" : `  key ${formatId(colorKey)}`;
  return `${
    String(handle).padEnd(5)
  }  ${image}  ${sx},${sy} ${width}x${height} -> ${dx},${dy}${key}`;
}

export function compose(): Command {
  return datCommand("compose", "Lay images over one another by a script, as for an item's icon.")
    .argument("<script>", "a JSON array of [command, ...arguments]", userPath)
    .option("-o, --output <file.png>", "the picture", userPath)
    .option("--size <WxH>", "in pixels (default: just large enough)", sizeUpTo(LIMITS.imageSide))
    .option("--list", "print each visible object: handle, image, source rectangle, destination")
    .addHelpText(
      "after",
      `
Commands:
  ["create-texture", slot]                              make a slot blank
  ["set-texture", "0x0600202E", slot, "#FF00FF"]        fill it; the colour key is optional
  ["draw-texture", handle, slot, sx, sy, w, h, dx, dy]  show part of it; higher handles are on top
  ["hide" | "show" | "erase", first, count]             a range of handles; the count is optional`,
    )
    .action(async (datdir: string, script: string, options: ComposeOptions) => {
      const { output, size, list } = options;
      if (!output && !list) throw new UsageError("give -o FILE.png, --list or both");
      const { compose, runScript } = await import("../../compositor/compose.ts");
      using dats = await openFor(datdir, options);
      const snapshot = runScript(script);
      if (output) {
        if ([script, ...dats.files.map(({ name }) => name)].some((f) => isSameFile(f, output))) {
          throw new UsageError(`${output} is one of the files being read; write to another`);
        }
        const { toPng } = await import("../../export/png.ts");
        writeFile(output, toPng(compose(dats, snapshot, { size, warn })));
        note(`Wrote ${output}`);
      }
      if (list) { for (const item of snapshot) print(lineOf(item)); }
    });
}
