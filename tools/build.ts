/**
 * Compiles assembly/ and wgsl/ into the generated TypeScript that the library imports, so that it
 * loads with no file access and bundles anywhere. With `--check` it only reports stale files.
 *
 * @module
 */
import asc from "assemblyscript/asc";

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

function embedShaders(): string {
  const files = [...Deno.readDirSync("wgsl")].map((entry) => entry.name).sort();
  const constants = files.map((file) => {
    const name = file.toUpperCase().replace(/\W/g, "_");
    const source = JSON.stringify(Deno.readTextFileSync(`wgsl/${file}`));
    return `export const ${name}: string =\n  ${source};\n`;
  });
  return generatedFrom("wgsl", constants.join("\n"));
}

const outputs: Record<string, string> = {
  "src/kernels/core.generated.ts": await compileCore(),
  "src/render/shaders.generated.ts": embedShaders(),
};

for (const [path, text] of Object.entries(outputs)) {
  if (!Deno.args.includes("--check")) Deno.writeTextFileSync(path, text);
  else if (Deno.readTextFileSync(path) !== text) {
    console.error(`${path} is stale: run \`deno task build\``);
    Deno.exitCode = 1;
  }
}
