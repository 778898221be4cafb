// The plain TypeScript twin of the selection kernels. It rounds each step to single precision, so
// that it decides as they do even on the edge of a view or a level.
import type { SelectionView } from "../../src/kernels/select.ts";
import { SORTED } from "../../src/kernels/shape.ts";
import type { Row } from "./classify.ts";

export interface Draw {
  group: number;
  instances: number[];
}

const single = Math.fround;

function isInView({ centre: [x, y, z], radius }: Row, planes: Float32Array): boolean {
  return [0, 4, 8, 12].every((at) => {
    const across = single(single(planes[at] * x) + single(planes[at + 1] * y));
    return across + single(single(planes[at + 2] * z) + single(planes[at + 3] + radius)) >= 0;
  });
}

function distanceSquared({ sortCenter }: Row, eye: Float32Array): number {
  const squares = sortCenter.map((value, axis) => single(single(value - eye[axis]) ** 2));
  return squares.reduce((sum, square) => single(sum + square));
}

/** The sorted picks are drawn after the `before` first groups of `order`. */
export function selectTwin(
  rows: Row[],
  view: SelectionView,
  order: number[],
  before: number,
): { draws: Draw[]; entitiesDrawn: number } {
  const planes = Float32Array.from(view.planes), eye = Float32Array.from(view.eye);
  const picks: { group: number; instance: number; distance: number }[] = [];
  const entitiesDrawn = new Set<number>();
  let entity = 0;
  for (const row of rows) {
    if (row.startsEntity) entity++;
    const distance = distanceSquared(row, eye), level = distance * Number(view.usesLevels);
    if (!(isInView(row, planes) && level >= row.nearSquared && level < row.farSquared)) continue;
    entitiesDrawn.add(entity);
    for (const group of row.groups) picks.push({ group, instance: row.instance, distance });
  }

  const instanced = (groups: number[]): Draw[] =>
    groups.flatMap((group) => {
      const instances = picks.filter((pick) => pick.group === group).map((pick) => pick.instance);
      return instances.length > 0 ? { group, instances } : [];
    });
  const sorted: Draw[] = [];
  for (const pick of picks.toSorted((a, b) => b.distance - a.distance)) {
    const group = pick.group - SORTED;
    if (!order.includes(group)) continue;
    if (sorted.at(-1)?.group !== group) sorted.push({ group, instances: [] });
    sorted.at(-1)!.instances.push(pick.instance);
  }
  return {
    draws: [...instanced(order.slice(0, before)), ...sorted, ...instanced(order.slice(before))],
    entitiesDrawn: entitiesDrawn.size,
  };
}
