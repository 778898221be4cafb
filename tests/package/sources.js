import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { assertEquals } from "@std/assert";
import { repoPath } from "../support/fixtures.js";

/** Runs a program, which must succeed, and gives what it printed. */
export async function succeed(command, args, options = {}) {
  const env = { NO_COLOR: "1", INIT_CWD: "", ...options.env };
  const output = await new Deno.Command(command, { args, cwd: repoPath(""), ...options, env })
    .output();
  const [stdout, stderr] = [output.stdout, output.stderr].map((b) => new TextDecoder().decode(b));
  assertEquals(output.code, 0, `${[command, ...args].join(" ")}\n${stdout}${stderr}`);
  return { stdout, stderr };
}

export const deno = (args, options) => succeed(Deno.execPath(), args, options);

/** The files below a folder of the repository that end in `extension`, as paths from its root. */
export function filesIn(folder, extension) {
  return readdirSync(repoPath(folder), { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`);
}

/** A module's path from the root. That of a package or a built-in stays as it is. */
function pathOf(specifier) {
  if (!specifier.startsWith("file:")) return specifier;
  return fileURLToPath(specifier).slice(repoPath("").length).replaceAll("\\", "/");
}

/** For each module that `entry` reaches, its imports as `{ path, isLoaded }`: a type's is not. */
export async function importsFrom(entry) {
  const { modules } = JSON.parse((await deno(["info", "--json", entry])).stdout);
  return new Map(modules.map(({ specifier, dependencies = [] }) => [
    pathOf(specifier),
    dependencies.map(({ code, type, isDynamic }) => ({
      path: pathOf((code ?? type).specifier),
      isLoaded: Boolean(code) && !isDynamic,
    })),
  ]));
}

/** The folder of src/ that a path is in, if any. */
export const folderOf = (path) => /^src\/(\w+)\//.exec(path)?.[1];
