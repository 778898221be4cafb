// Facts about all the records of a type, each as something to count and its number in retail.

import { Animation } from "../../records/animation.ts";
import { PhysicsScript } from "../../records/effects.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { HookType } from "../../records/hooks.ts";
import { PixelFormat, RenderSurface } from "../../records/images.ts";
import { Iteration } from "../../records/iteration.ts";
import { LandBlock } from "../../records/land_block.ts";
import { EnumIDMap } from "../../records/mappers.ts";
import type { DatKind, RecordSource, RecordType } from "../../records/record_type.ts";
import { Region } from "../../records/region.ts";
import { Scene } from "../../records/scene.ts";
import { Setup } from "../../records/setup.ts";
import { Wave } from "../../records/sounds.ts";
import { SpellComponentTable } from "../../records/spell_components.ts";
import { SpellTable } from "../../records/spells.ts";

type Counter<T> = (value: T, bytes: Uint8Array, source: RecordSource) => number | boolean;

export interface Tally {
  type: RecordType;
  /** The only dat that counts, for a type that several hold. */
  dat?: DatKind;
  what: string;
  retail: number;
  count: Counter<never>;
}

function tally<T>(
  type: RecordType<T>,
  retail: number,
  what: string,
  count: Counter<T>,
  dat?: DatKind,
): Tally {
  return { type, dat, what, retail, count };
}

const PROGRESSIVE_JPEGS = [0x060066AB, 0x060066CE, 0x06006701, 0x060067CD, 0x060067F2, 0x0600681C];

function isProgressive({ format, sourceData: file }: RenderSurface): boolean {
  if (format !== PixelFormat.CUSTOM_RAW_JPEG) return false;
  const [PROGRESSIVE_FRAME, START_OF_SCAN] = [0xC2, 0xDA];
  for (let at = 2; file[at] === 0xFF && file[at + 1] !== START_OF_SCAN;) {
    if (file[at + 1] === PROGRESSIVE_FRAME) return true;
    at += 2 + (file[at + 2] << 8 | file[at + 3]);
  }
  return false;
}

const [PCM, MP3] = [1, 0x55];
const tagOf = ({ header }: Wave): number => header[0] | header[1] << 8;

const hooksIn = ({ partFrames }: Animation, type: number): { hookType: number }[] =>
  partFrames.flatMap(({ hooks }) => hooks).filter(({ hookType }) => hookType === type);

/** Whether any row of a column of lists is shorter than `min` or longer than `max`. */
const anyRowOutside = (starts: Uint32Array, min: number, max: number): boolean =>
  starts.some((end, row) =>
    row > 0 && (end - starts[row - 1] < min || end - starts[row - 1] > max)
  );

/** Where the four tables of the EnumIDMap 0x25000014 begin, each with its bucket index. */
const BUCKET_OFFSETS = [4, 22, 45, 47];

// deno-fmt-ignore
export const FIRM_TALLIES: Tally[] = [
  tally(Iteration, 0, "that are not one run from 1",
    ({ iterations }) => iterations.length !== 1 || iterations[0].start !== 1),
  tally(EnvCell, 0, "with a flag outside 0xB", ({ flags }) => (flags & ~0xB) !== 0),
  tally(EnvCell, 0, "whose second id is another",
    (_, bytes) => [0, 1, 2, 3].some((at) => bytes[at] !== bytes[8 + at])),
  tally(RenderSurface, 6, "that are progressive JPEGs", isProgressive, "portal"),
  tally(RenderSurface, 0, "that are progressive JPEGs by another id than in retail",
    (image) => isProgressive(image) && !PROGRESSIVE_JPEGS.includes(image.id)),
  tally(RenderSurface, 0, "of category 6", ({ dataCategory }) => dataCategory === 6, "highres"),
  tally(Wave, 0, "that are neither PCM nor MP3", (wave) => ![PCM, MP3].includes(tagOf(wave))),
  tally(Region, 0, "without bit 0x8 of partsMask", ({ partsMask }) => !(partsMask & 0x8)),
  tally(Region, 0, "whose heights fall", ({ landDefs: { landHeightTable: heights } }) =>
    heights.some((height, at) => height < heights[at - 1])),
  tally(SpellTable, 0, "that name a component which its table lacks", ({ spells }, _, source) => {
    const { components } = source.get(SpellComponentTable, SpellComponentTable.firstId);
    return spells.values().some((spell) => spell.components.some((id) => !components.has(id)));
  }),
  tally(EnumIDMap, 1, "that are 0x25000014 with four bucket indices of 1",
    ({ id }, bytes) => id === 0x25000014 && BUCKET_OFFSETS.every((at) => bytes[at] === 1)),
];

// deno-fmt-ignore
const PORTAL_IMAGES: Record<keyof typeof PixelFormat, number> = {
  A8R8G8B8: 12984, INDEX16: 4182, DXT1: 1971, R8G8B8: 1190, DXT5: 127, A8: 86, CUSTOM_RAW_JPEG: 79,
  CUSTOM_LSCAPE_R8G8B8: 33, CUSTOM_LSCAPE_ALPHA: 16, P8: 6, DXT3: 5, R5G6B5: 3, A4R4G4B4: 2,
};

// deno-fmt-ignore
export const SOFT_TALLIES: Tally[] = [
  ...Object.entries(PixelFormat).map(([name, format]) =>
    tally(RenderSurface, PORTAL_IMAGES[name as keyof typeof PixelFormat], `of format ${name}`,
      (image) => image.format === format, "portal")),
  tally(Wave, 1, "that are MP3", (wave) => tagOf(wave) === MP3),
  tally(GfxObj, 0, "without flag 0x2", ({ flags }) => !(flags & 0x2)),
  tally(GfxObj, 0, "with a vertex whose key is not its position",
    ({ vertexArray }) => vertexArray.vertices.key.some((key, at) => key !== at)),
  tally(GfxObj, 0, "with over 57 UVs on a vertex",
    ({ vertexArray }) => anyRowOutside(vertexArray.vertices.uvsStart, 0, 57)),
  tally(GfxObj, 0, "with a polygon of under 3 or over 12 corners",
    ({ polygons }) => anyRowOutside(polygons.vertexIdsStart, 3, 12)),
  tally(Setup, 0, "with connection points", ({ connectionPoints }) => connectionPoints.size > 0),
  tally(Setup, 0, "with hooks in a placement",
    ({ placementFrames }) => placementFrames.values().some(({ hooks }) => hooks.length > 0)),
  tally(Setup, 0, "with a light whose key is not 0", ({ lights }) => lights.keys().some(Boolean)),
  tally(Animation, 173, "counted by their SoundTweaked hooks",
    (animation) => hooksIn(animation, HookType.SoundTweaked).length),
  tally(Animation, 2, "counted by their ReplaceObject hooks of a GfxObj that exists",
    (animation, _, source) => hooksIn(animation, HookType.ReplaceObject)
      .filter((hook) => "partId" in hook && source.has(GfxObj, hook.partId as number)).length),
  tally(PhysicsScript, 368, "counted by their SoundTweaked hooks", ({ scriptData }) =>
    scriptData.filter(({ hook }) => hook.hookType === HookType.SoundTweaked).length),
  tally(Scene, 1167, "counted by their objects", ({ objects }) => objects.length),
  tally(LandBlock, 0, "with terrain bits 7 to 10",
    ({ terrain }) => terrain.some((word) => word & 0x780)),
];
