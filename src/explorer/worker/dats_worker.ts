// All that the page asks of the dats, apart from what the viewer loads for itself.

import type { AnimationChoice } from "../../animation/choice.ts";
import { DatError, tolerate, type Warn } from "../../base/errors.ts";
import { Content } from "../../content/content.ts";
import {
  type CharacterBody,
  listCharacters,
  parseCharacter,
} from "../../content/look/character.ts";
import type { Character } from "../../content/look/face.ts";
import type { Look } from "../../content/look/look.ts";
import { weeniesUsing, type WeenieUse } from "../../content/uses.ts";
import type { Weenie } from "../../content/weenie.ts";
import { Dats, type DatsOrigin } from "../../dat/dats.ts";
import type { OverlayChange } from "../../dat/overlay.ts";
import { findRecord, openKinds } from "../../dat/stored_records.ts";
import { iterationOf } from "../../inspect/describe.ts";
import { type Town, townsIn, viewpointOf } from "../../landblock/towns.ts";
import { defineWorker, type WorkerDefinition } from "../../platform/worker.ts";
import type { DatKind } from "../../records/record_type.ts";
import type { Place } from "../../space/places.ts";
import { NO_CONTENT } from "../failures.ts";
import { imageDataOf } from "../pictures.ts";
import { type Added, type AddedFile, readAdded } from "./added_files.ts";
import { type CharacterRequest, dressedCharacter } from "./characters.ts";
import { type Details, detailsOf } from "./details.ts";
import {
  canMakeGlb,
  type Download,
  download,
  type DownloadRequest,
  modelGlb,
  type ModelLook,
} from "./downloads.ts";
import { type Dungeon, type DungeonPlan, dungeonPlan, dungeonsIn } from "./dungeons.ts";
import type { Link, RecordAddress } from "./links.ts";
import { type Garment, ModelChoices, type Motion } from "./model_choices.ts";
import { pictureOf } from "./previews.ts";
import { indexOf, type Match, search, type TypeIndex } from "./scans.ts";
import { type Users, usersOf, type UsersRequest } from "./users.ts";
import { iconPainter, type WeenieDetails, WeenieReader } from "./weenies.ts";
import { type WorldMap, worldMap } from "./world_map.ts";

export interface OpenFile {
  dat: DatKind;
  name: string;
  size: number;
  iteration?: number;
}

/** A `channel` is where a long task reports; see `Session.scan`. */
export interface DatsTasks {
  applyChanges(changes: readonly OverlayChange[]): void;
  /** Takes the bytes of the `Content` that later tasks use. */
  setContent(bytes: Uint8Array<ArrayBuffer> | undefined): void;
  readAdded(request: { files: AddedFile[]; channel: string }): Added;
  files(none: undefined): OpenFile[];
  index(request: { dat: DatKind; channel: string }): TypeIndex[];
  search(text: string): Match[];
  users(request: UsersRequest): Users;
  details(request: { text: string; dat?: DatKind }): Details | Link[];
  canMakeGlb(request: Omit<DownloadRequest, "form">): boolean;
  thumbnail(request: RecordAddress & { side: number }): Promise<ImageBitmap>;
  download(request: DownloadRequest): Promise<Download>;
  bodies(id: number): number[];
  garments(setupId: number): Garment[];
  motions(first: AnimationChoice<number>): Motion[];
  glb(look: ModelLook): Promise<Uint8Array>;
  characters(none: undefined): CharacterBody[];
  parseCharacter(text: string): Character;
  character(request: CharacterRequest): Look;
  weenie(text: string): WeenieDetails;
  weeniesUsing(id: number): WeenieUse[];
  icon(weenie: Weenie): Promise<ImageBitmap | undefined>;
  /** Where to stand to see what is at a place. */
  facing(place: Place): Place;
  map(channel: string): WorldMap;
  dungeons(channel: string): Dungeon[];
  plan(request: { landblock: number; eyeHeight: number }): DungeonPlan;
  towns(none: undefined): Town[];
}

function start(origin: DatsOrigin, warn: Warn): DatsTasks {
  // If the page's policy forbids compiling decoders, this fails now and not at the first record.
  new Function("");
  const dats = new Dats(origin);
  let choices = new ModelChoices(dats, warn), painter = iconPainter(dats, warn);
  let content: Content | undefined, weenies: WeenieReader | undefined;
  return {
    applyChanges(changes): void {
      dats.apply(changes);
      choices = new ModelChoices(dats, warn);
      painter = iconPainter(dats, warn);
      weenies = undefined;
    },
    setContent(bytes): void {
      content = bytes && new Content(bytes);
      weenies = undefined;
    },
    readAdded: ({ files, channel }) => readAdded(dats, files, content, channel),
    files: () =>
      openKinds(dats).map((dat) => {
        const { name, header } = dats.file(dat)!;
        const iteration = tolerate(warn, () => iterationOf(dats, dat));
        return { dat, name, size: header.fileSize, iteration };
      }),
    index: ({ dat, channel }) => indexOf(dats, dat, channel, warn),
    search: (text) => search(dats, text, warn),
    users: (request) => usersOf(dats, request, warn),
    details: ({ text, dat }) => detailsOf(dats, text, dat, warn),
    canMakeGlb: (request) => canMakeGlb(dats, request, warn),
    thumbnail({ dat, id, side }): Promise<ImageBitmap> {
      const image = pictureOf(dats, findRecord(dats, id, dat), warn)!;
      const scale = Math.min(1, side / Math.max(image.width, image.height));
      return createImageBitmap(imageDataOf(image), {
        resizeWidth: Math.ceil(image.width * scale),
        resizeHeight: Math.ceil(image.height * scale),
        resizeQuality: "medium",
      });
    },
    download: (request) => download(dats, request, warn),
    bodies: (id) => choices.bodiesFor(id),
    garments: (id) => choices.garmentsFor(id),
    motions: (first) => choices.motionsOf(first),
    glb: (look) => modelGlb(dats, look, warn),
    characters: () => listCharacters(dats),
    parseCharacter: (text) => parseCharacter(dats, text),
    character: (request) => dressedCharacter(dats, content, request, warn),
    weenie(text): WeenieDetails {
      if (!content) throw new DatError("missing", NO_CONTENT);
      return (weenies ??= new WeenieReader(dats, content, warn)).details(text);
    },
    weeniesUsing: (id) => content ? weeniesUsing(content, id) : [],
    async icon(weenie): Promise<ImageBitmap | undefined> {
      const image = painter.weenie(weenie);
      return image && await createImageBitmap(imageDataOf(image));
    },
    facing: (place) => viewpointOf(dats, { place, kind: "weenie" }),
    towns: () => tolerate(warn, () => townsIn(dats)) ?? [],
    dungeons: (channel) => dungeonsIn(dats, channel, warn),
    plan: ({ landblock, eyeHeight }) => dungeonPlan(dats, landblock, eyeHeight, warn),
    map: (channel) => worldMap(dats, channel, warn),
  };
}

export const datsWorker: WorkerDefinition<DatsOrigin, DatsTasks> = defineWorker(
  "explorer",
  import.meta.url,
  start,
);
