/**
 * Prepares the world off the frame thread, which never reads the dats: in a browser it cannot. Any
 * worker can take any task, since only the frame thread knows what is already loaded.
 *
 * @module
 */
import { readClips } from "../animation/clips.ts";
import { AerialPreparer } from "../assets/aerial_preparer.ts";
import { type Arrival, arrivalAt } from "../assets/arrival.ts";
import type { Patches, PopulatedLandblock } from "../assets/prepared.ts";
import { Preparer } from "../assets/preparer.ts";
import type { ModelRequest } from "../assets/requests.ts";
import { DatError, locate, tolerate, type Warn } from "../base/errors.ts";
import { Content } from "../content/content.ts";
import { Dats, type DatsOrigin } from "../dat/dats.ts";
import type { OverlayChange } from "../dat/overlay.ts";
import type { Tracked } from "../dat/tracked_source.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { Identity } from "../pak/identity.ts";
import { openPak } from "../pak/pak.ts";
import { PakPreparer } from "../pak/pak_preparer.ts";
import {
  defineWorker,
  type Transfer,
  transferring,
  type WorkerDefinition,
} from "../platform/worker.ts";
import type { Place } from "../space/places.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";

export interface LoaderSetup {
  origin: DatsOrigin;
  /** Whether the GPU takes BCn textures as they are. */
  compressed: boolean;
  /** A pak, and the identity of `origin`, which it was found to fit. */
  pak?: { path: string; identity: Identity } | undefined;
  /** Prepares only what a map shows. */
  aerial?: boolean | undefined;
  /** The bytes of a `Content`. */
  content?: Uint8Array<ArrayBuffer> | undefined;
}

/** The preparer's methods that the frame thread asks for. */
export type AssetKind =
  | "prefab"
  | "sizedMesh"
  | "edgeLines"
  | "texture"
  | "image"
  | "ground"
  | "populatedLandblock"
  | "patches"
  | "terrainArray"
  | "terrainLayer"
  | "detailTextures"
  | "dayGroups";

export interface LoaderTasks {
  /** A value is `undefined` if it could not be made, which has been reported. */
  prepare(batch: { kind: AssetKind; requests: unknown[] }): Transfer<Tracked<unknown>[]>;
  /** From then on the pak is not used, since it no longer fits. */
  applyChanges(changes: readonly OverlayChange[]): void;
  setContent(bytes: LoaderSetup["content"]): void;
  arrival(request: { place: Place; radius: number }): Arrival;
  /** Throws if the model, its clothing or its animation cannot be read. */
  checkModel(request: ModelRequest): void;
  /** Throws if the Region cannot be read, or lacks this day group. */
  checkDayGroup(index: number): void;
}

/** The large arrays of an asset, which move to the frame thread and are not copied. */
function buffersOf(asset: unknown): ArrayBuffer[] {
  const { levels = [], vertices, indices, patches, scenery } = (asset ?? {}) as Partial<
    PreparedTexture & Mesh & Patches & PopulatedLandblock
  >;
  return [...levels, vertices, indices, patches, scenery].flatMap((array) => array?.buffer ?? []);
}

function start(setup: LoaderSetup, warn: Warn): LoaderTasks {
  const { origin, compressed, pak: baked, aerial } = setup;
  const dats = new Dats(origin);
  const pak = baked && tolerate(warn, () => openPak(baked.path, baked.identity, warn));
  const FromDats = aerial ? AerialPreparer : Preparer;
  let preparer = pak
    ? new PakPreparer(dats, warn, compressed, pak)
    : new FromDats(dats, warn, compressed);
  const setContent = (bytes: LoaderSetup["content"]): void => {
    preparer.content = bytes && new Content(bytes);
  };
  setContent(setup.content);

  return {
    setContent,
    prepare({ kind, requests }): Transfer<Tracked<unknown>[]> {
      const results = requests.map((request) =>
        preparer.source.track(() => tolerate(warn, () => preparer[kind](request as never)))
      );
      return transferring(results, results.flatMap(({ value }) => buffersOf(value)));
    },
    applyChanges(changes): void {
      dats.apply(changes);
      preparer = Object.assign(new FromDats(dats, warn, compressed), { content: preparer.content });
    },
    arrival({ place, radius }): Arrival {
      try {
        return arrivalAt(preparer, place, radius);
      } catch (error) {
        throw locate(error, { file: dats.file("cell")?.name });
      }
    },
    checkModel(request): void {
      preparer.model(request);
      if (request.animation?.id) readClips(dats, request.animation.id, request.animation);
    },
    checkDayGroup(index): void {
      const { length } = preparer.dayGroups();
      if (index === 0 || index in preparer.dayGroups()) return;
      throw new DatError("missing", `there is no day group ${index}: the Region has ${length}`);
    },
  };
}

export const loaderWorker: WorkerDefinition<LoaderSetup, LoaderTasks> = defineWorker(
  "loader",
  import.meta.url,
  start,
);
