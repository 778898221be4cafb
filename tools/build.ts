/**
 * Compiles assembly/, wgsl/ and the pages' scripts into the generated TypeScript that the library imports,
 * so that it loads with no file access, network or toolchain. With `--check` it only reports stale
 * files. Any other argument narrows it to the outputs whose path holds that word.
 *
 * @module
 */
import asc from "assemblyscript/asc";
import * as esbuild from "esbuild";
import { makeShaderDataDefinitions } from "webgpu-utils";
import { bundleExplorer } from "./bundle_explorer.ts";

Deno.chdir(new URL("..", import.meta.url));

function generatedFrom(folder: string, body: string): string {
  return `// Generated from ${folder}/ by \`deno task build\`. Do not edit.\n\n${body}`;
}

async function compileCore(): Promise<string> {
  let wasm = new Uint8Array();
  const flags = "-O3 --runtime stub --enable simd --noAssert --use abort=".split(" ");
  const { error, stderr } = await asc.main(["assembly/index.ts", "-o", "core.wasm", ...flags], {
    writeFile: (_name: string, contents: string | Uint8Array): void => {
      if (typeof contents !== "string") wasm = contents.slice();
    },
  });
  if (error) throw new Error(`assembly/ does not compile:\n${stderr}`);
  return generatedFrom("assembly", `export const CORE_WASM: string =\n  "${wasm.toBase64()}";\n`);
}

const readShader = (name: string): string => Deno.readTextFileSync(`wgsl/${name}.wgsl`);

const constantName = (name: string): string =>
  name.replace(/(?<=[a-z])[A-Z]/g, "_$&").toUpperCase();

/** A struct's size and the offset of each field, in bytes, as the GPU lays it out. */
function layoutOf(
  struct: string,
  ...shaders: string[]
): { size: number; offsets: [string, number][] } {
  const { size, fields } =
    makeShaderDataDefinitions(shaders.map(readShader).join("")).structs[struct];
  return { size, offsets: Object.entries(fields).map(([name, { offset }]) => [name, offset]) };
}

/** Plain constants, which AssemblyScript can import too. */
function instanceLayout(): string {
  const { size, offsets } = layoutOf("Instance", "instance");
  const constants = [
    ["INSTANCE_FLOATS", size / 4],
    ...offsets.map(([name, offset]) => [`${constantName(name)}_AT`, offset]),
    ...readShader("instance").matchAll(/^const (\w+) = (\w+)u;/gm).map((match) => match.slice(1)),
  ];
  const lines = constants.map(([name, value]) => `export const ${name} = ${value};\n`);
  return generatedFrom(
    "wgsl",
    `// Those that end in _AT are offsets in an Instance, in bytes.\n${lines.join("")}`,
  );
}

/** For each struct that the renderer fills: its size, and where each field starts, in words. */
function wordLayouts(): string[] {
  return ["Frame", "Material"].map((struct) => {
    const { size, offsets } = layoutOf(struct, "frame", "instance", "objects"),
      name = constantName(struct);
    const fields = offsets.map(([field, offset]) => `  ${field}: ${offset / 4},\n`).join("");
    return `export const ${name}_WORDS = ${
      size / 4
    };\nexport const ${name}_AT = {\n${fields}} as const;\n`;
  });
}

function embedShaders(): string {
  const files = [...Deno.readDirSync("wgsl")].map((entry) => entry.name).sort();
  const constants = files.map((file) => {
    const name = file.toUpperCase().replace(/\W/g, "_");
    const source = JSON.stringify(Deno.readTextFileSync(`wgsl/${file}`));
    return `export const ${name}: string =\n  ${source};\n`;
  });
  return generatedFrom("wgsl", [...constants, ...wordLayouts()].join("\n"));
}

async function embedExplorer(): Promise<string> {
  const script = JSON.stringify(await bundleExplorer());
  return generatedFrom("src", `export const EXPLORER_SCRIPT: string =\n  ${script};\n`);
}

async function embedMapScript(): Promise<string> {
  const source = Deno.readTextFileSync("src/wiki/tiles/page_script.ts");
  const options = { loader: "ts", format: "iife", globalName: "acdatMap", minify: true } as const;
  const { code } = await esbuild.transform(source, options).finally(esbuild.stop);
  return generatedFrom("src", `export const PAGE_SCRIPT: string =\n  ${JSON.stringify(code)};\n`);
}

/** Each may hold those before it. */
const OUTPUTS: Record<string, () => string | Promise<string>> = {
  "src/kernels/instance.generated.ts": instanceLayout,
  "src/kernels/core.generated.ts": compileCore,
  "src/render/shaders.generated.ts": embedShaders,
  "src/wiki/tiles/page_script.generated.ts": embedMapScript,
  "src/cli/explorer/script.generated.ts": embedExplorer,
};

const words = Deno.args.filter((word) => word !== "--check");
for (const [path, make] of Object.entries(OUTPUTS)) {
  if (words.length > 0 && !words.some((word) => path.includes(word))) continue;
  const text = await make();
  if (!Deno.args.includes("--check")) Deno.writeTextFileSync(path, text);
  else if (Deno.readTextFileSync(path) !== text) {
    console.error(`${path} is stale: run \`deno task build\``);
    Deno.exitCode = 1;
  }
}
