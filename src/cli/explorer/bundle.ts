import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { PlatformError } from "../../base/errors.ts";
import { ICON, pageHtml } from "../../explorer/html.ts";
import { PAGE_MODULE } from "../../explorer/page.ts";
import { STYLE } from "../../explorer/style/mod.ts";

/** The files of the page, by name. */
export type Site = Map<string, { type: string; text: string }>;

const OWN = "acdat";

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

/** Finds modules as Deno does, so that it works from a checkout, a package or a URL. */
const denoModules: esbuild.Plugin = {
  name: "deno-modules",
  setup(build): void {
    build.onResolve({ filter: /./, namespace: OWN }, ({ path, importer }) => (
      path.startsWith(".")
        ? { path: new URL(path, importer).href, namespace: OWN }
        : { path: fileURLToPath(import.meta.resolve(path)) }
    ));
    build.onResolve({ filter: /^[^.]/ }, (found) => {
      if (found.path === PAGE_MODULE) return { path: PAGE_MODULE, namespace: OWN };
      // Only parts of libraries that the page never calls load these.
      if (found.path.startsWith("node:")) return { external: true };
      // A path without an importer is the question that `resolveDependency` asks.
      return found.importer ? resolveDependency(build, found) : undefined;
    });
    build.onLoad({ filter: /./, namespace: OWN }, async ({ path }) => (
      { contents: await (await fetch(path)).text(), loader: "ts" }
    ));
  },
};

async function bundleScript(): Promise<string> {
  // esbuild is a program of its own, and fails obscurely if it may not start.
  if (Deno.permissions.requestSync({ name: "run" }).state !== "granted") {
    throw new PlatformError("Building the explorer runs esbuild; run Deno with --allow-run");
  }
  try {
    const { outputFiles } = await esbuild.build({
      stdin: { contents: `import { start } from ${JSON.stringify(PAGE_MODULE)}; start();` },
      plugins: [denoModules],
      bundle: true,
      format: "esm",
      target: "es2023",
      minifyWhitespace: true,
      minifySyntax: true,
      write: false,
      logLevel: "silent",
    });
    return outputFiles[0].text;
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    throw new PlatformError(`esbuild could not bundle the page: ${(error as Error).message}`);
  } finally {
    await esbuild.stop();
  }
}

/** Builds the explorer. With `manifestUrl` it shows the dats listed there; else it asks for some. */
export async function buildSite(manifestUrl?: string): Promise<Site> {
  return new Map([
    ["explorer.js", { type: "text/javascript", text: await bundleScript() }],
    ["explorer.css", { type: "text/css", text: STYLE }],
    ["explorer.svg", { type: "image/svg+xml", text: ICON }],
    ["index.html", { type: "text/html", text: pageHtml(manifestUrl) }],
  ]);
}
