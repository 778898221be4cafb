// Results go to stdout, through a buffer. Progress, warnings and errors go to stderr.

import { DatError, type Warn, warnOnce } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";

/** Whoever read the output has had enough, as `head` does. That ends the command quietly. */
export class OutputClosed extends Error {}

const BUFFER_SIZE = 1 << 16;
const CLEAR_LINE = "\r\x1b[K";
const BAR_WIDTH = 30;
const BAR_INTERVAL_MS = 100;

const encoder = new TextEncoder();
const buffer = new Uint8Array(BUFFER_SIZE);
let pending = 0;
let isBarShown = false;

function writeAll(stream: { writeSync(bytes: Uint8Array): number }, bytes: Uint8Array): void {
  try {
    for (let done = 0; done < bytes.length;) done += stream.writeSync(bytes.subarray(done));
  } catch (error) {
    if (stream === Deno.stderr) return; // There is nowhere left to say so, and the work can go on.
    if (error instanceof Deno.errors.BrokenPipe) throw new OutputClosed();
    throw new DatError("io", (error as Error).message, { file: "the output" });
  }
}

function toStderr(text: string): void {
  writeAll(Deno.stderr, encoder.encode(isBarShown ? CLEAR_LINE + text : text));
  isBarShown = false;
}

/** Spells out control characters, so that text from a dat cannot steer the terminal. */
function harmless(text: string): string {
  return text.replace(
    /[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Sends what is buffered. A command that runs on, such as the viewer, calls this itself. */
export function flush(): void {
  if (isBarShown) toStderr("");
  const bytes = buffer.subarray(0, pending);
  pending = 0;
  writeAll(Deno.stdout, bytes);
}

/** Writes text or bytes to stdout as they are. */
export function write(data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? encoder.encode(data) : data;
  if (pending + bytes.length > BUFFER_SIZE) flush();
  if (bytes.length > BUFFER_SIZE) return writeAll(Deno.stdout, bytes);
  buffer.set(bytes, pending);
  pending += bytes.length;
}

/** Writes lines for people to stdout. */
export function print(...lines: string[]): void {
  for (const line of lines) write(`${harmless(line)}\n`);
}

/** Writes a line of JSON text to stdout. JSON escapes most control characters, but not these. */
export function writeJson(json: string): void {
  write(`${json.replace(/[\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g, harmless)}\n`);
}

/** Writes a value to stdout as indented JSON. */
export function printJson(value: unknown): void {
  writeJson(JSON.stringify(value, null, 2));
}

/** Writes lines for people to stderr. */
export function note(...lines: string[]): void {
  if (pending) flush(); // On a terminal, the two streams then show in order.
  toStderr(lines.map((line) => `${harmless(line)}\n`).join(""));
}

/** Writes each distinct problem to stderr, once. */
export const warn: Warn = warnOnce((problem) => note(`warning: ${problem.message}`));

let errors = 0;

/** Names bad input that the command goes on without. Its status will then be 1. */
export const noteError: Warn = (problem) => {
  errors++;
  note(`error: ${problem.message}`);
};

/** How many problems have gone to `noteError` since the last call. */
export function takeErrorCount(): number {
  const count = errors;
  errors = 0;
  return count;
}

/** Gives a function that shows progress, if stderr is a terminal. The next output removes the bar. */
export function progressBar(label: string): ((done: number, total: number) => void) | undefined {
  if (!Deno.stderr.isTerminal()) return undefined;
  let shownAt = -Infinity;
  return (done, total) => {
    if (performance.now() - shownAt < BAR_INTERVAL_MS) return;
    shownAt = performance.now();
    const bar = "#".repeat(Math.min(done / total, 1) * BAR_WIDTH).padEnd(BAR_WIDTH, "-");
    toStderr(`${label} [${bar}] ${formatCount(done)} of ${formatCount(total)}`);
    isBarShown = true;
  };
}

/** Unlike {@link warn}, it names a watched file each time that it is saved wrongly. */
export const warnAgain: Warn = ({ message }) => note(`warning: ${message}`);
