import { Preparer } from "../assets/preparer.ts";
import { DatError, ignore, tolerate, type Warn, warnOnce } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { objectOf } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { optionalFlag, optionalFunction, optionalNumber } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import type { Content } from "../content/content.ts";
import { optionalContent } from "../content/option.ts";
import { populate } from "../content/look/population.ts";
import { cellsJoinedToOutdoors } from "../landblock/cell_groups.ts";
import { isDungeon, placementsOf } from "../landblock/info.ts";
import { OUTDOORS } from "../landblock/interior.ts";
import type { LandblockContents } from "../landblock/landblock.ts";
import { readCellStruct } from "../mesh/cell_mesh.ts";
import { EnvCell } from "../records/env_cell.ts";
import { LandBlock } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { frameAt, inverseOf, isFiniteFrame } from "../space/frame.ts";
import {
  BLOCK_SIZE,
  BLOCKS_PER_SIDE,
  blockX,
  blockY,
  formatLandblock,
  landBlockId,
  landblockOf,
  neighbourhood,
} from "../space/landblocks.ts";
import type { Ground } from "../terrain/ground.ts";
import { holesIn } from "../terrain/holes.ts";
import { unitFrame } from "./gltf/axes.ts";
import { group, groupNodes, GROUPS, placedNodes, weenieNode } from "./gltf/entities.ts";
import { GlbFile, glbInMemory, type MakeGlb, type Node } from "./gltf/glb_file.ts";
import { cellNode } from "./gltf/models.ts";
import { checkGroundPixels, groundNode } from "./gltf/terrain.ts";
import { GroundPainter } from "./ground_painter.ts";
import { PngCache } from "./png_cache.ts";

/** Options of {@link cellToGlb}. */
export interface CellGlbOptions {
  /** Receives each problem that costs only a piece, such as a missing model or texture. */
  warn?: Warn;
  /** Adds the doors, portals and creatures that a server puts there. */
  content?: Content;
  /** Adds the shapes that things collide with. */
  collision?: boolean;
}

/** Options of {@link landblockToGlb}. A dungeon takes only those of a cell. */
export interface LandblockGlbOptions extends CellGlbOptions {
  /** Rings of landblocks around it, from 0, the default, to `LIMITS.exportRadius` in one file. */
  radius?: number;
  /** The most pixels along the texture of a 24 m ground cell: up to 1,024, and by default 256. */
  groundSize?: number;
  /** Whether trees, bushes and rocks are included. By default they are. */
  scenery?: boolean;
  /** Places still scenery with `EXT_mesh_gpu_instancing`, which not every program reads. */
  instancing?: boolean;
}

/** One of the files of {@link landblocksToGlbs}. */
export interface LandblockGlb {
  /** Such as `0xA9B4`. */
  landblock: number;
  /** The file. */
  bytes: Uint8Array;
}

const CELL_FIELDS = {
  warn: optionalFunction,
  content: optionalContent,
  collision: optionalFlag,
};

const readCellOptions = objectOf<CellGlbOptions>(CELL_FIELDS);
const readLandblockOptions = objectOf<LandblockGlbOptions>({
  radius: optionalNumber,
  groundSize: optionalNumber,
  scenery: optionalFlag,
  instancing: optionalFlag,
  ...CELL_FIELDS,
});

/** The weenies of a landblock, or of one of its cells. */
function weenieGroup(
  file: GlbFile,
  landblock: number,
  options: CellGlbOptions,
  cell?: number,
): Node[] {
  const { source, warn } = file, { content } = options;
  const nodes = (content ? populate(source, content, landblock, { warn }) : [])
    .filter(({ position }) => cell === undefined || position.cellId === cell)
    .map((weenie) => weenieNode(file, landblock, weenie, options));
  return group("weenies", nodes);
}

function landblockNodes(
  file: GlbFile,
  landblock: number,
  contents: LandblockContents,
  options: LandblockGlbOptions,
): Node[] {
  return [...groupNodes(file, contents, options), ...weenieGroup(file, landblock, options)];
}

/** Gives the function that makes the node of some land, relative to the landblock `centre`. */
function landMaker(
  preparer: Preparer,
  centre: number,
  { groundSize = 256, ...options }: LandblockGlbOptions,
): (file: GlbFile, grounds: Ground[]) => Node[] {
  const { source, warn } = preparer;
  const { texMerge } = preparer.region().terrainInfo.landSurfaces;
  const painter = new GroundPainter(source, texMerge, groundSize, warn);
  return (file, grounds) => {
    checkGroundPixels(texMerge, grounds, painter.side);
    return grounds.flatMap((ground) => {
      const { landblock } = ground, name = formatLandblock(landblock);
      const read = (): LandblockContents => preparer.contents({ landblock, dungeonOnly: false });
      const contents = landblock === centre ? read() : tolerate(warn, read);
      if (!contents) return [];
      const neighbours = neighbourhood(landblock, 1).slice(1)
        .flatMap((other) => preparer.ground(other) ?? []);
      const holes = contents.interior && holesIn(ground, cellsJoinedToOutdoors(contents.interior));
      const children = [
        groundNode(file, { texMerge, painter }, ground, neighbours, holes),
        ...isDungeon(source, landblock) ? [] : landblockNodes(file, landblock, contents, options),
      ];
      const [x, y] = [blockX, blockY].map((of) => BLOCK_SIZE * (of(landblock) - of(centre)));
      return { name, children, frame: frameAt(x, y, 0), extras: { id: name } };
    });
  };
}

