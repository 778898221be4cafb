/** The tables that there are. */
export type TableName = "spells" | "components" | "skills" | "experience" | "contracts" | "weenies";

export const TABLE_NAMES: readonly TableName[] = [
  "spells",
  "components",
  "skills",
  "experience",
  "contracts",
  "weenies",
];
