import { DatError, ignore, type Warn } from "../../base/errors.ts";
import { objectOf, refuse } from "../../base/json_fields.ts";
import { optionalFunction } from "../../base/option_fields.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { chosenWcids, WEENIE_CHOICE_FIELDS, type WeenieChoice } from "../weenie_choice.ts";
import { Whereabouts } from "../../landblock/whereabouts.ts";
import type { Table } from "./columns.ts";
import {
  componentTable,
  contractTable,
  experienceTable,
  skillTable,
  spellTable,
} from "./dat_tables.ts";
import { TABLE_NAMES, type TableName } from "./table_names.ts";
import { weenieTable } from "./weenie_table.ts";

/** Options of {@link readTable}. */
export interface TableOptions extends WeenieChoice {
  /** Told of a record that would have given names. Their numbers then stay. */
  warn?: Warn;
}

const readOptions = objectOf<TableOptions>({ ...WEENIE_CHOICE_FIELDS, warn: optionalFunction });

/**
 * One of the game's tables, with names in place of numbers. It throws a `DatError` if the dats lack
 * its record, or for weenies, if there is no content.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { csvLines, readTable } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * await Deno.writeTextFile("spells.csv", [...csvLines(readTable(dats, "spells"))].join(""));
 * ```
 */
export function readTable(
  source: RecordSource,
  name: TableName,
  options: TableOptions = {},
): Table {
  const { warn = ignore, ...choice } = readOptions(options, "options"), { content } = choice;
  switch (name) {
    case "spells":
      return spellTable(source, warn);
    case "components":
      return componentTable(source);
    case "skills":
      return skillTable(source);
    case "experience":
      return experienceTable(source);
    case "contracts":
      return contractTable(source, new Whereabouts(source, content));
    case "weenies":
      if (!content) throw new DatError("invalid", "the table of weenies needs content");
      return weenieTable(
        source,
        content,
        chosenWcids(choice),
        new Whereabouts(source, content),
        warn,
      );
    default:
      return refuse(name, "the table", `one of ${TABLE_NAMES.join(", ")}`);
  }
}
