// The records that a place is made of, and the weenies that stand there.

import { DatError, ignore, tolerate, type Warn, warnOnce } from "../base/errors.ts";
import { objectOf } from "../base/json_fields.ts";
import { asGiven, optionalFunction, optionalNumber } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import type { Content } from "../content/content.ts";
import type { Look } from "../content/look/look.ts";
import { type PlacedWeenie, populate } from "../content/look/population.ts";
import { usesOf } from "../content/uses.ts";
import { DAT_KINDS, type Dats } from "../dat/dats.ts";
import {
  copiesOf,
  keyOf,
  openKinds,
  type RecordFilter,
  requireFile,
  type StoredRecord,
} from "../dat/stored_records.ts";
import { isDungeon } from "../landblock/info.ts";
import { LandblockReader } from "../landblock/landblock.ts";
import { ClothingTable } from "../records/appearance.ts";
import { LandBlock } from "../records/land_block.ts";
import { recordTypeOf } from "../records/registry.ts";
import {
  BLOCKS_PER_SIDE,
  cellId,
  CELLS_PER_SIDE,
  formatLandblock,
  landblockOf,
  neighbourhood,
} from "../space/landblocks.ts";
import { cellBlend, palCodeOf, terrainTexOf } from "../terrain/blend.ts";
import { readGround } from "../terrain/ground.ts";
import { referencesFrom } from "./refs.ts";

/** Options of {@link recordsAt}. */
export interface PlaceRecordOptions extends RecordFilter {
  /** Rings of landblocks around the place. The default is 0, and a dungeon has none. */
  radius?: number | undefined;
  /** Adds the records of the weenies that stand there. */
  content?: Content | undefined;
  /** Told of each record that cannot be read. What only that one uses is left out. */
  warn?: Warn | undefined;
}

const readOptions = objectOf<PlaceRecordOptions>({
  dat: asGiven,
  types: asGiven,
  radius: optionalNumber,
  content: asGiven,
  warn: optionalFunction,
});

/** A landblock, and whether more than its ground counts. That of a dungeon nearby does not. */
interface Part {
  landblock: number;
  isWhole: boolean;
}

function partsOf(dats: Dats, centre: number, radius = 0): Part[] {
  checkWhole("radius", radius, 0, BLOCKS_PER_SIDE);
  return neighbourhood(centre, isDungeon(dats, centre) ? 0 : radius)
    .map((landblock) => ({
      landblock,
      isWhole: landblock === centre || !isDungeon(dats, landblock),
    }));
}

/** The weenies that players see at a place, one landblock at a time. */
export function* weeniesAt(
  dats: Dats,
  content: Content,
  landblock: number,
  { radius, warn = ignore }: Pick<PlaceRecordOptions, "radius" | "warn">,
): Generator<PlacedWeenie> {
  for (const part of partsOf(dats, landblockOf(landblock), radius)) {
    if (part.isWhole) yield* populate(dats, content, part.landblock, { warn });
  }
}

/** No record names the scenery of a landblock or the textures of its ground. */
function* impliedIds(dats: Dats, parts: Part[], warn: Warn): Generator<number> {
  const reader = tolerate(warn, () => new LandblockReader(dats, warn)),
    palCodes = new Set<number>();
  if (!reader) return;
  for (const { landblock, isWhole } of parts) {
    const ground = tolerate(warn, () => readGround(dats, reader.region, landblock));
    if (!ground) continue;
    for (let cell = 0; cell < CELLS_PER_SIDE ** 2; cell++) {
      palCodes.add(palCodeOf(ground.words, cell >> 3, cell & 7));
    }
    const entities = isWhole && tolerate(warn, () => reader.contents(landblock, ground).entities);
    for (const { kind, sourceId } of entities || []) if (kind === "scenery") yield sourceId;
  }
  const { texMerge } = reader.region.terrainInfo.landSurfaces;
  for (const palCode of palCodes) {
    const { base, overlays, roads } = cellBlend(texMerge, palCode),
      layers = [...overlays, ...roads];
    yield* [base, ...layers.map(({ type }) => type)].map((type) =>
      terrainTexOf(texMerge, type)?.textureId ?? 0
    );
    yield* layers.map(({ maskId }) => maskId);
  }
}

function idsOfLook({ sourceId, icon, animation, appearance = {}, held }: Look): number[] {
  const { parts = [], textures = [], recolors = [] } = appearance;
  return [
    ...[sourceId, icon, animation?.id ?? 0],
    ...parts.map(({ partId }) => partId),
    ...textures.map(({ newTexture }) => newTexture),
    ...recolors.map(({ paletteId }) => paletteId),
    ...held.flatMap(({ look }) => idsOfLook(look)),
  ];
}

/**
 * The records of a place, in the order of `listRecords`: those of its landblocks in the cell dat, and
 * all that they use, down to images and sounds. That includes its scenery and its ground's textures.
 * It throws a `DatError` if the cell dat has nothing there.
 *
 * ```ts
 * import { openDats, recordsAt } from "@acdat/acdat";
 * import { extractRecords } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * await extractRecords(dats, "holtburg", { records: recordsAt(dats, 0xA9B4, { radius: 1 }) });
 * ```
 */
export function recordsAt(
  dats: Dats,
  landblock: number,
  options: PlaceRecordOptions = {},
): StoredRecord[] {
  const { dat: only, types, radius, content, ...rest } = readOptions(options, "options");
  const warn = warnOnce(rest.warn ?? ignore), centre = landblockOf(landblock);
  const kinds = openKinds(dats, only), parts = partsOf(dats, centre, radius);
  const cellDat = requireFile(dats, "cell");
  const records = parts.flatMap(({ landblock, isWhole }) =>
    Array.from(
      cellDat.entries(cellId(landblock, 0), cellId(landblock, 0xFFFF), warn),
      (entry) => ({ ...keyOf("cell", entry.id), entry }),
    ).filter(({ type }) => isWhole || type === LandBlock)
  );
  if (records.length === 0) {
    throw new DatError("missing", `there is nothing at landblock ${formatLandblock(centre)}`, {
      file: cellDat.name,
    });
  }
  const seen = new Set<number>();
  const add = (id: number): void => {
    if (seen.has(id)) return;
    seen.add(id);
    const type = recordTypeOf("portal", id) ?? recordTypeOf("local", id);
    if (type) records.push(...tolerate(warn, () => copiesOf(dats, type, id)) ?? []);
  };
  if (!isDungeon(dats, centre)) impliedIds(dats, parts, warn).forEach(add);
  for (const { wcid, look } of content ? weeniesAt(dats, content, centre, { radius, warn }) : []) {
    for (const id of [...idsOfLook(look), ...usesOf(content!, wcid).records.map(({ id }) => id)]) {
      add(id);
    }
  }
  // The list grows as it is walked. A ClothingTable dresses every race, and a look has what is worn.
  for (const record of records) {
    if (record.type === ClothingTable) continue;
    for (const { type, id } of tolerate(warn, () => referencesFrom(dats, record)) ?? []) {
      if (type.dats[0] !== "cell") add(id);
    }
  }
  return records.filter(({ dat, type }) => kinds.includes(dat) && (!types || types.includes(type)))
    .sort((a, b) => DAT_KINDS.indexOf(a.dat) - DAT_KINDS.indexOf(b.dat) || a.id - b.id);
}
