// Turns the nodes of `deno doc --json` back into TypeScript.

/** That JSON has no published types. */
// deno-lint-ignore no-explicit-any
export type DocNode = any;

const joined = (types: DocNode[], separator: string): string => types.map(typeText).join(separator);

export const typeArguments = (types?: DocNode[]): string =>
  types?.length ? `<${joined(types, ", ")}>` : "";

export function typeParameters({ typeParams }: DocNode): string {
  const one = ({ name, constraint, default: usual }: DocNode): string =>
    name + (constraint ? ` extends ${typeText(constraint)}` : "") +
    (usual ? ` = ${typeText(usual)}` : "");
  return typeParams?.length ? `<${typeParams.map(one).join(", ")}>` : "";
}

/** How a function takes its argument apart, and what its default is called, are its own affair. */
function parameter(node: DocNode): string {
  if (node.kind === "assign") {
    return parameter({ ...node.left, optional: true, tsType: node.left.tsType ?? node.tsType });
  }
  const name = node.kind === "rest" ? `...${node.arg.name}` : node.name ?? "_";
  return `${name}${node.optional ? "?" : ""}${node.tsType ? `: ${typeText(node.tsType)}` : ""}`;
}

export function signature(node: DocNode, arrow = ": "): string {
  const result = node.returnType ?? node.tsType;
  return `${typeParameters(node)}(${(node.params ?? []).map(parameter).join(", ")})` +
    (result ? arrow + typeText(result) : "");
}

/** The members of a class, an interface or an object type that a user can reach. */
export function members(owner: DocNode): string[] {
  const start = (member: DocNode): string =>
    [
      member.accessibility,
      member.isStatic && "static",
      member.readonly && "readonly",
      { getter: "get", setter: "set" }[member.kind as string],
      member.name + (member.optional ? "?" : ""),
    ].filter(Boolean).join(" ");
  const reachable = (list: DocNode[] = []): DocNode[] =>
    list.filter(({ accessibility }) => accessibility !== "private");
  return [
    ...reachable(owner.constructors).map((it) => start(it) + signature(it)),
    ...reachable(owner.callSignatures).map((it) => signature(it)),
    ...reachable(owner.indexSignatures)
      .map((it) => `[${parameter(it.params[0])}]: ${typeText(it.tsType)}`),
    ...reachable(owner.properties).map((it) => `${start(it)}: ${typeText(it.tsType)}`),
    ...reachable(owner.methods).map((it) => start(it) + signature(it.functionDef ?? it)),
  ];
}

export function typeText({ kind, value, repr }: DocNode): string {
  switch (kind) {
    case "keyword":
    case "this":
      return repr;
    case "literal":
      return value.kind === "string" ? JSON.stringify(value.string) : repr;
    case "typeRef":
      return value.typeName + typeArguments(value.typeParams);
    case "union":
      return joined(value, " | ");
    case "intersection":
      return joined(value, " & ");
    case "array":
      return `${typeText(value)}[]`;
    case "tuple":
      return `[${joined(value, ", ")}]`;
    case "parenthesized":
      return `(${typeText(value)})`;
    case "typeOperator":
      return `${value.operator} ${typeText(value.tsType)}`;
    case "indexedAccess":
      return `${typeText(value.objType)}[${typeText(value.indexType)}]`;
    case "fnOrConstructor":
      return signature(value, " => ");
    case "typeLiteral":
      return `{ ${members(value).join("; ")} }`;
    case "typeQuery":
      return `typeof ${repr}`;
    default:
      throw new Error(`The listing cannot print a type of the kind ${kind} yet: ${repr}`);
  }
}
