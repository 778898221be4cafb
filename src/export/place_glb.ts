import type { Node } from "@gltf-transform/core";
import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { objectOf } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { optionalFlag, optionalFunction, optionalNumber } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import { isDungeon, placementsOf } from "../landblock/info.ts";
import type { LandblockContents } from "../landblock/landblock.ts";
import type { EntityKind, EntityPlacement } from "../landblock/placement.ts";
import { readCellStruct } from "../mesh/cell_mesh.ts";
import { EnvCell } from "../records/env_cell.ts";
import { LandBlock } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { isFiniteFrame } from "../space/frame.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  formatLandblock,
  landBlockId,
  landblockOf,
  neighbourhood,
  ringDistance,
} from "../space/landblocks.ts";
import type { Ground } from "../terrain/ground.ts";
import { unplaceNode, vectorOf } from "./gltf/axes.ts";
import { GlbFile } from "./gltf/glb_file.ts";
import { cellNode, countNodes, placedNode } from "./gltf/models.ts";
import { checkGroundPixels, groundNode } from "./gltf/terrain.ts";
import { GroundPainter } from "./ground_painter.ts";

/** Options of {@link cellToGlb}. */
export interface CellGlbOptions {
  /** Receives each problem that costs only a piece, such as a missing model or texture. */
  warn?: Warn;
}

/** Options of {@link landblockToGlb}. A dungeon takes only `warn`. */
export interface LandblockGlbOptions extends CellGlbOptions {
  /** Rings of landblocks around it, from 0, the default, to `LIMITS.exportRadius`. */
  radius?: number;
  /** The most pixels along the texture of a 24 m ground cell: up to 1,024, and by default 256. */
  groundSize?: number;
  /** Whether trees, bushes and rocks are included. By default they are. */
  scenery?: boolean;
}

const readCellOptions = objectOf<CellGlbOptions>({ warn: optionalFunction });
const readLandblockOptions = objectOf<LandblockGlbOptions>({
  radius: optionalNumber,
  groundSize: optionalNumber,
  scenery: optionalFlag,
  warn: optionalFunction,
});

const GROUPS = {
  building: "buildings",
  static: "statics",
  scenery: "scenery",
  cell: "cells",
  cellStatic: "cell statics",
} satisfies Partial<Record<EntityKind, string>>;

/** A node for each kind of entity that there is, so that an editor can hide them together. */
function groupNodes(file: GlbFile, { entities, interior }: LandblockContents): Node[] {
  return Object.entries(GROUPS).flatMap(([kind, name]) => {
    const nodes = entities.flatMap((entity) =>
      entity.kind === kind && placedNode(file, entity, interior) || []
    );
    return nodes.length > 0 ? file.node(name, nodes) : [];
  });
}

/** A cell's id may look like a model's. */
function countEntities(file: GlbFile, entities: readonly EntityPlacement[]): void {
  countNodes(file, entities.map(({ kind, sourceId }) => kind === "cell" ? 0 : sourceId));
}

function landNodes(
  file: GlbFile,
  centre: number,
  blocks: (Ground & LandblockContents)[],
  groundSize: number,
): Node[] {
  const { texMerge } = file.preparer.region().terrainInfo.landSurfaces;
  const painter = new GroundPainter(file.source, texMerge, groundSize, file.warn);
  checkGroundPixels(texMerge, blocks, painter.side);
  return blocks.map((block) => {
    const { landblock } = block;
    const neighbours = blocks.filter((other) => ringDistance(other.landblock, landblock) === 1);
    return file.node(formatLandblock(landblock), [
      groundNode(file, { texMerge, painter }, block, neighbours),
      ...groupNodes(file, block),
    ]).setTranslation(vectorOf({
      x: BLOCK_SIZE * (blockX(landblock) - blockX(centre)),
      y: BLOCK_SIZE * (blockY(landblock) - blockY(centre)),
      z: 0,
    }));
  });
}

/**
 * A landblock, such as `0xA9B4`, as a binary glTF file: its ground, buildings, statics, scenery and
 * interiors. A dungeon gives its cells and their statics alone. The file is Y-up and in metres from
 * that landblock's south-west corner. Throws a `DatError` if the landblock is missing or bad,
 * and there is no other within the radius, or if the file would be past a limit.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { landblockToGlb } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * await Deno.writeFile("holtburg.glb", await landblockToGlb(dats, 0xA9B4, { radius: 1 }));
 * ```
 */
export async function landblockToGlb(
  source: RecordSource,
  landblock: number,
  options: LandblockGlbOptions = {},
): Promise<Uint8Array> {
  const { radius = 0, groundSize = 256, scenery = true, warn } = readLandblockOptions(
    options,
    "options",
  );
  checkWhole("radius", radius, 0, LIMITS.exportRadius);
  checkWhole("groundSize", groundSize, 1, LIMITS.exportGroundSize);
  const file = new GlbFile(source, warn);
  const { preparer } = file, centre = landblockOf(landblock), name = formatLandblock(centre);
  if (isDungeon(source, centre)) {
    const contents = preparer.contents({ landblock: centre, dungeonOnly: true });
    countEntities(file, contents.entities);
    return await file.finish(file.node(`dungeon ${name}`, groupNodes(file, contents)));
  }
  const blocks = neighbourhood(centre, radius).flatMap((at) => {
    const ground = preparer.ground(at);
    const read = (): LandblockContents => preparer.contents({ landblock: at, dungeonOnly: false });
    const contents = ground && (at === centre ? read() : tolerate(file.warn, read));
    if (!contents) return [];
    const entities = contents.entities.filter(({ kind }) => scenery || kind !== "scenery");
    countEntities(file, entities);
    return { ...ground, ...contents, entities };
  });
  // Reading the centre's LandBlock says why it has no land, which is fatal only if there is none.
  const readCentre = (): unknown => source.get(LandBlock, landBlockId(centre));
  if (blocks.length === 0) readCentre();
  else tolerate(file.warn, readCentre);
  return await file.finish(file.node(`land ${name}`, landNodes(file, centre, blocks, groundSize)));
}

/**
 * One EnvCell and its statics as a binary glTF file, Y-up and around the cell's own origin. Throws
 * a `DatError` if the cell or its shape is missing or bad.
 */
export async function cellToGlb(
  source: RecordSource,
  id: number,
  options: CellGlbOptions = {},
): Promise<Uint8Array> {
  const file = new GlbFile(source, readCellOptions(options, "options").warn);
  const cell = source.get(EnvCell, id);
  readCellStruct(source, cell);
  countNodes(file, cell.staticObjects.map(({ id }) => id));
  const entries = isFiniteFrame(cell.position) ? cell.staticObjects : [];
  if (entries.length < cell.staticObjects.length) {
    const reason = "its statics are left out, since its frame is not a number";
    file.warn(new DatError("corrupt", reason, { type: EnvCell.name, id }));
  }
  const statics = placementsOf("cellStatic", id, entries, file.warn)
    .flatMap((placement) => placedNode(file, placement, null) ?? []);
  const node = cellNode(file, id, cell);
  // Statics are placed in the landblock, not in their cell.
  if (statics.length > 0) {
    node.addChild(unplaceNode(file.node(GROUPS.cellStatic, statics), cell.position));
  }
  return await file.finish(node);
}
