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

function parse(text: string): { json: unknown } | { fault: string } {
  try {
    return { json: JSON.parse(text) };
  } catch (error) {
    return { fault: `this is not valid JSON: ${(error as Error).message}` };
  }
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
    const parsed = parse(text);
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
