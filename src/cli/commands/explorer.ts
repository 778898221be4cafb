import { Command } from "commander";
import { DatError } from "../../base/errors.ts";
import { GENERATOR } from "../../explorer/html.ts";
import { writeFile } from "../../platform/atomic_files.ts";
import { exists, joinPath, readFile } from "../../platform/files.ts";
import { userPath } from "../arguments.ts";
import { note } from "../output.ts";

function refuseForeignPage(file: string): void {
  if (!exists(file) || new TextDecoder().decode(readFile(file)).includes(GENERATOR)) return;
  const reason = "this is another page, which would be lost; choose another folder";
  throw new DatError("invalid", reason, { file });
}

export function explorer(): Command {
  return new Command("explorer")
    .description("Write the explorer as a static page that any web server can host.")
    .requiredOption("-o, --output <dir>", "the folder to write its four files in", userPath)
    .addHelpText(
      "after",
      `
The page holds no dats: its visitors open their own, which stay on their machine. To explore the
dats on this machine, use \`acdat view --browser\`.`,
    )
    .action(async ({ output }: { output: string }) => {
      const { siteFiles } = await import("../explorer/site.ts");
      refuseForeignPage(joinPath(output, "index.html"));
      for (const [name, { text }] of siteFiles()) {
        writeFile(joinPath(output, name), new TextEncoder().encode(text));
      }
      note(`Wrote the explorer to ${output}. Serve that folder over HTTPS, or from localhost.`);
    });
}
