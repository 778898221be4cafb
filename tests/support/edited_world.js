import { DatError } from "../../src/base/errors.ts";
import { openDats } from "../../src/dat/open.ts";
import { WORLD } from "./fixtures.js";

/** The test world, as a record source whose records can be changed, added and removed. */
export function editedWorld() {
  const dats = openDats(WORLD);
  const edits = new Map();
  const problems = [];
  return {
    problems,
    warn: (problem) => problems.push(problem.message),
    has: (type, id) => edits.has(id) ? edits.get(id) !== null : dats.has(type, id),
    get(type, id) {
      if (!edits.has(id)) return dats.get(type, id);
      if (edits.get(id)) return edits.get(id);
      throw new DatError("missing", "no such record", { type: type.name, id });
    },
    /** Gives a record whose changes every later `get` sees. */
    edit(type, id) {
      if (!edits.has(id)) edits.set(id, dats.get(type, id));
      return edits.get(id);
    },
    add: (record) => edits.set(record.id, record),
    remove: (id) => edits.set(id, null),
    [Symbol.dispose]: () => dats[Symbol.dispose](),
  };
}
