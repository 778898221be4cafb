import { type Cell, cellOf, type Interior } from "./interior.ts";

/** Some cells, with all that portals join to them. A portal with none back is ignored: editors leave those behind. */
function joinedTo(interior: Interior, starts: Cell[]): Cell[] {
  const group = new Set(starts);
  for (const { id, portals } of group) {
    for (const { to } of portals) {
      const other = cellOf(interior, to);
      if (other && !group.has(other) && other.portals.some(({ to }) => to === id)) group.add(other);
    }
  }
  return [...group].sort((a, b) => a.id - b.id);
}

/** The sets of cells that portals join, each in order of id. The largest comes first. */
export function cellGroups(interior: Interior): Cell[][] {
  const left = new Set(interior.cells), groups: Cell[][] = [];
  for (const first of left) {
    groups.push(joinedTo(interior, [first]));
    for (const cell of groups.at(-1)!) left.delete(cell);
  }
  return groups.sort((a, b) => b.length - a.length);
}

/** The cells that a building's openings lead to. Retail has others, sealed in the ground. */
export function cellsJoinedToOutdoors(interior: Interior): Cell[] {
  return joinedTo(interior, interior.openings.map(({ to }) => cellOf(interior, to)!));
}
