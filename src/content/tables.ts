// The tables of ACE's world database that acdat keeps. Every other table is skipped.

/** All but `double` take one 32-bit word of a row. The word of `text` finds its bytes. */
export const Kind = { unsigned: 0, signed: 1, bit: 2, float: 3, double: 4, text: 5 } as const;

export interface Column {
  /** In SQL, in lower case. */
  readonly name: string;
  /** In a decoded row. */
  readonly field: string;
  readonly kind: number;
  /** Its place in a row. */
  readonly word: number;
  /** What it holds if it is NULL or left out. Without one it must be given. */
  readonly fallback: number | undefined;
}

export interface Table {
  readonly index: number;
  readonly name: string;
  /** The names of all its columns in the server's order, also of those that are not kept. */
  readonly order: readonly string[];
  /** The first is the row's owner, by which rows are grouped: a wcid, a landblock or a guid. */
  readonly columns: readonly Column[];
  readonly byName: ReadonlyMap<string, Column>;
  /** The columns in which no two rows agree. A plain list has none. */
  readonly key: readonly Column[];
  /** No table has more than one. */
  readonly text: Column | undefined;
  /** In words. */
  readonly width: number;
}

/** A column's name alone is one that is not kept. */
type Spec = string | [name: string, field: string, kind?: keyof typeof Kind, fallback?: number];

export const TABLES: Table[] = [];

/** `owner` and `key` name fields. A table with no owner gets one that is always 0. */
function table(name: string, owner: string | undefined, key: string[], specs: Spec[]): Table {
  const kept = specs.filter((spec) => typeof spec !== "string");
  const first = kept.find(([, field]) => field === owner) ?? ["", "", "unsigned", 0];
  let width = 0;
  const columns = [first, ...kept.filter((spec) => spec !== first)].map(
    ([name, field, kind = "unsigned", fallback]): Column => {
      const word = width;
      width += kind === "double" ? 2 : 1;
      return { name: name.toLowerCase(), field, kind: Kind[kind], word, fallback };
    },
  );
  TABLES.push({
    index: TABLES.length,
    name,
    order: specs.map((spec) => (typeof spec === "string" ? spec : spec[0]).toLowerCase()),
    columns,
    byName: new Map(columns.filter(({ name }) => name).map((column) => [column.name, column])),
    key: columns.filter(({ field }) => key.includes(field)),
    text: columns.find(({ kind }) => kind === Kind.text),
    width,
  });
  return TABLES.at(-1)!;
}

function weenieTable(name: string, key: string[], specs: Spec[]): Table {
  const fullKey = key.length > 0 ? ["owner", ...key] : [];
  return table(`weenie_properties_${name}`, "owner", fullKey, [
    "id",
    ["object_Id", "owner"],
    ...specs,
  ]);
}

function propertyTable(name: string, kind: keyof typeof Kind): Table {
  return weenieTable(name, ["type"], [["type", "type"], ["value", "value", kind]]);
}

const frame = (cellFallback?: number): Spec[] => [
  ["obj_Cell_Id", "cellId", "unsigned", cellFallback],
  ...[..."XYZ"].map((axis): Spec => [`origin_${axis}`, axis.toLowerCase(), "float", 0]),
  ...[..."WXYZ"].map((axis): Spec => [`angles_${axis}`, `q${axis.toLowerCase()}`, "float", 0]),
];

export const MODIFIED = "last_modified";

export const WEENIE = table("weenie", "owner", ["owner"], [
  ["class_Id", "owner"],
  ["class_Name", "className", "text"],
  ["type", "type", "signed", 0],
  MODIFIED,
]);

export const STRINGS = propertyTable("string", "text");
export const DATA_IDS = propertyTable("d_i_d", "unsigned");
export const INTS = propertyTable("int", "signed");
export const BOOLS = propertyTable("bool", "bit");
export const FLOATS = propertyTable("float", "double");
export const INT64S = propertyTable("int64", "double");
export const INSTANCE_IDS = propertyTable("i_i_d", "unsigned");

export const POSITIONS = weenieTable("position", ["type"], [["position_Type", "type"], ...frame()]);

