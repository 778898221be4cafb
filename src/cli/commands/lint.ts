import type { Command } from "commander";
import { DatError } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { userPath } from "../arguments.ts";
import { contentFor } from "../content_options.ts";
import { datCommand, type DatOptions, openFor, recordFields } from "../dat_command.ts";
import { note, print, writeJson } from "../output.ts";

interface LintOptions extends DatOptions {
  all?: boolean;
  json?: boolean;
}

export function lint(): Command {
  return datCommand("lint", "Check a mod against what the client and the server need.")
    .argument(
      "[modded]",
      "a folder of changed dats; without it, checks what --overlay changes",
      userPath,
    )
    .option("--all", "check every record, though retail breaks some rules")
    .option("--json", "write JSON Lines")
    .action(async (datdir: string, modded: string | undefined, options: LintOptions) => {
      const { formatFinding, lintDats } = await import("../../authoring/lint/lint.ts");
      using original = modded ? await openFor(datdir, { highres: options.highres }) : undefined;
      using dats = await openFor(modded ?? datdir, options);
      const content = await contentFor(options),
        findings = lintDats(dats, { original, all: options.all, content });
      for (const finding of findings) {
        const { record, ...fields } = finding;
        if (options.json) {
          writeJson(JSON.stringify({ ...record && recordFields(record), ...fields }));
        } else {print(
            `${finding.severity === "warning" ? "warning" : "error"}: ${formatFinding(finding)}`,
          );}
      }
      const errors = findings.filter(({ severity }) => severity !== "warning").length;
      if (errors > 0) throw new DatError("invalid", `lint found ${formatCount(errors, "error")}`);
      if (!modded && !options.overlay && !options.all && !content) {
        note(
          "No mod was given, so no record was checked. Give --overlay, a second folder or --all.",
        );
      }
    });
}