interface PlaceFile {
  landblock: number;
  make: MakeGlb;
}

/** The files of a place: one, or if it is to be `split`, one for each landblock. */
export function* placeFiles(
  source: RecordSource,
  landblock: number,
  given: LandblockGlbOptions,
  split: boolean,
): Generator<PlaceFile> {
  const options = readLandblockOptions(given, "options"), { radius = 0, groundSize = 1 } = options;
  checkWhole("radius", radius, 0, split ? BLOCKS_PER_SIDE : LIMITS.exportRadius);
  checkWhole("groundSize", groundSize, 1, LIMITS.exportGroundSize);
  const preparer = new Preparer(source, warnOnce(options.warn ?? ignore));
  const centre = landblockOf(landblock), pngs = split ? new PngCache() : undefined;
  const fileOf = (
    kind: string,
    landblock: number,
    nodesOf: (file: GlbFile) => Node[],
  ): PlaceFile => ({
    landblock,
    make(append): Uint8Array {
      pngs?.freeDropped();
      const file = new GlbFile(preparer, append, pngs), id = formatLandblock(landblock);
      return file.finish({ name: `${kind} ${id}`, children: nodesOf(file), extras: { id } });
    },
  });
  if (isDungeon(source, centre)) {
    const contents = preparer.contents({ landblock: centre, dungeonOnly: true });
    return yield fileOf(
      "dungeon",
      centre,
      (file) => landblockNodes(file, centre, contents, options),
    );
  }
  const area = neighbourhood(centre, radius).filter((at) => preparer.ground(at));
  // Reading the centre's LandBlock says why it has no land, which is fatal only if there is none.
  const readCentre = (): unknown => source.get(LandBlock, landBlockId(centre));
  if (area.length === 0) readCentre();
  else tolerate(preparer.warn, readCentre);
  const landOf = landMaker(preparer, centre, options);
  for (const some of split ? area.map((at) => [at]) : [area]) {
    const grounds = some.map((at) => preparer.ground(at)!);
    yield fileOf("land", split ? some[0] : centre, (file) => landOf(file, grounds));
  }
}

/**
 * A landblock, such as `0xA9B4`, as a binary glTF file: its ground, buildings, statics, scenery and
 * interiors, with their lamps. A dungeon has no ground. The file is Y-up and in metres from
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
// deno-lint-ignore require-await
export async function landblockToGlb(
  source: RecordSource,
  landblock: number,
  options: LandblockGlbOptions = {},
): Promise<Uint8Array> {
  const [{ make }] = placeFiles(source, landblock, options, false);
  return glbInMemory(make);
}

/**
 * {@link landblockToGlb} with a file for each landblock, each made when it is asked for. They share
 * their origin, so they fit together, and the radius can take in the whole map.
 */
export function* landblocksToGlbs(
  source: RecordSource,
  centre: number,
  options: LandblockGlbOptions = {},
): Generator<LandblockGlb> {
  for (const { landblock, make } of placeFiles(source, centre, options, true)) {
    yield { landblock, bytes: glbInMemory(make) };
  }
}

function furnishedCell(file: GlbFile, id: number, options: CellGlbOptions): Node {
  const cell = file.source.get(EnvCell, id);
  readCellStruct(file.source, cell);
  const node = cellNode(file, id, cell, options.collision);
  if (isFiniteFrame(cell.position)) {
    const statics = placementsOf("cellStatic", id, cell.staticObjects, file.warn)
      .flatMap((placement) => placedNodes(file, placement, options));
    const groups = [
      ...group(GROUPS.cellStatic, statics),
      ...weenieGroup(file, id >>> 16, options, id >>> 0),
    ];
    // They are placed in the landblock, not in their cell.
    const frame = inverseOf(unitFrame(cell.position));
    node.children!.push(...groups.map((node) => ({ ...node, frame })));
  } else if (cell.staticObjects.length > 0) {
    const reason = "its statics are left out, since its frame is not a number";
    file.warn(new DatError("corrupt", reason, { type: EnvCell.name, id }));
  }
  const portals = cell.cellPortals.map(({ otherCellId }) => (
    { to: otherCellId === OUTDOORS ? "outdoors" : formatId(id & ~0xFFFF | otherCellId) }
  ));
  return { ...node, extras: { id: formatId(id), portals } };
}

/**
 * One EnvCell and its statics as a binary glTF file, Y-up and around the cell's own origin. Throws
 * a `DatError` if the cell or its shape is missing or bad.
 */
// deno-lint-ignore require-await
export async function cellToGlb(
  source: RecordSource,
  id: number,
  given: CellGlbOptions = {},
): Promise<Uint8Array> {
  const options = readCellOptions(given, "options");
  return glbInMemory((append) => {
    const file = new GlbFile(new Preparer(source, warnOnce(options.warn ?? ignore)), append);
    return file.finish(furnishedCell(file, id, options));
  });
}
