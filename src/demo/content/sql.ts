// Writes content as ACE's own files are written, so that a server would take it too.
import { Bool, DataId, Float, Int } from "../../content/property_numbers.ts";
import { formatId } from "../../base/ids.ts";
import { formatLandblock } from "../../space/landblocks.ts";
import type { Position } from "../../space/places.ts";

type Values<Numbers, Value> = { [Name in keyof Numbers]?: Value | undefined };

export interface WeenieSpec {
  wcid: number;
  name: string;
  type: number;
  ints?: Values<typeof Int, number>;
  bools?: Values<typeof Bool, boolean>;
  floats?: Values<typeof Float, number>;
  dataIds: Values<typeof DataId, number>;
  destination?: Position;
  wears?: [wcid: number, template?: number, shade?: number][];
  /** Each row makes one at a time. */
  makes?: { probability: number; wcid: number; most: number; where: number; template?: number }[];
}

export interface InstanceSpec {
  weenie: WeenieSpec;
  at: Position;
  children?: InstanceSpec[];
}

const FRAME = "obj_Cell_Id origin_X origin_Y origin_Z angles_W angles_X angles_Y angles_Z";

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function frameValues({ cellId, frame: { origin, orientation: turn } }: Position): unknown[] {
  const numbers = [origin.x, origin.y, origin.z, turn.w, turn.x, turn.y, turn.z];
  return [formatId(cellId), ...numbers.map((number) => Number(number.toFixed(4)))];
}

/** Each row is a comment, and then its values. */
function insert(table: string, columns: string, rows: [string, ...unknown[]][] = []): string {
  if (rows.length === 0) return "";
  const names = columns.split(" ").map((name) => `\`${name}\``).join(", ");
  const values = rows.map(([note, ...row]) => `(${row.join(", ")})${note && ` /* ${note} */`}`);
  return `INSERT INTO \`${table}\` (${names})\nVALUES ${values.join("\n     , ")};\n\n`;
}

export function weenieSql(weenie: WeenieSpec): string {
  const { wcid, name, type, destination, wears, makes } = weenie;
  const properties = <Value>(
    table: string,
    numbers: Record<string, number>,
    given: Record<string, Value | undefined> = {},
    format: (value: Value) => string = String,
  ): string =>
    insert(
      `weenie_properties_${table}`,
      "object_Id type value",
      Object.entries(given).filter(([, value]) => value !== undefined)
        .map(([name, value]) => [name, wcid, numbers[name], format(value!)]),
    );
  const className = name.toLowerCase().replace(/\W/g, "");
  return `DELETE FROM \`weenie\` WHERE \`class_Id\` = ${wcid};\n\n` + [
    insert("weenie", "class_Id class_Name type", [["", wcid, quoted(className), type]]),
    properties("string", { Name: 1 }, { Name: name }, quoted),
    properties("int", Int, weenie.ints),
    properties("bool", Bool, weenie.bools),
    properties("float", Float, weenie.floats),
    properties("d_i_d", DataId, weenie.dataIds, formatId),
    insert(
      "weenie_properties_position",
      `object_Id position_Type ${FRAME}`,
      destination && [["Destination", wcid, 2, ...frameValues(destination)]],
    ),
    insert(
      "weenie_properties_create_list",
      "object_Id destination_Type weenie_Class_Id stack_Size palette shade try_To_Bond",
      wears?.map((
        [item, template = 0, shade = 0.5],
      ) => ["", wcid, 2, item, 1, template, shade, false]),
    ),
    insert(
      "weenie_properties_generator",
      "object_Id probability weenie_Class_Id init_Create max_Create where_Create palette_Id",
      makes?.map((
        row,
      ) => ["", wcid, row.probability, row.wcid, 1, row.most, row.where, row.template ?? "NULL"]),
    ),
  ].join("");
}

/** The instances of one landblock. */
export function landblockSql(landblock: number, instances: InstanceSpec[]): string {
  const all = instances.flatMap((instance) => [instance, ...instance.children ?? []]);
  const guidOf = (instance: InstanceSpec): string =>
    formatId(0x70000000 + 0x1000 * landblock + all.indexOf(instance));
  const columns = `guid weenie_Class_Id ${FRAME} is_Link_Child`;
  return `DELETE FROM \`landblock_instance\` WHERE \`landblock\` = ${
    formatLandblock(landblock)
  };\n\n` +
    insert(
      "landblock_instance",
      columns,
      all.map((instance) => {
        const { weenie: { name, wcid }, at } = instance;
        return [name, guidOf(instance), wcid, ...frameValues(at), !instances.includes(instance)];
      }),
    ) +
    insert(
      "landblock_instance_link",
      "parent_GUID child_GUID",
      instances.flatMap((parent) =>
        (parent.children ?? []).map((
          child,
        ): [string, string, string] => [child.weenie.name, guidOf(parent), guidOf(child)])
      ),
    );
}

export function encountersSql(
  landblock: number,
  { wcid, name }: WeenieSpec,
  cells: number[][],
): string {
  const id = formatLandblock(landblock);
  return `DELETE FROM \`encounter\` WHERE \`landblock\` = ${id};\n\n` +
    insert(
      "encounter",
      "landblock weenie_Class_Id cell_X cell_Y",
      cells.map((cell) => [name, id, wcid, ...cell]),
    );
}

export function pointOfInterestSql(name: string, { wcid }: WeenieSpec): string {
  return insert("points_of_interest", "name weenie_Class_Id", [["", quoted(name), wcid]])
    .replace("INSERT", "REPLACE");
}
