// Bundles src/explorer into the one script that the page and all its workers load.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The oldest browsers that docs/explorer.md promises. */
const BROWSERS = ["chrome140", "firefox140", "safari26"];

/** What Deno has, and one of those browsers lacks. Each is left alone where it is built in. */
const POLYFILLS = ["symbol.dispose", "symbol.async-dispose"]
  .concat("map.get-or-insert", "map.get-or-insert-computed");

/** Finds a package's own dependency. In Deno's cache there is no node_modules for esbuild to search. */
async function resolveDependency(
  build: esbuild.PluginBuild,
  { path, importer, kind }: esbuild.OnResolveArgs,
): Promise<esbuild.OnResolveResult> {
  const forNode = createRequire(importer).resolve(path);
  // From within itself, a package's name leads to the build that it exports for browsers.
  const forBrowsers = await build.resolve(path, { kind, resolveDir: dirname(forNode) });
  return { path: forBrowsers.errors.length > 0 ? forNode : forBrowsers.path };
}

const denoPackages: esbuild.Plugin = {
  name: "deno-packages",
  setup(build): void {
    build.onResolve({ filter: /^[^.]/ }, (found) => {
      const { path, importer } = found;
      // Only parts of libraries that the page never calls load these.
      if (path.startsWith("node:")) return { external: true };
      // A path without an importer is the question that `resolveDependency` asks.
      if (!importer) return undefined;
      const isOurs = importer === "<stdin>" || importer.startsWith(join(ROOT, "src"));
      return isOurs
        ? { path: fileURLToPath(import.meta.resolve(path)) }
        : resolveDependency(build, found);
    });
  },
};

function packageFolderOf(path: string): string {
  const folder = dirname(path);
  return licenceIn(folder) || folder === path ? folder : packageFolderOf(folder);
}

function licenceIn(folder: string): string | undefined {
  return ["LICENSE", "LICENSE.md", "license"].map((name) => join(folder, name)).find(existsSync);
}

/** The licences of the bundled packages, which ask to be passed on with their code. */
function licences({ outputs }: esbuild.Metafile): string {
  const files = Object.entries(Object.values(outputs)[0].inputs)
    .filter(([path, { bytesInOutput }]) => bytesInOutput > 0 && !/^(src\/|<)/.test(path));
  const folders = new Set(files.map(([path]) => packageFolderOf(resolve(ROOT, path))));
  const texts = Array.from(folders, (folder) => {
    const { name } = JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));
    return `${name}\n\n${Deno.readTextFileSync(licenceIn(folder)!).trim()}`;
  });
  return `/*! This script includes these packages.\n\n${texts.sort().join("\n\n\n")}\n*/\n`;
}

/** The script, from the source as it stands. It is the same on every machine. */
export async function bundleExplorer(): Promise<string> {
  const contents = POLYFILLS.map((name) => `import "core-js/modules/es.${name}.js";`).join("") +
    `import { start } from "./src/explorer/page.ts"; start();`;
  const { outputFiles, metafile } = await esbuild.build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    plugins: [denoPackages],
    bundle: true,
    format: "esm",
    target: BROWSERS,
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "silent",
  }).finally(esbuild.stop);
  return outputFiles[0].text + licences(metafile);
}
