// --content, which every command takes. Content is read only by those that use it.

import { delimiter } from "node:path";
import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import type { Content } from "../content/content.ts";
import type { WeenieSummary } from "../content/weenie.ts";
import type { Dats } from "../dat/dats.ts";
import { parsePlace, type Place } from "../space/places.ts";
import { placeArgument, UsageError, userPath } from "./arguments.ts";
import { note, noteError, warnAgain } from "./output.ts";

export const CONTENT_VARIABLE = "AC_CONTENT";

export interface ContentOptions {
  /** `false` after --no-content. */
  content?: string[] | false;
}

const LISTED_WEENIES = 20;

/** The paths that were given, or else those in AC_CONTENT, which are separated as in PATH. */
export function contentPaths({ content }: ContentOptions): string[] {
  if (content !== undefined) return content || [];
  const mayAsk = Deno.permissions.querySync({ name: "env", variable: CONTENT_VARIABLE });
  const value = mayAsk.state === "granted" && Deno.env.get(CONTENT_VARIABLE) || "";
  return value.split(delimiter).map((path) => path.trim().replace(/^"(.*)"$/, "$1"))
    .filter(Boolean).map(userPath);
}

/** What cannot be read is named at once, and makes the status 1 when the command has finished. */
export async function contentFor(options: ContentOptions): Promise<Content | undefined> {
  const paths = contentPaths(options);
  if (paths.length === 0) return undefined;
  const { loadContent } = await import("../content/reading/content_reader.ts");
  return loadContent(paths, { warn: noteError });
}

/** Content that follows its files. */
export interface LiveContent extends Disposable {
  current: Content;
  onChange?(content: Content): void;
}

/** A file that is saved wrongly is named each time, and its last good state stays. */
export async function watchContent(paths: string[]): Promise<LiveContent> {
  const { ContentReader } = await import("../content/reading/content_reader.ts");
  const { watchPaths } = await import("../platform/watch.ts");
  let warn: Warn = noteError;
  const reader = new ContentReader(paths, { warn: (problem) => warn(problem) });
  const reload = (changed: string[]): void => {
    const content = tolerate(warn, () => reader.read(changed));
    if (!content || content === live.current) return;
    note("Reloading the content.");
    live.current = content;
    live.onChange?.(content);
  };
  // Watching starts first, since a file can be saved while a large checkout is read.
  using held = new DisposableStack();
  const watchProblems: DatError[] = [];
  held.use(tolerate((problem) => watchProblems.push(problem), () => watchPaths(paths, reload)));
  const current = reader.read();
  warn = warnAgain;
  // A system can run out of watches, and the content is still worth showing then.
  for (const problem of watchProblems) warn(problem);
  const watching = held.move();
  const live: LiveContent = { current, [Symbol.dispose]: () => watching.dispose() };
  return live;
}

/** For a command that needs content for nothing but the names of places. */
export async function placeFor(dats: Dats, text: string, options: ContentOptions): Promise<Place> {
  return placeArgument(dats, text, parsePlace(text) ? undefined : await contentFor(options));
}

export function describeWeenie({ wcid, name, className }: WeenieSummary): string {
  return `${wcid} ${JSON.stringify(name)}${className && ` (${className})`}`;
}

/** The weenie that a wcid, a class name, a name or the only name with these words in it means. */
export async function weenieArgument(content: Content | undefined, text: string): Promise<number> {
  if (!content) throw new UsageError(`A weenie needs --content, or ${CONTENT_VARIABLE}.`);
  const { findWeenies, weeniesNamed } = await import("../content/names.ts");
  const named = weeniesNamed(content, text), isNumber = /^\s*\d*\s*$/.test(text);
  const found = named.length > 0 || isNumber ? named : findWeenies(content, text);
  const list = found.slice(0, LISTED_WEENIES).map((weenie) => `  ${describeWeenie(weenie)}`);
  if (found.length > list.length) {
    list.push(`  and ${formatCount(found.length - list.length)} more`);
  }
  if (found.length === 0) throw new DatError("missing", `the content has no weenie "${text}"`);
  if (found.length > 1 && named.length === 0) {
    throw new UsageError(`Several weenies have "${text}" in their name. Give one of these:`, list);
  }
  // Many things exist in several versions, and the first is nearly always the plain one.
  if (found.length > 1) note(`Of the weenies called "${text}", this is the first:`, ...list);
  return found[0].wcid;
}
