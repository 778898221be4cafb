import { DatError } from "./errors.ts";

/** The longest line, or indented document. The largest image as a list of bytes is a third of it. */
const MAX_TEXT_LENGTH = 500_000_000;

function tooLong(): DatError {
  return new DatError("limit", `a JSON value is past the limit of ${MAX_TEXT_LENGTH} characters`);
}

function* linesOf(pieces: Iterable<Uint8Array>): Generator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw new DatError("invalid", "this is not UTF-8 text; save it as UTF-8");
    }
  };
  let line = "";
  for (const piece of pieces) {
    const [end, ...starts] = decode(piece).split("\n");
    if ((line += end).length > MAX_TEXT_LENGTH) throw tooLong();
    for (const start of starts) {
      yield line;
      line = start;
    }
  }
  yield line + decode();
}

/** `JSON.parse` keeps the last of two equal keys, so a copied item would replace its original. */
function refuseRepeatedKeys(json: string, firstLine: number): void {
  const open: Set<string>[] = [];
  for (const found of json.matchAll(/[{}]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g)) {
    const [token, key, colon] = found;
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (colon && open.at(-1)!.has(key)) {
      const line = firstLine + json.slice(0, found.index).split("\n").length - 1;
      throw new DatError("invalid", `line ${line}: the key ${key} comes twice in one object`);
    } else if (colon) open.at(-1)!.add(key);
  }
}

function parse(text: string, firstLine = 1): { json: unknown } | { fault: string } {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return { fault: `this is not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}` };
  }
  refuseRepeatedKeys(text, firstLine);
  return { json };
}

/**
 * The values in the bytes of JSON, or of JSON Lines, which it reads a line at a time. The first line
 * tells which it is, whatever the file is called. `line` is there for JSON Lines.
 */
export function* jsonDocuments(
  pieces: Iterable<Uint8Array>,
): Generator<{ json: unknown; line?: number }> {
  let [line, isLines, whole] = [0, false, ""];
  const lines = linesOf(pieces);
  for (const text of lines) {
    line++;
    if (text.trim() === "") continue;
    const parsed = parse(text, line);
    if ("json" in parsed) yield { json: parsed.json, line };
    else if (isLines) throw new DatError("invalid", `line ${line}: ${parsed.fault}`);
    else {
      whole = "\n".repeat(line - 1) + text;
      for (const text of lines) {
        if ((whole += `\n${text}`).length > MAX_TEXT_LENGTH) throw tooLong();
      }
    }
    isLines = whole === "";
  }
  if (isLines) return;
  const parsed = whole ? parse(whole) : { fault: "the file is empty" };
  if ("fault" in parsed) throw new DatError("invalid", parsed.fault);
  yield parsed;
}
