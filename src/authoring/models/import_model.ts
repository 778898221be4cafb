import { checkId, checkOneOf } from "../../base/checks.ts";
import { DatError, locate, type Warn, warnOnce } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { changedRecords } from "../../inspect/diff.ts";
import type { RecordKey } from "../../dat/stored_records.ts";
import {
  exists,
  extensionOf,
  isFolder,
  joinPath,
  listFolder,
  parentOf,
  readFile,
} from "../../platform/files.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { atomically } from "../atomically.ts";
import { FreeIds } from "../free_ids.ts";
import { readGltf } from "./gltf.ts";
import { Surfaces } from "./materials.ts";
import { addModel } from "./new_model.ts";
import { readObj } from "./obj.ts";
import { COLLISION_CHOICES, type CollisionChoice, type Simplify } from "./parts.ts";
import { replaceGfxObj, replaceSetup } from "./replace_model.ts";
import type { ModelContext } from "./source_model.ts";

/** Options of {@link importModel}. */
export interface ImportOptions {
  /** A Setup or a GfxObj to change, in place of making a new Setup. */
  replace?: number;
  /**
   * By default it is the meshes that are named as collision. Without those, a replaced model keeps its
   * own, and a new one has its mesh, or past 2,000 triangles in a part, their hull.
   */
  collision?: CollisionChoice;
  /** Adds simpler levels of detail, for the distance. */
  simplify?: boolean;
  /** Multiplies all lengths, for a file that is not in metres. */
  scale?: number;
  /** Told of each thing in the file that the game cannot have. */
  warn?: Warn;
}

/** What {@link importModel} did. */
export interface ImportedModel {
  /** The Setup, or the GfxObj that was replaced. */
  id: number;
  /** The records that are new or changed. */
  records: RecordKey[];
}

export interface ModelFile {
  path: string;
  bytes(): Uint8Array;
  /** Reads a file that the model names. Without this, it has to hold all that it needs. */
  readBeside?(name: string): Uint8Array;
}

export const MODEL_EXTENSIONS = ["glb", "gltf", "obj"];

/** How much of the end of another machine's path is looked for beside the model. */
const MOST_FOLDERS = 8;

/** Names were typed on another machine: with backslashes, in another case, or with its folders. */
export function readerBeside(path: string): (name: string) => Uint8Array {
  return (name) => {
    const steps = name.replace(/^"|"$/g, "").split(/[\\/]+/),
      isAbsolute = /^([\\/]|[a-z]+:)/i.test(name);
    const follow = (steps: string[]): string =>
      steps.reduce((folder, step) => {
        const names = exists(folder) && isFolder(folder) ? listFolder(folder) : [];
        return joinPath(
          folder,
          names.includes(step)
            ? step
            : names.find((other) => other.toLowerCase() === step.toLowerCase()) ?? step,
        );
      }, parentOf(path));
    if (!isAbsolute) return readFile(follow(steps));
    const tails = steps.slice(-MOST_FOLDERS).map((_, start, last) => follow(last.slice(start)));
    return readFile(tails.find(exists) ?? tails.at(-1)!);
  };
}

/** {@link importModel} from any file, without waiting. It gives the model's id. */
export function importFile(
  dats: Dats,
  file: ModelFile,
  options: Omit<ImportOptions, "simplify">,
  simplify?: Simplify,
): number {
  const { replace, collision, scale = 1 } = options,
    where = { file: file.path },
    warn = warnOnce(options.warn ?? (() => {}));
  const leaveOut = (what: string): void =>
    warn(new DatError("unsupported", `not kept: ${what}`, where));
  const nothingBeside = (name: string): never => {
    throw new DatError("unsupported", `it needs ${name}; save it as one .glb file`);
  };
  try {
    if (collision !== undefined) checkOneOf("collision", collision, COLLISION_CHOICES);
    if (!(scale > 0 && scale < Infinity)) {
      throw new DatError("invalid", "scale must be a number above 0");
    }
    const extension = checkOneOf("a model's extension", extensionOf(file.path), MODEL_EXTENSIONS);
    const context: ModelContext = { readBeside: file.readBeside ?? nothingBeside, leaveOut, scale };
    const model = (extension === "obj" ? readObj : readGltf)(file.bytes(), context);
    const isEmpty = model.nodes.every(({ triangles, collision }) =>
      triangles.length + collision.length === 0
    );
    if (
      isEmpty &&
      (replace === undefined || model.nodes.every(({ name }) => !/^(0x|part)/i.test(name)))
    ) {
      throw new DatError(
        "invalid",
        `it has no triangles${extension === "obj" ? ", or is not UTF-8" : ""}`,
      );
    }
    return atomically(dats, (draft) => {
      const ids = new FreeIds(draft), surfaces = new Surfaces(draft, ids, leaveOut);
      const importer = { dats: draft, ids, surfaces, collision, simplify, leaveOut };
      if (replace === undefined) return addModel(importer, model);
      (GfxObj.owns(checkId(replace)) ? replaceGfxObj : replaceSetup)(importer, model, replace);
      return replace;
    });
  } catch (error) {
    throw locate(error, where);
  }
}

/**
 * Makes a Setup of a `.glb`, `.gltf` or `.obj` file, with its GfxObjs, Surfaces, textures and
 * Animations, under free ids. If it throws, the dats are as they were.
 */
export async function importModel(
  dats: Dats,
  path: string,
  options: ImportOptions = {},
): Promise<ImportedModel> {
  const simplify = options.simplify
    ? await (await import("./simplify.ts")).loadSimplifier()
    : undefined;
  using before = dats.fork();
  const id = importFile(
    dats,
    { path, bytes: () => readFile(path), readBeside: readerBeside(path) },
    options,
    simplify,
  );
  return { id, records: [...changedRecords(before, dats, () => {})] };
}
