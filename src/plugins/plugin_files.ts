import { DatError, rethrow, tolerate, type Warn } from "../base/errors.ts";
import { fileUrlOf, isFolder, joinPath, listFolder } from "../platform/files.ts";
import { checkPlugin, type Plugin } from "./plugin.ts";

const MODULE = /(?<!\.d)\.m?[jt]s$/i;

function modulesIn(folder: string, warn: Warn): string[] {
  const paths = listFolder(folder)
    .filter((name) => MODULE.test(name) && !name.startsWith("."))
    .map((name) => joinPath(folder, name))
    .filter((path) => tolerate(warn, () => !isFolder(path)));
  if (paths.length === 0) {
    warn(new DatError("missing", "it holds no .js, .mjs, .ts or .mts file", { file: folder }));
  }
  return paths;
}

async function defaultExportOf(path: string): Promise<unknown> {
  const module = await import(fileUrlOf(path));
  if ("default" in module) return module.default;
  throw new DatError("invalid", "it has no default export, which is where a plugin goes");
}

/**
 * Runs a module, or each module of a folder in order of name, and gives their default exports. One
 * that fails to load or is no plugin goes to `warn`, and the rest go on. Throws a `DatError` if there
 * is nothing at the path, or a file that is no module.
 */
export async function loadPlugins(fileOrFolder: string, warn: Warn = rethrow): Promise<Plugin[]> {
  const isMany = isFolder(fileOrFolder);
  if (!isMany && !MODULE.test(fileOrFolder)) {
    const reason = "a plugin is a .js, .mjs, .ts or .mts file, or a folder of them";
    throw new DatError("unsupported", reason, { file: fileOrFolder });
  }
  const plugins: Plugin[] = [];
  for (const file of isMany ? modulesIn(fileOrFolder, warn) : [fileOrFolder]) {
    try {
      plugins.push(checkPlugin(await defaultExportOf(file)));
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      warn(new DatError("invalid", `this plugin is not loaded: ${cause}`, { file }));
    }
  }
  return plugins;
}
