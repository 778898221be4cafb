// CSV as RFC 4180 has it, made safe to open in a spreadsheet.

/** What a table holds in one place. `undefined` is empty. */
export type TableCell = string | number | bigint | boolean | undefined;

/** Without it, Excel takes the file for the system's code page. */
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * Where a formula could begin. A spreadsheet that is set to split at semicolons or tabs does not see
 * our quotation marks, so for it a cell also begins after one of those, or after a line break.
 */
const FORMULA_START = /^(?=[\t\r]|\s*[=+\-@＝＋－＠])|(?<=[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

/** They would steer the terminal that the table is printed on. */
const CONTROLS = /[^\P{Cc}\t\r\n]|[\u202A-\u202E\u2066-\u2069]/gu;

function fieldOf(cell: TableCell): string {
  if (cell === undefined) return "";
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  if (typeof cell === "bigint" || Number.isFinite(cell)) return String(cell);
  const text = String(cell).replace(CONTROLS, "\uFFFD").replace(FORMULA_START, "'");
  return /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The lines of a CSV file, each with its ending. The first has the names of the columns. */
export function* csvLines(
  { columns, rows }: { columns: readonly string[]; rows: Iterable<readonly TableCell[]> },
): Generator<string> {
  const lineOf = (cells: readonly TableCell[]): string => `${cells.map(fieldOf).join(",")}\r\n`;
  yield BYTE_ORDER_MARK + lineOf(columns);
  for (const row of rows) yield lineOf(row);
}
