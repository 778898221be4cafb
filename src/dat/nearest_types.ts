import leven from "leven";
import { foldTypeName, recordTypeNamed, TYPES } from "./type_names.ts";

/** No name is near this long, and the cost of a comparison grows with it. */
const MAX_COMPARED = 40;

/** The names of one to three types that `text` may have meant. */
export function nearestTypes(text: string): string[] {
  const typed = foldTypeName(text).slice(0, MAX_COMPARED);
  const stem = typed.replace(/s$/, "");
  const names = TYPES.map(({ name }) => name)
    .sort((a, b) => leven(typed, foldTypeName(a)) - leven(typed, foldTypeName(b)));
  const meant = recordTypeNamed(stem)?.name;
  if (meant) return [meant];
  const containing = names.filter((name) => foldTypeName(name).includes(stem));
  return containing.length > 0 ? containing.slice(0, 3) : [names[0]];
}