export const CREATE_LIST = weenieTable("create_list", [], [
  ["destination_Type", "destination", "signed"],
  ["weenie_Class_Id", "wcid"],
  ["stack_Size", "stackSize", "signed", 1],
  ["palette", "template", "signed", 0],
  ["shade", "shade", "float", 0],
  "try_To_Bond",
]);

export const GENERATOR = weenieTable("generator", [], [
  ["probability", "probability", "float", 1],
  ["weenie_Class_Id", "wcid"],
  "delay",
  ["init_Create", "initCreate", "signed", 1],
  ["max_Create", "maxCreate", "signed", 1],
  "when_Create",
  ["where_Create", "whereCreate", "unsigned", 4],
  "stack_Size",
  ["palette_Id", "template", "unsigned", 0],
  ["shade", "shade", "float", 0],
  ...frame(0),
]);

export const ANIM_PARTS = weenieTable("anim_part", ["partIndex"], [
  ["index", "partIndex"],
  ["animation_Id", "partId"],
]);

export const TEXTURE_MAP = weenieTable("texture_map", ["partIndex", "oldTexture"], [
  ["index", "partIndex"],
  ["old_Id", "oldTexture"],
  ["new_Id", "newTexture"],
]);

export const PALETTES = weenieTable("palette", ["subId", "offset", "numColors"], [
  ["sub_Palette_Id", "subId"],
  ["offset", "offset"],
  ["length", "numColors"],
]);

/** The weenie's own table, and those whose rows go when a weenie is deleted. */
export const WEENIE_TABLES: readonly Table[] = [...TABLES];

/** The server derives `landblock` from the cell, and gives a guid of 0 the next free one. */
export const INSTANCE = table("landblock_instance", "landblock", ["guid"], [
  ["guid", "guid", "unsigned", 0],
  ["landblock", "landblock", "unsigned", 0],
  ["weenie_Class_Id", "wcid"],
  ...frame(),
  ["is_Link_Child", "isLinkChild", "bit", 0],
  MODIFIED,
]);

export const LINK = table("landblock_instance_link", "parent", ["parent", "child"], [
  "id",
  ["parent_GUID", "parent"],
  ["child_GUID", "child"],
  MODIFIED,
]);

export const ENCOUNTER = table("encounter", "landblock", ["landblock", "cellX", "cellY"], [
  "id",
  ["landblock", "landblock"],
  ["weenie_Class_Id", "wcid"],
  ["cell_X", "cellX", "signed"],
  ["cell_Y", "cellY", "signed"],
  MODIFIED,
]);

export const TREASURE = table("treasure_wielded", "treasureType", [], [
  "id",
  ["treasure_Type", "treasureType"],
  ["weenie_Class_Id", "wcid"],
  ["palette_Id", "template", "unsigned", 0],
  "unknown_1",
  ["shade", "shade", "float", 0],
  "stack_Size",
  "stack_Size_Variance",
  ["probability", "probability", "float"],
  ...[3, 4, 5].map((number) => `unknown_${number}`),
  ["set_Start", "startsSet", "bit", 0],
  ["has_Sub_Set", "hasSubSet", "bit", 0],
  ["continues_Previous_Set", "continuesPreviousSet", "bit", 0],
  ...[9, 10, 11, 12].map((number) => `unknown_${number}`),
  MODIFIED,
]);

export const POINT_OF_INTEREST = table("points_of_interest", undefined, ["name"], [
  "id",
  ["name", "name", "text"],
  ["weenie_Class_Id", "wcid"],
  MODIFIED,
]);

export const EVENT = table("event", undefined, ["name"], [
  "id",
  ["name", "name", "text"],
  "start_Time",
  "end_Time",
  ["state", "state", "signed"],
  MODIFIED,
]);

export const TABLES_BY_NAME: ReadonlyMap<string, Table> = new Map(
  TABLES.map((table) => [table.name, table]),
);

/** The place in a row of one of its table's fields. */
export function wordOf({ columns }: Table, field: string): number {
  return columns.find((column) => column.field === field)!.word;
}
