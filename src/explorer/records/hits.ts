// Shows where a string holds what was searched for.

import { type Child, element } from "../dom.ts";

/** How much of a long string is kept ahead of the hit, and in all. */
const EXCERPT = { lead: 16, length: 200 };

/** As in the search itself, letter case, runs of spaces and the shape of quotes do not count. */
function patternOf(query: string): RegExp {
  const source = query.normalize().trim().split(/(\s+|['‘’"“”])/).map((piece) => {
    if (/^\s/.test(piece)) return String.raw`\s+`;
    return [`['‘’]`, `["“”]`].find((set) => new RegExp(set).test(piece)) ?? RegExp.escape(piece);
  });
  return new RegExp(source.join(""), "iu");
}

/** The text before the first hit, the hit as a mark, and the rest. With no hit, all is the rest. */
export function markHit(text: string, query: string | undefined): [string, Child, string] {
  const hit = query ? patternOf(query).exec(text) : null;
  if (!hit) return ["", undefined, text];
  const mark = element("mark", "", {}, hit[0]);
  return [text.slice(0, hit.index), mark, text.slice(hit.index + hit[0].length)];
}

export function excerpt(text: string, query: string): Child[] {
  const [before, mark, after] = markHit(text, query);
  const lead = before.length > EXCERPT.lead ? `…${before.slice(-EXCERPT.lead)}` : before;
  return [lead, mark, after.slice(0, EXCERPT.length)];
}
