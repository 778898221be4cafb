import type { Command } from "commander";
import type { ImportOptions } from "../../authoring/models/import_model.ts";
import { formatId } from "../../base/ids.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { Setup } from "../../records/setup.ts";
import { idOf, numberWithin, oneOf, userPath } from "../arguments.ts";
import { datCommand, recordFields } from "../dat_command.ts";
import { addModOptions, changeMod, type ModOptions } from "../mod_command.ts";
import { print, printJson, warn } from "../output.ts";

export function importCommand(): Command {
  const command = datCommand("import", "Make a Setup of a glTF or OBJ model, in a mod's folder.")
    .argument("<model>", "a .glb, .gltf or .obj file", userPath)
    .option(
      "--replace <id>",
      "change this Setup or GfxObj, in place of adding one",
      idOf(Setup, GfxObj),
    )
    .option(
      "--collision <shape>",
      "mesh, hull, box, cylinder or none",
      oneOf(["mesh", "hull", "box", "cylinder", "none"]),
    )
    .option("--simplify", "add simpler levels of detail, for the distance")
    .option("--scale <factor>", "for a file that is not in metres", numberWithin(1e-6, 1e6));
  return addModOptions(command).action(
    async (datdir: string, path: string, options: ModOptions & ImportOptions) => {
      const { importModel } = await import("../../authoring/models/import_model.ts");
      const { result: { id }, records } = await changeMod(
        datdir,
        options,
        (dats) => importModel(dats, path, { ...options, warn }),
      );
      if (options.json) {
        printJson({
          [Setup.owns(id) ? "setup" : "gfxObj"]: formatId(id),
          records: records.map(recordFields),
        });
      } else print(formatId(id));
    },
  );
}
