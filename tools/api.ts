// Lists all that the package exports. `deno task api` writes the listing, which a test compares.

import manifest from "../deno.json" with { type: "json" };
import {
  type DocNode,
  members,
  signature,
  typeArguments,
  typeParameters,
  typeText,
} from "./api/syntax.ts";

const ROOT = new URL("../", import.meta.url);

export const LISTING: URL = new URL("tests/package/exports.txt", ROOT);

/** The exported symbols of each entry point, by the name under which users import it. */
export async function readExports(): Promise<Map<string, DocNode[]>> {
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["doc", "--json", ...Object.values(manifest.exports)],
    cwd: ROOT,
    stderr: "inherit",
  }).output();
  const { nodes } = JSON.parse(new TextDecoder().decode(stdout));
  return new Map(
    Object.entries(manifest.exports).map(([entry, file]) => [
      manifest.name + entry.slice(1),
      nodes[new URL(file, ROOT).href].symbols.filter(({ declarations }: DocNode) =>
        declarations[0].declarationKind === "export"
      ),
    ]),
  );
}

function declarationText(name: string, { kind, def }: DocNode): string {
  const block = (head: string, owner: DocNode): string => [head, ...members(owner)].join("\n  ");
  const clause = (word: string, types?: DocNode[]): string =>
    types?.length ? ` ${word} ${types.map(typeText).join(", ")}` : "";
  const head = `${kind} ${name}${typeParameters(def)}`;
  switch (kind) {
    case "function":
      return `function ${name}${signature(def)}`;
    case "typeAlias":
      return `type ${name}${typeParameters(def)} = ${typeText(def.tsType)}`;
    case "variable":
      return def.tsType.kind === "typeLiteral"
        ? block(`const ${name}`, def.tsType.value)
        : `const ${name}: ${typeText(def.tsType)}`;
    case "interface":
      return block(head + clause("extends", def.extends), def);
    case "class": {
      const parent = def.extends
        ? ` extends ${def.extends}${typeArguments(def.superTypeParams)}`
        : "";
      return block(head + parent + clause("implements", def.implements), def);
    }
    default:
      throw new Error(`The listing cannot print ${name}, a ${kind}, yet`);
  }
}

/** A symbol of several entry points is spelled out under one, and named under the others. */
export function listingOf(entries: Map<string, DocNode[]>): string {
  const symbolText = ({ name, declarations }: DocNode): string[] =>
    declarations[0].kind === "reference"
      ? [`also ${name}`]
      : declarations.map((declaration: DocNode) => declarationText(name, declaration));
  return Array.from(entries, ([entry, symbols]) => {
    const sorted = symbols.toSorted((a, b) => a.name < b.name ? -1 : 1);
    return [`# ${entry}`, "", ...sorted.flatMap(symbolText), ""].join("\n");
  }).join("\n");
}

if (import.meta.main) await Deno.writeTextFile(LISTING, listingOf(await readExports()));
