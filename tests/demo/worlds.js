import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { formatId } from "../../src/base/ids.ts";
import { Dats } from "../../src/dat/dats.ts";
import { buildDemo } from "../../src/demo/demo.ts";
import { MemorySink } from "../../src/platform/bytes.ts";
import { EnvCell } from "../../src/records/env_cell.ts";
import { codecOf } from "../../src/records/record_type.ts";
import { recordTypeOf } from "../../src/records/registry.ts";
import { readInterior } from "../../src/landblock/read_interior.ts";
import { cellAt, cellOf, OUTDOORS } from "../../src/landblock/interior.ts";

export const HOME = 0xA9B4;

/** A `warn` for data that should give no cause. */
export function rethrow(problem) {
  throw problem;
}

export function build(options) {
  const kinds = ["portal", "cell", ...options.scale ? ["highres"] : []];
  const sinks = Object.fromEntries(kinds.map((kind) => [kind, new MemorySink()]));
  buildDemo(sinks, options);
  return new Dats(
    Object.fromEntries(kinds.map((name) => [name, { name, bytes: sinks[name].bytes }])),
  );
}

const built = new Map();

/** The island of a seed, made once. */
export function demo(seed) {
  if (!built.has(seed)) built.set(seed, build({ seed }));
  return built.get(seed);
}

/** Every id that a record names, each of which must exist. */
export function checkNamedIds(dats) {
  const named = new Set();
  for (const file of dats.files) {
    for (const entry of file.entries()) {
      const type = recordTypeOf(file.kind, entry.id);
      codecOf(type).eras[0].visitIds?.(file.decode(type, entry), (id) => named.add(id));
    }
  }
  for (const id of named) {
    assert(
      dats.file("portal").entry(id) ?? dats.file("highres")?.entry(id),
      `${formatId(id)} is missing`,
    );
  }
  return named;
}

/** The point `ahead` metres in front of the middle of a portal. */
function inFrontOf({ corners, plane: { normal } }, ahead) {
  const middle = (axis) =>
    corners.reduce((sum, value, at) => at % 3 === axis ? sum + value : sum, 0) /
    (corners.length / 3);
  return {
    x: middle(0) + ahead * normal.x,
    y: middle(1) + ahead * normal.y,
    z: middle(2) + ahead * normal.z,
  };
}

/** Reads a landblock's rooms, and checks that each portal lies between the two that it joins. */
export function checkRooms(dats, landblock) {
  const interior = readInterior(dats, landblock, rethrow);
  const idAt = (point) => cellAt(interior, point)?.id ?? OUTDOORS;
  const recordOf = (cell) => dats.get(EnvCell, landblock * 0x10000 + cell);
  const outdoors = { id: OUTDOORS, portals: interior.openings };
  for (const { id, portals } of [outdoors, ...interior.cells]) {
    for (const portal of portals) {
      assertEquals([0.05, -0.05].map((ahead) => idAt(inFrontOf(portal, ahead))), [id, portal.to]);
      if (portal.to === OUTDOORS || id === OUTDOORS) continue;
      const back = cellOf(interior, portal.to).portals.find(({ to }) => to === id);
      const [here, there] = [portal, back].map((side) => inFrontOf(side, 0));
      for (const axis of "xyz") assertAlmostEquals(here[axis], there[axis], 1e-3);
    }
  }
  for (const { id } of interior.cells) {
    for (const { otherCellId, otherPortalId } of recordOf(id).cellPortals) {
      if (otherCellId !== OUTDOORS) {
        assertEquals(recordOf(otherCellId).cellPortals[otherPortalId].otherCellId, id);
      }
    }
  }
  const reached = new Set(interior.isDungeon ? [0x100] : interior.openings.map(({ to }) => to));
  for (const id of reached) {
    for (const { to } of cellOf(interior, id).portals) if (to !== OUTDOORS) reached.add(to);
  }
  assertEquals(reached.size, interior.cells.length);
  return interior;
}
